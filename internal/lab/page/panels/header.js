// The header: lessons, language, theme, dialogs, and the banner for failures.

/** @import { Lesson } from "../types.js" */
import { CLOUDS } from "../clouds.js";
import { byId, fill, html, setText } from "../dom.js";
import { load } from "../edit.js";
import { openGiven } from "../files.js";
import { hasWords, hintOf, languageOf, t, told, translatePage } from "../language.js";
import { opening } from "../opening.js";
import { newSetup } from "../setup.js";
import { change, listen, show, state } from "../state.js";

const menu = byId("lesson", HTMLSelectElement);
const clouds = /** @type {(keyof typeof CLOUDS)[]} */ (Object.keys(CLOUDS));

/** @param {Lesson} lesson */
export function openLesson({ name, data, settings, asked }) {
  load({ ...newSetup(data, { epochs: 50, ...settings }, data.columns.length > 2 ? "all" : "none"), lesson: name, asked });
}

function openChoice() {
  const lesson = opening.lessons.find(({ name }) => name === menu.value);
  const cloud = clouds.find((name) => name === menu.value);
  if (lesson) openLesson(lesson);
  else if (cloud) load({ ...newSetup(CLOUDS[cloud]()), lesson: cloud });
  else void openGiven();
}

function drawMenu() {
  const { lessons, given } = opening;
  const { setup } = state;
  fill(
    menu,
    given && html("option", { value: "given" }, t("lab:given_file")),
    html("optgroup", { label: t("lab:lessons") }, ...lessons.map((lesson, k) => html("option", { value: lesson.name }, `${k + 1}. ${told(lesson.title)}`))),
    html("optgroup", { label: t("lab:playground") }, ...clouds.map((value) => html("option", { value }, t(`lab:cloud.${value}`)))),
  );
  // What is on the page has an entry of its own, so that a changed lesson can be chosen afresh.
  const name = [...menu.options].find(({ value }) => value === setup.lesson)?.text;
  menu.prepend(html("option", { value: "", hidden: "" }, name ? t("lab:edited", { name }) : t("lab:own_data", { name: setup.data.name })));
  menu.value = name && !setup.edited ? (setup.lesson ?? "") : "";
  const advice = `lab:advice.${setup.lesson}`;
  setText("advice-text", t(hasWords(advice) ? advice : "lab:help_pointer"));
}

function drawFailure() {
  const { failure } = state;
  byId("failure").hidden = !failure;
  byId("choose-again").hidden = !failure?.changed;
  setText("failure-title", failure ? t(failure.about) : "");
  setText("failure-cause", told(failure?.error));
  setText("failure-hint", hintOf(failure) && t("lab:hint", { hint: hintOf(failure) }));
}

/**
 * Reads, or with a value writes, a choice that outlasts the tab. A browser may forbid both.
 * @param {string} name
 * @param {string} [value]
 */
function preference(name, value) {
  try {
    if (value) localStorage.setItem(name, value);
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}

function startPreferences() {
  const languages = byId("language", HTMLSelectElement);
  languages.onchange = () => {
    preference("language", languages.value);
    change({ language: languageOf([languages.value]) });
  };
  listen(() => [state.language], () => {
    languages.value = state.language;
    translatePage();
  });

  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (preference("theme") ?? (system.matches ? "dark" : "light")) === "dark";
  system.onchange = () => change({ dark: isDark() });
  byId("theme").onclick = () => {
    preference("theme", state.dark ? "light" : "dark");
    change({ dark: !state.dark });
  };
  listen(() => [state.dark], () => (document.documentElement.dataset.theme = state.dark ? "dark" : "light"));
  change({ language: languageOf([preference("language") ?? "", ...navigator.languages]), dark: isDark() });
}

export function startHeader() {
  startPreferences();
  menu.onchange = openChoice;
  show(() => [state.setup.lesson, state.setup.edited, state.setup.data.name], drawMenu);
  byId("failure-close").onclick = () => change({ failure: null, refused: null });
  show(() => [state.failure], drawFailure);
  for (const name of ["export", "problem", "help"]) {
    const dialog = byId(`${name}-dialog`, HTMLDialogElement);
    byId(name).onclick = () => {
      change({ playing: false });
      dialog.showModal();
    };
    dialog.querySelector("[data-close]")?.addEventListener("click", () => dialog.close());
  }
}
