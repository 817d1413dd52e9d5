// Draws the plane: axes, regions, the proof, the lines and the points.

/** @import { Pen } from "./pen.js" */
/** @import { Scale } from "./scale.js" */
/** @import { Scene } from "../scene.js" */
/** @import { Shape, Surface } from "../types.js" */
import { ticksAlong } from "../columns.js";
import { shorten } from "../numbers.js";
import { classTone } from "../palette.js";
import { classOf } from "../scene.js";
import { askedRows, hasCategoryAxis, placesOf } from "../setup.js";
import { state } from "../state.js";
import { drawAsked, drawDots, drawHalos, drawMarks, drawWitness } from "./dots.js";
import { band, borders, cellsOf, contour, net, region } from "./field.js";
import { hull } from "./geometry.js";
import { gripOf } from "./line.js";

/**
 * @param {Pen} pen
 * @param {Scale} scale
 * @param {Scene} scene
 * @returns {number[][]} where each point is
 */
export function drawFlat(pen, scale, scene) {
  const pixels = placesOf(state.setup).map(scale.pixel);
  const { shape, now, proof, best, axes } = scene;
  // A mean of categories has no place on their axis.
  const means = !hasCategoryAxis(state.setup);
  pen.backdrop([...scale.window, state.setup.data.columns, state.setup.axes, shape, now], (back) => {
    drawAxes(back, scale);
    if (shape && now && scene.onAxes) back.inside(scale, () => drawRegions(back, scale, scene, shape, now));
  });
  pen.inside(scale, () => {
    if (proof?.band && scene.onAxes) drawBand(pen, scale, scene, proof.band);
    if (proof?.witness && means) drawHulls(pen, pixels, proof.neuron);
    if (best && scene.onAxes) pen.lines(scale.paths(contour(cellsOf(best.line, axes, scale.window), net(0))), { tone: "good", width: 2.5 });
    if (shape && now && scene.onAxes) drawLines(pen, scale, scene, shape, now);
    drawHalos(pen, pixels, scene);
    drawDots(pen, pixels, [...pixels.keys()]);
    if (now && scene.straight) drawGrip(pen, scale, scene, now);
    drawWitness(pen, pixels, scene, means ? proof?.point && scale.pixel(axes.map((j) => proof.point?.[j] ?? 0)) : undefined);
    drawAsked(pen, placesOf(state.setup, askedRows(state.setup)).map(scale.pixel), scene);
    drawMarks(pen, pixels, scene);
    if (state.cursor && state.selected < 0) drawCursor(pen, scale.pixel(state.cursor));
  });
  return pixels;
}

/**
 * @param {Pen} pen
 * @param {Scale} scale
 */
function drawAxes(pen, scale) {
  const { axes, data } = state.setup;
  const [left, right, bottom, top] = scale.window;
  const { unit } = pen;
  const longest = Math.max(...ticksAlong(data, axes[0], [left, right], 8).map(([, text]) => text.length));
  const across = ticksAlong(data, axes[0], [left, right], Math.max(2, scale.width / (Math.max(44, 9 * longest) * unit)));
  const up = axes[1] < 0 ? [] : ticksAlong(data, axes[1], [bottom, top], Math.max(2, scale.height / (44 * unit)));
  /** @type {(xs: number[], ys: number[]) => number[][][]} */
  const rules = (xs, ys) => scale.paths([...xs.map((x) => [[x, bottom], [x, top]]), ...ys.map((y) => [[left, y], [right, y]])]);
  pen.lines(rules(across.map(([x]) => x), up.map(([y]) => y)), { tone: "grid" });
  pen.lines(rules([left, right], [bottom, top]), { tone: "edge" });
  if (!hasCategoryAxis(state.setup)) pen.lines(rules(left < 0 && right > 0 ? [0] : [], bottom < 0 && top > 0 ? [0] : []), { tone: "axis" });

  const floor = scale.top + scale.height;
  for (const [x, text] of across) {
    const at = scale.pixel([x, 0])[0];
    if (at + (4 * text.length - 12) * unit <= scale.left + scale.width) pen.text(text, [at, floor + 13 * unit]);
  }
  // Long numbers would run into the axis's name, so they stand on end.
  const upright = up.some(([, text]) => text.length > 5);
  up.forEach(([y, text], k) => {
    const at = scale.pixel([0, y])[1];
    if (!upright) pen.text(text, [scale.left - 6 * unit, at], { align: "right" });
    else if (k % 2 || up.length * 80 * unit < scale.height) pen.text(text, [scale.left - 13 * unit, at], { angle: -Math.PI / 2 });
  });
  const title = { tone: "ink", size: 14, style: "600" };
  pen.text(shorten(data.columns[axes[0]], 36), [scale.left + scale.width / 2, floor + 33 * unit], title);
  if (axes[1] >= 0) pen.text(shorten(data.columns[axes[1]], 32), [14 * unit, scale.top + scale.height / 2], { ...title, angle: -Math.PI / 2 });
}

