// Every change to the set-up, with undo.

/** @import { Cell, Data, Layer, Question, Settings, Setup } from "./types.js" */
/** @import { State } from "./state.js" */
import { cellAt, usualCell } from "./columns.js";
import { t } from "./language.js";
import { limits } from "./opening.js";
import { extentOf, inputsOf, isLifted } from "./setup.js";
import { END, change, state } from "./state.js";

const MAX_UNDO = 200;

/** @typedef {Pick<State, "setup" | "step" | "solid" | "extent" | "source">} Moment */

/** @type {Moment[]} */
const past = [];
/** @type {Moment[]} */
const future = [];
/** @type {Setup | null} The set-up that the present drag last made: a whole drag is one thing to undo. */
let dragged = null;

export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;
export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/** @returns {Moment} */
function now() {
  const { setup, step, solid, extent, source } = state;
  return { setup, step, solid, extent, source };
}

/**
 * @param {Moment[]} from
 * @param {Moment[]} to
 */
function travel(from, to) {
  const moment = state.dragging ? undefined : from.pop();
  if (!moment) return;
  to.push(now());
  apply(moment.setup, { ...moment, selected: -1, refused: null });
}

/**
 * @param {Setup} setup
 * @param {Partial<State>} [more]
 */
function commit(setup, more) {
  if (dragged !== state.setup) past.push(now());
  if (past.length > MAX_UNDO) past.shift();
  future.length = 0;
  dragged = state.dragging ? setup : null;
  apply(setup, more);
}

export function endDrag() {
  dragged = null;
  change({ dragging: false, held: null });
}

/**
 * A finished run stays finished, so that its result follows the edit. Any other starts again.
 * @param {Setup} setup
 * @param {Partial<State>} [more]
 */
function apply(setup, more) {
  const old = state.setup;
  const moved = setup.data.columns !== old.data.columns || setup.axes !== old.axes;
  const reshaped = moved || setup.depth !== old.depth || setup.settings.lift !== old.settings.lift;
  change({
    setup,
    step: state.step === END ? END : 0,
    playing: false,
    failure: null,
    brush: Math.min(state.brush, setup.data.classes.length - 1),
    ...(reshaped && { frame: null, verdict: null, best: null, look: null, neuron: null }),
    ...(moved && { extent: extentOf(setup, false), cursor: null, pivot: null }),
    ...more,
  });
}

/**
 * Starts on other data.
 * @param {Setup} setup
 * @param {Partial<State>} [more]
 */
export function load(setup, more) {
  const view = { step: 0, selected: -1, brush: 0, camera: null, showProof: null, solid: inputsOf(setup).length > 2, extent: extentOf(setup, false) };
  const patch = { ...view, source: null, refused: null, ...more };
  // The first set-up replaces only the empty page.
  if (canUndo() || state.setup.data.rows.length > 0) commit(setup, { tool: "add", ...patch });
  else apply(setup, patch);
}

/**
 * @param {Partial<Setup>} part
 * @param {Partial<State>} [more]
 */
function edit(part, more) {
  commit({ ...state.setup, edited: true, ...part }, more);
}

/**
 * @param {Partial<Settings>} settings
 * @param {Partial<State>} [more]
 */
export function setSettings(settings, more) {
  const chosen = [...new Set([...(state.setup.chosen ?? []), ...Object.keys(settings)])];
  edit({ settings: { ...state.setup.settings, ...settings }, chosen }, more);
}

/**
 * Gives weights the names of the present neurons and inputs, so that they keep to those when others come or go.
 * @param {Layer} layer
 */
export function named({ weights, bias }) {
  const shape = state.frame?.shape;
  return { weights, bias, neurons: shape?.neurons, inputs: shape?.inputs };
}

/** @param {Layer} start */
export function setStart(start) {
  setSettings({ start: named(start), random: false }, { step: 0, held: state.dragging ? start : null });
}

/**
 * Start weights are for the old inputs, so they go.
 * @param {Setup["axes"]} axes
 * @param {Setup["depth"]} depth
 */
