// The keys that work anywhere on the page.

import { byId } from "./dom.js";
import { redo, undo } from "./edit.js";
import { stepBack, stepOn, toEnd, toEpochEnd, toNextUpdate, toStart, togglePlay } from "./player.js";

/** @type {Record<string, () => void>} */
const KEYS = {
  " ": togglePlay,
  arrowright: stepOn,
  arrowleft: stepBack,
  u: toNextUpdate,
  e: toEpochEnd,
  home: toStart,
  end: toEnd,
  "?": () => byId("help").click(),
};

/** Whether the pointer put the focus where it is. Space then plays; it presses only what was reached by the keyboard. */
let pointed = false;

/** @param {KeyboardEvent} event */
function actionOf(event) {
  const key = event.key.toLowerCase();
  const within = (/** @type {string} */ selector) => event.target instanceof Element && event.target.closest(selector);
  if (event.defaultPrevented || event.altKey || within("input:not([type]), dialog")) return null;
  if (event.ctrlKey || event.metaKey) return { z: event.shiftKey ? redo : undo, y: redo }[key];
  if (key === " ") return !pointed && within("[type=checkbox], select, button, summary") ? null : togglePlay;
  // A list has ↑ and ↓, so it can spare ← and →.
  if (within("select")) return key.startsWith("arrow") ? KEYS[key] : null;
  return within("[type=range], #steps-view") ? null : KEYS[key];
}

export function startKeyboard() {
  addEventListener("pointerdown", () => (pointed = true));
  // Some browsers press a button when the key comes up.
  addEventListener("keyup", (event) => event.key === " " && actionOf(event) && event.preventDefault());
  addEventListener("keydown", (event) => {
    if (event.key === "Tab") pointed = false;
    const act = actionOf(event);
    if (!act) return;
    event.preventDefault();
    act();
  });
}
