// The card in which a student works out each step. The engine marks it as the command mark does.

/** @import { Failure, Task, Text } from "../types.js" */
import { Channel, call, failureOf, waitFor } from "../api.js";
import { rowNumber } from "../columns.js";
import { byId, fill, html, setText } from "../dom.js";
import { load } from "../edit.js";
import { folded } from "../fold.js";
import { hintOf, t, told } from "../language.js";
import { number, tuple } from "../numbers.js";
import { reach } from "../player.js";
import { currentTask } from "../scene.js";
import { blankData, canLearn, newSetup } from "../setup.js";
import { END, change, listen, show, state } from "../state.js";
import { request } from "../sync.js";

/** @type {Channel<Task | null>} */
const tasks = new Channel("task");
const form = byId("practice-form", HTMLFormElement);
const inputs = [...form.querySelectorAll("input")];

/** @type {Failure | null} Why this run cannot be practised. */
let refusal = null;
/** @type {{ tone: string, words: () => string } | null} What was last said to the student. */
let remark = null;
/** Whether the next task is to take the focus. */
let focusDue = false;

/**
 * @param {string} tone
 * @param {() => string} words in the language of the moment
 */
function say(tone, words) {
  remark = { tone, words };
  change({});
}

/** @type {(failure: Failure) => string} */
const wordsOf = (failure) => [told(failure.error), hintOf(failure)].filter(Boolean).join(" — ");

function askTask() {
  const { setup, step, practice, dragging } = state;
  form.reset();
  for (const input of inputs) input.ariaInvalid = null;
  [refusal, remark] = [null, null];
  if (!practice || dragging || !canLearn(setup)) return tasks.cancel();
  tasks.ask({
    body: { setup: request().setup, step },
    done: (task) => change({ task: task && { ...task, setup, done: step } }),
    failed: (failure) => {
      refusal = failure;
      change({ task: null });
    },
  });
}

/**
 * @param {Task} task
 * @param {string} field
 */
function nameOf({ values }, field) {
  const isLead = field === "margin" && values.margin.length < values.n.length;
  return t(`lab:practice.${isLead ? "lead" : field}`);
}

async function check() {
  const task = currentTask();
  if (!task) return;
  const cells = Object.fromEntries(inputs.map(({ name, value }) => [name, value]));
  /** @type {{ field?: string, unreadable?: boolean, slip?: Text }} */
  const { field, unreadable, slip } = await call("mark", { setup: request().setup, step: task.done, cells });
  if (task !== currentTask()) return;
  for (const input of inputs) input.ariaInvalid = String(input.name === field);
  if (!field) {
    reach(task.done + 1);
    inputs[0].focus({ preventScroll: true });
    focusDue = true;
    return say("good", () => t("lab:practice_right", { step: task.done + 1 }));
  }
  const input = inputs.find(({ name }) => name === field);
  input?.focus();
  input?.select();
  const what = () => ({ name: nameOf(task, input?.name ?? "n"), n: task.values[field].length, slip: told(slip) });
  say("bad", () => t(unreadable ? "lab:practice_unreadable" : slip ? "lab:practice_slip" : "lab:practice_wrong", what()));
}

function reveal() {
  const task = currentTask();
  if (!task) return;
  for (const input of inputs) {
    input.value = task.values[input.name]?.join(", ") ?? "";
    input.ariaInvalid = null;
  }
  byId("practice-check").focus();
  say("plain", () => t("lab:practice_shown"));
}

/** A fresh problem keeps the rule, if that can be worked by hand. */
async function setExercise() {
  const settings = { ...(refusal ? {} : state.setup.settings), lift: "none", start: undefined };
  /** @type {{ rows: number[][], y: number[], classes: string[] }} */
  const { rows, y, classes } = await call("exercise", { settings, seed: Math.floor(Math.random() * 1e9) });
  const data = { ...blankData(), name: "exercise", rows, y, classes: classes.map((name) => ({ name, values: [name] })) };
  load(newSetup(data, settings));
  focusDue = true;
}

