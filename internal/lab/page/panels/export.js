// Downloads, the command and the link.

/** @import { Failure } from "../types.js" */
import { Channel, call, failureOf, waitFor } from "../api.js";
import { byId, html, setText } from "../dom.js";
import { hintOf, t, told } from "../language.js";
import { linkIsWhole } from "../link.js";
import { opening } from "../opening.js";
import { show, state } from "../state.js";
import { request } from "../sync.js";

const buttons = /** @type {HTMLButtonElement[]} */ ([...document.querySelectorAll("[data-download]")]);

/**
 * @param {string} text
 * @param {"good" | "bad" | "plain"} tone
 */
function say(text, tone) {
  setText("export-status", text).dataset.tone = tone;
}

/**
 * Turns an SVG into a PNG, with the browser's fonts.
 * @param {Blob} figure
 */
async function painted(figure) {
  const image = html("img", { src: URL.createObjectURL(figure) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(2 * image.naturalWidth, 2 * image.naturalHeight);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** @param {string} what */
async function download(what) {
  say(t("lab:preparing"), "plain");
  try {
    const { setup, view } = request();
    const own = what === "model" && setup.origin ? state.source?.file.bytes : undefined;
    const titles = state.setup.asked?.map(({ title }, k) => title ?? { en: `?${k + 1}`, [state.language]: `?${k + 1}` });
    const { name, bytes, notice, paint } = await call("download", { setup, view, what, titles, bytes: own, language: state.language });
    const file = new Blob([Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))], { type: paint ? "image/svg+xml" : "application/octet-stream" });
    const href = URL.createObjectURL(paint ? await painted(file) : file);
    html("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    say(`${t("lab:saved", { name })} ${told(notice)}`, "good");
  } catch (error) {
    refuse(failureOf(error));
  }
}

/** @param {Failure} failure */
const refuse = (failure) => say([told(failure.error), hintOf(failure)].filter(Boolean).join(" — "), "bad");

/** @type {Channel<string>} */
const commands = new Channel("download");

/** @param {string} command */
function showCommand(command) {
  setText("command", command);
  byId("copy-command", HTMLButtonElement).disabled = !command;
}

/** A static site has no font for these names, and a PDF or a GIF cannot borrow the browser's. */
function lacksFont() {
  const { columns, labels, classes, categories } = state.setup.data;
  const names = JSON.stringify([columns, labels, classes.map(({ values }) => values), categories]);
  return Boolean(opening.light) && /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u.test(names);
}

/**
 * Away from loopback a browser has no clipboard for the page, so the text is selected too.
 * @param {string} id
 */
async function copy(id) {
  getSelection()?.selectAllChildren(byId(id));
  try {
    await navigator.clipboard.writeText(byId(id).textContent ?? "");
    say(t("lab:copied"), "good");
  } catch {
    say(t("lab:copy_by_hand"), "plain");
  }
}

function draw() {
  const course = state.frame?.setup === state.setup ? state.frame.course : null;
  for (const button of buttons) button.disabled = button.dataset.download !== "data" && (!course || course.stop === "inseparable");
  for (const button of buttons) button.hidden = lacksFont() && ["pdf", "gif"].includes(button.dataset.download ?? "");
  setText("figure-note", lacksFont() ? t("lab:figure_no_font") : "");
  showCommand("");
  if (course) commands.ask({ body: { ...request(), what: "command" }, done: showCommand, failed: refuse });
  setText("command-note", t(course?.ownFile ? "lab:command_note_own" : "lab:command_note"));
  setText("link", location.href);
  byId("link-box").hidden = !linkIsWhole();
  setText("link-note", t(!linkIsWhole() ? "lab:link_too_long" : opening.light ? "lab:link_note_site" : "lab:link_note"));
}

export function startExport() {
  const dialog = byId("export-dialog", HTMLDialogElement);
  for (const button of buttons) button.onclick = () => waitFor(() => download(button.dataset.download ?? ""));
  for (const id of ["command", "link"]) byId(`copy-${id}`).onclick = () => waitFor(() => copy(id));
  dialog.onclose = () => say("", "plain");
  show(() => [dialog.open, dialog.open && state.frame], () => dialog.open && draw());
}
