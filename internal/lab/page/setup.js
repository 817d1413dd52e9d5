// Making a set-up, and what follows from one.

/** @import { Cell, Data, Extent, Rule, Settings, Setup, Source } from "./types.js" */
import { categoriesOf, placesAlong } from "./columns.js";

/** The epoch limit, unless a lesson or the rule of train has its own. */
export const EPOCHS = 100;

/** @returns {Data} */
export function blankData() {
  return {
    name: "points",
    columns: ["p1", "p2"],
    labels: [{ name: "class", after: 2 }],
    classes: ["0", "1"].map((name) => ({ name, values: [name] })),
    rows: [],
    y: [],
  };
}

/**
 * @param {Data} data
 * @param {Partial<Settings>} [settings]
 * @param {Setup["depth"]} [depth]
 * @returns {Setup}
 */
export function newSetup(data, settings, depth = "none") {
  return {
    data,
    settings: { rule: "online", transfer: "hardlim", rate: 1, epochs: EPOCHS, seed: 1, lift: "none", ...settings },
    axes: [0, data.columns.length > 1 ? 1 : -1],
    depth,
  };
}

/**
 * A set-up on another reading of its file. It keeps its settings but for the start, and each column that is still an input.
 * @param {Setup} old
 * @param {Setup} fresh as the reading would open
 * @returns {Setup}
 */
export function withData(old, fresh) {
  const { columns } = fresh.data;
  const moved = (/** @type {number} */ j) => columns.indexOf(old.data.columns[j]);
  const third = typeof old.depth === "number" ? moved(old.depth) : -1;
  const kept = old.axes.map(moved);
  const spare = [...new Set([...fresh.axes, ...columns.keys()])].filter((j) => j >= 0 && j !== third && !kept.includes(j));
  const line = old.axes[1] < 0 && old.data.columns.length > 1;
  const [x, y = -1] = [...kept.slice(0, line ? 1 : 2).map((j) => (j < 0 ? spare.shift() : j)), ...(line ? [] : [third])].filter((j) => j !== undefined);
  return {
    data: fresh.data,
    settings: { ...old.settings, start: undefined },
    chosen: old.chosen,
    axes: [x, y],
    depth: typeof old.depth !== "number" ? old.depth : third < 0 || [x, y].includes(third) ? "none" : third,
  };
}

/**
 * A new set-up with the settings of an old one, but for start weights that do not fit, and for a transfer function
 * that was only the old targets'.
 * @param {Setup} old
 * @param {Setup} fresh
 * @returns {Setup}
 */
export function withSettings(old, fresh) {
  const { start, transfer } = old.settings;
  const neurons = (/** @type {Setup} */ { data }) => (data.classes.length > 2 && data.labels.length === 1 ? data.classes.length : data.labels.length);
  const fits = inputsOf(old).length === inputsOf(fresh).length && start?.weights?.length === neurons(fresh);
  const transferStays = old.chosen?.includes("transfer") || isBipolar(old.data) === isBipolar(fresh.data);
  const settings = {
    ...old.settings,
    start: start && fits ? { weights: start.weights, bias: start.bias } : undefined,
    transfer: transferStays ? transfer : fresh.settings.transfer,
  };
  return { ...fresh, settings, chosen: old.chosen };
}

/** @param {Data} data Whether its targets are -1 and 1, which are the outputs of hardlims. */
export function isBipolar({ classes }) {
  const targets = new Set(classes.flatMap(({ values }) => values.map((value) => Number(value.replace("−", "-")))));
  return targets.size === 2 && targets.has(-1) && targets.has(1);
}

/**
 * The columns that are learnt from, in the file's order.
 * @param {Setup} setup
 */
export function inputsOf({ data, axes, depth }) {
  return [...data.columns.keys()].filter((j) => depth === "all" || data.sparse || j === depth || axes.includes(j));
}

/**
 * The places of the two axes among the inputs.
 * @param {Setup} setup
 */
export function axesAmongInputs(setup) {
  const inputs = inputsOf(setup);
  return setup.axes.map((j) => inputs.indexOf(j));
}

/**
 * The set-up as the engine takes it. While the points are those of a file that a command could read, it names that.
 * @param {Setup} setup
 * @param {Source | null} [source]
 */
