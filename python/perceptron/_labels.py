"""Turns labels into classes for the child, and its classes back into labels of their own type."""

import unicodedata
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy.sparse
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, column_or_1d

from ._child import Array, Notice, say
from ._table import Table, as_array, distinct, is_gap, spell


@dataclass
class Label:
    """A column to be predicted."""

    name: str
    classes: Array  # sorted, as scikit-learn has them
    spellings: list[str]  # what a model calls each

    @classmethod
    def of(cls, name: str, classes: Array) -> "Label":
        spellings = [unicodedata.normalize("NFC", spell(value).strip()) for value in classes.tolist()]
        if len(set(spellings) - {""}) < len(spellings):
            raise ValueError(say("python:same_class", classes=classes.tolist()))
        return cls(name, classes, spellings)

    @classmethod
    def of_model(cls, name: str, spellings: list[str]) -> "Label":
        values = _typed(spellings)
        order = np.argsort(values)
        return cls(name, values[order], [spellings[place] for place in order])

    def in_model(self, spellings: list[str], classes: list[str]) -> "Label":
        """Returns the label of a model that went on from a file, which may spell classes otherwise and have more."""
        if sorted(spellings) == sorted(classes):
            return Label(self.name, self.classes, spellings)
        return Label.of_model(self.name, classes)

    def places(self, values: list[Any]) -> Array:
        """Returns the place among the classes of each value, or of each spelling."""
        known = {value: place for own in (self.spellings, self.classes.tolist()) for place, value in enumerate(own)}
        for value in values:
            if value not in known:
                raise ValueError(say("python:new_class", value=repr(value), classes=self.classes.tolist()))
        return np.array([known[value] for value in values])

    def weights(self, by_class: dict[Any, float]) -> dict[str, float]:
        """Returns class weights by spelling. A fold may lack a class, so others are passed over."""
        known = {**dict(zip(self.classes.tolist(), self.spellings, strict=True)), **{s: s for s in self.spellings}}
        weights = {known[value]: float(weight) for value, weight in by_class.items() if value in known}
        if len(weights) < min(len(by_class), len(self.classes)):  # Some class has no weight, so a name may be a slip.
            stray = next(value for value in by_class if value not in known)
            warnings.warn(
                say("python:new_class", value=repr(stray), classes=self.classes.tolist()), Notice, stacklevel=5
            )
        return weights

    def value(self, spelling: str | None) -> Any:
        return None if spelling is None else self.classes.tolist()[self.spellings.index(spelling)]


class Order:
    """Puts a model's numbers in scikit-learn's order of classes. A file of the command may have another."""

    def __init__(self, labels: list[Label], classes: list[list[str]]) -> None:
        owns = [label.places(own) for label, own in zip(labels, classes, strict=True)]
        self.classes = [label.classes[own] for label, own in zip(labels, owns, strict=True)]  # in the model's order
        self._places = np.concatenate([2 * k + np.argsort(own) for k, own in enumerate(owns)])
        self._is_same = bool((np.diff(self._places) == 1).all())

    def of_classes(self, values: Array) -> Array:
        """Takes a column for each class of each label."""
        return values if self._is_same else values[..., self._places]

    def of_neurons(self, values: Array) -> Array:
        """Takes a column for each neuron. One that parts two classes changes its sign if they change places."""
        if self._is_same or len(self.classes[0]) > 2:
            return self.of_classes(values)
        turned: Array = values * (self._places[1::2] - self._places[::2])
        return turned


def add_labels(table: Table, y: Any, known: list[Label] | None = None) -> list[Label]:
    """Adds y's columns to a table. If the labels are `known`, y may have no other classes."""
    if y is None:
        raise ValueError(say("python:no_labels"))
    cells = as_array(y.toarray() if scipy.sparse.issparse(y) else y)
    if cells.shape == (1, table.rows):  # MATLAB's T
        cells = cells[0]
    if cells.ndim != 1 and (cells.ndim != 2 or cells.shape[1] < 2 or known and len(known) == 1):
        cells = column_or_1d(cells, warn=True)
    if len(cells) != table.rows:
        raise ValueError(
            say(
                "python:transposed" if len(cells) == table.width else "python:lengths",
                rows=table.rows,
                labels=len(cells),
            )
        )
    columns = [cells] if cells.ndim == 1 else list(cells.T)
    headings = list(y.columns) if hasattr(y, "columns") else [getattr(y, "name", None)] * len(columns)
    labels = []
    for k, column in enumerate(columns):
        classes, codes = sort_classes(column)
        heading = headings[k] if isinstance(headings[k], str) else ""
        label = known[k] if known else Label.of("", classes)
        if len(label.classes) < 2:
            raise ValueError(say("python:one_class", value=repr(label.classes.tolist()[0])))
        if known:
            codes = label.places(classes.tolist())[codes]
        name = label.name or heading or ("label" if len(columns) == 1 else f"label{k + 1}")
        name = table.add(name, {"texts": label.spellings, "codes": table.attach(codes, np.int32), "label": True})
        labels.append(Label(name, label.classes, label.spellings))
    return labels


def add_weights(table: Table, sample_weight: Any) -> list[tuple[str, str]]:
    """Adds any sample weights to a table, and returns the flag that names their column."""
    if sample_weight is None:
        return []
    weights = check_array(sample_weight, ensure_2d=False, dtype=np.float64, input_name="sample_weight")
    if weights.shape != (table.rows,):
        raise ValueError(say("python:weights_shape", shape=weights.shape, rows=table.rows))
    if weights.min() < 0 or not weights.any():
        raise ValueError(say("python:weights_zero"))
    return [("sample-weight", table.add("sample_weight", {"numbers": table.attach(weights, np.float64)}))]


def sort_classes(labels: Array) -> tuple[Array, Array]:
    """Returns the classes in scikit-learn's order, and each label's place among them."""
    codes = None
    if labels.dtype.kind in "OUST":
        values, codes = distinct(labels.tolist())
        gap = next((place for place, value in enumerate(values) if is_gap(value) or value == ""), None)
        if gap is not None:
            raise ValueError(say("python:label_gap", index=np.argmax(codes == gap)))
        if len({isinstance(value, str) for value in values}) > 1:
            raise ValueError(say("python:mixed_labels"))
        labels = np.array(values, labels.dtype if isinstance(values[0], str) else None)
    classes = np.unique(labels)
    if classes.dtype.kind in "fc" and not (np.isfinite(classes).all() and (classes == classes.round()).all()):
        check_array(labels, ensure_2d=False, input_name="y")
        check_classification_targets(labels)
    places = classes.searchsorted(labels)
    return classes, places if codes is None else places[codes]


def _typed(spellings: list[str]) -> Array:
    """Returns a model file's classes as the integers, floats or booleans that they spell, and else as they are."""
    if set(spellings) == {"False", "True"}:
        return np.array([spelling == "True" for spelling in spellings])
    for kind in int, float:
        try:
            values = [kind(spelling) for spelling in spellings]
        except ValueError:
            continue
        if len(set(values)) == len(values) and list(map(str, values)) == [
            spelling.removeprefix("+") for spelling in spellings
        ]:
            return np.array(values)
    return np.array(spellings, dtype=object)
