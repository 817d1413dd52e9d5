// Long text, of which a button shows the rest.

import { html } from "./dom.js";
import { t } from "./language.js";

/** The most letters that are shown unasked, and about how many stand for a longer text. */
const [LONGEST, HEAD] = [160, 80];

/**
 * Any one of the buttons opens every long text, so that they stay open from step to step.
 * @param {string} text
 */
export function folded(text) {
  const cut = text.indexOf(" ", HEAD);
  if (text.length <= LONGEST || cut < 0) return [text];
  const button = html("button", { class: "link fold", title: t("lab:fold"), "aria-label": t("lab:fold") });
  button.onclick = () => document.body.toggleAttribute("data-unfolded");
  return [text.slice(0, cut), html("span", { class: "rest" }, text.slice(cut)), button];
}
