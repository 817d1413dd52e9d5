// Writes out the arithmetic of one step. Every result in it is the engine's.

/** @import { Frame, Layer, Shown } from "../types.js" */
import { t } from "../language.js";
import { number, operand, tuple } from "../numbers.js";
import { moved } from "../scene.js";
import { solves } from "../setup.js";
import { dualSums } from "./dual.js";

/**
 * A formula, then the same with this step's numbers, then what that comes to.
 * @typedef {{ formula: string, gloss?: string, working?: string, result?: string, moves?: boolean }} Sum
 */

/** @type {(frame: Frame) => boolean} */
const byArgmax = ({ shape, course }) => shape.winner && course.settings.multiclass !== "ovr";
/** @type {(frame: Frame) => boolean} */
const byMargin = ({ course: { settings } }) => ["margin", "dual", "averaged"].includes(settings.rule) || Boolean(settings.has_margin || settings.margin);
/** @type {(frame: Frame) => boolean} */
const learnsBias = ({ course }) => !course.settings.no_bias && !course.settings.fixed_bias;
/** @type {(frame: Frame) => string} The letter for what a step multiplies p by. Rivals move on a tie too, with no error. */
const letterOf = (frame) => (byMargin(frame) || byArgmax(frame) ? "y" : "e");
/** @type {(frame: Frame) => boolean} */
const isPlain = ({ course }) => !course.settings.scale && !course.settings.normalize;

/**
 * @param {Frame} frame
 * @param {number} k the neuron
 * @returns {Sum[]}
 */
export function sumsOf(frame, k) {
  const { kind, shown, course } = frame;
  if (solves(course.settings.rule) || kind === "result") return [];
  if (frame.dual) return dualSums(frame, frame.dual, k);
  if (kind === "batch") return [...batchSums(frame, k), ...update(frame, k)];
  const { transfer, rule, strict } = course.settings;
  const output = byArgmax(frame) ? "a = compet(n)" : `a = ${transfer}(n)`;
  const factor = `${rule === "batch" ? "Σ" : ""}${letterOf(frame)}`;
  // The margin rules look at y·n, and not at the output.
  const signed = byMargin(frame) && !byArgmax(frame);
  if (!shown) {
    return [
      { formula: "n = W·p + b", gloss: t("lab:gloss_net") },
      { formula: output, gloss: t(strict && !byArgmax(frame) ? "lab:gloss_strict" : "lab:gloss_output") },
      byArgmax(frame) ? { formula: "y", gloss: t("lab:gloss_rivals", { size: rivalSize(frame) }) } : signed ? { formula: "y·n", gloss: t("lab:gloss_lead") } : { formula: "e = t − a", gloss: t("lab:gloss_error") },
      { formula: `W ← W + α·${factor}·p`, gloss: t("lab:gloss_weights") },
      learnsBias(frame) ? { formula: `b ← b + α·${factor}`, gloss: t("lab:gloss_bias") } : { formula: "b", gloss: t("lab:gloss_fixed") },
    ];
  }
  const y = shown.target[k] > 0 ? 1 : -1;
  const error = byArgmax(frame)
    ? { formula: "y", result: number(shown.factor[k]) }
    : { formula: "e = t − a", working: `${number(shown.target[k])} - ${operand(shown.output[k])}`, result: number(shown.error[k]) };
  return [
    { formula: "n = W·p + b", working: netWorking(frame.before, shown.input, k), result: number(shown.net[k]) },
    { formula: output, working: byArgmax(frame) ? `compet${tuple(shown.net)}` : `${transfer}(${number(shown.net[k])})`, result: number(shown.output[k]) },
    signed ? { formula: "y·n", working: `${operand(y)}×${operand(shown.net[k])}`, result: number(y * shown.net[k]) } : error,
    ...(rule === "batch" ? batchSums(frame, k) : update(frame, k)),
  ];
}

/** @type {(frame: Frame) => number} Under hardlims an output differs from its target by 2. */
const rivalSize = (frame) => (!byMargin(frame) && frame.course.settings.transfer === "hardlims" ? 2 : 1);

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
  const [letter, e] = [letterOf(frame), shown?.factor[k]];
  return [
    { formula: `Σ${letter}·p`, working: shown && e ? `${tuple(frame.sumBefore?.weights[k] ?? [])} + ${operand(e)}×${tuple(shown.input)}` : undefined, result: tuple(sum.weights[k]) },
    { formula: `Σ${letter}`, working: e ? `${number(sum.bias[k] - e)} + ${operand(e)}` : undefined, result: number(sum.bias[k]) },
  ];
}

/**
 * @param {Frame} frame
 * @param {number} k
 * @returns {Sum[]}
 */
function update(frame, k) {
  const { before, after, shown, sum, course } = frame;
  const [w, b, rate] = [before.weights[k], before.bias[k], number(course.settings.rate)];
  const letter = letterOf(frame);
  let steps = [
    ["ΔW", tuple(after.weights[k].map((value, j) => value - w[j]))],
    ["Δb", operand(after.bias[k] - b)],
  ];
  if (isPlain(frame) && shown) {
    const factor = shown.factor[k];
    if (factor === 0 && letter === "y") return [{ formula: "W", result: tuple(w) }, { formula: "b", result: number(b) }];
    steps = [
      [`α·${letter}·p`, `${rate}×${operand(factor)}×${tuple(shown.input)}`],
      [`α·${letter}`, `${rate}×${operand(factor)}`],
    ];
  } else if (isPlain(frame) && sum) {
    steps = [
      [`α·Σ${letter}·p`, `${rate}×${tuple(sum.weights[k])}`],
      [`α·Σ${letter}`, `${rate}×${operand(sum.bias[k])}`],
    ];
  }
  const moves = moved(before, after, k);
  return [
    { formula: `W ← W + ${steps[0][0]}`, working: `${tuple(w)} + ${steps[0][1]}`, result: tuple(after.weights[k]), moves },
    !learnsBias(frame)
      ? { formula: "b", result: number(b) }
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
  const { rule, margin = 0, margin_spread: varies } = course.settings;
  if (kind === "start") return t("lab:why_start");
  if (kind === "batch") return t("lab:why_batch");
  if (!shown) return "";
  if (byArgmax(frame)) {
    if (!updated) return t("lab:why_right");
    const moves = t(course.settings.multiclass === "all-rivals" ? "lab:why_rivals" : "lab:why_rival");
    const tooClose = !shown.error.some(Boolean) && (varies ? t("lab:why_varied") : t("lab:why_lead", { margin: number(margin) }));
    return [tooClose, moves, rule === "batch" && t("lab:why_waits")].filter(Boolean).join(" ");
  }
  const moves = shown.factor[k] !== 0;
  if (byMargin(frame)) {
    const y = shown.target[k] > 0 ? 1 : -1;
    const fixed = t(moves ? "lab:why_inside" : "lab:why_outside", { y: String(y), lead: number(y * shown.net[k]), margin: number(margin) });
    const reason = varies ? t(moves ? "lab:why_varied" : "lab:why_right") : fixed;
    return moves && rule === "batch" ? `${reason} ${t("lab:why_waits")}` : reason;
  }
  const tie = course.settings.strict && shown.net[k] === 0 ? `${t("lab:why_strict")} ` : "";
  if (!moves) return tie + t("lab:why_right");
  if (rule === "batch") return tie + t("lab:why_waits");
  return tie + t(!isPlain(frame) ? "lab:why_scaled" : shown.error[k] > 0 ? "lab:why_add" : "lab:why_subtract");
}
