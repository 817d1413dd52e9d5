// The table of steps. Its cells are those that train prints.

/** @import { TablePart } from "../types.js" */
import { Channel } from "../api.js";
import { byId, fill, html, setText } from "../dom.js";
import { folded } from "../fold.js";
import { t } from "../language.js";
import { END, change, listen, show, state } from "../state.js";
import { request } from "../sync.js";

/** Above this many steps a second nobody reads the table, so it waits for a pause. */
const READABLE = 100;

/** @type {Channel<TablePart>} */
const parts = new Channel("steps");
const body = byId("steps-body");

/** The part of the table that has the step on view, if it has come. */
function freshPart() {
  const { table, frame, language } = state;
  const fits = table && frame && table.setup === frame.setup && table.language === language;
  return fits && table.from <= frame.step && frame.step <= table.to ? table : null;
}

const isRestless = () => state.dragging || (state.playing && state.speed > READABLE);

function askPart() {
  const { setup, frame, language, step } = state;
  if (frame?.setup !== setup || freshPart() || isRestless()) return;
  parts.ask({
    body: { setup: request().setup, step: step === END ? END : frame.step, language },
    done: (part) => change({ table: { ...part, setup, language } }),
    failed: () => change({ table: null }), // The frame's own call tells why.
  });
}

/** The lines of the steps that are taken. */
const linesSoFar = () => freshPart()?.lines?.filter(({ step }) => step <= (state.frame?.step ?? 0)) ?? [];

/** Those of the steps to come as well, unless they are a student's to work out. */
const linesToCopy = () => (state.practice ? linesSoFar() : (freshPart()?.lines ?? []));

function drawHead() {
  const part = freshPart();
  if (part || !state.frame) fill(byId("steps-head"), ...(part?.headings ?? []).map((heading) => html("th", { scope: "col" }, heading)));
  fill(body);
  setText("steps-status", "");
}

function drawLines() {
  const [part, lines] = [freshPart(), linesSoFar()];
  while (body.children.length > lines.length) body.lastElementChild?.remove();
  for (const { cells } of lines.slice(body.children.length)) body.append(html("tr", {}, ...cells.map((cell) => html("td", {}, ...folded(cell)))));
  const all = part?.lines ?? [];
  const notes = [...(part?.preface ?? []), ...(lines.length === all.length ? (part?.notes ?? []) : [])];
  setText("steps-empty", part && lines.length === 0 ? t(all.length > 0 ? "lab:steps_empty" : "lab:no_epochs") : "");
  fill(byId("steps-note"), ...(lines.length > 0 ? folded(notes.join(" ")) : []));
  byId("copy-steps").ariaDisabled = String(linesToCopy().length === 0);
  byId("steps-view").scrollTop = byId("steps-view").scrollHeight;
}

/** @param {string} cell */
const isNumber = (cell) => cell !== "" && Number.isFinite(Number(cell));

/**
 * For Word and Excel, which are told what is text so that they make no formula or date of it.
 * @param {string[][]} lines the first is the headings
 */
function asHTML([headings, ...rows]) {
  const escaped = (/** @type {string} */ text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const cell = (/** @type {string} */ text) => `<td${isNumber(text) ? "" : ` style='mso-number-format:"\\@"'`}>${escaped(text)}</td>`;
  const lines = [headings.map((text) => `<th>${escaped(text)}</th>`), ...rows.map((cells) => cells.map(cell))];
  return `<meta charset="utf-8"><table border="1" cellspacing="0" cellpadding="4">${lines.map((cells) => `<tr>${cells.join("")}</tr>`).join("")}</table>`;
}

/** @param {string[][]} lines */
function asText(lines) {
  const safe = (/** @type {string} */ cell) => (/^[-+=@]/.test(cell) && !isNumber(cell) ? `'${cell}` : cell);
  return lines.map((cells) => `${cells.map(safe).join("\t")}\n`).join("");
}

/** Unlike navigator.clipboard, the copy command works on a site with no HTTPS. */
function copy() {
  const part = freshPart();
  const chosen = linesToCopy();
  if (!part?.headings || chosen.length === 0) return;
  const lines = [part.headings, ...chosen.map(({ cells }) => cells)];
  const give = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/html", asHTML(lines));
    event.clipboardData?.setData("text/plain", asText(lines));
    event.preventDefault();
  };
  document.addEventListener("copy", give);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", give);
  const whole = part.from === 0 && part.to === state.frame?.course.steps;
  const said = !copied ? "lab:steps_not_copied" : whole ? "lab:steps_copied" : "lab:steps_copied_part";
  setText("steps-status", t(said, { lines: chosen.length, from: Math.max(1, part.from), to: part.to }));
}

export function startSteps() {
  byId("copy-steps").onclick = copy;
  listen(() => [state.frame, state.language, isRestless()], askPart);
  show(() => [freshPart(), !state.frame], drawHead);
  show(() => [freshPart(), state.frame, state.practice], drawLines);
}
