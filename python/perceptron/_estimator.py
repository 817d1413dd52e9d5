"""The estimator."""

import io
import numbers
import os
from dataclasses import dataclass, fields
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted

from ._child import Array, Fields, Model, call, say
from ._figure import Figure
from ._fitted import Fitted, Inputs
from ._labels import Label, add_labels, add_weights, sort_classes
from ._options import flags
from ._table import Table, as_array

_MOST_TRACED_VALUES = 10_000

_Self = TypeVar("_Self", bound="Perceptron")


@dataclass(kw_only=True, eq=False, repr=False)
class Perceptron(ClassifierMixin, BaseEstimator):
    """A single-layer perceptron. The parameters are the options of `perceptron train`, and None is each one's default.
    No parameter changes another, and one that does not apply is ignored.

    X is an array, a sparse matrix, a pandas or polars frame, or a list of texts, with a row for each sample.
    Text, categories and gaps need no preparing. A frame's columns are matched by name when predicting.
    """

    rule: str | None = None
    rate: float | None = None
    epochs: int | None = None
    max_updates: int | None = None
    margin: float | None = None
    transfer: str | None = None
    multiclass: str | None = None
    normalize: bool | None = None
    no_bias: bool | None = None
    fixed_bias: bool | None = None
    strict: bool | None = None
    scale: bool | None = None
    shuffle: bool | None = None
    seed: int | None = None
    random_state: Any = None
    init: str | os.PathLike[str] | None = None
    weights: Any = None
    bias: Any = None
    arithmetic: str | None = None
    class_weight: str | dict[Any, float] | None = None
    penalty: str | None = None
    alpha: float | None = None
    l1_ratio: float | None = None
    lift: str | None = None
    calibrate: bool | None = None
    threshold: str | float | None = None
    categorical: Any = None
    numeric: Any = None
    text: Any = None
    ignore: Any = None
    case: str | None = None
    trace: bool | None = None
    force: bool | None = None
    threads: int | None = None

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.allow_nan = True
        return tags

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_state")

    @property
    def _fitted(self) -> Fitted:
        if not self.__sklearn_is_fitted__():
            check_is_fitted(self)
        return self._state

    def fit(self: _Self, X: Any, y: Any, sample_weight: Any = None) -> _Self:
        """Learns y from X. A y of several columns, each with two classes, gets a neuron for each."""
        table = Table(X)
        return self._adopt(self._train(table, add_labels(table, y), sample_weight))

    def partial_fit(self: _Self, X: Any, y: Any, classes: Any = None, sample_weight: Any = None) -> _Self:
        """Makes one pass over these rows. The first call needs `classes`, and fixes the columns and their scaling."""
        given = None if classes is None else sort_classes(as_array(classes))[0]
        if not self.__sklearn_is_fitted__():
            if given is None:
                raise ValueError(say("python:first_classes"))
            table = Table(X)
            fitted = self._train(table, add_labels(table, y, [Label.of("", given)]), sample_weight, one_pass=True)
            fitted.replay = None
            return self._adopt(fitted)
        before = self._state
        if given is not None and given.tolist() != before.labels[0].classes.tolist():
            raise ValueError(say("python:other_classes", classes=before.labels[0].classes.tolist()))
        table = before.table(X)
        labels = add_labels(table, y, before.labels)
        request = self._request("learn", table, labels, sample_weight)
        settings = _settings_of(request)
        earlier = settings if before.settings is None else before.settings
        request["changed"] = [name for name in {**earlier, **settings} if earlier.get(name) != settings.get(name)]
        model, about = before.model.learn(request, table.arrays)
        fitted = Fitted(model, {**before.about, "notices": [], **about}, before.inputs, labels)
        fitted.settings = settings
        return self._adopt(fitted)

    def _train(self, table: Table, labels: list[Label], sample_weight: Any, one_pass: bool = False) -> Fitted:
        request = self._request("train", table, labels, sample_weight)
        settings = _settings_of(request)
        if one_pass:
            request["flags"].append(("epochs", "1"))
        if self.lift is None and table.is_numbers:
            request["flags"].append(("lift", "none"))
        start = None if self._init_file is None else Model(self._init_file.read_bytes())
        made = Model()
        about, (file,) = call(request, table.arrays, start, made)
        made.file = file.tobytes()
        if start is not None:
            labels = list(map(Label.in_model, labels, about["spellings"], about["classes"]))
        fitted = Fitted(made, about, _inputs_of(table), labels)
        fitted.settings = settings
        is_homework = about["rule"] != "averaged" and table.rows * table.width <= _MOST_TRACED_VALUES
        if about["takes_steps"] and (is_homework if self.trace is None else self.trace):
            fitted.replay = {**request, "call": "trace"}, [array.copy() for array in table.arrays], start
        return fitted

    @property
    def _init_file(self) -> Path | None:
        return None if self.init is None or self.init in ("zero", "random") else Path(self.init)

    def predict(self, X: Any) -> Array:
        """Returns each row's class, in the labels' own type."""
        columns = self._fitted.classes(X, self._predicting())
        return columns[0] if len(columns) == 1 else np.column_stack(columns)

    def decision_function(self, X: Any) -> Array:
        """Returns the net inputs: with two classes one a row, which is high for classes_[1], and else one a class."""
        scores = self._fitted.scores(X, self._predicting())
        return scores[:, 0] if scores.shape[1] == 1 else scores

    def _is_calibrated(self) -> bool:
        return bool(self._state.about["calibrated"] if self.__sklearn_is_fitted__() else self.calibrate)

    @available_if(_is_calibrated)
    def predict_proba(self, X: Any) -> Any:
        """Returns the probability of each of classes_. It needs calibrate=True."""
        _, shares = self._fitted.ask(X, "probabilities", self._predicting())
        shares = self._fitted.order().of_classes(shares)
        labels = len(self._fitted.labels)
        return shares if labels == 1 else np.hsplit(shares, labels)

    def explain(self, X: Any) -> Any:
        """Returns a pandas DataFrame of the values that did most for each row's class, and by how much."""
        import pandas  # Only this and trace_ need it.

        reply, effects = self._fitted.ask(X, "reasons", self._predicting())
        reasons = np.array(reply["reasons"], dtype=object).reshape(effects.shape)
        labels = self._fitted.labels
        each = effects.shape[1] // len(labels)
        columns = {}
        for k in range(effects.shape[1]):
            prefix = f"{labels[k // each].name}_" if len(labels) > 1 else ""
            columns[f"{prefix}reason_{k % each + 1}"] = reasons[:, k]
            columns[f"{prefix}effect_{k % each + 1}"] = effects[:, k]
        return pandas.DataFrame(columns, index=X.index if isinstance(X, pandas.DataFrame | pandas.Series) else None)

    @property
    def coef_(self) -> Array:
        """The weights in the data's own units: a row for each neuron, and a column for each of inputs_."""
        return self._fitted.layer().weights

    @property
    def intercept_(self) -> Array:
        return self._fitted.layer().bias

    @property
    def inputs_(self) -> Array:
        """The names of what the weights multiply, such as height or colour=red."""
        fitted = self._fitted
        return fitted.cached("names", lambda: np.array(fitted.call("names")[0]["names"], dtype=object)).copy()

    @property
    def feature_importances_(self) -> Array:
        """Each column's share in how far the net inputs move, under any lift. A column that is not used has 0."""
        fitted = self._fitted
        reply, (shares,) = fitted.cached("importances", lambda: fitted.call("importances"))
        if not fitted.inputs.names:
            return shares
        by_name = dict(zip(reply["names"], shares, strict=True))
        return np.array([by_name.get(name, 0.0) for name in fitted.inputs.names])

    @property
    def notices_(self) -> list[str]:
        """What the last fit, and then the last prediction, assumed, filled in or passed over."""
        return [*self._fitted.about.get("notices", ()), *self._fitted.predicting_notices]

    @property
    def trace_(self) -> Any:
        """Each step, as a pandas DataFrame. The run is repeated to make it, so that fit need not."""
        fitted = self._fitted
        if fitted.replay is None:
            raise AttributeError(say("python:no_trace"))
        if "trace" not in fitted.model.cache:
            import pandas

            _, (file,) = call(*fitted.replay)
            fitted.model.cache["trace"] = pandas.read_csv(io.BytesIO(file.data), float_precision="round_trip")
        return fitted.model.cache["trace"]

    def plot(self, X: Any, y: Any, title: str = "") -> Figure:
        """Draws the rows and the model's boundary."""
        table = self._fitted.table(X)
        add_labels(table, y, self._fitted.labels)
        request = {"call": "plot", "table": table.fields(), "title": title, **self._predicting()}
        return Figure(request, table.arrays, self._fitted.model)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the model, whole or not at all, as a file that the command, Go and `load` open."""
        call({"call": "save", "path": str(Path(path).absolute())}, model=self._fitted.model)

    def export(self, path: str | os.PathLike[str], to: str | None = None, name: str | None = None) -> None:
        """Writes the model as ONNX, C, Go or MATLAB: as `to` says, or else the file's extension."""
        request = {"call": "export", "path": str(Path(path).absolute()), "to": to, "name": name}
        call(request, model=self._fitted.model)

    def _predicting(self) -> Fields:
        return {"force": bool(self.force), "threads": int(self.threads or 0)}

    def _request(self, name: str, table: Table, labels: list[Label], sample_weight: Any) -> Fields:
        options = {option: value for option in _FLAGS if (value := getattr(self, option)) is not None}
        by_class = options.pop("class_weight") if isinstance(self.class_weight, dict) else {}
        if self._init_file is not None:
            del options["init"]
        if self.seed is None and self.random_state is not None:
            options["seed"] = _seed_of(self.random_state)
        request = {
            "call": name,
            "flags": flags(options, table) + add_weights(table, sample_weight),
            "table": table.fields(),
            **self._predicting(),
        }
        if by_class:
            request["class_weights"] = labels[0].weights(by_class)
        return request

    def _adopt(self: _Self, fitted: Fitted) -> _Self:
        self._state: Fitted = fitted
        classes = [label.classes for label in fitted.labels]
        self.classes_: Any = classes[0] if len(classes) == 1 else classes
        self.n_iter_: int = fitted.about["epochs"]
        self.updates_: int = fitted.about["updates"]
        self.stop_: str = fitted.about["stop"]
        self.__dict__.pop("feature_names_in_", None)
        if fitted.inputs.own_names:
            self.feature_names_in_: Array = np.array(fitted.inputs.names, dtype=object)
        if fitted.inputs.width is not None:
            self.n_features_in_: int = fitted.inputs.width
        return self


