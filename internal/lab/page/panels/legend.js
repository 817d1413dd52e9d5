// The words on and under the plot: the count of errors, a hint, and the key.

/** @import { Scene } from "../scene.js" */
import { byId, fill, html, setText, svg } from "../dom.js";
import { t } from "../language.js";
import { star } from "../palette.js";
import { isSolid, sceneOf } from "../scene.js";
import { canLearn, extentOf, hasCategoryAxis } from "../setup.js";
import { show, state } from "../state.js";

/** @satisfies {Record<string, [string, Record<string, string | number>]>} */
const SAMPLES = {
  "lab:key_now": ["path", { d: "M-9 0H9", stroke: "var(--ink)", "stroke-width": 3 }],
  "lab:key_before": ["path", { d: "M-9 0H9", stroke: "var(--muted)", "stroke-dasharray": "7 4" }],
  "lab:key_row": ["circle", { r: 6, stroke: "var(--glow)", fill: "var(--glow)", "fill-opacity": 0.35 }],
  "lab:key_wrong": ["circle", { r: 6, stroke: "var(--bad)" }],
  "lab:key_band": ["path", { d: "M-9-5H9V5H-9z", fill: "var(--good)", "fill-opacity": 0.25 }],
  "lab:key_widest": ["path", { d: "M-9 0H9", stroke: "var(--good)", "stroke-dasharray": "2 3" }],
  "lab:key_support": ["path", { d: "M-6-6H6V6H-6z", stroke: "var(--good)", "stroke-width": 1.5 }],
  "lab:key_best": ["path", { d: "M-9 0H9", stroke: "var(--good)", "stroke-width": 2.5 }],
  "lab:key_best_wrong": ["path", { d: "M-5-5 5 5M-5 5 5-5", stroke: "var(--good)" }],
  "lab:key_hull": ["path", { d: "M-9 5-3-6 8-3 6 6z", stroke: "var(--muted)", "stroke-width": 1.2, fill: "var(--muted)", "fill-opacity": 0.15 }],
  "lab:key_witness": ["polygon", { points: star(5, 8, 90, 3.6).join(" "), fill: "var(--glow)", stroke: "var(--ink)", "stroke-width": 1 }],
};

/**
 * The key names what a view can show, not what each step does, so that it stands still during a run.
 * @param {Scene} scene
 * @returns {(keyof typeof SAMPLES)[]}
 */
function keysOf({ shape, onAxes, proof }) {
  const categories = hasCategoryAxis(state.setup);
  const whole = isSolid() ? shape?.inputs.length === 3 && !categories : onAxes;
  const sought = proof?.separable === false && proof.neuron >= 0;
  const wanted = {
    "lab:key_now": shape && (whole || isSolid()),
    "lab:key_before": shape && whole,
    "lab:key_row": shape,
    "lab:key_wrong": shape,
    "lab:key_band": proof?.band && whole && !isSolid(),
    "lab:key_widest": proof?.band && whole && isSolid() && shape?.neurons.length === 1,
    "lab:key_support": proof?.support && !isSolid(),
    "lab:key_best": sought && whole && !isSolid(),
    "lab:key_best_wrong": sought,
    "lab:key_hull": proof?.witness && !categories && !isSolid(),
    "lab:key_witness": proof?.point && !categories && (whole || !isSolid()),
  };
  return /** @type {(keyof typeof SAMPLES)[]} */ (Object.keys(SAMPLES)).filter((key) => wanted[key]);
}

/** Whether the view is still the first one, and that lacks some points. */
function leavesOutFarPoints() {
  const [first, whole] = [false, true].map((all) => String(extentOf(state.setup, all)));
  return first !== whole && first === String(state.extent);
}

/**
 * @param {Scene} scene
 * @returns {string | null}
 */
function hintOf({ now, onAxes, straight }) {
  if (state.loading) return "lab:loading";
  if (!canLearn(state.setup)) return state.setup.data.rows.length ? "lab:hint_second_class" : "lab:hint_empty";
  if (state.dragging) return null;
  if (state.tool !== "add") return { line: "lab:hint_line", erase: "lab:hint_erase", ask: "lab:hint_ask" }[state.tool];
  if (!isSolid() && !onAxes) return "lab:hint_depth";
  if (!isSolid() && leavesOutFarPoints()) return "lab:hint_far";
  if (state.practice) return state.step === 0 ? "lab:hint_practice" : null;
  const lineless = now?.weights.flat().every((w) => w === 0);
  if (lineless && straight && state.setup.settings.rule === "batch" && (state.frame?.pass ?? 0) <= 1) return "lab:hint_zero_batch";
  if (lineless && state.frame?.step === 0) return straight ? "lab:hint_zero" : "lab:hint_zero_plane";
  return isSolid() && !state.camera ? "lab:hint_turn" : null;
}

function drawWords() {
  const scene = sceneOf();
  const [wrong, rows] = [scene.look?.wrong.length, state.setup.data.rows.length];
  const tally = state.late ? t("lab:waiting") : wrong === undefined ? "" : t(wrong ? "lab:some_wrong" : "lab:all_right", { wrong, rows });
  setText("tally", tally).dataset.tone = state.late ? "plain" : wrong ? "bad" : "good";
  const hint = hintOf(scene);
  setText("plot-note", hint ? t(hint) : "");
  byId("plot").ariaLabel = `${t(isSolid() ? "lab:plot_solid" : "lab:plot")} ${tally}`;
}

function drawKey() {
  const items = keysOf(sceneOf()).map((key) => {
    const [tag, attributes] = SAMPLES[key];
    return html("li", {}, svg("svg", { viewBox: "-10 -8 20 16", "aria-hidden": "true" }, svg(tag, attributes)), t(key));
  });
  fill(byId("legend"), ...items);
}

export function startLegend() {
  show(() => [state.setup, state.frame, state.look, state.tool, state.solid, state.dragging, !state.camera, state.late, state.loading, state.extent, state.practice], drawWords);
  show(() => [String(keysOf(sceneOf())), isSolid()], drawKey);
}