/**
 * @param {Pen} pen
 * @param {Scale} scale
 * @param {Scene} scene
 * @param {Shape} shape
 * @param {Surface} now
 */
function drawRegions(pen, scale, { axes }, shape, now) {
  // Weights of zero give one answer everywhere, and a wash of its colour would say little.
  if (now.weights.flat().every((w) => w === 0)) return;
  const cells = cellsOf(now, axes, scale.window);
  shape.fires.forEach((fires, c) => {
    if (fires) pen.fills(scale.paths(region(cells, shape, fires)), { tone: classTone(c), opacity: 0.1 });
  });
}

/**
 * @param {Pen} pen
 * @param {Scale} scale
 * @param {Scene} scene
 * @param {Surface} widest
 */
function drawBand(pen, scale, { axes }, widest) {
  const cells = cellsOf(widest, axes, scale.window);
  const neurons = widest.bias.length;
  pen.fills(scale.paths(band(cells, neurons)), { tone: "good", opacity: 0.12 });
  pen.lines(scale.paths(borders(cells, neurons, 1)), { tone: "good", width: 1.2, opacity: 0.7 });
  pen.lines(scale.paths(borders(cells, neurons)), { tone: "good", width: 1.2, dash: [2, 4] });
}

/**
 * The hull of each side of the question.
 * @param {Pen} pen
 * @param {number[][]} pixels
 * @param {number} neuron
 */
function drawHulls(pen, pixels, neuron) {
  const { y } = state.setup.data;
  const fires = state.verdict?.shape.fires ?? [];
  const sideOf = (/** @type {number} */ c) => (neuron < 0 ? c : fires[c]?.[neuron]);
  for (const side of new Set(y.map(sideOf))) {
    const classes = [...new Set(y)].filter((c) => sideOf(c) === side);
    const tone = classes.length === 1 ? classTone(classes[0]) : "muted";
    const outline = [hull(pixels.filter((_, i) => sideOf(y[i]) === side))];
    pen.fills(outline, { tone, opacity: 0.15 });
    pen.outlines(outline, { tone, width: 1.6, opacity: 0.8 });
  }
}

/**
 * @param {Pen} pen
 * @param {Scale} scale
 * @param {Scene} scene
 * @param {Shape} shape
 * @param {Surface} now
 */
function drawLines(pen, scale, { axes, before, neuron }, shape, now) {
  const boundary = (/** @type {Surface} */ surface) => {
    const cells = cellsOf(surface, axes, scale.window);
    return scale.paths(shape.winner ? borders(cells, shape.neurons.length) : shape.neurons.flatMap((_, k) => contour(cells, net(k))));
  };
  if (before) pen.lines(boundary(before), { tone: "muted", width: 2, dash: before.grid ? [4, 5] : [8, 6] });
  if (shape.winner) {
    const own = contour(cellsOf(now, axes, scale.window), net(neuron));
    pen.lines(scale.paths(own), { tone: classTone(classOf(shape, neuron)), width: 2 });
  }
  pen.lines(boundary(now), { tone: "ink", width: 3 });
}

/**
 * @param {Pen} pen
 * @param {Scale} scale
 * @param {Scene} scene
 * @param {Surface} now
 */
function drawGrip(pen, scale, scene, now) {
  const grip = gripOf(scale, scene, now, scene.neuron);
  if (!grip) return;
  const { foot, tip, angle } = grip;
  pen.circles([tip], 13 * pen.unit, { tone: "accent", opacity: 0.13 });
  pen.arrow(foot, tip, { tone: "accent", width: 3 });
  pen.circles([foot], 6 * pen.unit, { tone: "card" });
  pen.circles([foot], 6 * pen.unit, { tone: "accent", width: 2.5 });
  const beyond = [tip[0] + 22 * pen.unit * Math.cos(angle), tip[1] + 22 * pen.unit * Math.sin(angle)];
  pen.text("w", beyond, { tone: "accent", size: 16, style: "italic 700", halo: true });
}

/**
 * @param {Pen} pen
 * @param {number[]} at
 */
function drawCursor(pen, [x, y]) {
  const arm = 12 * pen.unit;
  pen.lines([[[x - arm, y], [x + arm, y]], [[x, y - arm], [x, y + arm]]], { tone: classTone(state.brush), width: 2.5 });
}
