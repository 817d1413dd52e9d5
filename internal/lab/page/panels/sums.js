// Writes out the arithmetic of one step. Every result in it is the engine's.

/** @import { Frame, Layer, Shown } from "../types.js" */
import { t } from "../language.js";
import { number, operand, tuple } from "../numbers.js";
import { moved } from "../scene.js";
import { dualSums } from "./dual.js";

/**
 * A formula, then the same with this step's numbers, then what that comes to.
 * @typedef {{ formula: string, gloss?: string, working?: string, result?: string, moves?: boolean }} Sum
 */

/** @type {(frame: Frame) => boolean} */
const byArgmax = ({ shape, course }) => shape.winner && course.settings.multiclass === "argmax";
/** @type {(frame: Frame) => boolean} */
const byMargin = ({ course }) => ["margin", "dual", "averaged"].includes(course.settings.rule);
/** @type {(frame: Frame) => boolean} */
const isPlain = ({ course }) => !course.settings.scale && !course.settings.normalize;

/**
 * @param {Frame} frame
 * @param {number} k the neuron
 * @returns {Sum[]}
 */
export function sumsOf(frame, k) {
  const { kind, shown, course } = frame;
  if (course.settings.rule === "max-margin" || kind === "result") return [];
  if (frame.dual) return dualSums(frame, frame.dual, k);
  if (kind === "batch") return [...batchSums(frame, k), ...update(frame, k)];
  const { transfer, rule } = course.settings;
  const output = byArgmax(frame) ? "a = compet(n)" : `a = ${transfer}(n)`;
  const factor = rule === "batch" ? "Σe" : byMargin(frame) ? "y" : "e";
  // The margin rules look at y·n, and not at the output.
  const signed = byMargin(frame) && !byArgmax(frame);
  if (!shown) {
    return [
      { formula: "n = W·p + b", gloss: t("lab:gloss_net") },
      { formula: output, gloss: t("lab:gloss_output") },
      signed ? { formula: "y·n", gloss: t("lab:gloss_lead") } : { formula: "e = t − a", gloss: t("lab:gloss_error") },
      { formula: `W ← W + α·${factor}·p`, gloss: t("lab:gloss_weights") },
      { formula: `b ← b + α·${factor}`, gloss: t("lab:gloss_bias") },
    ];
  }
  const y = shown.target[k] > 0 ? 1 : -1;
  return [
    { formula: "n = W·p + b", working: netWorking(frame.before, shown.input, k), result: number(shown.net[k]) },
    { formula: output, working: byArgmax(frame) ? `compet${tuple(shown.net)}` : `${transfer}(${number(shown.net[k])})`, result: number(shown.output[k]) },
    signed
      ? { formula: "y·n", working: `${operand(y)}×${operand(shown.net[k])}`, result: number(y * shown.net[k]) }
      : { formula: "e = t − a", working: `${number(shown.target[k])} - ${operand(shown.output[k])}`, result: number(shown.error[k]) },
    ...(rule === "batch" ? batchSums(frame, k) : update(frame, k)),
  ];
}

/**
 * @param {Layer} layer
 * @param {number[]} input
 * @param {number} k the neuron
 */
export function netWorking({ weights, bias }, input, k) {
  const terms = input.map((p, j) => `${operand(weights[k][j])}×${operand(p)}`);
  return [...terms, operand(bias[k])].join(" + ");
}

/**
 * @param {Frame} frame
 * @param {number} k
 * @returns {Sum[]}
 */
function batchSums(frame, k) {
  const { sum, shown } = frame;
  if (!sum || !isPlain(frame)) return [];
  const e = shown?.error[k];
  return [
    { formula: "Σe·p", working: shown && e ? `… + ${operand(e)}×${tuple(shown.input)}` : undefined, result: tuple(sum.weights[k]) },
    { formula: "Σe", working: e ? `… + ${operand(e)}` : undefined, result: number(sum.bias[k]) },
  ];
}

/**
 * The letter for what a step multiplies p by, and its value.
 * @param {Frame} frame
 * @param {Shown} shown
 * @param {number} k
 * @returns {[string, number]}
 */
function factorOf(frame, shown, k) {
  const sign = moved(frame.before, frame.after, k) ? (shown.target[k] > 0 ? 1 : -1) : 0;
  if (byMargin(frame)) return ["y", sign];
  // Under argmax a tie also updates, with no error in the outputs.
  if (byArgmax(frame) && (sign === 0) !== (shown.error[k] === 0)) return ["y", sign * (frame.course.settings.transfer === "hardlims" ? 2 : 1)];
  return ["e", shown.error[k]];
}

/**
 * @param {Frame} frame
 * @param {number} k
 * @returns {Sum[]}
 */
function update(frame, k) {
  const { before, after, shown, sum, course } = frame;
  const [w, b, rate] = [before.weights[k], before.bias[k], number(course.settings.rate)];
  let steps = [
    ["ΔW", tuple(after.weights[k].map((value, j) => value - w[j]))],
    ["Δb", operand(after.bias[k] - b)],
  ];
  if (isPlain(frame) && shown) {
    const [letter, factor] = factorOf(frame, shown, k);
    if (factor === 0 && letter === "y") return [{ formula: "W", result: tuple(w) }, { formula: "b", result: number(b) }];
    steps = [
      [`α·${letter}·p`, `${rate}×${operand(factor)}×${tuple(shown.input)}`],
      [`α·${letter}`, `${rate}×${operand(factor)}`],
    ];
  } else if (isPlain(frame) && sum) {
    steps = [
      ["α·Σe·p", `${rate}×${tuple(sum.weights[k])}`],
      ["α·Σe", `${rate}×${operand(sum.bias[k])}`],
    ];
  }
  const moves = moved(before, after, k);
  return [
    { formula: `W ← W + ${steps[0][0]}`, working: `${tuple(w)} + ${steps[0][1]}`, result: tuple(after.weights[k]), moves },
    course.settings.no_bias
      ? { formula: "b", result: "0" }
      : { formula: `b ← b + ${steps[1][0]}`, working: `${number(b)} + ${steps[1][1]}`, result: number(after.bias[k]), moves },
  ];
}

/**
 * Says why the step did what it did.
 * @param {Frame} frame
 * @param {number} k
 */
export function reasonOf(frame, k) {
  const { kind, shown, updated, course } = frame;
  const { rule, margin = 0 } = course.settings;
  if (kind === "start") return t("lab:why_start");
  if (kind === "batch") return t("lab:why_batch");
  if (!shown) return "";
  if (rule === "batch") return t(updated ? "lab:why_waits" : "lab:why_right");
  if (byArgmax(frame)) return !updated ? t("lab:why_right") : shown.error.some(Boolean) ? t("lab:why_rival") : t("lab:why_lead", { margin: number(margin) });
  const moves = moved(frame.before, frame.after, k);
  if (byMargin(frame)) {
    const y = shown.target[k] > 0 ? 1 : -1;
    return t(moves ? "lab:why_inside" : "lab:why_outside", { y: String(y), lead: number(y * shown.net[k]), margin: number(margin) });
  }
  if (!shown.error[k]) return t("lab:why_right");
  return t(!isPlain(frame) ? "lab:why_scaled" : shown.error[k] > 0 ? "lab:why_add" : "lab:why_subtract");
}
