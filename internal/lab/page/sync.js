// Asks the engine for the verdict and the frame that the state calls for.

/** @import { Failure, Frame, Look, Setup, Verdict } from "./types.js" */
import { Channel } from "./api.js";
import { chosenProof } from "./scene.js";
import { askedRows, axesAmongInputs, canLearn, hasCategoryAxis, inputsOf, isLifted, requestOf, windowOf } from "./setup.js";
import { change, listen, state } from "./state.js";

/** @type {Channel<Verdict & { look?: Look }>} */
const verdicts = new Channel("verdict");
/** @type {Channel<Frame>} */
const frames = new Channel("frame");
/** @type {Channel<Verdict>} */
const bests = new Channel("verdict", "best");
/** @type {Channel<Look>} */
const looks = new Channel("look");

/** The set-up, and the part of it that is in sight. */
export function request() {
  const { setup, source, extent, aspect, neuron } = state;
  const view = { axes: axesAmongInputs(setup), window: windowOf(extent, aspect), neuron: neuron ?? 0, asked: askedRows(setup) };
  return { setup: requestOf(setup, source), view };
}

/**
 * An answer to an earlier set-up is worth drawing while its weights mean the same.
 * @param {Setup} asked
 */
function stillFits(asked) {
  const { data, axes, depth, settings } = state.setup;
  return asked.data.columns === data.columns && asked.axes === axes && asked.depth === depth && asked.settings.lift === settings.lift;
}

/** @param {Failure} failure */
const runFailure = (failure) => ({ ...failure, about: /** @type {const} */ ("lab:fail_run") });

function askVerdict() {
  const { setup } = state;
  if (!canLearn(setup)) {
    verdicts.cancel();
    change({ verdict: null });
    return;
  }
  looks.cancel();
  verdicts.ask({
    body: { ...request(), held: state.held },
    done: ({ look, ...verdict }) => stillFits(setup) && change({ verdict: { ...verdict, setup }, ...(state.held && look && { look }) }),
    failed: (failure) => change({ verdict: null, failure: runFailure(failure) }),
    late: () => change({ verdict: null }),
  });
}

/** A no comes with the best line that a little work finds. If that is not proved the best, a thorough search follows. */
function askBest() {
  const { setup, verdict } = state;
  const { separable, neuron = -1, best } = chosenProof() ?? {};
  const proved = verdict && best && best.atLeast === best.wrong.length ? { ...best, setup: verdict.setup, neuron } : null;
  if (proved || separable !== false || neuron < 0 || !canLearn(setup)) {
    bests.cancel();
    change({ best: proved });
    return;
  }
  const body = request();
  const forget = () => change({ best: null });
  bests.ask({
    body: { ...body, view: { ...body.view, neuron }, thorough: true },
    done: ({ proofs: [found] }) => stillFits(setup) && change({ best: found.best ? { ...found.best, setup, neuron } : null }),
    failed: forget,
    late: forget,
  });
}

function askLook() {
  if (!state.held) {
    looks.cancel();
    return;
  }
  looks.ask({
    body: { ...request(), held: state.held },
    done: (look) => change({ look }),
    failed: (failure) => change({ look: null, failure: runFailure(failure) }),
  });
}

/** While weights are held the run waits. */
function askFrame() {
  const { setup, step, held } = state;
  if (!canLearn(setup)) {
    frames.cancel();
    change({ frame: null, look: null, late: false });
  } else if (held) {
    frames.cancel();
    change({ late: false });
  } else {
    frames.ask({
      body: { ...request(), step },
      done: (frame) => stillFits(setup) && change({ frame: { ...frame, setup }, look: null, late: false }),
      failed: (failure) => change({ frame: null, look: null, late: false, playing: false, failure: runFailure(failure) }),
      late: () => change({ late: true }),
    });
  }
}

const bends = () => isLifted(state.setup) || hasCategoryAxis(state.setup);

/** A rule that scales may add inputs of its own. */
const mayAddInputs = () => state.setup.settings.rule === "averaged";

/**
 * A bent boundary comes as a grid, which must follow the window.
 * @param {boolean} bent
 */
const gridWindow = (bent) => bent && inputsOf(state.setup).length <= 2 && String(windowOf(state.extent, state.aspect));

export function startSync() {
  listen(() => {
    const { data, axes, depth, settings } = state.setup;
    return [data, axes, depth, settings.rule, settings.multiclass, settings.noBias, settings.fixedBias, settings.lift, settings.seed, gridWindow(bends())];
  }, askVerdict);
  listen(() => [state.verdict, state.neuron], askBest);
  listen(() => [state.held], askLook);
  // Past three inputs, the heights in the 3-D view depend on the neuron.
  listen(() => [state.setup, state.step, state.held, gridWindow(bends() || mayAddInputs()), state.neuron], askFrame);
}
