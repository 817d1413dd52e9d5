// The tools above the plot.

import { byId, fill, html } from "../dom.js";
import { addClass, canAddClass, canRedo, canUndo, redo, undo } from "../edit.js";
import { className, t } from "../language.js";
import { classTone, markerIcon } from "../palette.js";
import { hasDepth, isSolid, takesLine } from "../scene.js";
import { outlineOf } from "../setup.js";
import { change, show, state } from "../state.js";

const button = (/** @type {string} */ id) => byId(id, HTMLButtonElement);

function drawClasses() {
  const chips = state.setup.data.classes.map(className).map((name, c) => {
    const chip = html("button", { title: t("lab:add_to", { name }) }, markerIcon(c), html("span", {}, name));
    chip.style.setProperty("--tone", `var(--${classTone(c)})`);
    chip.onclick = () => change({ brush: c, tool: "add", selected: -1, solid: false });
    return chip;
  });
  fill(byId("classes"), ...chips);
}

function drawTools() {
  const { tool, brush } = state;
  [...byId("classes").children].forEach((chip, c) => (chip.ariaPressed = String(tool === "add" && c === brush && !isSolid())));
  button("add-class").disabled = !canAddClass();
  button("tool-erase").ariaPressed = String(tool === "erase");
  button("tool-line").ariaPressed = String(tool === "line");
  button("tool-line").disabled = !takesLine();
  button("tool-ask").ariaPressed = String(tool === "ask");
  button("undo").disabled = !canUndo();
  button("redo").disabled = !canRedo();
  byId("views").hidden = !hasDepth();
  byId("zoom").hidden = isSolid();
  button("view-flat").ariaPressed = String(!isSolid());
  button("view-solid").ariaPressed = String(isSolid());
}

export function startToolbar() {
  button("add-class").onclick = addClass;
  for (const tool of /** @type {const} */ (["erase", "line", "ask"])) {
    button(`tool-${tool}`).onclick = () => change({ tool: state.tool === tool ? "add" : tool, selected: -1, solid: state.solid && tool !== "ask" });
  }
  button("undo").onclick = undo;
  button("redo").onclick = redo;
  button("view-flat").onclick = () => change({ solid: false });
  button("view-solid").onclick = () => change({ solid: true });
  show(() => [state.setup.data.classes], drawClasses);
  show(() => [...outlineOf(state.setup), canUndo(), canRedo(), state.frame, state.tool, state.brush, state.solid], drawTools);
}
