// On a static site the engine is WebAssembly, in workers. The light one comes first, and the full one only when a call needs it.

import { t } from "./language.js";
import { limits, opening, unpack } from "./opening.js";
import { change, state } from "./state.js";

/** How long, in milliseconds, an abandoned call may go on. Stopping it costs a new worker, and the runs that it kept. */
const GRACE = 500;
/** WebAssembly gets this many times the server's limit on time. */
const SLOWER = 3;

/** @typedef {{ answer?: string, refusal?: string, unsupported?: boolean }} Reply */

/** @type {(id: string, values?: Record<string, number>) => Error} */
const refusal = (id, values) => new Error(id, { cause: { error: t(id, values), hint: t(`${id}.hint`) } });

/** @type {{ createScriptURL: (url: string) => string } | undefined} */
const policy = Reflect.get(globalThis, "trustedTypes")?.createPolicy("worker", { createScriptURL: () => "worker.js" });

/** @param {string} file */
async function compile(file) {
  change({ loading: state.loading + 1 });
  try {
    return await WebAssembly.compileStreaming(new Response(await unpack(file), { headers: { "Content-Type": "application/wasm" } }));
  } catch {
    engines.delete(file);
    throw refusal("lab:no_engine");
  } finally {
    change({ loading: state.loading - 1 });
  }
}

/** @type {Map<string, Promise<WebAssembly.Module>>} */
const engines = new Map();

/** @param {string} file */
function engineOf(file) {
  const engine = engines.get(file) ?? compile(file);
  engines.set(file, engine);
  return engine;
}

/** A lane is one worker, which takes its calls in turn. */
class Lane {
  #file;
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /** @param {string} file of the engine */
  constructor(file) {
    this.#file = file;
  }

  /**
   * @param {string[]} call its name and its request
   * @param {AbortSignal} [signal]
   */
  call(call, signal) {
    const reply = this.#last.then(async () => {
      const worker = this.#worker ?? (await this.#start());
      signal?.throwIfAborted();
      return this.#send(worker, call, signal);
    });
    this.#last = reply.catch(() => {});
    return reply;
  }

  async #start() {
    const engine = await engineOf(this.#file);
    const worker = (this.#worker = new Worker(policy?.createScriptURL("") ?? "worker.js"));
    await this.#send(worker, engine);
    return worker;
  }

  /**
   * @param {Worker} worker
   * @param {string[] | WebAssembly.Module} message
   * @param {AbortSignal} [signal]
   * @returns {Promise<Reply>}
   */
  #send(worker, message, signal) {
    const over = new AbortController();
    const reply = new Promise((resolve, reject) => {
      const stop = (/** @type {Error} */ error) => {
        if (over.signal.aborted) return;
        worker.terminate();
        this.#worker = null;
        reject(error);
      };
      const seconds = SLOWER * limits.seconds;
      const timer = setTimeout(() => stop(refusal("lab:too_slow", { seconds })), 1000 * seconds);
      over.signal.onabort = () => clearTimeout(timer);
      signal?.addEventListener("abort", () => setTimeout(stop, GRACE, signal.reason), { signal: over.signal });
      // A Go program that has died replies with nothing.
      worker.onmessage = ({ data }) => (data ? resolve(data) : stop(refusal("lab:engine_stopped")));
      worker.onerror = () => stop(refusal("lab:engine_stopped"));
      worker.postMessage(message);
    });
    return reply.finally(() => over.abort());
  }
}

const [runs, full] = [opening.light, opening.full].map((file) => new Lane(file ?? ""));
/** A slow proof must not hold up the run, nor the other proof. */
const proofs = new Map(["verdict", "best"].map((name) => [name, new Lane(opening.light ?? "")]));

/**
 * @param {string} lane
 * @param {string[]} call its name and its request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reply>}
 */
export async function callWorker(lane, call, signal) {
  const reply = await (proofs.get(lane) ?? runs).call(call, signal);
  return reply.unsupported ? full.call(call, signal) : reply;
}