export function setAxes(axes, depth) {
  const setup = { ...state.setup, axes, depth: axes.some((j) => j === depth) ? "none" : depth };
  if (String(inputsOf(setup)) !== String(inputsOf(state.setup))) setup.settings = { ...setup.settings, start: undefined };
  edit({ ...setup, edited: true }, { solid: inputsOf(setup).length > 2 });
}

/**
 * @param {Partial<Data>} data
 * @param {Partial<State>} [more]
 */
function setData(data, more) {
  const { settings } = state.setup;
  const start = settings.start && !settings.start.neurons && named(settings.start);
  edit({ data: { ...state.setup.data, ...data }, settings: start ? { ...settings, start } : settings }, more);
}

/**
 * @param {Cell[]} row
 * @param {number[]} place
 */
function placed(row, place) {
  const { data, axes } = state.setup;
  return row.map((cell, j) => (axes.includes(j) ? cellAt(data, j, place[axes.indexOf(j)]) : cell));
}

/** A row with a usual value in each column. */
export function usualRow() {
  const { data } = state.setup;
  return data.columns.map((_, j) => Number(usualCell(data, j).toPrecision(6)));
}

/** @param {number[]} place */
export function addPoint(place) {
  const { rows, y, columns, numbers, of = 0 } = state.setup.data;
  const limit = Math.min(limits.rows, Math.floor(limits.cells / columns.length));
  if (rows.length >= limit) change({ failure: { about: "lab:fail_edit", error: t("lab:too_many_points", { limit }) } });
  else setData({ rows: [...rows, placed(usualRow(), place)], y: [...y, state.brush], numbers: numbers?.concat(Math.max(of, ...numbers) + 1) }, { selected: -1 });
}

/**
 * @param {number} i
 * @param {number[]} place
 */
export function movePoint(i, place) {
  const { rows } = state.setup.data;
  const row = placed(rows[i], place);
  if (row.some((cell, j) => cell !== rows[i][j])) setData({ rows: rows.with(i, row) });
}

/**
 * A typed value may be anywhere, so the view follows it.
 * @param {number} i
 * @param {number} column
 * @param {Cell} cell
 */
export function typeCell(i, column, cell) {
  const { rows } = state.setup.data;
  setData({ rows: rows.with(i, rows[i].with(column, cell)) });
  change({ extent: extentOf(state.setup) });
}

/**
 * @param {number} i
 * @param {number} c
 */
export function relabelPoint(i, c) {
  setData({ y: state.setup.data.y.with(i, c) });
}

/** @param {number} i */
export function deletePoint(i) {
  const { rows, y, numbers } = state.setup.data;
  setData({ rows: rows.toSpliced(i, 1), y: y.toSpliced(i, 1), numbers: numbers?.toSpliced(i, 1) }, { selected: -1 });
}

/** Leaves a clean sheet: with the points goes all that was chosen to suit them. */
export function clearPoints() {
  const { data, settings } = state.setup;
  const scale = isLifted(state.setup) ? undefined : settings.scale;
  edit(
    {
      data: { ...data, rows: [], y: [], of: undefined, numbers: undefined },
      settings: { ...settings, lift: "none", start: undefined, scale },
      depth: "none",
      asked: undefined,
    },
    { selected: -1, step: 0, solid: false, tool: "add" },
  );
}

/**
 * Questions change nothing in the run, so it stays at its step.
 * @param {Question[]} asked
 */
export function setAsked(asked) {
  commit({ ...state.setup, asked: asked.slice(-limits.asked) }, { step: state.step, selected: -1 });
}

/** @param {Cell[]} row */
export const ask = (row) => setAsked([...(state.setup.asked ?? []), { row }]);

/** @param {number[]} place */
export const askAt = (place) => ask(placed(usualRow(), place));

/** @param {boolean} declared whether a class with no points counts too */
export const declareClasses = (declared) => setData({ declared });

/** Several labels have two values each, which leaves no room for more. */
export function canAddClass() {
  const { labels, classes } = state.setup.data;
  return labels.length === 1 && classes.length < limits.classes;
}

export function addClass() {
  const { classes } = state.setup.data;
  let number = classes.length;
  while (classes.some((c) => Number(c.values[0]) === number)) number++;
  setData({ classes: [...classes, { name: String(number), values: [String(number)] }] }, { brush: classes.length, tool: "add" });
}
