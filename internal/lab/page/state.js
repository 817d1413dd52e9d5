// The one state of the page, and who hears of its changes.

/** @import { Best, Extent, Failure, Frame, Language, Layer, Look, Setup, Source, TablePart, Task, Verdict } from "./types.js" */
import { blankData, newSetup } from "./setup.js";

/** The step that stays the last, however long the run becomes. */
export const END = -1;

export const state = {
  /** @type {Setup} */
  setup: newSetup(blankData()),
  step: 0,
  playing: false,
  /** Whether the run goes on only as the student works out its steps. */
  practice: false,
  /** @type {Task | null} */
  task: null,
  /** Steps a second. */
  speed: 2,

  /** @type {Frame | null} */
  frame: null,
  /** @type {Verdict | null} */
  verdict: null,
  /** @type {Best | null} */
  best: null,
  /** @type {TablePart | null} */
  table: null,
  /** @type {Layer | null} The weights that stand still, or follow the hand, during a drag. */
  held: null,
  /** @type {Look | null} How those fare. */
  look: null,
  dragging: false,
  /** Calls to the engine that are not yet answered. */
  waiting: 0,
  /** Whether the frame is long overdue. */
  late: false,
  /** Engines that a static site is still downloading. */
  loading: 0,
  /** @type {(Failure & { about: "lab:fail_run" | "lab:fail_read" | "lab:fail_link" | "lab:fail_edit" }) | null} */
  failure: null,

  /** @type {Extent} The least that the plot shows. */
  extent: [-10, 10, -10, 10],
  /** The plot's width over its height. */
  aspect: 1,
  solid: false,
  /** @type {{ turn: number, tilt: number } | null} Until the box is turned, the page chooses. */
  camera: null,
  /** @type {boolean | null} Until the user chooses, the page does. */
  showProof: null,
  /** @type {number | null} The neuron in focus; null leaves the choice to the page. */
  neuron: null,
  /** @type {"add" | "erase" | "line" | "ask"} */
  tool: "add",
  brush: 0,
  selected: -1,
  /** @type {number[] | null} Where the keyboard would add a point. */
  cursor: null,
  /** @type {number[] | null} Where on the line its handle should be. */
  pivot: null,

  /** @type {"argmax" | "lift" | null} What would separate the classes, if the present network cannot. */
  remedy: null,
  /** @type {{ setup: Setup, words: string } | null} What the page has changed so that a set-up's run converges. */
  adjusted: null,

  /** @type {Source | null} The file that the points came from. */
  source: null,
  /** @type {Source | null} A later reading, of that file or another, that failed. */
  refused: null,
  /** @type {Language} */
  language: "en",
  dark: false,
};

/** @typedef {typeof state} State */

/** @type {(() => void)[]} */
const listeners = [];
/** @type {(() => void)[]} */
const painters = [];
let paintDue = false;

/** @param {Partial<State>} patch */
export function change(patch) {
  Object.assign(state, patch);
  document.body.dataset.busy = "true";
  if (!paintDue) {
    paintDue = true;
    requestAnimationFrame(paint);
  }
  for (const listener of listeners) listener();
}

function paint() {
  paintDue = false;
  for (const painter of painters) painter();
  document.body.dataset.busy = String(paintDue || state.waiting > 0 || state.playing);
}

/**
 * Returns a function that runs act only if one of the values has changed since it last did.
 * @param {() => unknown[]} values
 * @param {() => void} act
 */
function onlyIfChanged(values, act) {
  /** @type {unknown[] | null} */
  let last = null;
  return () => {
    const now = values();
    if (last?.every((value, k) => Object.is(value, now[k]))) return;
    last = now;
    act();
  };
}

/**
 * Runs act at once whenever one of the values changes.
 * @param {() => unknown[]} values
 * @param {() => void} act
 */
export function listen(values, act) {
  listeners.push(onlyIfChanged(values, act));
}

/**
 * Runs draw before the next frame whenever one of the values, or the language, changes.
 * @param {() => unknown[]} values
 * @param {() => void} draw
 */
export function show(values, draw) {
  painters.push(onlyIfChanged(() => [state.language, ...values()], draw));
}
