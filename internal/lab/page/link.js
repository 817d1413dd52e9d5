// Keeps the set-up in the URL or, if it is too large for one, in the tab's own storage.

/** @import { Setup } from "./types.js" */
import { load } from "./edit.js";
import { t } from "./language.js";
import { limits } from "./opening.js";
import { newSetup } from "./setup.js";
import { END, change, listen, state } from "./state.js";
import { isExtent, isSetup } from "./validate.js";

const VERSION = "1";
const MAX_LINK = 16000;
/** In place of a set-up's code, this and a checksum, by which no other tab takes its own set-up for it. */
const IN_TAB = "tab.";

/** @param {string} text */
function encode(text) {
  const bytes = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte));
  return btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} code */
function decode(code) {
  return new TextDecoder().decode(Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0)));
}

/** @param {string} text */
function nameInTab(text) {
  let sum = 0;
  for (let k = 0; k < text.length; k++) sum = (Math.imul(sum, 31) + text.charCodeAt(k)) >>> 0;
  return IN_TAB + sum.toString(36);
}

/** @type {{ setup: Setup | null, code: string }} */
let saved = { setup: null, code: "" };

/** Whether the URL alone restores the set-up. */
export const linkIsWhole = () => !saved.code.startsWith(IN_TAB);

function save() {
  if (state.dragging || state.playing) return;
  try {
    if (saved.setup !== state.setup) {
      const text = JSON.stringify(state.setup);
      const code = text.length < MAX_LINK ? encode(text) : "";
      saved = { setup: state.setup, code: code && code.length <= MAX_LINK ? code : nameInTab(text) };
      sessionStorage.removeItem("setup");
      if (!linkIsWhole()) sessionStorage.setItem("setup", text);
    }
  } catch {
    if (!linkIsWhole()) change({ failure: { about: "lab:fail_link", error: t("lab:not_kept") } });
  }
  const step = state.step === END ? "end" : state.step;
  const { neuron, camera } = state;
  const angles = camera && [camera.turn, camera.tilt].map((angle) => Number(angle.toFixed(4)));
  const view = (state.solid ? "3d" : "2d") + (angles ? `&turn=${angles}` : "") + (neuron === null ? "" : `&neuron=${neuron}`);
  try {
    history.replaceState(null, "", `#v=${VERSION}&step=${step}&view=${view}${state.practice ? "&practice=1" : ""}&extent=${state.extent}&setup=${saved.code}`);
  } catch {
    setTimeout(save, 2000); // Browsers limit how often the URL may change.
  }
}

/** Loads the set-up that the URL holds, and reports whether there was one. */
export function restore() {
  const parts = new URLSearchParams(location.hash.slice(1));
  const code = parts.get("setup");
  if (code === null) return false;
  const setup = parts.get("v") === VERSION ? parse(code) : null;
  if (!setup) return false;
  const extent = parts.get("extent")?.split(",").map(Number);
  const step = parts.get("step") === "end" ? END : Number(parts.get("step"));
  const [turn, tilt] = parts.get("turn")?.split(",").map(Number) ?? [];
  const camera = Number.isFinite(turn + tilt) ? { turn, tilt } : null;
  const neuron = /^\d{1,2}$/.test(parts.get("neuron") ?? "") ? Number(parts.get("neuron")) : null;
  load(
    { ...setup, settings: { ...newSetup(setup.data, setup.settings).settings, epochs: setup.settings.epochs } },
    { step: Number.isSafeInteger(step) ? Math.max(END, step) : 0, solid: parts.get("view") === "3d", camera, neuron, ...(isExtent(extent) && { extent }) },
  );
  change({ practice: parts.has("practice") });
  return true;
}

/** @param {string} code */
function parse(code) {
  try {
    const kept = code.startsWith(IN_TAB) && (sessionStorage.getItem("setup") ?? "");
    if (kept !== false && nameInTab(kept) !== code) return null;
    const setup = JSON.parse(kept || decode(code));
    return isSetup(setup, limits) ? setup : null;
  } catch {
    return null;
  }
}

/** @param {string} hash that could not be restored */
export function reportLink(hash) {
  if (hash.length <= 1) return;
  const error = t(hash.includes("setup=tab") ? "lab:link_elsewhere" : "lab:link_damaged");
  change({ failure: { about: "lab:fail_link", error, hint: t("lab:link_hint") } });
}

export function startLink() {
  addEventListener("hashchange", () => {
    if (!restore()) reportLink(location.hash);
    save();
  });
  listen(() => [state.setup, state.step, state.solid, state.camera, state.neuron, state.extent, state.dragging, state.playing, state.practice], save);
  save();
}
