// The arithmetic of the dual rule, in Li Hang's letters: η is the rate, and α counts each row's updates.

/** @import { Dual, Frame } from "../types.js" */
/** @import { Sum } from "./sums.js" */
import { html } from "../dom.js";
import { t } from "../language.js";
import { number, operand, tuple } from "../numbers.js";

/**
 * @param {Frame} frame
 * @param {Dual} dual
 * @param {number} k the neuron
 * @returns {Sum[]}
 */
export function dualSums({ shown, before, after, course, setup, shape }, dual, k) {
  if (!shown) {
    return [
      { formula: "n = Σ αⱼ·yⱼ·Gⱼᵢ + b", gloss: t("lab:gloss_dual_net") },
      { formula: "αᵢ ← αᵢ + η", gloss: t("lab:gloss_alpha") },
      course.settings.no_bias || course.settings.fixed_bias ? { formula: "b", gloss: t("lab:gloss_fixed") } : { formula: "b ← b + η·y", gloss: t("lab:gloss_bias") },
      { formula: "W = Σ αⱼ·yⱼ·pⱼ", gloss: t("lab:gloss_dual_weights") },
    ];
  }
  const { row } = shown;
  const y = setup.data.y.map((c) => (shape.fires[c]?.[k] ? 1 : -1));
  const [old, alpha, rate] = [dual.before[k], dual.after[k], number(course.settings.rate)];
  const terms = dual.products?.flatMap((product, j) => (old[j] ? [`${number(old[j])}×${operand(y[j])}×${operand(product)}`] : []));
  const moves = alpha[row] !== old[row];
  const changed = (/** @type {string} */ working) => (moves ? working : undefined);
  return [
    { formula: "n = Σ αⱼ·yⱼ·Gⱼᵢ + b", working: terms && [...terms, operand(before.bias[k])].join(" + "), result: number(shown.net[k]) },
    { formula: "y·n", working: `${operand(y[row])}×${operand(shown.net[k])}`, result: number(y[row] * shown.net[k]) },
    { formula: moves ? "αᵢ ← αᵢ + η" : "αᵢ", working: changed(`${number(old[row])} + ${rate}`), result: number(alpha[row]), moves },
    moves && !course.settings.no_bias && !course.settings.fixed_bias
      ? { formula: "b ← b + η·y", working: `${number(before.bias[k])} + ${rate}×${operand(y[row])}`, result: number(after.bias[k]), moves }
      : { formula: "b", result: number(after.bias[k]) },
    { formula: "α", result: tuple(alpha) },
  ];
}

/**
 * The Gram matrix, with the column of the row in play marked.
 * @param {Frame} frame
 */
export function gramOf({ dual, shown }) {
  if (!dual?.gram) return [];
  const cell = (/** @type {number} */ product, /** @type {number} */ i) => html("td", i === shown?.row ? { class: "moved" } : {}, number(product));
  const table = html("table", { class: "math", "aria-label": t("lab:gram") }, ...dual.gram.map((row) => html("tr", {}, ...row.map(cell))));
  return [html("p", { class: "formula", title: t("lab:gram") }, html("var", {}, "G")), html("div", { id: "gram" }, table)];
}
