// Moves through the run.

import { END, change, state } from "./state.js";

/** The frame, unless it is of an earlier set-up. */
const freshFrame = () => (state.frame?.setup === state.setup ? state.frame : null);

export function position() {
  return state.step === END ? (state.frame?.course.steps ?? 0) : state.step;
}

/**
 * @param {number} step
 * @param {boolean} [playing]
 */
export function goTo(step, playing = false) {
  if (!state.practice || step <= position()) reach(step, playing);
}

/**
 * Goes to a step, even one that is not yet practised.
 * @param {number} step
 * @param {boolean} [playing]
 */
export function reach(step, playing = false) {
  const ended = step >= (freshFrame()?.course.steps ?? Infinity);
  change({ step: ended ? END : Math.max(0, step), playing: playing && !ended });
}

export const toStart = () => goTo(0);
export const toEnd = () => state.practice || change({ step: END, playing: false });
export const stepBack = () => goTo(position() - 1);
export const stepOn = () => state.step !== END && goTo(position() + 1);

export function toEpochEnd() {
  const end = state.frame?.course.ends.find((step) => step > position());
  if (end) goTo(end);
  else toEnd();
}

export function toNextUpdate() {
  if (state.frame && state.step !== END) goTo(Math.max(state.frame.nextUpdate, position() + 1));
}

let ticker = 0;

export function togglePlay() {
  cancelAnimationFrame(ticker);
  if (state.playing || state.practice || !state.frame) {
    change({ playing: false });
    return;
  }
  change({ playing: true, step: state.step === END ? 0 : state.step });
  let last = performance.now();
  let due = state.step === 0 ? 0.5 : 1;
  // A step is taken only once the one before is drawn, so a slow machine skips ahead and queues nothing.
  const tick = (/** @type {number} */ now) => {
    if (!state.playing) return;
    due += (Math.min(now - last, 500) / 1000) * state.speed;
    last = now;
    if (due >= 1 && freshFrame()?.step === state.step) {
      goTo(state.step + Math.floor(due), true);
      due %= 1;
    }
    ticker = requestAnimationFrame(tick);
  };
  ticker = requestAnimationFrame(tick);
}
