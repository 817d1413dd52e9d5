// The page's words, in the reader's language.

/** @import { Data, Failure, Language, Text } from "./types.js" */
import { count } from "./numbers.js";
import { opening } from "./opening.js";
import { state } from "./state.js";

/**
 * Fills in {name} with a value, and {name|one|many} with the word that agrees with it.
 * @param {string} id
 * @param {Record<string, string | number>} [values]
 */
export function t(id, values = {}) {
  return opening.words[id][state.language].replace(/\{(\w+)(?:\|([^|}]*)\|([^}]*))?\}/g, (_, name, one, many) => {
    const value = values[name];
    if (one !== undefined) return value === 1 ? one : many;
    return typeof value === "number" ? count(value) : value;
  });
}

/** @param {Text | undefined} text */
export const told = (text) => (typeof text === "object" ? text[state.language] : (text ?? ""));

/**
 * A failure's next step. A static site has no command beside it, so advice that needs one gives way to some that works.
 * @param {Failure | null} failure
 */
export function hintOf(failure) {
  const hint = told(failure?.hint);
  const needsCommand = /perceptron [a-z]+/.test(hint) || failure?.fields?.some((name) => !hasWords(`lab:field.${name}`));
  return opening.light && needsCommand ? t("lab:hint_on_site") : hint;
}

/** @param {Data["classes"][0]} c */
export const className = ({ name, title }) => told(title) || name;

/** @param {string} id */
export const hasWords = (id) => id in opening.words;

/**
 * The first of some language tags that the page speaks.
 * @param {readonly string[]} tags
 * @returns {Language}
 */
export function languageOf(tags) {
  const tag = tags.find((candidate) => /^(en|zh)\b/i.test(candidate)) ?? "en";
  if (/^en/i.test(tag)) return "en";
  return /hant|-(tw|hk|mo)\b/i.test(tag) && !/hans/i.test(tag) ? "zh-Hant" : "zh-Hans";
}

/** Puts the words into the elements that name a message. */
export function translatePage() {
  document.documentElement.lang = state.language;
  document.title = t("lab:title");
  for (const element of document.querySelectorAll("[data-text], [data-label], [data-tip]")) {
    const [text, label, tip] = ["text", "label", "tip"].map((use) => element.getAttribute(`data-${use}`));
    if (text) element.textContent = t(text);
    if (label) element.setAttribute("aria-label", t(label));
    const title = tip ?? (element.matches("button, select") ? label : null);
    if (title) element.setAttribute("title", t(title));
  }
}
