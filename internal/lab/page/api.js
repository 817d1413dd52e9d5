// Calls to the engine, which is behind the server or in workers.

/** @import { Failure } from "./types.js" */
import { t } from "./language.js";
import { opening } from "./opening.js";
import { change, state } from "./state.js";
import { callWorker } from "./workers.js";

/** How long, in milliseconds, a call that is out of date may go on before it is abandoned. */
const PATIENCE = 250;
/** How long an old answer may stand for the one that is awaited. */
const LATE = 300;

/**
 * @param {string} name
 * @param {string} body
 * @param {AbortSignal} [signal]
 */
async function callServer(name, body, signal) {
  const response = await fetch(`api/${name}`, { method: "POST", body, signal });
  const text = await response.text();
  return response.ok ? { answer: text } : { refusal: text };
}

/**
 * Rejects with an error that {@link failureOf} can put into words.
 * @param {string} name
 * @param {object} request
 * @param {AbortSignal} [signal]
 * @param {string} [lane] on a static site, the calls that it may have to wait for
 */
export async function call(name, request, signal, lane = name) {
  const body = JSON.stringify(request);
  const { answer, refusal } = await (opening.light ? callWorker(lane, [name, body], signal) : callServer(name, body, signal));
  if (answer === undefined) throw new Error(name, { cause: JSON.parse(refusal ?? "{}") });
  return JSON.parse(answer);
}

/**
 * @param {unknown} error
 * @returns {Failure}
 */
export function failureOf(error) {
  const cause = /** @type {{ cause?: Failure }} */ (error).cause;
  if (cause?.error) return cause;
  return opening.light ? { error: t("lab:no_engine"), hint: t("lab:no_engine.hint") } : { error: t("lab:unreachable"), hint: t("lab:unreachable_hint") };
}

/**
 * Counts some work among what the page waits for.
 * @template T
 * @param {() => Promise<T>} work
 */
export async function waitFor(work) {
  change({ waiting: state.waiting + 1 });
  try {
    return await work();
  } finally {
    change({ waiting: state.waiting - 1 });
  }
}

/**
 * @template Answer
 * @typedef {{ body: object, done: (answer: Answer) => void, failed: (failure: Failure) => void, late?: () => void }} Call
 */

/**
 * A channel has one call under way and keeps only the newest of those behind it.
 * @template Answer
 */
export class Channel {
  #path;
  #lane;
  /** @type {Call<Answer> | null} */
  #next = null;
  /** @type {AbortController | null} */
  #running = null;
  #overdue = false;
  /** The timer that runs from the last answer, or the first call after it. */
  #lateness = 0;

  /**
   * @param {string} path
   * @param {string} lane as for {@link call}
   */
  constructor(path, lane = path) {
    this.#path = path;
    this.#lane = lane;
  }

  /** @param {Call<Answer>} asked */
  ask(asked) {
    this.#next = asked;
    this.#lateness ||= setTimeout(() => asked.late?.(), LATE);
    if (!this.#running) {
      this.#running = new AbortController();
      void waitFor(() => this.#drain());
    } else if (this.#overdue) {
      this.#running.abort();
    }
  }

  cancel() {
    this.#next = null;
    this.#running?.abort();
    this.#caughtUp();
  }

  #caughtUp() {
    clearTimeout(this.#lateness);
    const next = this.#next;
    this.#lateness = next ? setTimeout(() => next.late?.(), LATE) : 0;
  }

  async #drain() {
    for (let asked = this.#next; asked; asked = this.#next) {
      const running = new AbortController();
      [this.#next, this.#running, this.#overdue] = [null, running, false];
      const timer = setTimeout(() => (this.#next ? running.abort() : (this.#overdue = true)), PATIENCE);
      const conclude = (/** @type {() => unknown} */ act) => {
        if (running.signal.aborted) return;
        this.#caughtUp();
        act();
      };
      const { body, done, failed } = asked;
      await call(this.#path, body, running.signal, this.#lane).then(
        (answer) => conclude(() => done(answer)),
        (error) => conclude(() => this.#next || failed(failureOf(error))),
      );
      clearTimeout(timer);
    }
    this.#running = null;
  }
}
