// Reads typed numbers and matrices by the engine, as the command reads --rate and --weights.

/** @import { Cell, Data } from "./types.js" */
import { call, failureOf, waitFor } from "./api.js";
import { change } from "./state.js";

/**
 * The rows of "1, 2; 3, 4", [1 -1/2]' or zeros(2, 3), also as a Chinese keyboard writes them. Other text has none.
 * @param {string} text
 * @returns {Promise<number[][]>}
 */
export function readMatrix(text) {
  return waitFor(async () => {
    try {
      return (await call("evaluate", { text: text.normalize("NFKC").replaceAll("。", ".").replaceAll("⁄", "/") })) ?? [];
    } catch (error) {
      change({ failure: { about: "lab:fail_run", ...failureOf(error) } });
      return [];
    }
  });
}

/**
 * Gives NaN for anything but one number.
 * @param {string} text
 */
export async function readNumber(text) {
  const values = (await readMatrix(text)).flat();
  return values.length === 1 ? values[0] : NaN;
}

/**
 * Reads a number, one of the column's categories, or ? for a gap. Anything else gives NaN.
 * @param {Data} data
 * @param {number} column
 * @param {string} text
 * @returns {Promise<Cell>}
 */
export async function readCell(data, column, text) {
  const categories = data.categories?.[column];
  if (categories?.includes(text.trim())) return categories.indexOf(text.trim());
  if (text.normalize("NFKC").trim() === "?" && !data.sparse) return null;
  return categories ? NaN : readNumber(text);
}