/** @param {() => Promise<void>} work */
const attempt = (work) => waitFor(work).catch((error) => say("bad", () => wordsOf(failureOf(error))));

/**
 * What the student needs: the row, the weights before the step, and the rate.
 * @param {Task} task
 */
function givenOf({ row, values }) {
  const { frame } = state;
  if (!frame) return [];
  const list = (/** @type {number[]} */ numbers) => (numbers.length === 1 ? number(numbers[0]) : tuple(numbers));
  const { rate, transfer } = frame.course.settings;
  const ofRow = row < 0 ? [] : ["p", "t", "y"].filter((name) => values[name]).map((name) => `${name} = ${list(values[name])}`);
  const ofRun = [`w = ${frame.after.weights.map(list).join("; ")}`, `b = ${list(frame.after.bias)}`];
  const ofRule = [`${t("lab:practice_rate")} = ${number(rate)}`, ...(values.a ? [`a = ${transfer}(n)`] : [])];
  return [...ofRow, ...ofRun, ...ofRule].map((text) => html("span", {}, ...folded(text)));
}

function draw() {
  const { practice, step, setup } = state;
  const task = currentTask();
  const over = !refusal && (step === END || !canLearn(setup));
  byId("practise").ariaPressed = String(practice);
  byId("practice").hidden = !practice;
  document.body.toggleAttribute("data-practising", practice && !over && !refusal);
  const said = refusal ? wordsOf(refusal) : [remark?.words(), step === END && t("lab:practice_over")].filter(Boolean).join(" ");
  setText("practice-remark", said).dataset.tone = refusal ? "bad" : (remark?.tone ?? "plain");
  if (!task && !over && !refusal) return; // The last task stands until the next one comes.

  form.hidden = byId("practice-rule").hidden = !task;
  const title = task && t(task.row < 0 ? "lab:title_batch" : "lab:title_row", { pass: task.pass, row: rowNumber(setup.data, task.row) });
  setText("practice-title", title ?? t("lab:practise"));
  if (task) drawTask(task);
  const first = inputs.find(({ name }) => name === task?.fields[0]);
  if (focusDue) (first ?? byId("practice-fresh", HTMLButtonElement)).focus();
  focusDue = false;
}

/** @param {Task} task */
function drawTask(task) {
  fill(byId("practice-given"), ...givenOf(task));
  setText("practice-rule-text", task.rule.map(told).join(" "));
  for (const input of inputs) {
    const asked = task.fields.includes(input.name);
    input.parentElement?.toggleAttribute("hidden", !asked);
    if (asked) input.previousElementSibling?.replaceChildren(nameOf(task, input.name));
    if (["w", "b"].includes(input.name)) input.placeholder = t("lab:practice_unchanged");
  }
}

export function startPractice() {
  byId("practise").onclick = () => {
    focusDue = !state.practice;
    change(state.practice ? { practice: false } : { practice: true, playing: false, step: 0 });
  };
  byId("practice-stop").onclick = () => {
    change({ practice: false });
    byId("practise").focus();
  };
  byId("practice-fresh").onclick = () => attempt(setExercise);
  byId("practice-reveal").onclick = reveal;
  form.onsubmit = (event) => {
    event.preventDefault();
    void attempt(check);
  };
  // Enter goes on to the next field, and from the last it has the answer marked.
  form.addEventListener("keydown", (event) => {
    const asked = inputs.filter(({ name }) => currentTask()?.fields.includes(name));
    const at = asked.findIndex((input) => input === event.target);
    if (event.key !== "Enter" || event.isComposing || at < 0 || !asked[at + 1]) return;
    event.preventDefault();
    asked[at + 1].focus();
    asked[at + 1].select();
  });
  listen(() => [state.practice && state.setup, state.step, state.dragging], askTask);
  show(() => [state.practice, currentTask(), state.step, state.frame, refusal, remark], draw);
}
