"""What a Python user would run in place of each command, by the fastest way that we know."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import joblib
import numpy as np
import polars as pl
from matplotlib.figure import Figure
from scipy import io, sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.datasets import load_svmlight_file
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Perceptron, SGDClassifier
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

EPOCHS = 5
Rows = tuple[Any, np.ndarray]  # inputs, dense or sparse, and labels


def read(path: Path) -> Rows:
    match path.suffix:
        case ".svm":
            x, y = load_svmlight_file(str(path), zero_based=False)
            x.indices, x.indptr = x.indices.astype(np.int32), x.indptr.astype(np.int32)
            return x, y.astype(int)
        case ".mat":
            variables = io.loadmat(path)
            return variables["X"], variables["y"].ravel()
        case ".npz":
            arrays = np.load(path)
            return arrays["X"], arrays["y"]
    frame = read_frame(path)
    inputs, y = frame.drop("label"), frame["label"].to_numpy()
    if inputs.columns == ["text"]:
        return TfidfVectorizer(ngram_range=(1, 2)).fit_transform(inputs["text"]), y
    return one_hot(inputs) if inputs.dtypes[0] == pl.String else inputs.to_numpy(order="c"), y


def read_frame(path: Path) -> pl.DataFrame:
    match path.suffix:
        case ".parquet":
            return pl.read_parquet(path)
        case ".jsonl":
            return pl.read_ndjson(path)
        case ".xlsx":
            return pl.read_excel(path)
        case ".arff":  # SciPy's reader is many times slower than passing over the header.
            frame = pl.read_csv(path, has_header=False, comment_prefix="@")
            return frame.rename({frame.columns[-1]: "label"})
    return pl.read_csv(path)


def one_hot(frame: pl.DataFrame) -> sparse.csr_array:
    """Builds the matrix from polars' codes, which is several times faster than OneHotEncoder."""
    codes = frame.select(pl.all().cast(pl.Categorical).to_physical()).to_numpy(order="c").astype(np.int32)
    codes += np.arange(frame.width, dtype=np.int32) * (codes.max() + 1)
    return sparse.csr_array(
        (np.ones(codes.size), codes.ravel(), np.arange(0, codes.size + 1, frame.width, dtype=np.int32))
    )


def plain(**settings: Any) -> Perceptron:
    return Perceptron(**{"max_iter": EPOCHS, "tol": None, "n_jobs": -1} | settings)


def averaged() -> BaseEstimator:
    rule = SGDClassifier(
        loss="perceptron",
        learning_rate="constant",
        eta0=1,
        penalty=None,
        average=True,
        max_iter=EPOCHS,
        tol=None,
        n_jobs=-1,
    )
    return make_pipeline(StandardScaler(copy=False), rule)


class Batch(ClassifierMixin, BaseEstimator):
    """The batch rule in NumPy, as scikit-learn has none."""

    def fit(self, x: np.ndarray, y: np.ndarray) -> "Batch":
        self.weights_, self.bias_ = np.zeros(x.shape[1]), 0.0
        for _ in range(EPOCHS):
            errors = y - self.predict(x)
            self.weights_ += errors @ x
            self.bias_ += errors.sum()
        return self

    def predict(self, x: np.ndarray) -> np.ndarray:
        return (x @ self.weights_ + self.bias_ >= 0).astype(float)


def fit(model: BaseEstimator, rows: Rows, saved: Path) -> None:
    """Learns, scores the training rows and saves, as train does."""
    model.fit(*rows).score(*rows)
    saved.write_bytes(pickle.dumps(model))


def train(path: Path, model: BaseEstimator, saved: Path) -> None:
    fit(model, read(path), saved)


def train_lifted(path: Path, lift: Callable[[Rows], Any], saved: Path) -> None:
    """Lifts the rows once, where a Pipeline would lift them again to score them."""
    rows = read(path)
    fit(plain(), (lift(rows), rows[1]), saved)


def cross_validate(path: Path, folds: int, saved: Path) -> None:
    rows = read(path)
    with joblib.parallel_config("threading"):
        cross_val_score(plain(), *rows, cv=folds, n_jobs=-1)
    fit(plain(), rows, saved)


def hold_out(path: Path, share: float, saved: Path) -> None:
    x, y = read(path)
    x, x_test, y, y_test = train_test_split(x, y, test_size=share, stratify=y)
    model = plain()
    fit(model, (x, y), saved)
    model.score(x_test, y_test)


def predict(saved: Path, path: Path, output: Path) -> None:
    pl.DataFrame({"label": pickle.loads(saved.read_bytes()).predict(read(path)[0])}).write_csv(output)


def evaluate(saved: Path, path: Path) -> None:
    """Counts the confusions and ranks the scores, for the figures that eval gives."""
    model, (x, y) = pickle.loads(saved.read_bytes()), read(path)
    scores = model.decision_function(x)
    np.bincount(2 * y + (scores > 0))
    np.cumsum(y[np.argsort(scores)])


def draw(path: Path, output: Path) -> None:
    """Trains, and draws a figure as large as ours: the boundary over as many rows, and a panel with one line."""
    x, y = read(path)
    model, shown = plain().fit(x, y), slice(None, None, max(1, len(y) // 3000))
    ends = np.array([x[:, 0].min(), x[:, 0].max()])
    axes, curve = Figure(figsize=(9.95, 5.1), dpi=180).subplots(1, 2)
    curve.plot(range(EPOCHS), marker="o")
    for value, marker in zip(model.classes_, "os^Dv", strict=False):
        axes.scatter(*x[shown][y[shown] == value].T, marker=marker, label=str(value))
    for (w1, w2), bias in zip(model.coef_, model.intercept_, strict=True):
        axes.plot(ends, -(w1 * ends + bias) / w2)
    axes.set(title=f"{model.score(x, y):.1%} right", xlabel="x1", ylabel="x2")
    axes.legend(loc="upper right")
    axes.figure.savefig(output)
