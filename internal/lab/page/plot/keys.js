// The keyboard on the plot.

/** @import { Sheet } from "./plot.js" */
/** @import { Scale } from "./scale.js" */
import { categoriesOf } from "../columns.js";
import { addPoint, askAt, deletePoint, movePoint, relabelPoint, setStart } from "../edit.js";
import { snap } from "../numbers.js";
import { isSolid, sceneOf, takesLine } from "../scene.js";
import { placesOf } from "../setup.js";
import { change, state } from "../state.js";
import { cameraNow, turnTo } from "./camera.js";
import { gripOf, withLine } from "./line.js";

/** @type {Record<string, number[]>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowdown: [0, -1], arrowup: [0, 1] };

/**
 * @param {Scale} scale
 * @param {number[]} place
 * @param {number[]} direction
 */
function nudged(scale, place, direction) {
  const steps = scale.steps(8).map((step, k) => (categoriesOf(state.setup.data, state.setup.axes[k]) ? 1 : step));
  return place.map((value, k) => (direction[k] ? snap(value + direction[k] * steps[k], steps[k]) : value));
}

/** @param {Scale} scale */
const cursorOf = (scale) => state.cursor ?? scale.centre.map((value, k) => snap(value, scale.steps(8)[k]));

/**
 * Left and right turn the line; up and down move it along its weight vector.
 * @param {Scale} scale
 * @param {number[]} direction
 */
function nudgeLine(scale, [turn, slide]) {
  const scene = sceneOf();
  if (!scene.now || !takesLine()) return;
  // The newest start may not have been drawn yet.
  const { start } = state.setup.settings;
  const layer = state.frame?.setup !== state.setup && start?.bias?.length === scene.now.bias.length ? start : scene.now;
  const { foot, angle } = gripOf(scale, scene, layer, scene.neuron) ?? { foot: scale.pixel(scale.centre), angle: 0 };
  const to = [foot[0] + 8 * slide * Math.cos(angle), foot[1] + 8 * slide * Math.sin(angle)];
  setStart(withLine(scale, scene, layer, { neuron: scene.neuron, foot: to, angle: angle + (turn * Math.PI) / 36 }));
}

/**
 * @param {Scale} scale
 * @param {KeyboardEvent} event
 * @returns {boolean} whether the key meant something here
 */
function press(scale, event) {
  const key = event.key.toLowerCase();
  const { selected, setup } = state;
  const camera = cameraNow();
  const { rows, classes } = setup.data;
  const direction = ARROWS[key];
  if (direction && isSolid()) turnTo(camera.turn + direction[0] / 10, camera.tilt - direction[1] / 10);
  else if (direction && event.shiftKey) nudgeLine(scale, direction);
  else if (direction && selected >= 0) movePoint(selected, nudged(scale, placesOf(setup)[selected], direction));
  else if (direction) change({ cursor: nudged(scale, cursorOf(scale), direction) });
  else if (key === "enter" && !isSolid()) (state.tool === "ask" ? askAt : addPoint)(cursorOf(scale));
  else if (key === "n" && rows.length > 0) change({ selected: (selected + 1) % rows.length });
  else if (key === "p" && rows.length > 0) change({ selected: (selected > 0 ? selected : rows.length) - 1 });
  else if (key === "escape") change({ selected: -1, cursor: null, tool: "add" });
  else if ((key === "delete" || key === "backspace") && selected >= 0) deletePoint(selected);
  else if (!classes[Number(key) - 1]) return false;
  else if (selected >= 0) relabelPoint(selected, Number(key) - 1);
  else change({ brush: Number(key) - 1, tool: "add" });
  return true;
}

/** @param {Sheet} sheet */
export function startKeys({ canvas, scale }) {
  /** After a click, ← and → stay with the run until another of the plot's keys is used. */
  let clicked = false;
  canvas.addEventListener("pointerdown", () => (clicked = true));
  canvas.onkeydown = (event) => {
    const steps = clicked && !event.shiftKey && ["ArrowLeft", "ArrowRight"].includes(event.key);
    const chord = event.ctrlKey || event.metaKey || event.altKey;
    if (steps || chord || state.dragging || !press(scale(), event)) return;
    event.preventDefault();
    clicked = false;
  };
  canvas.onblur = () => {
    clicked = false;
    change({ cursor: null });
  };
}
