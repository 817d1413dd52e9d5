"""Scores a flat model on numbers with NumPy, which spares copying the rows to the child."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import scipy.sparse

from ._child import Array

_SAMPLED_ROWS = 256
_ROWS_TO_CROWD = 10  # Fewer rows may well lie close together.


class Flat(NamedTuple):
    """A model of one label, whose inputs are its columns."""

    weights: Array
    bias: Array
    low: Array  # the training range of each column; empty for a sparse model
    high: Array
    slack: float  # far more than the order of a sum can change a net input by

    def scores(self, X: Any, ask_child: Callable[[Any], Array]) -> Array:
        """Returns the net inputs of some numbers. The child gives those in doubt, and judges a sample that is odd."""
        with np.errstate(all="ignore"):
            scores: Array = self._product(X)
            scores += self.bias
            rows = self._in_doubt(scores)
        step = 1 + X.shape[0] // _SAMPLED_ROWS
        is_odd = self.low.size > 0 and self._is_odd(X[::step])
        if is_odd or rows.size > 0:
            rows = np.union1d(rows, np.arange(0, X.shape[0], step))  # It must not judge X by those in doubt alone.
            scores[rows] = ask_child(X[rows])
        return scores

    def _product(self, X: Any) -> Array:
        """Keeps each neuron's column in one piece, since NumPy reduces long columns far sooner than short rows."""
        if len(self.bias) == 1:
            return np.asarray(X @ self.weights[0])[:, np.newaxis]
        return np.asfortranarray((self.weights @ X.T).T)

    def _in_doubt(self, scores: Array) -> Array:
        """Returns the rows that have a gap, or lie within rounding of a tie."""
        if len(self.bias) == 1:
            is_tie = (scores[:, 0] <= self.slack) & (scores[:, 0] >= -self.slack)
        else:
            near_best = scores >= scores.max(axis=1, keepdims=True) - self.slack
            is_tie = near_best.sum(axis=1, dtype=np.int32) > 1
        return np.flatnonzero(is_tie | ~np.isfinite(scores).all(axis=1))

    def _is_odd(self, sample: Array) -> bool:
        """Reports whether some column leaves its training range, or crowds into a small part of it."""
        if np.count_nonzero((sample < self.low) | (sample > self.high)):
            return True
        if len(sample) < _ROWS_TO_CROWD:
            return False
        spans = np.fmax.reduce(sample, dtype=np.float64) - np.fmin.reduce(sample, dtype=np.float64)
        return bool(np.count_nonzero(5 * spans < self.high - self.low))


def first_largest(scores: Array) -> Array:
    """Is argmax along the rows, which NumPy would take one short row at a time."""
    count = scores.shape[1]
    from_end = np.arange(count, 0, -1, dtype=np.min_scalar_type(count))
    places: Array = count - ((scores == scores.max(axis=1, keepdims=True)) * from_end).max(axis=1)
    return places


def numbers_of(X: Any, names: list[str]) -> Any:
    """Returns X as an array or a CSR matrix if it is all numbers, and else None. A frame must have just these names."""
    if scipy.sparse.issparse(X):
        X = X.tocsr()
    elif hasattr(X, "columns") and hasattr(X, "dtypes"):
        if list(np.asarray(X.columns, object)) != names or not all(map(_is_plain_number, set(X.dtypes))):
            return None
        X = np.asarray(X, np.float64)
    elif type(X) is not np.ndarray:
        return None
    return X if X.ndim == 2 and X.shape[0] > 0 and X.dtype.kind in "biuf" else None


def _is_plain_number(dtype: Any) -> bool:
    """Takes a type of pandas or of polars."""
    if isinstance(dtype, np.dtype):
        return dtype.kind in "biuf"
    return str(dtype) in ("Float64", "Float32", "Int64", "Int32") and type(dtype).__module__.startswith("polars")
