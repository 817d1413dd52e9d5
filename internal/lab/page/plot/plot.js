// The canvas: its size, its zoom, and which view is on it.

import { byId } from "../dom.js";
import { currentTask, isSolid, sceneOf, showsProof } from "../scene.js";
import { extentOf, placesOf } from "../setup.js";
import { change, show, state } from "../state.js";
import { isExtent } from "../validate.js";
import { drawFlat } from "./flat.js";
import { startKeys } from "./keys.js";
import { Pen } from "./pen.js";
import { startPointer } from "./pointer.js";
import { Scale } from "./scale.js";
import { drawSolid } from "./solid.js";

const canvas = byId("plot", HTMLCanvasElement);
let size = { width: 1, height: 1, unit: 1 };

/** @typedef {{ canvas: HTMLCanvasElement, scale: () => Scale, pixels: number[][] }} Sheet */

/** @type {Sheet} */
const sheet = { canvas, scale: () => new Scale(size.width, size.height, size.unit, state.extent), pixels: [] };

function measure() {
  size = { width: canvas.clientWidth, height: canvas.clientHeight, unit: parseFloat(getComputedStyle(canvas).fontSize) / 15 };
  const { width, height } = sheet.scale();
  change({ aspect: width / height });
}

function draw() {
  const context = canvas.getContext("2d");
  const scene = sceneOf();
  // The box keeps its last picture until the heights of its points arrive.
  if (!context || size.width === 0 || size.height === 0 || (isSolid() && !scene.look && state.waiting > 0)) return;
  const [width, height] = [size.width, size.height].map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, size.width, size.height);

  const pen = new Pen(context, size.unit, getComputedStyle(canvas).fontFamily);
  const scale = sheet.scale();
  sheet.pixels = isSolid() ? drawSolid(pen, size.width, size.height, scene) : drawFlat(pen, scale, scene);
  // For scripts that work the page: the plot's box in pixels, then in the data's units.
  canvas.dataset.scale = JSON.stringify([scale.left, scale.top, scale.width, scale.height, ...scale.window]);
}

/**
 * @param {number} factor
 * @param {number[]} about the place that stays put: by default the selected point, else the centre
 */
function zoom(factor, about = placesOf(state.setup)[state.selected] ?? sheet.scale().centre) {
  const zoomed = state.extent.map((edge, k) => about[k >> 1] + (edge - about[k >> 1]) * factor);
  if (isExtent(zoomed)) change({ extent: zoomed });
}

export function startPlot() {
  new ResizeObserver(measure).observe(canvas);
  byId("zoom-in").onclick = () => zoom(1 / 1.5);
  byId("zoom-out").onclick = () => zoom(1.5);
  byId("zoom-fit").onclick = () => change({ extent: extentOf(state.setup), pivot: null });
  // A pinch on a touchpad arrives as the wheel with Ctrl.
  canvas.onwheel = (event) => {
    if (!event.ctrlKey || isSolid() || state.dragging) return;
    event.preventDefault();
    zoom(Math.exp(Math.max(-30, Math.min(event.deltaY, 30)) / 120), sheet.scale().place([event.offsetX, event.offsetY]));
  };
  startPointer(sheet);
  startKeys(sheet);
  show(() => {
    const { setup, frame, verdict, best, held, look, extent, solid, camera, neuron, selected, cursor, brush, pivot, dark, failure } = state;
    return [size, setup, frame, verdict, best, held, look, extent, solid, camera, showsProof(), currentTask(), neuron, selected, cursor, brush, pivot, dark, failure];
  }, draw);
}
