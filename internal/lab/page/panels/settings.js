// The settings of the run.

/** @import { Layer, Rule } from "../types.js" */
import { RULES_OWN } from "../converge.js";
import { byId, offer, onEntry, setText, setValue } from "../dom.js";
import { declareClasses, named, setSettings, setStart } from "../edit.js";
import { readMatrix, readNumber } from "../evaluate.js";
import { hasWords, t } from "../language.js";
import { limits } from "../opening.js";
import { EPOCHS, hasArgmax, inputsOf, isLifted, outlineOf, solves, takesStart } from "../setup.js";
import { show, state } from "../state.js";
import { RULES } from "../validate.js";

const select = (/** @type {string} */ id) => byId(id, HTMLSelectElement);
const input = (/** @type {string} */ id) => byId(id, HTMLInputElement);
const CHECKS = /** @type {const} */ ({ shuffle: "shuffle", scale: "scale", normalize: "normalize", "no-bias": "noBias", "fixed-bias": "fixedBias", strict: "strict" });
const LIFTS = ["poly:2", "poly:3", "poly:5", "fourier:20", "fourier:100", "ferns:10", "ferns:20"];

/** The start in the shape of the network, with zeros where none was given. */
function startLayer() {
  const shape = (state.frame ?? state.verdict)?.shape;
  const start = state.frame?.setup === state.setup ? state.frame.course.settings.start : state.setup.settings.start;
  const [neurons, inputs] = [shape?.neurons.length ?? 1, shape?.inputs.length ?? inputsOf(state.setup).length];
  return {
    weights: Array.from({ length: neurons }, (_, k) => Array.from({ length: inputs }, (__, j) => start?.weights?.[k]?.[j] ?? 0)),
    bias: Array.from({ length: neurons }, (_, k) => start?.bias?.[k] ?? 0),
  };
}

/**
 * Left to itself, the averaged rule adds inputs where it has a use for them.
 * @param {string} lift
 * @param {Rule} rule
 */
function liftName(lift, rule) {
  const [kind, size] = lift.split(":");
  if (kind === "none" && rule === "averaged") return t("lab:lift.ranks");
  return hasWords(`lab:lift.${kind}`) ? t(`lab:lift.${kind}`, { size: size ?? 1000 }) : t("lab:lift.none");
}

function draw() {
  const { settings, data } = state.setup;
  const { rule, start, random, lift } = settings;
  const filled = state.frame?.course.settings;
  const steps = !solves(rule);
  offer(select("rule"), RULES.map((name) => [name, t(`lab:rule.${name}`)]), rule);
  setText("rule-note", t(`lab:rule_note.${rule}`));
  select("transfer").value = settings.transfer;
  offer(select("start"), [["zero", t("lab:start_zero")], ["random", t("lab:start_random")], ["given", t("lab:start_given")]], random ? "random" : start ? "given" : "zero");
  offer(select("multiclass"), [["ovr", t("lab:ovr")], ["argmax", t("lab:argmax")], ["all-rivals", t("lab:all_rivals")]], settings.multiclass ?? filled?.multiclass ?? "ovr");
  const lifts = new Set(["none", ...(rule === "averaged" ? ["plain"] : []), "auto", ...LIFTS, ...(isLifted(state.setup) ? [lift] : [])]);
  offer(select("lift"), [...lifts].map((name) => [name, liftName(name, rule)]), lifts.has(lift) ? lift : "none");
  for (const name of /** @type {const} */ (["rate", "epochs", "seed"])) setValue(input(name), settings[name] ?? filled?.[name] ?? 0);
  setValue(input("margin"), settings.margin ?? "");
  input("margin").placeholder = rule === "batch" ? t("lab:none") : rule === "averaged" ? t("lab:margin_by_data") : "0";
  for (const [id, name] of Object.entries(CHECKS)) input(id).checked = Boolean(settings[name] ?? filled?.[name]);
  const { weights, bias } = startLayer();
  setValue(input("start-weights"), weights.map((w) => w.join(", ")).join("; "));
  setValue(input("start-bias"), bias.join(", "));

  for (const id of ["rate", "epochs", "shuffle", "fixed-bias"]) byId(id).toggleAttribute("disabled", !steps);
  for (const id of ["start", "scale", "normalize"]) byId(id).toggleAttribute("disabled", !takesStart(rule));
  select("multiclass").disabled = !hasArgmax(rule);
  setText("rate-name", t(rule === "dual" ? "lab:rate_eta" : "lab:field.rate"));
  const exact = state.frame?.course.exact ?? !settings.arithmetic;
  offer(select("numbers"), [["", t("lab:exact")], ["float64", "float64"]], exact ? "" : "float64");
  select("numbers").disabled = !exact && !settings.arithmetic;
  byId("start-weights-field").hidden = !start || !steps;
  byId("start-bias-field").hidden = !start || !steps || Boolean(settings.noBias);
  byId("margin-field").hidden = !["margin", "batch", "dual", "averaged"].includes(rule);
  byId("seed-field").hidden = !(random || input("shuffle").checked || /^(fourier|ferns)/.test(lift));
  input("declared").checked = Boolean(data.declared);
  const someEmpty = data.rows.length > 0 && new Set(data.y).size < data.classes.length;
  byId("declared-field").hidden = data.labels.length > 1 || !(someEmpty || data.declared);
  byId("multiclass-field").hidden = !state.verdict?.shape.winner;
}

