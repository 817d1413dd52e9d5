// The dialog in which a problem is typed or pasted. The engine reads it as it reads a file.

import { cellText } from "../columns.js";
import { byId, offer, setText } from "../dom.js";
import { openTyped } from "../files.js";
import { hintOf, t, told } from "../language.js";
import { limits } from "../opening.js";
import { change, show, state } from "../state.js";

const dialog = byId("problem-dialog", HTMLDialogElement);
const text = byId("problem-text", HTMLTextAreaElement);
const samples = byId("problem-samples", HTMLSelectElement);

const EXAMPLES = { table: "p1  p2  t\n0   0   0\n0   1   0\n1   0   0\n1   1   1\n", matlab: "P = [0 0 1 1; 0 1 0 1];\nT = [0 0 0 1];\n" };

/** The points on the page as a table, which can then be changed. */
function pointsTable() {
  const { data } = state.setup;
  const header = [...data.columns, ...data.labels.map(({ name }) => name)];
  const rows = data.rows.map((row, i) => [...row.map((cell, j) => cellText(data, j, cell)), ...data.classes[data.y[i]].values]);
  const quoted = (/** @type {string} */ cell) => (/["\t\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  return [header, ...rows].map((cells) => `${cells.map(quoted).join("\t")}\n`).join("");
}

/** @param {string} problem */
function write(problem) {
  text.value = problem;
  setText("problem-failure", "");
  text.focus();
}

async function submit() {
  if (text.value.trim() === "") return setText("problem-failure", t("lab:hint", { hint: t("lab:problem_hint") }));
  const failure = await openTyped(text.value, samples.value ? { samples: [samples.value] } : {});
  if (!failure) return dialog.close();
  // Of the options that a hint may name, the dialog has only one.
  const hint = failure.fields?.some((name) => name !== "samples") ? t("lab:problem_hint") : hintOf(failure);
  setText("problem-failure", [told(failure.error), hint && t("lab:hint", { hint })].join("\n"));
}

export function startProblem() {
  byId("problem").addEventListener("click", () => {
    change({});
    text.select();
  });
  byId("problem-table").onclick = () => write(EXAMPLES.table);
  byId("problem-matlab").onclick = () => write(EXAMPLES.matlab);
  byId("problem-points").onclick = () => write(pointsTable());
  byId("problem-open").onclick = submit;
  text.oninput = dialog.onclose = () => setText("problem-failure", "");
  text.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) void submit();
  });
  text.maxLength = limits.upload;
  show(() => [], () => offer(samples, [["", t("lab:samples.guess")], ["rows", t("lab:samples.rows")], ["columns", t("lab:samples.columns")]], samples.value));
  show(() => [state.setup.data.rows.length === 0], () => (byId("problem-points").hidden = state.setup.data.rows.length === 0));
}
