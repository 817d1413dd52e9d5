// Opens data files: chosen, dropped, typed, or named by the command.

/** @import { Failure, Flags, Reading, Setup, Source } from "./types.js" */
import { call, failureOf, waitFor } from "./api.js";
import { byId } from "./dom.js";
import { load } from "./edit.js";
import { t } from "./language.js";
import { limits } from "./opening.js";
import { isBipolar, newSetup, withData, withSettings } from "./setup.js";
import { change, state } from "./state.js";

/** @type {AbortController | null} */
let reader = null;
/** @type {{ name: string, fetch: Source["fetch"], flags: Flags } | null} A reading that waits for its file to be chosen again. */
let awaited = null;

/**
 * @param {File} file
 * @returns {Source["fetch"]}
 */
const fetcher = (file) => () =>
  new Promise((resolve, reject) => {
    const refuse = (/** @type {object} */ cause) => reject(new Error(file.name, { cause }));
    if (file.size > limits.upload) {
      refuse({ error: t("lab:file_too_large", { file: file.name, limit: limits.upload / 2 ** 20 }), hint: t("lab:too_large.hint") });
      return;
    }
    const base64 = new FileReader();
    base64.onload = () => resolve({ name: file.name, bytes: String(base64.result).split("base64,")[1] ?? "" });
    // A browser gives a page no file that has changed since it was chosen.
    base64.onerror = () => refuse({ error: t("lab:file_changed", { file: file.name }), changed: file.name });
    base64.readAsDataURL(file);
  });

/** @type {(file: Source["file"], flags?: Flags, signal?: AbortSignal) => Promise<Reading>} */
const read = (file, flags, signal) => call("read", { name: file.name, bytes: file.bytes, typed: file.typed, flags: flags ?? file.flags }, signal);

/**
 * Reads a file afresh from where it is kept.
 * @param {Source["fetch"]} fetch
 * @param {Flags} [flags] by default, the file's own
 * @param {Source["fetch"]} [earlier] the source whose choices it keeps, if that is still on the page
 */
async function open(fetch, flags, earlier = fetch) {
  reader?.abort();
  const { signal } = (reader = new AbortController());
  await waitFor(async () => {
    try {
      const file = await fetch();
      const reading = await read(file, flags, signal);
      if (!signal.aborted) accept({ fetch, file, reading }, state.source?.fetch === earlier);
    } catch (error) {
      if (signal.aborted) return;
      const failure = failureOf(error);
      if (failure.changed) awaited = { name: failure.changed, fetch, flags: flags ?? {} };
      change({ failure: { about: "lab:fail_read", ...failure } });
    }
  });
}

/**
 * An exercise opens as it is written. A longer file opens on two columns with the rule of train:
 * on raw values sorted by class, the textbook's does no better than chance.
 * @param {Source} source
 * @param {Setup["data"]} data
 */
function firstSetup({ file, reading }, data) {
  const exercise = file.typed || data.rows.length <= limits.byHand;
  const lift = file.lift === "none" ? "plain" : file.lift || "none";
  const transfer = isBipolar(data) ? "hardlims" : "hardlim";
  const setup = newSetup(data, exercise ? { lift, transfer } : { lift, rule: "averaged", epochs: undefined }, exercise ? "all" : "none");
  const [x, y = -1] = reading.axes ?? setup.axes;
  return /** @type {Setup} */ ({ ...setup, axes: [x, y] });
}

/**
 * @param {Source} source
 * @param {boolean} again whether it is another reading of the file on the page
 */
function accept(source, again) {
  const { data, failure } = source.reading;
  if (!data) {
    change({ refused: source, failure: failure && { about: "lab:fail_read", ...failure } });
    return;
  }
  const old = state.setup;
  const fresh = firstSetup(source, data);
  if (again) {
    load(withData(old, fresh), { source });
    return;
  }
  // A typed problem takes over what the user has set, but a lesson's own settings only along with its columns.
  const goesOn = old.chosen || state.source?.file.typed || String(old.data.columns) === String(data.columns);
  const setup = source.file.typed && goesOn ? withSettings(old, fresh) : fresh;
  load(withScript(setup, source.reading.settings), { source });
}

/**
 * A script that sets up a perceptron has its own settings, under a textbook rule.
 * @param {Setup} setup
 * @param {Reading["settings"]} settings
 * @returns {Setup}
 */
function withScript(setup, settings) {
  if (!settings) return setup;
  const takesThem = ["online", "batch", "margin", "pocket"].includes(setup.settings.rule);
  const others = takesThem ? setup.settings : newSetup(setup.data).settings;
  return { ...setup, settings: { ...others, ...(settings.start && { random: false }), ...settings }, depth: "all" };
}

/** @param {File} file */
function openFile(file) {
  const again = awaited?.name === file.name ? awaited : null;
  awaited = null;
  return open(fetcher(file), again?.flags, again?.fetch);
}

export const openGiven = () => open(() => call("given", {}));

/**
 * Opens a problem as it was typed, or leaves the page as it is and gives the reason.
 * @param {string} text
 * @param {Flags} flags
 * @returns {Promise<Failure | undefined>}
 */
export function openTyped(text, flags) {
  const fetch = async () => ({ ...(await fetcher(new File([text], "problem"))()), typed: true });
  return waitFor(async () => {
    try {
      const file = await fetch();
      const reading = await read(file, flags);
      if (reading.data) accept({ fetch, file, reading }, false);
      return reading.failure;
    } catch (error) {
      return failureOf(error);
    }
  });
}

/** The file whose reading the controls show: one that has just been refused, or else that of the points. */
export const liveSource = () => state.refused ?? state.source;

/**
 * Reads the present file again, with some flags changed.
 * @param {Flags} flags
 */
export function reread(flags) {
  const source = liveSource();
  if (source) void open(source.fetch, { ...source.reading.flags, ...flags });
}

export function startFiles() {
  const chooser = byId("file", HTMLInputElement);
  byId("open").onclick = byId("choose-again").onclick = () => chooser.click();
  chooser.onchange = () => {
    const file = chooser.files?.[0];
    if (file) void openFile(file);
    chooser.value = "";
  };

  const veil = byId("drop");
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    veil.hidden = false;
  });
  addEventListener("dragleave", () => (veil.hidden = true));
  addEventListener("drop", (event) => {
    veil.hidden = true;
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void openFile(file);
  });
}