export function requestOf(setup, source) {
  const unchanged = source?.reading.data === setup.data && !source.file.typed && !source.file.piped;
  return { data: setup.data, inputs: inputsOf(setup), settings: setup.settings, origin: unchanged ? source.reading.origin : undefined };
}

/**
 * All of a set-up but where its points are. A panel that shows no more than this rests while a point is dragged.
 * @param {Setup} setup
 */
export function outlineOf({ data, settings, axes, depth, asked }) {
  return [data.columns, data.classes, data.y, data.declared, data.of, settings, axes, depth, asked];
}

/** @param {Setup} setup */
export function canLearn({ data }) {
  return data.y.some((c) => data.declared || c !== data.y[0]);
}

/** @param {Rule} rule Whether it solves for its weights, and takes no steps. */
export const solves = (rule) => rule === "max-margin" || rule === "fewest-errors";

/** @param {Rule} rule */
export const takesStart = (rule) => rule !== "dual" && !solves(rule);

/** @param {Rule} rule */
export const hasArgmax = (rule) => rule !== "dual" && rule !== "fewest-errors";

/** @param {Setup} setup */
export function isLifted({ settings }) {
  return settings.lift !== "none" && settings.lift !== "plain";
}

/** @param {Setup} setup */
export function hasCategoryAxis({ data, axes }) {
  return axes.some((j) => categoriesOf(data, j));
}

/**
 * Each row's place on the two axes.
 * @param {Setup} setup
 * @param {Cell[][]} rows
 */
export function placesOf(setup, rows = setup.data.rows) {
  const [xs, ys] = setup.axes.map((j, axis) => (j < 0 ? [] : placesAlong(setup.data, j, rows, axis)));
  return xs.map((x, i) => [x, ys[i] ?? 0]);
}

/** @param {Setup} setup */
export const askedRows = ({ asked = [] }) => asked.map(({ row }) => row);

/**
 * A range around some values, with room to spare.
 * @param {number[]} values
 * @returns {[number, number]}
 */
export function rangeOf(values, spare = 0.18) {
  if (values.length === 0) return [-10, 10];
  const low = Math.min(...values);
  const high = Math.max(...values);
  const room = spare * (high - low) || Math.abs(low) / 2 || 1;
  return [low - room, high + room];
}

/**
 * The values, but for the outermost few if those would squeeze all the rest into a corner.
 * @param {number[]} values
 */
function bulkOf(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const few = Math.floor(sorted.length / 20);
  const bulk = sorted.slice(few, sorted.length - few);
  const span = (/** @type {number[]} */ run) => run[run.length - 1] - run[0];
  return span(bulk) > 0 && span(sorted) > 10 * span(bulk) && few > 1 ? bulk : values;
}

/**
 * @param {Setup} setup
 * @param {boolean} whole whether to take in even a few points that lie far out
 * @returns {Extent}
 */
export function extentOf(setup, whole = true) {
  const places = [...placesOf(setup), ...placesOf(setup, askedRows(setup))];
  const [xs, ys] = [0, 1].map((k) => places.map((p) => p[k])).map((values) => (whole ? values : bulkOf(values)));
  if (places.length > 8) return [...rangeOf(xs, 0.12), ...rangeOf(ys, 0.12)];
  // The first lines of a run by hand pass close to the origin.
  const origin = isNearZero(xs) && isNearZero(ys) ? [0] : [];
  return [...rangeOf([...xs, ...origin], 0.3), ...rangeOf([...ys, ...origin], 0.3)];
}

/**
 * Whether 0 is no farther from some values than they are from one another.
 * @param {number[]} values
 */
function isNearZero(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return Math.max(low, -high) <= high - low;
}

/**
 * Widens an extent to give both axes one scale, so that right angles look right, unless their units differ too much.
 * @param {Extent} extent
 * @param {number} aspect
 * @returns {Extent}
 */
export function windowOf([left, right, bottom, top], aspect) {
  const [width, height] = [right - left, top - bottom];
  if (width > 2 * height || height > 2 * width) return [left, right, bottom, top];
  const wider = Math.max(0, height * aspect - width) / 2;
  const taller = Math.max(0, width / aspect - height) / 2;
  return [left - wider, right + wider, bottom - taller, top + taller];
}
