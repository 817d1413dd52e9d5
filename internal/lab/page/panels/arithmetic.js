// The card that tells one step.

/** @import { Frame } from "../types.js" */
/** @import { Sum } from "./sums.js" */
import { rowNumber } from "../columns.js";
import { converge } from "../converge.js";
import { byId, fill, html, offer, setText } from "../dom.js";
import { setStart } from "../edit.js";
import { folded } from "../fold.js";
import { t, told } from "../language.js";
import { equals, number, shorten, tuple } from "../numbers.js";
import { flipped } from "../plot/line.js";
import { explainedNeuron, takesLine } from "../scene.js";
import { canLearn, solves } from "../setup.js";
import { END, change, show, state } from "../state.js";
import { gramOf } from "./dual.js";
import { reasonOf, sumsOf } from "./sums.js";
import { drawVectors } from "./vectors.js";

const neurons = byId("neuron", HTMLSelectElement);

/** @param {Sum} sum */
function lineOf({ formula, gloss, working, result, moves }) {
  const symbols = formula.split(/([a-z]{2,}|[^A-Za-zαη]+)/).map((part) => (/^[A-Za-zαη]$/.test(part) ? html("var", {}, part) : part));
  const tight = (/** @type {string} */ text) => equals(text.replaceAll(", ", text.length > 36 ? ", " : ",\u00a0"));
  const numbers = html("p", { class: moves ? "math moved" : "math" }, ...(working ? [...folded(tight(working)), " "] : []), result && html("b", {}, ...folded(tight(result))));
  return [html("p", { class: "formula" }, ...symbols), gloss ? html("p", { class: "note" }, gloss) : numbers];
}

/** @param {Frame} frame */
function titleOf({ kind, pass, shown, setup }) {
  if (shown) return t("lab:title_row", { pass, row: rowNumber(setup.data, shown.row) });
  return t(kind === "batch" ? "lab:title_batch" : kind === "result" ? "lab:title_result" : "lab:title_start", { pass });
}

/**
 * @param {Frame} frame
 * @returns {[text: string, tone: string, note?: string]}
 */
function statusOf({ step, kind, updated, course }) {
  const { steps, stop, epochs, updates, cut, settings } = course;
  if (stop === "inseparable") return [t("lab:no_margin"), "bad", t("lab:why_no_margin")];
  if (step === steps && stop === "optimal") return [t("lab:optimal"), "good", t("lab:why_optimal")];
  if (step === steps && stop === "work-limit") return [t("lab:verdict.undecided"), "plain", t("lab:why_unproved")];
  if (step === steps && stop === "converged") return [t("lab:converged"), "good", solves(settings.rule) ? t("lab:why_widest") : t("lab:why_converged", { epochs, updates })];
  if (step === steps) return [t("lab:epoch_limit"), "bad", t(cut ? "lab:why_cut" : "lab:why_limit", { epochs })];
  if (kind === "start") return ["", "plain"];
  if (kind === "row" && updated && settings.rule === "batch") return [t("lab:deferred"), "busy"];
  return updated ? [t("lab:updated"), "busy"] : [t("lab:unchanged"), "plain"];
}

/**
 * A run may converge with rows on the line, which no verdict counts as separated.
 * @param {Frame} frame the last
 */
function noticesOf({ course, after, setup }) {
  const rows = course.stop === "converged" ? (after.onLine ?? []).map((i) => rowNumber(setup.data, i)) : [];
  const words = course.settings.strict ? "lab:on_line_strict" : "lab:on_line";
  return [rows.length > 0 && t(words, { n: rows.length, rows: rows.join(", ") }), ...(course.notices ?? []).map(told)];
}

const isSeparable = () => state.verdict?.proofs.every(({ separable }) => separable);

function draw() {
  const { frame, held } = state;
  const k = explainedNeuron();
  const names = frame?.shape.neurons ?? [];
  neurons.hidden = names.length < 2;
  offer(neurons, [["", t("lab:neuron_auto")], ...names.map((name, j) => /** @type {[number, string]} */ ([j, shorten(name, 20)]))], state.neuron ?? "");

  const [status, tone, note] = state.late ? [t("lab:waiting"), "plain"] : frame && !held ? statusOf(frame) : ["", "plain"];
  setText("step-title", !frame ? t("lab:arithmetic") : held ? t("lab:title_held") : titleOf(frame));
  setText("step-badge", status).dataset.tone = tone;
  setText("step-note", !frame || held ? "" : (note ?? reasonOf(frame, k)));

  const ended = frame?.step === frame?.course.steps;
  const adjusted = state.adjusted?.setup === state.setup && state.adjusted.words && t(state.adjusted.words, { epochs: state.setup.settings.epochs ?? 0 });
  setText("run-notices", [adjusted, ...(frame && ended && !held ? noticesOf(frame) : [])].filter(Boolean).join(" "));
  const unfinished = ended && frame?.course.stop === "epoch-limit";
  byId("converge").hidden = !unfinished || Boolean(held) || !isSeparable();

  byId("flip").hidden = Boolean(held) || frame?.step !== 0 || !takesLine() || !frame.after.weights[k].some(Boolean);

  const sums = frame && !held ? sumsOf(frame, k) : [];
  const prose = !frame ? !canLearn(state.setup) && t("lab:arithmetic_empty") : held ? t("lab:why_held") : t(`lab:rule_note.${frame.course.settings.rule}`);
  const working = frame?.kind === "result" && frame.pass > 0 && !held && t("lab:last_weights", { w: tuple(frame.before.weights[k]), b: `b\u00a0${equals(number(frame.before.bias[k]))}` });
  const paragraphs = sums.length > 0 ? [] : [prose, working].map((text) => text && html("p", { class: "prose" }, ...folded(text)));
  fill(byId("sums"), ...sums.flatMap(lineOf), ...(frame && !held ? gramOf(frame) : []), ...paragraphs);

  const layer = held ?? frame?.after;
  const weights = byId("weights");
  weights.parentElement?.parentElement?.toggleAttribute("hidden", !layer);
  const whose = names.length > 1 && html("span", {}, `${shorten(names[k], 16)}:\u00a0`);
  if (layer) fill(weights, whose, html("span", {}, ...folded(`w = ${tuple(layer.weights[k])},`)), " ", html("span", {}, `b ${equals(number(layer.bias[k]))}`));
  drawVectors(held ? null : frame, k);
}

export function startArithmetic() {
  neurons.onchange = () => change({ neuron: neurons.value === "" ? null : Number(neurons.value) });
  byId("flip").onclick = () => state.frame && setStart(flipped(state.frame.after, explainedNeuron()));
  byId("converge").onclick = () => converge({}, { step: END });
  show(() => [state.frame, state.held, state.neuron, state.late, isSeparable(), canLearn(state.setup)], draw);
  show(() => [state.late], () => document.body.toggleAttribute("data-late", state.late));
  // A screen reader hears each step that is asked for, but not a whole run.
  show(() => [state.playing, state.dragging], () => (byId("arithmetic").ariaLive = state.playing || state.dragging ? "off" : "polite"));
}
