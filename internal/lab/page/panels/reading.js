// The controls of the open file: its label, and how it is read.

/** @import { Reading } from "../types.js" */
import { byId, fill, html, offer, onEntry, setValue } from "../dom.js";
import { liveSource, reread } from "../files.js";
import { t, told } from "../language.js";
import { show, state } from "../state.js";

const labels = ["label", "second-label"].map((id) => byId(id, HTMLSelectElement));

/** The options that are typed, with an example of each. */
const TYPED = {
  encoding: "gbk, big5",
  sheet: "2",
  header: "true, false",
  delimiter: "; tab",
  decimal: ",",
  format: "csv, libsvm",
  quote: "none, single",
  missing: "-999",
  samples: "rows, columns",
  classes: "0, 1, 2",
  positive: "",
  case: "merge, keep",
  inputs: "X",
  targets: "y",
};
/** The options that are picked from the file's columns. A column takes one of them at most. */
const PICKED = ["ignore", "numeric", "categorical"];

/** @type {(reading: Reading, j: number) => string} */
const nameOf = ({ names }, j) => names[j] || `#${j + 1}`;

/**
 * Flags in which some columns have no part.
 * @param {string[]} flags
 * @param {string[]} refs
 */
function without(flags, refs) {
  const reading = liveSource()?.reading;
  const known = (/** @type {string} */ ref) => reading?.refs.includes(ref) && !refs.includes(ref);
  return Object.fromEntries(flags.map((flag) => [flag, reading?.flags[flag]?.filter(known) ?? []]));
}

/**
 * @param {Reading} reading
 * @param {string} flag
 * @param {string[]} chosen the labels
 */
function drawPicker(reading, flag, chosen) {
  const list = byId(`flag-${flag}`);
  const focused = [...list.querySelectorAll("input")].find((box) => box === document.activeElement)?.value;
  const boxes = reading.refs.map((ref, j) => {
    const box = html("input", { type: "checkbox", value: ref });
    box.checked = reading.flags[flag]?.includes(ref) ?? false;
    box.disabled = chosen.includes(ref) && flag !== "categorical";
    box.onchange = () => {
      const ticked = [...list.querySelectorAll("input")].filter(({ checked }) => checked).map(({ value }) => value);
      reread({ ...without(PICKED, ticked), [flag]: ticked });
    };
    return html("label", { class: "check", title: nameOf(reading, j) }, box, html("span", {}, nameOf(reading, j)));
  });
  const { scrollTop } = list;
  fill(list, ...boxes);
  list.scrollTop = scrollTop;
  [...list.querySelectorAll("input")].find(({ value }) => value === focused)?.focus({ preventScroll: true });
  list.parentElement?.toggleAttribute("hidden", boxes.length === 0);
}

function draw() {
  const reading = liveSource()?.reading;
  byId("reading").hidden = !reading;
  byId("label-field").hidden = byId("second-label-field").hidden = !reading?.names.length;
  fill(byId("notices"), ...(reading?.notices ?? []).map((notice) => html("li", {}, told(notice))));
  if (!reading) return;
  const { data, origin, flags, refs, names, failure } = reading;
  const chosen = (origin?.flags ?? flags).label ?? data?.labels.map(({ name }) => refs[names.indexOf(name)]) ?? [];
  const options = refs.map((ref, j) => /** @type {[string, string]} */ ([ref, nameOf(reading, j)]));
  const known = refs.includes(chosen[0]);
  offer(labels[0], known ? options : [["", t("lab:choose")], ...options], known ? chosen[0] : "");
  offer(labels[1], [["", t("lab:none")], ...options.filter(([ref]) => ref !== chosen[0])], chosen[1] ?? "");
  for (const flag of Object.keys(TYPED)) setValue(byId(`flag-${flag}`, HTMLInputElement), flags[flag]?.[0] ?? "");
  for (const flag of PICKED) drawPicker(reading, flag, chosen);
  if (failure || Object.keys(flags).length === 0) byId("reading", HTMLDetailsElement).open = Boolean(failure) && String(failure?.fields) !== "label";
  if (failure && state.failure) reveal(failure.fields ?? []);
}

/**
 * Shows the topmost of the fields that a failure names. On a narrow screen they are far below its message.
 * @param {string[]} flags
 */
function reveal(flags) {
  const ids = flags.map((flag) => (flag === "label" ? flag : `flag-${flag}`));
  const topmost = [...document.querySelectorAll("#label, #reading-flags [id]")].find(({ id }) => ids.includes(id));
  (topmost ?? byId("reading")).scrollIntoView({ block: "center" });
}

function chooseLabels() {
  const label = [...new Set(labels.map(({ value }) => value))].filter(Boolean);
  // The classes that were named are the old label's.
  reread({ ...without(PICKED.filter((flag) => flag !== "categorical"), label), label, positive: [], classes: [] });
}

export function startReading() {
  for (const list of labels) list.onchange = chooseLabels;
  const title = (/** @type {string} */ flag) => ({ "data-text": `lab:field.${flag}`, id: `flag-${flag}-name` });
  for (const [flag, placeholder] of Object.entries(TYPED)) {
    const field = html("input", { id: `flag-${flag}`, placeholder, spellcheck: "false", autocapitalize: "none" });
    // A message quotes the value that it suggests, as for a shell.
    onEntry(field, (text) => reread({ [flag]: text ? [text.replace(/^(["'])(.+)\1$/, "$2")] : [] }));
    byId("reading-flags").append(html("label", {}, html("span", title(flag), t(`lab:field.${flag}`)), field));
  }
  const pickers = PICKED.map((flag) => {
    const list = html("div", { id: `flag-${flag}`, role: "group", "aria-labelledby": `flag-${flag}-name` });
    return html("div", { class: "wide picker" }, html("span", title(flag), t(`lab:field.${flag}`)), list);
  });
  byId("reading-flags").prepend(...pickers);
  // After a failure with no reading, the controls go back to the file as it was read.
  show(() => [liveSource(), state.failure], draw);
}
