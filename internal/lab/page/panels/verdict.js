// The card that says whether the classes can be separated, and why.

/** @import { Proof, Verdict } from "../types.js" */
import { rowNumber } from "../columns.js";
import { PLAIN, argmaxSettings, converge } from "../converge.js";
import { byId, fill, html, offer, setText } from "../dom.js";
import { setSettings } from "../edit.js";
import { folded } from "../fold.js";
import { t } from "../language.js";
import { count, number, shorten, tuple } from "../numbers.js";
import { markerIcon } from "../palette.js";
import { chosenBest, chosenProof, showsProof } from "../scene.js";
import { canLearn, inputsOf } from "../setup.js";
import { change, show, state } from "../state.js";

const questions = byId("question", HTMLSelectElement);

const numbered = (/** @type {number} */ i) => rowNumber(state.setup.data, i);

/** @type {(proof: Proof) => "separable" | "inseparable" | "undecided"} */
const outcomeOf = ({ separable }) => (separable === null ? "undecided" : separable ? "separable" : "inseparable");

/** @param {Proof} proof */
function marginOf({ neuron, margin, support, bound }) {
  if (!showsProof()) return [];
  const { declared, classes, y } = state.setup.data;
  const oneSided = declared && new Set(y).size < classes.length;
  if (!margin) return [html("p", {}, t(oneSided ? "lab:margin_unbounded" : "lab:margin_unknown"))];
  const most = bound && (bound < 1e9 ? count(bound) : bound.toPrecision(2));
  return [
    html("p", {}, html("b", {}, t("lab:widest_margin", { margin: number(margin) })), " ", t(neuron < 0 ? "lab:widest_lead_is" : "lab:widest_margin_is")),
    support && html("p", {}, ...folded(t("lab:nearest_rows", { rows: support.map(numbered).join(", ") }))),
    most ? html("p", {}, t("lab:bound", { most })) : null,
  ];
}

/** The place is kept during the search, so that the card does not jump. */
function fewestOf() {
  const best = chosenBest();
  if (!best) return html("p", { id: "best", class: "note" }, state.waiting > 0 ? t("lab:seeking_best") : "");
  const { atLeast, wrong, line, setup } = best;
  const counts = { least: atLeast, wrong: wrong.length, rows: setup.data.rows.length };
  const fewest = html("b", {}, t(atLeast === wrong.length ? "lab:fewest" : "lab:fewest_between", counts));
  const rows = wrong.map(numbered).join(", ");
  const which = line.weights[0].some(Boolean) ? t("lab:best_misses", { n: wrong.length, rows }) : t("lab:best_is_constant");
  return html("p", { id: "best" }, fewest, " ", ...folded(which));
}

/**
 * Each side's weighted mean, which is the same point.
 * @param {Verdict} verdict
 * @param {Proof} proof
 */
function witnessOf({ setup }, { witness = [], point }) {
  const rows = witness.map(({ row }) => numbered(row)).sort((a, b) => a - b);
  if (point && rows.length === 2) return [html("p", {}, t("lab:witness_twins", { first: rows[0], second: rows[1] }))];
  if (!point || witness.length > 6) {
    return [html("p", {}, ...folded(t(point ? "lab:witness_many" : "lab:witness_rows", { rows: rows.join(", ") })))];
  }
  const sides = [...new Set(witness.map(({ side }) => side))].sort().map((side) => witness.filter((share) => share.side === side));
  const short = (/** @type {string} */ share) => (share.length <= 7 ? share : `≈${approximate(share)}`);
  return [
    html("p", {}, t("lab:witness")),
    ...sides.map((shares) => {
      const classes = [...new Set(shares.map(({ row }) => setup.data.y[row]))];
      const terms = shares.map(({ row, share }) => `${share === "1" ? "" : `${short(share)}×`}#${numbered(row)}`);
      return html("p", { class: "math" }, ...classes.map(markerIcon), html("span", {}, ...folded(`${terms.join(" + ")} = ${tuple(point)}`)));
    }),
  ];
}

/** @param {string} fraction of whole numbers that may have any length */
function approximate(fraction) {
  const [top, bottom = 1n] = fraction.split("/").map(BigInt);
  return Number((Number((top * 10n ** 30n) / bottom) / 1e30).toPrecision(2));
}

