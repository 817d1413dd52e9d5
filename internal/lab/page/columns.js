// A column's cells: numbers, or places among its categories. A gap is null.

/** @import { Cell, Data } from "./types.js" */
import { shorten, tickText, ticks } from "./numbers.js";

/** On an axis, categories stand at 0, 1, … and a gap or a rare one here. */
const GAP = -1;

/** @type {(data: Data, column: number) => string[] | undefined} */
export const categoriesOf = (data, column) => data.categories?.[column]?.slice(0, data.common?.[column]);

/** @type {(categories: string[], cell: Cell) => number} */
const categoryPlace = (categories, cell) => (cell !== null && cell < categories.length ? cell : GAP);

/**
 * What a new point gets in a column that is off the axes: the mean, or the commonest category.
 * @param {Data} data
 * @param {number} column
 */
export function usualCell(data, column) {
  const values = data.rows.map((row) => row[column]).filter((value) => value !== null);
  const counts = categoriesOf(data, column)?.map((_, k) => values.filter((value) => value === k).length);
  return counts ? counts.indexOf(Math.max(...counts)) : values.reduce((mean, value) => mean + value / values.length, 0);
}

/**
 * Where some rows stand along a column's axis. A gap among numbers stands at the mean, which fills it.
 * The rows of one category are spread out, each axis in its own way.
 * @param {Data} data
 * @param {number} column
 * @param {Cell[][]} rows
 * @param {number} axis
 */
export function placesAlong(data, column, rows, axis) {
  const stride = [0.7549, 0.5698][axis];
  const categories = categoriesOf(data, column);
  if (categories) return rows.map((row, i) => categoryPlace(categories, row[column]) + 0.7 * (((0.5 + i * stride) % 1) - 0.5));
  const fill = rows.some((row) => row[column] === null) ? usualCell(data, column) : 0;
  return rows.map((row) => row[column] ?? fill);
}

/**
 * The cell for a place along a column's axis.
 * @param {Data} data
 * @param {number} column
 * @param {number} place
 * @returns {Cell}
 */
export function cellAt(data, column, place) {
  const categories = categoriesOf(data, column);
  if (!categories) return place;
  return place < GAP / 2 ? null : Math.min(Math.floor(place + 0.5), categories.length - 1);
}

/** @type {(data: Data, column: number, cell: Cell) => string} */
export const cellText = (data, column, cell) => (cell === null ? "?" : (data.categories?.[column]?.[cell] ?? String(cell)));

/** @type {(data: Data, i: number) => number} The number that a row has in its file. */
export const rowNumber = (data, i) => data.numbers?.[i] ?? i + 1;

/**
 * The ticks of a column's axis between low and high, at most about so many.
 * @param {Data} data
 * @param {number} column
 * @param {number[]} range
 * @param {number} most
 * @returns {[place: number, text: string][]}
 */
export function ticksAlong(data, column, [low, high], most) {
  const categories = categoriesOf(data, column);
  if (!categories) return ticks(low, high, most).map((value) => [value, tickText(value)]);
  const first = data.rows.some((row) => categoryPlace(categories, row[column]) === GAP) ? GAP : 0;
  const places = Array.from({ length: categories.length - first }, (_, k) => first + k).filter((place) => low < place && place < high);
  const stride = Math.ceil(places.length / most / 2);
  return places.filter((_, k) => k % stride === 0).map((place) => [place, shorten(categories[place] ?? "?", 10)]);
}
