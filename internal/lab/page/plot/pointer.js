// The mouse and the finger on the plot.

/** @import { Grip } from "./line.js" */
/** @import { Sheet } from "./plot.js" */
import { addPoint, askAt, deletePoint, endDrag, movePoint, relabelPoint, setStart } from "../edit.js";
import { isSolid, sceneOf, takesLine } from "../scene.js";
import { change, state } from "../state.js";
import { isExtent } from "../validate.js";
import { cameraNow, turnTo } from "./camera.js";
import { dotRadius } from "./dots.js";
import { between, distance, shareAlong } from "./geometry.js";
import { betterFacing, gripOf, withLine } from "./line.js";

/** How far, in pixels, a press may wander and still be a click. */
const WANDER = 4;
/** How far a finger may miss: even the smallest point is then a target 44 pixels wide. */
const TOUCH_SLACK = 20;

/** @typedef {{ cursor: string, click?: () => void, drag?: (to: number[]) => void }} Gesture */

/**
 * The nearest point within reach, or -1.
 * @param {Sheet} sheet
 * @param {number[]} at
 * @param {number} slack
 */
function pointAt({ pixels, scale }, at, slack) {
  let [nearest, reach] = [-1, dotRadius(scale().unit) + slack];
  pixels.slice(0, state.setup.data.rows.length).forEach((pixel, i) => {
    if (distance(pixel, at) <= reach) [nearest, reach] = [i, distance(pixel, at)];
  });
  return nearest;
}

/**
 * What a press at some pixel would begin.
 * @param {Sheet} sheet
 * @param {number[]} at
 * @param {number} slack how far it may miss
 * @returns {Gesture}
 */
function gestureAt(sheet, at, slack) {
  const point = pointAt(sheet, at, slack);
  if (state.tool === "erase" && point >= 0) return { cursor: "pointer", click: () => deletePoint(point) };
  const select = () => change({ selected: point, cursor: null });
  if (isSolid()) {
    const { turn, tilt } = cameraNow();
    return { cursor: "grab", click: select, drag: ([x, y]) => turnTo(turn + (x - at[0]) / 150, tilt + (y - at[1]) / 150) };
  }
  const scale = sheet.scale();
  if (!scale.holds(at)) return { cursor: "default", click: () => change({ selected: -1 }) };
  const line = lineGesture(sheet, at, slack);
  if (line && state.tool === "line") return line;
  if (state.tool === "ask") return { cursor: "help", click: () => askAt(scale.roundPlace(at)) };
  if (point >= 0) return { cursor: "move", click: select, drag: (to) => dragPoint(point, scale.roundPlace(to)) };

  const { extent } = state;
  const pan = (/** @type {number[]} */ to) => {
    const shift = [(at[0] - to[0]) * scale.grain[0], (to[1] - at[1]) * scale.grain[1]];
    const panned = extent.map((edge, k) => edge + shift[k >> 1]);
    if (isExtent(panned)) change({ extent: panned });
  };
  const click = state.tool === "add" ? () => addPoint(scale.roundPlace(at)) : select;
  return { cursor: state.tool === "add" ? "crosshair" : "default", click, drag: pan, ...line };
}

/**
 * A straight boundary stands still meanwhile, so that its errors are seen to change.
 * @param {number} i
 * @param {number[]} place
 */
function dragPoint(i, place) {
  const { straight, now } = sceneOf();
  if (!state.held && straight && now) change({ held: { weights: now.weights, bias: now.bias } });
  movePoint(i, place);
}

/**
 * Draws, turns or moves a line, which becomes the start of the run.
 * @param {Sheet} sheet
 * @param {number[]} at
 * @param {number} slack
 * @returns {Gesture | null}
 */
