// Looks for what would help a run: other settings under which it converges, or a network that can separate its points.

/** @import { Frame, Settings, Verdict } from "./types.js" */
/** @import { State } from "./state.js" */
import { Channel, call, waitFor } from "./api.js";
import { setSettings } from "./edit.js";
import { limits } from "./opening.js";
import { hasArgmax, isLifted } from "./setup.js";
import { END, change, listen, state } from "./state.js";
import { request } from "./sync.js";

/** Each rule brings its own defaults for these. */
export const RULES_OWN = { scale: undefined, shuffle: undefined, margin: undefined, multiclass: undefined, normalize: undefined, arithmetic: undefined };

/** @typedef {[words: string, changes: Partial<Settings>]} Adjustment */

/** @type {Adjustment[]} These leave the steps as they are, to be checked by hand. */
export const PLAIN = [["", {}], ["lab:adjusted.epochs", { epochs: limits.epochs }]];

/** @type {Adjustment[]} */
const ALL = [
  ...PLAIN,
  ["lab:adjusted.scale", { scale: true }],
  ["lab:adjusted.both", { scale: true, epochs: limits.epochs }],
  ["lab:adjusted.rule", { ...RULES_OWN, rule: "max-margin", start: undefined, random: undefined, fixedBias: undefined }],
];

/** @param {Partial<Settings>} changes */
function requestWith(changes) {
  const { setup, view } = request();
  return { setup: { ...setup, settings: { ...setup.settings, ...changes }, origin: undefined }, view };
}

/** @param {Partial<Settings>} changes */
async function converges(changes) {
  /** @type {Frame} */
  const { course, after } = await call("frame", { ...requestWith(changes), step: END });
  return course.stop === "converged" && after.wrong.length === 0;
}

/**
 * Makes some changes, with the first adjustment under which the run gets every row right, and says which that was.
 * @param {Partial<Settings>} wanted
 * @param {Partial<State>} [more]
 */
export function converge(wanted, more, adjustments = ALL) {
  const { setup } = state;
  return waitFor(async () => {
    /** @type {Adjustment} */
    let found = ["", {}];
    for (const adjustment of adjustments) {
      // A rule may refuse an adjustment. If it refuses what is wanted, the run itself will say so.
      if (!(await converges({ ...wanted, ...adjustment[1] }).catch(() => false))) continue;
      found = adjustment;
      break;
    }
    if (state.setup !== setup) return;
    setSettings({ ...wanted, ...found[1] }, more);
    change({ adjusted: { setup: state.setup, words: found[0] } });
  });
}

/** @type {Channel<Verdict>} */
const trials = new Channel("verdict");

/** Three classes in a row need no lift, but one argmax machine. With a bias, products separate any distinct points. */
function findRemedy() {
  const { verdict, setup, dragging } = state;
  const refuted = verdict?.proofs.filter(({ separable }) => separable === false) ?? [];
  const settle = (/** @type {State["remedy"]} */ remedy) => change({ remedy });
  /** @type {(changes: Partial<Settings>, remedy: State["remedy"], otherwise: () => void) => void} */
  const attempt = (changes, remedy, otherwise) =>
    trials.ask({ body: requestWith(changes), done: ({ proofs }) => (proofs.every((p) => p.separable) ? settle(remedy) : otherwise()), failed: otherwise });
  const tryLift = () => {
    const twins = refuted.some(({ point, witness }) => point && witness?.length === 2);
    if (twins || isLifted(setup)) settle(null);
    else if (setup.settings.noBias) attempt({ lift: "auto", start: undefined }, "lift", () => settle(null));
    else settle("lift");
  };
  trials.cancel();
  if (refuted.length === 0) settle(null);
  else if (dragging) return;
  else if (verdict?.shape.winner && verdict.proofs.length > 1) attempt(argmaxSettings(), "argmax", tryLift);
  else tryLift();
}

/** @returns {Partial<Settings>} */
export const argmaxSettings = () => ({ multiclass: "argmax", ...(!hasArgmax(state.setup.settings.rule) && { rule: "online", margin: undefined }) });

export function startRemedies() {
  listen(() => [state.verdict, state.dragging], findRemedy);
}
