// A neuron's line as something to hold: where its handles are, and the weights of a line put by hand.

/** @import { Scale } from "./scale.js" */
/** @import { Scene } from "../scene.js" */
/** @import { Layer } from "../types.js" */
import { niceStep, snap } from "../numbers.js";
import { placesOf } from "../setup.js";
import { state } from "../state.js";
import { cellsOf, contour, net } from "./field.js";
import { between, dot, shareAlong } from "./geometry.js";

const ARROW = 62;

/**
 * In pixels: the line's ends, its handle, and the tip of the weight vector, which points to where the neuron fires.
 * @typedef {{ neuron: number, ends: number[][], foot: number[], tip: number[], angle: number }} Grip
 */

/**
 * @param {Scale} scale
 * @param {Scene} scene
 * @param {Layer} layer
 * @param {number} neuron
 * @returns {Grip | null} null if the line is out of sight
 */
export function gripOf(scale, { axes }, layer, neuron) {
  const ends = scale.paths(contour(cellsOf(layer, axes, scale.window), net(neuron))).at(0);
  if (!ends) return null;
  const wanted = scale.pixel(state.setup.settings.noBias ? [0, 0] : (state.pivot ?? scale.centre));
  const foot = between(ends[0], ends[1], shareAlong(wanted, ends[0], ends[1], 0.05));
  const w = layer.weights[neuron];
  const angle = Math.atan2(-(w[axes[1]] ?? 0) * scale.grain[1], w[axes[0]] * scale.grain[0]);
  return { neuron, ends, foot, angle, tip: [foot[0] + ARROW * scale.unit * Math.cos(angle), foot[1] + ARROW * scale.unit * Math.sin(angle)] };
}

/**
 * Returns an angle or its opposite: that at which a line through a pixel gets more rows right.
 * @param {Scale} scale
 * @param {Scene} scene
 * @param {number[]} foot
 * @param {number} angle
 */
export function betterFacing(scale, { shape, neuron }, foot, angle) {
  const facing = [Math.cos(angle), Math.sin(angle)];
  const offset = dot(facing, state.setup.settings.noBias ? scale.pixel([0, 0]) : foot);
  const { y } = state.setup.data;
  const right = placesOf(state.setup).filter((place, i) => dot(facing, scale.pixel(place)) >= offset === shape?.fires[y[i]]?.[neuron]);
  return 2 * right.length >= y.length ? angle : angle + Math.PI;
}

/**
 * Returns a layer in which the other side of one neuron's line fires.
 * @param {Layer} layer
 * @param {number} neuron
 * @returns {Layer}
 */
export function flipped({ weights, bias }, neuron) {
  return { weights: weights.with(neuron, weights[neuron].map((w) => 0 - w)), bias: bias.with(neuron, 0 - bias[neuron]) };
}

/**
 * Returns a layer in which one neuron's line passes through a pixel and faces an angle.
 * The weights keep their length, and are rounded to what a pixel can tell apart.
 * @param {Scale} scale
 * @param {Scene} scene
 * @param {Layer} layer
 * @param {{ neuron: number, foot: number[], angle: number }} line
 * @returns {Layer}
 */
export function withLine(scale, { axes }, layer, { neuron, foot, angle }) {
  const direction = axes[1] < 0 ? [Math.sign(Math.cos(angle))] : [Math.cos(angle) / scale.grain[0], -Math.sin(angle) / scale.grain[1]];
  const length = (Math.hypot(...layer.weights[neuron]) || 1) / Math.hypot(...direction);
  const normal = direction.map((value, k) => snap(value * length, niceStep(axes[1] < 0 ? length / 1000 : length / scale.grain[k] / 1000)));
  const pixelWorth = Math.hypot(...normal.map((value, k) => value * scale.grain[k]));
  const bias = state.setup.settings.noBias ? 0 : snap(-dot(normal, scale.place(foot)), niceStep(pixelWorth / 4));
  return { weights: layer.weights.with(neuron, normal.map((_, j) => normal[axes.indexOf(j)])), bias: layer.bias.with(neuron, bias) };
}
