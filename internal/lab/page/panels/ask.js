// The card for points that are asked about, and not trained on.

/** @import { Answer, Frame, Layer, Question } from "../types.js" */
import { categoriesOf, cellText } from "../columns.js";
import { byId, fill, html, icon, onEntry, setText } from "../dom.js";
import { ask, setAsked, usualRow } from "../edit.js";
import { readCell } from "../evaluate.js";
import { folded } from "../fold.js";
import { className, t, told } from "../language.js";
import { abridge, equals, number, shorten } from "../numbers.js";
import { markerIcon } from "../palette.js";
import { answeredClass, isBlank, sceneOf } from "../scene.js";
import { extentOf, inputsOf, outlineOf } from "../setup.js";
import { change, show, state } from "../state.js";
import { netWorking } from "./sums.js";

const field = byId("ask-values", HTMLInputElement);

/**
 * Each neuron's sum or, of many, that of the few that are largest.
 * @param {Frame} frame
 * @param {Layer} layer
 * @param {Answer} answer
 */
function workingOf({ shape, course }, layer, { input, net, output }) {
  const shown = [...net.keys()].sort((a, b) => net[b] - net[a]).slice(0, 4).sort((a, b) => a - b);
  const lines = shown.map((k) => {
    const n = `${net.length > 1 ? `${shorten(shape.neurons[k], 12)}: ` : ""}n = ${netWorking(layer, input, k)}`;
    const a = shape.winner ? [] : [`, a\u00a0=\u00a0${course.settings.transfer}(n)\u00a0`, html("b", {}, equals(number(output[k])))];
    return html("p", { class: "math" }, ...folded(n), " ", html("b", {}, equals(number(net[k]))), ...a);
  });
  return shape.winner ? [...lines, html("p", { class: "note" }, t("lab:largest_wins"))] : lines;
}

/**
 * @param {Question} question
 * @param {number} k its place
 */
function itemOf({ row, title }, k) {
  const { frame, setup } = state;
  const { look, answers } = sceneOf();
  const cells = inputsOf(setup).map((j) => cellText(setup.data, j, row[j]));
  const remove = html("button", { class: "quiet", "aria-label": t("lab:delete"), title: t("lab:delete") }, icon("close"));
  remove.onclick = () => setAsked(setup.asked?.toSpliced(k, 1) ?? []);
  const answer = look && !isBlank(look) ? answers.at(k) : undefined;
  const c = answer ? answeredClass(answer) : -1;
  const name = c >= 0 ? className(setup.data.classes[c]) : answer?.values.join(", ");
  const subject = html("span", {}, ...folded(`${told(title) || `?${k + 1}`} (${cells.join(", ")})`));
  const verdict = answer && html("strong", {}, "→ ", c >= 0 && markerIcon(c), t("lab:answer", { name: name ?? "" }));
  return html("li", {}, html("div", {}, subject, verdict, remove), ...(frame && look && answer ? workingOf(frame, look, answer) : []));
}

function draw() {
  const { data, asked = [] } = state.setup;
  field.placeholder = abridge(inputsOf(state.setup).map((j) => data.columns[j])).join(", ");
  const { look, answers } = sceneOf();
  const unlearnt = look && isBlank(look) ? "lab:nothing_learnt" : state.frame?.step === 0 ? "lab:by_start" : null;
  setText("ask-note", unlearnt && asked.length > 0 ? t(unlearnt) : "");
  fill(byId("answers"), ...asked.map(itemOf));
  if (answers.length > 0 && asked.at(-1) !== newest) showNewest();
}

/** @type {Question | undefined} The last that was answered. */
let newest;

/** Scrolls to an answer that the user has just asked for; but not, on a small screen, away from the plot in use. */
function showNewest() {
  newest = state.setup.asked?.at(-1);
  const column = byId("ask").parentElement;
  const besidePlot = column !== null && column.scrollHeight > column.clientHeight;
  const list = byId("answers");
  if (document.activeElement !== field && state.tool !== "ask") return;
  list.scrollTop = list.scrollHeight;
  if (document.activeElement === field || besidePlot) byId("ask").scrollIntoView({ block: "nearest" });
}

/** @param {string} text a value for each column in use, as in "1, -2" or MATLAB's [1; -2] */
async function askTyped(text) {
  const { data } = state.setup;
  const inputs = inputsOf(state.setup);
  const spaced = inputs.some((j) => categoriesOf(data, j)?.some((name) => name.includes(" ")));
  const bare = text.trim().replace(/^\w+\s*=\s*/, "").replace(/^[[(（]|[\])）]['’]?;?$/g, "");
  const values = bare.split(spaced ? /[,;，；、\t]/ : /[\s,;，；、]+/).filter(Boolean);
  if (values.length === 0) return;
  const cells = await Promise.all(values.slice(0, inputs.length).map((value, k) => readCell(data, inputs[k], value)));
  if (values.length !== inputs.length || cells.some(Number.isNaN)) {
    const usual = usualRow();
    return t("lab:need_point", { n: inputs.length, example: abridge(inputs.map((j) => cellText(data, j, usual[j]))).join(", ") });
  }
  ask(usualRow().map((cell, j) => (inputs.includes(j) ? cells[inputs.indexOf(j)] : cell)));
  change({ extent: extentOf(state.setup) });
  field.value = "";
}

export function startAsk() {
  onEntry(field, askTyped);
  show(() => [...outlineOf(state.setup), state.frame, state.setup.asked && state.look], draw);
}