/**
 * @param {Verdict} verdict
 * @param {Proof} proof
 */
function reasonsOf(verdict, proof) {
  const { shape, setup } = verdict;
  const { data } = setup;
  const added = shape.inputs.slice(shape.plain);
  const lift = added.length <= 4 ? t("lab:with_added", { names: added.join(", ") }) : t("lab:with_many", { inputs: added.length });
  const notes = [
    added.length > 0 && lift,
    inputsOf(setup).length < data.columns.length && t("lab:on_some_columns", { used: inputsOf(setup).length, columns: data.columns.length }),
    setup.settings.fixedBias && !setup.settings.noBias && t("lab:bias_is_free"),
    data.of && t("lab:sampled", { rows: data.rows.length, of: data.of }),
  ].filter(Boolean);
  const outcome = outcomeOf(proof);
  return [
    outcome === "inseparable" && proof.neuron >= 0 && fewestOf(),
    ...(outcome === "separable" ? marginOf(proof) : outcome === "inseparable" ? witnessOf(verdict, proof) : [html("p", {}, t("lab:undecided_note"))]),
    (notes.length > 0 || (outcome === "separable" && !showsProof())) && html("p", { class: "note" }, notes.join(" ") || t("lab:separable_note")),
  ];
}

function draw() {
  const { verdict, setup } = state;
  const proof = chosenProof();
  const proofs = verdict?.proofs ?? [];
  const outcomes = proofs.map(outcomeOf);
  const outcome = /** @type {const} */ (["inseparable", "undecided", "separable"]).find((worst) => outcomes.includes(worst));
  const card = byId("verdict");
  card.dataset.tone = outcome === "separable" ? "good" : outcome === "inseparable" ? "bad" : "plain";
  card.ariaBusy = String(!verdict && canLearn(setup) && !state.failure);
  card.dataset.verdict = outcome ?? "";
  const title = outcome === "inseparable" && proofs.length > 1 && outcomes.includes("separable") ? "lab:partly_separable" : outcome && `lab:verdict.${outcome}`;
  setText("verdict-title", t(title ?? (canLearn(setup) && !state.failure ? "lab:deciding" : "lab:verdict")));

  byId("show-proof", HTMLInputElement).checked = showsProof();
  setText("show-proof-name", t(proof?.separable ? "lab:show_margin" : "lab:show_proof"));

  questions.hidden = proofs.length < 2;
  const subject = (/** @type {Proof} */ p) => t(verdict?.shape.winner ? "lab:against_rest" : "lab:neuron_named", { name: shorten(verdict?.shape.neurons[p.neuron] ?? "", 24) });
  offer(questions, proofs.map((p) => [p.neuron, t("lab:labelled", { name: subject(p), value: t(`lab:verdict.${outcomeOf(p)}`) })]), proof?.neuron ?? "");
  fill(byId("proof"), ...(verdict && proof ? reasonsOf(verdict, proof) : [html("p", { class: "note" }, t("lab:verdict_empty"))]));
  setText("remedy-note", state.remedy === "argmax" ? t("lab:argmax_separates") : "");
  byId("argmax-now").hidden = state.remedy !== "argmax";
  byId("lift-now").hidden = state.remedy !== "lift";
  setText("lift-now-text", t(verdict?.shape.plain === 2 ? "lab:lift_now" : "lab:lift_more"));
}

export function startVerdict() {
  const toggle = byId("show-proof", HTMLInputElement);
  toggle.onchange = () => change({ showProof: toggle.checked });
  questions.onchange = () => change({ neuron: Number(questions.value) });
  byId("argmax-now").onclick = () => setSettings(argmaxSettings());
  byId("lift-now").onclick = () => {
    void converge({ lift: "auto", start: undefined }, { solid: true, camera: null, tool: "add", step: 0 }, PLAIN);
    byId("plot").focus({ preventScroll: true });
  };
  show(() => [state.verdict, state.remedy, state.best, !state.best && state.waiting > 0, showsProof(), state.neuron, state.failure, canLearn(state.setup)], draw);
}
