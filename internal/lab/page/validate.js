// Checks that a set-up from a link has the shape that the page relies on. The engine checks its meaning.

/** @import { Extent, Limits, Setup } from "./types.js" */

/** @typedef {(value: any) => boolean} Check */

/** @type {Check} */
const text = (value) => typeof value === "string";
/** @type {(check: Check, length?: number) => Check} */
const listOf = (check, length) => (value) => Array.isArray(value) && (length ?? value.length) === value.length && value.every(check);
/** @type {(low: number, end: number) => Check} */
const indexIn = (low, end) => (value) => Number.isInteger(value) && low <= value && value < end;
/** @type {(check: Check) => Check} */
const optional = (check) => (value) => value === undefined || check(value);
const numbers = listOf(Number.isFinite);
/** @type {Check} */
const title = optional((value) => Object.values(value).every(text));

export const RULES = /** @type {const} */ (["online", "batch", "margin", "dual", "pocket", "averaged", "max-margin", "fewest-errors"]);

/**
 * @param {any} value
 * @returns {value is Extent}
 */
export function isExtent(value) {
  if (!listOf(Number.isFinite, 4)(value)) return false;
  return [0, 2].every((k) => {
    const span = value[k + 1] - value[k];
    return Number.isFinite(span) && span > 1e-12 * Math.abs(value[k]);
  });
}

/**
 * Throws if a part is missing altogether.
 * @param {any} value
 * @param {Limits} limits
 * @returns {value is Setup}
 */
export function isSetup(value, limits) {
  const { data, settings, axes, depth, lesson, asked } = value;
  const row = listOf((cell) => cell === null || Number.isFinite(cell), data.columns.length);
  const column = indexIn(0, data.columns.length);
  return (
    text(data.name) &&
    listOf(text)(data.columns) &&
    listOf((label) => text(label.name))(data.labels) &&
    listOf((c) => text(c.name) && listOf(text)(c.values) && title(c.title))(data.classes) &&
    indexIn(1, limits.classes + 1)(data.classes.length) &&
    Object.values(data.categories ?? {}).every(listOf(text)) &&
    listOf(row)(data.rows) &&
    optional(listOf((question) => row(question.row) && title(question.title)))(asked) &&
    data.rows.length <= limits.rows &&
    listOf(indexIn(0, data.classes.length), data.rows.length)(data.y) &&
    optional(Number.isInteger)(data.of) &&
    optional(listOf(Number.isInteger, data.rows.length))(data.numbers) &&
    optional(listOf(text))(value.chosen) &&
    listOf(indexIn(-1, data.columns.length), 2)(axes) &&
    column(axes[0]) &&
    axes[0] !== axes[1] &&
    (depth === "none" || depth === "all" || column(depth)) &&
    optional(text)(lesson) &&
    optional((rule) => RULES.includes(rule))(settings.rule) &&
    [settings.lift, settings.transfer, settings.multiclass, settings.arithmetic].every(optional(text)) &&
    [settings.rate, settings.epochs, settings.seed, settings.margin].every(optional(Number.isFinite)) &&
    optional((start) => listOf(numbers)(start.weights ?? []) && numbers(start.bias ?? []))(settings.start)
  );
}