_FLAGS = [field.name for field in fields(Perceptron) if field.name not in ("trace", "force", "random_state")]


def _seed_of(random_state: Any) -> int:
    if isinstance(random_state, numbers.Integral):
        return int(random_state)
    return int(check_random_state(random_state).randint(2**31))


def _settings_of(request: Fields) -> Fields:
    """Returns the part of a request that says how to learn, whatever the rows."""
    return {"class-weight": request.get("class_weights"), **dict(request["flags"])}


@lru_cache(maxsize=1)
def _numbered(width: int) -> list[str]:
    return [f"x{j + 1}" for j in range(width)]


def _inputs_of(table: Table) -> Inputs:
    numbered = [] if table.is_sparse or table.names else _numbered(table.width)
    return Inputs(table.names or numbered, bool(table.names), table.width)


def load(path: str | os.PathLike[str]) -> Perceptron:
    """Opens a model that the command, Go or Python saved."""
    model = Model(Path(path).read_bytes())
    try:
        about, _ = call({"call": "describe"}, model=model)
    except ValueError as damage:
        raise ValueError(f"{os.fspath(path)}: {damage}") from None
    inputs = Inputs(about["columns"], about["named"], len(about["columns"]) or None)
    labels = [
        Label.of_model(name, spellings) for name, spellings in zip(about["labels"], about["classes"], strict=True)
    ]
    estimator = Perceptron(rule=about["rule"], calibrate=about["calibrated"] or None)
    fitted = Fitted(model, about, inputs, labels)
    fitted.settings = {"rule": about["rule"]}
    return estimator._adopt(fitted)
