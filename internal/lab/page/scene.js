// Picks, from the state, what there is to draw.

/** @import { Answer, Best, Look, Proof, Setup, Shape, Surface } from "./types.js" */
import { axesAmongInputs, hasCategoryAxis, inputsOf, isLifted, takesStart } from "./setup.js";
import { END, state } from "./state.js";

/**
 * An answer's row numbers hold until a point is added or deleted.
 * @param {{ setup: Setup } | null} answer
 */
const rowsHold = (answer) => answer?.setup.data.rows.length === state.setup.data.rows.length;

/** The proof for the neuron in focus or, with none, the first that is not a yes. */
export function chosenProof() {
  const proofs = state.verdict?.proofs ?? [];
  return proofs.find((p) => p.neuron === state.neuron) ?? proofs.find((p) => !p.separable) ?? proofs.at(0);
}

/** The widest margin would look like the answer, so it waits for the end of the run unless it is asked for. */
export function showsProof() {
  const over = state.step === END || state.frame?.course.steps === 0;
  return state.showProof ?? (over || !chosenProof()?.separable);
}

/** The step that a student is to work out now. */
export function currentTask() {
  const { practice, task, setup, step } = state;
  return practice && task?.setup === setup && task.done === step ? task : null;
}

/** The best line, if it is that of the proof in view. */
export function chosenBest() {
  const { best } = state;
  return best && rowsHold(best) && best.neuron === chosenProof()?.neuron ? best : undefined;
}

/**
 * Weights that are all zero give one answer everywhere, whatever the points.
 * @param {Surface} layer
 */
export const isBlank = ({ weights, bias }) => [...weights.flat(), ...bias].every((value) => value === 0);

/**
 * @typedef {object} Scene
 * @property {Shape | undefined} shape
 * @property {number[]} axes the input that each is; -1 for none, or for categories
 * @property {boolean} onAxes whether the two axes are all the columns in use
 * @property {boolean} straight whether a boundary there is a line
 * @property {number} neuron the one in focus
 * @property {Surface | undefined} now
 * @property {Surface | undefined} before only if this step moved it
 * @property {Look | undefined} look
 * @property {Answer[]} answers for the points that are asked about, or none as yet
 * @property {number} row the one in play, or -1
 * @property {number[]} input of that row
 * @property {Proof | undefined} proof
 * @property {Best | undefined} best
 */

/** @returns {Scene} */
export function sceneOf() {
  const { setup, frame, verdict, held, look } = state;
  const axes = axesAmongInputs(setup).map((k) => (frame ?? verdict)?.shape.columns[k] ?? k);
  const onAxes = inputsOf(setup).length === (setup.axes[1] < 0 ? 1 : 2);
  const task = currentTask();
  const inPlay = task ? { row: task.row, input: task.values.p } : frame?.shown;
  const moving = held ?? look;
  const lifted = frame ? frame.shape.inputs.length > frame.shape.plain : isLifted(setup);
  return {
    shape: frame?.shape,
    axes,
    onAxes,
    straight: onAxes && !lifted && !hasCategoryAxis(setup),
    neuron: Math.min(state.neuron ?? 0, (frame?.shape.neurons.length ?? 1) - 1),
    now: frame ? (moving ?? frame.after) : undefined,
    before: !moving && frame?.updated && moved(frame.before, frame.after) ? frame.before : undefined,
    look: rowsHold(frame) ? (look ?? frame?.after) : undefined,
    answers: frame && frame.setup.asked === setup.asked ? (look ?? frame.after).answers : [],
    row: !moving && rowsHold(frame) ? (inPlay?.row ?? -1) : -1,
    input: inPlay?.input ?? [],
    proof: showsProof() && rowsHold(verdict) ? chosenProof() : undefined,
    best: showsProof() ? chosenBest() : undefined,
  };
}

/**
 * Whether a neuron, or if none is named any neuron, differs between two sets of weights.
 * @param {Surface} before
 * @param {Surface} after
 * @param {number} [neuron]
 */
export function moved(before, after, neuron) {
  return before.bias.some((b, k) => (neuron ?? k) === k && (b !== after.bias[k] || before.weights[k].some((w, j) => w !== after.weights[k][j])));
}

/** The neuron whose arithmetic is shown: the one in focus or, with none, the first that this step concerns. */
export function explainedNeuron() {
  const { frame, neuron } = state;
  if (!frame) return 0;
  const concerned = frame.shape.neurons.findIndex((_, k) => moved(frame.before, frame.after, k) || frame.shown?.factor[k]);
  return Math.min(neuron ?? Math.max(0, concerned), frame.shape.neurons.length - 1);
}

/** Whether the inputs fill three dimensions or more. */
export function hasDepth() {
  const width = (state.frame ?? state.verdict)?.shape.inputs.length ?? inputsOf(state.setup).length + Number(isLifted(state.setup));
  return width >= 3 && state.setup.axes[1] >= 0 && state.setup.data.rows.length > 0;
}

/** A line by hand becomes the start weights. */
export const takesLine = () => Boolean(state.frame) && sceneOf().straight && takesStart(state.setup.settings.rule);

export const isSolid = () => state.solid && hasDepth();

/**
 * The class on the page that an answer names, or -1.
 * @param {Answer} answer
 */
export function answeredClass({ values }) {
  return state.setup.data.classes.findIndex((c) => c.values.every((value, k) => value === values[k]));
}

/**
 * The class that a neuron stands for, or -1 if it stands for no one class.
 * @param {Shape} shape
 * @param {number} neuron
 */
export function classOf(shape, neuron) {
  return shape.winner || shape.neurons.length === 1 ? shape.fires.findIndex((fires) => fires?.[neuron]) : -1;
}
