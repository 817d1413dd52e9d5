// Numbers as people write and read them.

/**
 * Shows all the digits of a value that has up to thirteen, as a hand calculation does.
 * Of any other it shows four or the whole part, after ≈.
 * @param {number} value
 */
export function number(value) {
  if (value === Number(value.toPrecision(13))) return compact(value);
  const size = Math.abs(value);
  return marked(value, size >= 1e4 && size < 1e12 ? Math.round(value) : Number(value.toPrecision(4)));
}

/** @type {(value: number, rounded: number, write?: (value: number) => string) => string} */
const marked = (value, rounded, write = compact) => (rounded === value ? "" : "≈") + write(rounded);

/**
 * A result, after = or, if it is a rounded number, after ≈.
 * @param {string} text
 */
export const equals = (text) => (text.startsWith("≈") ? `≈\u00a0${text.slice(1)}` : `=\u00a0${text}`);

/** @param {number} value */
function compact(value) {
  const size = Math.abs(value);
  return size !== 0 && (size < 1e-4 || size >= 1e12) ? value.toExponential().replace("+", "") : String(value);
}

/**
 * Three digits, for a small space.
 * @param {number} value
 */
export function brief(value) {
  const write = (/** @type {number} */ short) => (Math.abs(short) >= 1e6 ? short.toExponential().replace("+", "") : compact(short));
  return marked(value, Number(value.toPrecision(3)), write);
}

/**
 * A number as a factor or a term: in brackets if it is negative or rounded.
 * @param {number} value
 */
export function operand(value) {
  return /^[-≈]/.test(number(value)) ? `(${number(value)})` : number(value);
}

/**
 * For an example: up to five terms in full; of more, the first three.
 * @param {string[]} terms
 */
export function abridge(terms) {
  return terms.length <= 5 ? terms : [...terms.slice(0, 3), "…"];
}

/** @param {number[]} values */
export function tuple(values) {
  return `(${values.map(number).join(", ")})`;
}

/** @type {(value: number) => string} With commas between thousands. */
export const count = new Intl.NumberFormat("en").format;

/**
 * The least of 1, 2 or 5 times a power of ten that is at least size.
 * @param {number} size
 */
export function niceStep(size) {
  const power = 10 ** Math.floor(Math.log10(size));
  return power * ([1, 2, 5].find((factor) => factor * power >= size) ?? 10);
}

/**
 * @param {number} value
 * @param {number} step
 */
export function snap(value, step) {
  return Number((Math.round(value / step) * step).toPrecision(15));
}

/**
 * Round values between low and high, at most about so many.
 * @param {number} low
 * @param {number} high
 * @param {number} most
 */
export function ticks(low, high, most) {
  const step = niceStep((high - low) / most);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, k) => snap((first + k) * step, step));
}

/**
 * A tick keeps every digit, or its neighbours would read the same.
 * @param {number} value
 */
export const tickText = compact;

/**
 * @param {string} name
 * @param {number} most letters, where a Chinese character counts as two
 */
export function shorten(name, most) {
  let room = most;
  const kept = [...name].filter((letter) => (room -= letter > "\u2e80" ? 2 : 1) >= 0);
  return room >= 0 ? name : `${kept.slice(0, -1).join("")}…`;
}