/**
 * @param {"rate" | "epochs" | "margin" | "seed"} name
 * @param {(value: number) => boolean} allows
 * @param {() => string} otherwise
 */
function numberField(name, allows, otherwise) {
  onEntry(input(name), async (text) => {
    if (name === "margin" && text.trim() === "") return setSettings({ margin: undefined });
    const value = await readNumber(text);
    return allows(value) ? setSettings({ [name]: value }) : otherwise();
  });
}

/** @param {Partial<Layer>} part */
function typeStart(part) {
  const wanted = startLayer();
  const { weights: typed, bias } = { ...wanted, ...part };
  const [neurons, inputs] = [wanted.bias.length, wanted.weights[0].length];
  // Many books write a column for each neuron.
  const weights = typed.length === neurons ? typed : (typed.at(0) ?? []).map((_, k) => typed.map((row) => row[k]));
  if (bias.length !== neurons) return t("lab:need_bias", { neurons });
  if (weights.length !== neurons || weights[0].length !== inputs) return t("lab:need_weights", { neurons, inputs });
  return setStart({ weights, bias });
}

export function startSettings() {
  select("rule").onchange = () => {
    const rule = /** @type {Rule} */ (select("rule").value);
    const start = rule === "dual" ? { start: undefined, random: undefined } : {};
    setSettings({ ...RULES_OWN, ...start, rule, epochs: state.setup.settings.epochs ?? EPOCHS });
  };
  for (const name of ["transfer", "multiclass"]) select(name).onchange = () => setSettings({ [name]: select(name).value });
  select("numbers").onchange = () => setSettings({ arithmetic: select("numbers").value || undefined });
  select("lift").onchange = () => setSettings({ lift: select("lift").value, start: undefined }, { tool: "add" });
  select("start").onchange = () => {
    const { value } = select("start");
    setSettings({ random: value === "random", start: value === "given" ? named(startLayer()) : undefined }, { step: 0 });
  };
  numberField("rate", (rate) => rate > 0, () => t("lab:need_positive"));
  numberField("margin", (margin) => margin >= 0, () => t("lab:need_not_negative"));
  numberField("epochs", (n) => Number.isInteger(n) && n >= 1 && n <= limits.epochs, () => t("lab:need_whole", { low: 1, high: limits.epochs }));
  numberField("seed", (n) => Number.isInteger(n) && n >= 0 && n <= 1e9, () => t("lab:need_whole", { low: 0, high: 1e9 }));
  onEntry(input("start-weights"), async (text) => typeStart({ weights: await readMatrix(text) }));
  onEntry(input("start-bias"), async (text) => typeStart({ bias: (await readMatrix(text)).flat() }));
  for (const [id, name] of Object.entries(CHECKS)) input(id).onchange = () => setSettings({ [name]: input(id).checked });
  input("declared").onchange = () => declareClasses(input("declared").checked);
  show(() => [...outlineOf(state.setup), state.frame?.setup, state.verdict?.shape.winner], draw);
}
