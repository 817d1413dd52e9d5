// The data's axes and inputs.

import { byId, offer, setText } from "../dom.js";
import { clearPoints, setAxes } from "../edit.js";
import { t } from "../language.js";
import { outlineOf } from "../setup.js";
import { show, state } from "../state.js";

const select = (/** @type {string} */ id) => byId(id, HTMLSelectElement);

/** @type {(names: string[]) => [number, string][]} */
const numbered = (names) => names.map((name, j) => [j, name || `#${j + 1}`]);

function drawAxes() {
  const { data, axes, depth } = state.setup;
  const columns = numbered(data.columns);
  offer(select("axis-x"), columns, axes[0]);
  offer(select("axis-y"), [...columns, [-1, t("lab:none")]], axes[1]);
  const others = columns.filter(([j]) => !axes.includes(j));
  offer(select("depth"), [["none", t("lab:none")], ["all", t("lab:all_columns")], ...others], data.sparse ? "all" : depth);
  select("depth").disabled = Boolean(data.sparse);
  select("depth").title = data.sparse ? t("lab:sparse_tip") : "";
  byId("depth-field").hidden = others.length === 0 || axes[1] < 0;
  byId("clear").hidden = data.rows.length === 0;
  const summary = t("lab:summary", { rows: data.rows.length, classes: new Set(data.y).size });
  setText("data-summary", data.of ? t("lab:sampled", { rows: data.rows.length, of: data.of }) : summary);
}

/** @param {0 | 1} k */
function chooseAxis(k) {
  const { axes, depth, data } = state.setup;
  const chosen = Number(select(k ? "axis-y" : "axis-x").value);
  // Choosing the other axis's column swaps the two.
  const other = chosen === axes[1 - k] ? axes[k] : axes[1 - k];
  const spare = data.columns.findIndex((_, j) => j !== chosen);
  if (k === 0) setAxes([chosen, other], depth);
  else if (other >= 0) setAxes([other, chosen], chosen < 0 ? "none" : depth);
  else setAxes(spare < 0 ? [chosen, -1] : [spare, chosen], depth);
}

export function startData() {
  byId("clear").onclick = clearPoints;
  select("axis-x").onchange = () => chooseAxis(0);
  select("axis-y").onchange = () => chooseAxis(1);
  select("depth").onchange = () => {
    const { value } = select("depth");
    setAxes(state.setup.axes, value === "none" || value === "all" ? value : Number(value));
  };
  show(() => outlineOf(state.setup), drawAxes);
}