function lineGesture(sheet, at, slack) {
  const [scale, scene] = [sheet.scale(), sceneOf()];
  const { now } = scene;
  if (!now || !takesLine()) return null;
  /** @type {(neuron: number, foot: number[], angle: number) => void} */
  const put = (neuron, foot, angle) => {
    change({ neuron, pivot: scale.place(foot) });
    setStart(withLine(scale, scene, now, { neuron, foot, angle }));
  };
  /** @type {(from: number[], to: number[]) => number} */
  const heading = (from, to) => Math.atan2(to[1] - from[1], to[0] - from[0]);
  const draw = (/** @type {number[]} */ to) => {
    const foot = between(at, to, 0.5);
    put(scene.neuron, foot, betterFacing(scale, scene, foot, heading(at, to) - Math.PI / 2));
  };
  if (state.tool === "line") return { cursor: "crosshair", drag: draw };

  const own = gripOf(scale, scene, now, scene.neuron);
  if (own && distance(own.tip, at) <= 12 * scale.unit + slack) return { cursor: "grab", drag: (to) => put(own.neuron, own.foot, heading(own.foot, to)) };
  const others = scene.shape?.winner ? [] : now.bias.map((_, k) => gripOf(scale, scene, now, k));
  const near = (/** @type {Grip | null} */ grip) => grip && distance(at, between(grip.ends[0], grip.ends[1], shareAlong(at, grip.ends[0], grip.ends[1]))) <= 4 + slack;
  const grip = [own, ...others].find(near);
  if (!grip) return null;
  // A line with no bias can only swing about the origin.
  const swing = (/** @type {number[]} */ to) => put(grip.neuron, grip.foot, grip.angle + heading(grip.foot, to) - heading(grip.foot, at));
  const slide = (/** @type {number[]} */ to) => put(grip.neuron, grip.foot.map((value, k) => value + to[k] - at[k]), grip.angle);
  return { cursor: "grab", drag: state.setup.settings.noBias ? swing : slide };
}

/** @param {Sheet} sheet */
export function startPointer(sheet) {
  const { canvas } = sheet;
  /** @type {(Gesture & { last: number[] }) | null} */
  let pressed = null;
  /** Clicks in a row that left a point selected: a double click on an empty place only adds one. */
  let selections = 0;
  const pixelOf = (/** @type {MouseEvent} */ event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const gestureOf = (/** @type {PointerEvent} */ event) => gestureAt(sheet, pixelOf(event), event.pointerType === "touch" ? TOUCH_SLACK : 4);

  canvas.onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    pressed = { ...gestureOf(event), last: pixelOf(event) };
    canvas.setPointerCapture(event.pointerId);
  };
  const follow = (/** @type {PointerEvent} */ event) => {
    if (!pressed?.drag || !event.isPrimary) return;
    const at = pixelOf(event);
    if (distance(pressed.last, at) <= (state.dragging ? 0 : WANDER)) return;
    if (!state.dragging) change({ dragging: true, selected: -1 });
    pressed.last = at;
    pressed.drag(at);
  };
  // A browser holds pointermove back until the next frame. By the raw event, where there is one, the verdict can be in that frame.
  canvas.addEventListener("pointerrawupdate", (event) => follow(/** @type {PointerEvent} */ (event)));
  canvas.onpointermove = (event) => {
    if (pressed) follow(event);
    else canvas.style.cursor = gestureOf(event).cursor;
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (!event.isPrimary) return;
    if (state.dragging) {
      endDrag();
      if (state.tool === "line") change({ tool: "add" });
    } else if (event.type === "pointerup") {
      pressed?.click?.();
    }
    selections = state.selected < 0 ? 0 : selections + 1;
    pressed = null;
  };
  canvas.ondblclick = () => {
    const { y, classes } = state.setup.data;
    if (selections >= 2) relabelPoint(state.selected, (y[state.selected] + 1) % classes.length);
  };
  canvas.oncontextmenu = (event) => {
    const point = pointAt(sheet, pixelOf(event), 4);
    if (point < 0 || pressed) return;
    event.preventDefault();
    deletePoint(point);
  };
}
