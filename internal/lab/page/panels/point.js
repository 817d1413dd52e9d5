// The fields of the selected point.

import { categoriesOf, cellText, rowNumber } from "../columns.js";
import { byId, offer, onEntry, setText, setValue } from "../dom.js";
import { deletePoint, relabelPoint, typeCell } from "../edit.js";
import { readCell } from "../evaluate.js";
import { className, t } from "../language.js";
import { abridge } from "../numbers.js";
import { show, state } from "../state.js";

const fields = ["point-x", "point-y"].map((id) => byId(id, HTMLInputElement));
const classes = byId("point-class", HTMLSelectElement);

function draw() {
  const { selected, setup } = state;
  const row = setup.data.rows[selected];
  byId("point").hidden = !row;
  byId("legend").hidden = Boolean(row);
  if (!row) return;
  setText("point-name", t("lab:row_number", { row: rowNumber(setup.data, selected) }));
  byId("point-y-field").hidden = setup.axes[1] < 0;
  fields.forEach((field, k) => {
    setText(`${field.id}-name`, setup.data.columns[setup.axes[k]] ?? "");
    setValue(field, cellText(setup.data, setup.axes[k], row[setup.axes[k]] ?? null));
  });
  offer(classes, setup.data.classes.map((c, k) => [k, className(c)]), setup.data.y[selected]);
}

export function startPoint() {
  fields.forEach((field, k) => {
    onEntry(field, async (text) => {
      const { selected, setup: { data, axes } } = state;
      const [cell, categories] = [await readCell(data, axes[k], text), categoriesOf(data, axes[k])];
      if (Number.isNaN(cell)) return categories ? t("lab:need_category", { names: abridge(categories).join(", ") }) : t("lab:need_number");
      if (state.setup.data.rows[selected]) typeCell(selected, axes[k], cell);
    });
  });
  classes.onchange = () => relabelPoint(state.selected, Number(classes.value));
  byId("point-delete").onclick = () => {
    deletePoint(state.selected);
    byId("plot").focus();
  };
  show(() => [state.setup, state.selected], draw);
}
