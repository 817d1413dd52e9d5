// Draws the points and what marks them out, in either view.

/** @import { Pen } from "./pen.js" */
/** @import { Scene } from "../scene.js" */
import { rowNumber } from "../columns.js";
import { told } from "../language.js";
import { shorten, tuple } from "../numbers.js";
import { classTone, markerOf, star } from "../palette.js";
import { answeredClass, isBlank, isSolid } from "../scene.js";
import { state } from "../state.js";

const isCrowded = () => state.setup.data.rows.length > 200;

/**
 * The more points, the smaller.
 * @param {number} unit
 */
export function dotRadius(unit) {
  return unit * Math.max(2.4, Math.min(8, 16 / state.setup.data.rows.length ** 0.23));
}

/** @type {(corners: number[][], at: number[], size: number) => number[][]} */
const placed = (corners, [x, y], size) => corners.map(([dx, dy]) => [x + size * dx, y + size * dy]);

/**
 * @param {Pen} pen
 * @param {number[][]} pixels of every row
 * @param {number[]} rows those to draw
 */
export function drawDots(pen, pixels, rows) {
  const { y, classes } = state.setup.data;
  const radius = dotRadius(pen.unit);
  for (const c of classes.keys()) {
    pen.stamps(`class ${c}`, rows.filter((i) => y[i] === c).map((i) => pixels[i]), 1.5 * radius + 2 * pen.unit, (small, centre) => {
      const marker = [placed(markerOf(c), centre, radius)];
      if (!isCrowded()) small.outlines(marker, { tone: "card", width: 3 });
      small.fills(marker, { tone: classTone(c), opacity: isCrowded() ? 0.85 : 1 });
    });
  }
}

/**
 * What lies behind the points, so that a crowd of them keeps its colours: the rings of the wrong, and the glow of the row in play.
 * @param {Pen} pen
 * @param {number[][]} pixels
 * @param {Scene} scene
 */
export function drawHalos(pen, pixels, { row, look }) {
  const radius = dotRadius(pen.unit);
  const inPlay = row < 0 ? [] : [pixels[row]];
  pen.circles(inPlay, radius + 13 * pen.unit, { tone: "glow", opacity: 0.35 });
  pen.circles(inPlay, radius + 13 * pen.unit, { tone: "glow", width: 2 });
  const ring = 1.6 * radius + 2;
  const ink = isCrowded() ? { tone: "bad", width: 1, opacity: 0.7 } : { tone: "bad", width: 2 };
  pen.stamps("wrong", look?.wrong.map((i) => pixels[i]) ?? [], ring + pen.unit, (small, centre) => small.circles([centre], ring, ink));
}

/**
 * @param {Pen} pen
 * @param {number[][]} pixels
 * @param {Scene} scene
 */
export function drawMarks(pen, pixels, { proof, best, row, input }) {
  const radius = dotRadius(pen.unit);
  const at = (/** @type {number} */ i) => pixels[i];
  const boxes = (isSolid() ? [] : (proof?.support ?? [])).map((i) => placed(star(4, 1, 45), at(i), 2.1 * radius + 5));
  pen.outlines(boxes, { tone: "good", width: 1.5 });
  const crosses = (best?.wrong ?? []).flatMap((i) => [[[-1, -1], [1, 1]], [[-1, 1], [1, -1]]].map((arm) => placed(arm, at(i), radius + 3)));
  pen.lines(crosses, { tone: "good", width: isCrowded() ? 1.2 : 2 });

  const named = new Set(proof?.witness && proof.witness.length <= 6 ? proof.witness.map((share) => share.row) : []);
  for (const i of pixels.length <= 12 ? pixels.keys() : named) {
    const offset = 1.45 * radius + 9 * pen.unit;
    if (i !== row) pen.text(String(rowNumber(state.setup.data, i)), [at(i)[0] + offset, at(i)[1] - offset], { tone: named.has(i) ? "ink" : "muted", style: "600", halo: true });
  }
  if (row >= 0) {
    const name = input.length <= 3 && !isCrowded() ? `p = ${tuple(input)}` : "p";
    const [[x, y], away] = [at(row), radius + 25 * pen.unit];
    // The name goes below its point if another point, or that one's number, is in the way above.
    const isTaken = (/** @type {number} */ side) => pixels.some(([u, v]) => Math.abs(u - x) < 2 * away && side * (v - y) > 0 && side * (v - y) < 1.5 * away);
    pen.text(name, [x, isTaken(-1) && !isTaken(1) ? y + away : y - away], { tone: "ink", size: 13.5, style: "600", halo: true });
  }
  if (pixels[state.selected]) pen.circles([at(state.selected)], radius + 10 * pen.unit, { tone: "accent", width: 2.5, dash: [4, 3] });
}

/**
 * The points that are asked about: hollow, in the class that the weights give them.
 * @param {Pen} pen
 * @param {number[][]} pixels
 * @param {Scene} scene
 */
export function drawAsked(pen, pixels, { answers, now }) {
  pixels.forEach(([x, y], k) => {
    const c = answers[k] && now && !isBlank(now) ? answeredClass(answers[k]) : -1;
    const marker = [placed(markerOf(Math.max(0, c)), [x, y], 8 * pen.unit)];
    pen.fills(marker, { tone: "card" });
    pen.outlines(marker, { tone: c < 0 ? "muted" : classTone(c), width: 2.5 });
    const name = shorten(told(state.setup.asked?.[k].title), 24) || `?${k + 1}`;
    const side = x > 0.6 * pen.context.canvas.clientWidth ? -1 : 1;
    pen.text(name, [x + 15 * side * pen.unit, y - 4 * pen.unit], { tone: "ink", style: "600", halo: true, align: side < 0 ? "right" : "left" });
  });
}

/**
 * Ties the witness's rows to the point that both classes reach, if there is one in view.
 * @param {Pen} pen
 * @param {number[][]} pixels
 * @param {Scene} scene
 * @param {number[] | undefined} point
 */
export function drawWitness(pen, pixels, { proof }, point) {
  for (const { row } of proof?.witness ?? []) {
    const tone = classTone(state.setup.data.y[row]);
    if (point) pen.lines([[pixels[row], point]], { tone, width: 2.2, dash: [2, 3] });
    pen.circles([pixels[row]], dotRadius(pen.unit) + 8 * pen.unit, { tone, opacity: 0.25 });
  }
  if (!point) return;
  const corners = [placed(star(5, 1, 90, 0.45), point, 12 * pen.unit)];
  pen.fills(corners, { tone: "glow" });
  pen.outlines(corners, { tone: "ink", width: 1.3 });
}
