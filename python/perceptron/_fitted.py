"""A trained model, with what Python knows of its inputs and labels."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np
import scipy.sparse

from ._child import Array, Fields, Model, call, say
from ._flat import Flat, first_largest, numbers_of
from ._labels import Label, Order
from ._table import Table, is_sparse_frame

_T = TypeVar("_T")


class Inputs(NamedTuple):
    """What X had when the model was trained."""

    names: list[str]  # that the model knows the columns by; none if they are sparse
    own_names: bool  # whether they are the data's, and not x1, x2, …
    width: int | None  # None for a model of a sparse file, which takes any


class Layer(NamedTuple):
    weights: Array
    bias: Array
    flat: Flat | None


class Fitted:
    def __init__(self, model: Model, about: Fields, inputs: Inputs, labels: list[Label]) -> None:
        self.model, self.about, self.inputs, self.labels = model, about, inputs, labels
        self.replay: tuple[Fields, list[Array], Model | None] | None = None  # the call that gives the trace
        self.settings: Fields | None = None  # the parameters that the model last learnt by
        self.predicting_notices: list[str] = []

    def __setstate__(self, state: Fields) -> None:
        self.__dict__.update(_migrated(state) if "_places" in state else state)

    def table(self, X: Any) -> Table:
        """Returns X in the model's form: dense or sparse, and under the names that it learnt."""
        inputs = self.inputs
        if is_sparse_frame(X):
            X = X.sparse.to_coo()
        wanted = inputs.names if inputs.own_names else []
        table = Table(X.toarray() if inputs.names and scipy.sparse.issparse(X) else X, wanted)
        if not inputs.names and not table.is_sparse:
            table = Table(scipy.sparse.csr_array(np.asarray(X, np.float64)))
        if not (table.names and inputs.own_names):
            if inputs.width not in (None, table.width):
                raise ValueError(say("python:width", given=table.width, wanted=inputs.width))
            table.names = inputs.names
        return table

    def ask(self, X: Any, want: str, options: Fields) -> tuple[Fields, Array]:
        """Returns the child's reply about some rows, and its numbers for each."""
        table = self.table(X)
        request = {"call": "predict", "want": want, "table": table.fields(), **options}
        reply, (values,) = call(request, table.arrays, self.model)
        self.predicting_notices = reply.get("notices", [])
        return reply, values.view(np.int64 if want == "classes" else np.float64).reshape(table.rows, -1)

    def classes(self, X: Any, options: Fields) -> list[Array]:
        places = self._class_places(X, options)  # Its scores are freed, so the classes can reuse their memory.
        return [classes[places[k]] for k, classes in enumerate(self.order().classes)]

    def _class_places(self, X: Any, options: Fields) -> Array:
        """Returns, for each label, the place of each row's class among the model's."""
        scores = self._flat_scores(X, options)
        if scores is None:
            return self.ask(X, "classes", options)[1].T
        if scores.shape[1] > 1:
            return first_largest(scores)[np.newaxis]
        return (scores.T > 0 if self.about.get("strict") else scores.T >= 0).view(np.int8)

    def scores(self, X: Any, options: Fields) -> Array:
        scores = self._flat_scores(X, options)
        return self.order().of_neurons(self.ask(X, "scores", options)[1] if scores is None else scores)

    def order(self) -> Order:
        return self.cached("order", lambda: Order(self.labels, self.about["classes"]))

    def _flat_scores(self, X: Any, options: Fields) -> Array | None:
        """Returns the model's own scores if NumPy can give them."""
        numbers = numbers_of(X, self.inputs.names) if self.about["flat"] else None
        if numbers is None or scipy.sparse.issparse(numbers) == bool(self.inputs.names):
            return None
        flat = self.layer().flat
        if flat is None or numbers.shape[1] != flat.weights.shape[1]:
            return None
        self.predicting_notices = []
        try:
            return flat.scores(numbers, lambda rows: self.ask(rows, "scores", options)[1])
        except ValueError:  # The error should give the row's place among all the rows.
            return None

    def cached(self, name: str, fetch: Callable[[], _T]) -> _T:
        """Fetches a part of the model when it is first wanted, since a text model's parts are large."""
        if name not in self.model.cache:
            self.model.cache[name] = fetch()
        found: _T = self.model.cache[name]
        return found

    def call(self, name: str) -> tuple[Fields, list[Array]]:
        """Returns the reply to a question about the model, and its arrays of numbers, which are read-only."""
        reply, results = call({"call": name, "width": self.inputs.width or 0}, model=self.model)
        arrays = [result.view(np.float64) for result in results]
        for array in arrays:
            array.flags.writeable = False  # A change here would not reach the model.
        return reply, arrays

    def layer(self) -> Layer:
        return self.cached("layer", self._fetch_layer)

    def _fetch_layer(self) -> Layer:
        reply, (weights, bias, low, high) = self.call("layer")
        weights = weights.reshape(len(bias), -1)
        flat = Flat(weights, bias, low, high, reply["slack"]) if "slack" in reply else None
        weights, bias = self.order().of_neurons(weights.T).T, self.order().of_neurons(bias)
        weights.flags.writeable = bias.flags.writeable = False
        return Layer(weights, bias, flat)


def _migrated(state: Fields) -> Fields:
    """Brings up to date the pickle of a model of format 2."""
    state, labels = dict(state), state["labels"]
    places, learner = state.pop("_places"), state.pop("learner")
    file = state["model"].file if learner is None else learner.tobytes()
    state["model"] = Model(file, learner is not None)
    classes = [[label.spellings[place] for place in order] for label, order in zip(labels, places, strict=True)]
    state["about"] = {**state["about"], "classes": classes, "flat": False}
    if state["replay"] is not None:
        request, arrays = state["replay"]
        request["flags"].append(("rule", state["about"]["rule"]))
        columns = [column for column in request["table"]["columns"] if column.get("label")]
        for column, order in zip(columns, places, strict=True):
            column["texts"] = [column["texts"][place] for place in order]
            arrays[column["codes"]] = np.argsort(order).astype(np.int32)[arrays[column["codes"]]]
        state["replay"] = request, arrays, None
    return {**state, "settings": None, "predicting_notices": []}
