"""Times the Python package beside scikit-learn, in one process and with the transfer to the child included.

Both sides take turns on the same arrays, rule and epochs, and each figure is the median of their turns.
"""

import itertools
import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from typing import Any

import numpy as np
import pandas as pd
import perceptron
import scipy.sparse
from harness import settle, table
from sklearn import linear_model
from sklearn.feature_extraction.text import HashingVectorizer

EPOCHS = 20


def noisy(X: Any) -> tuple[Any, Any]:
    """Labels the rows by a plane, and turns one label in twenty over so that no run ends early."""
    random = np.random.default_rng(1)
    return X, ((X @ random.normal(size=X.shape[1]) > 0) ^ (random.random(X.shape[0]) < 0.05)).astype(int)


def compare(
    job: str, turns: int, ours: Callable[[], object], theirs: Callable[[], object], calls: int = 1
) -> list[str]:
    seconds: list[list[float]] = [[], []]
    for _ in range(turns):
        for side, spent in zip((ours, theirs), seconds, strict=True):
            settle()
            started = time.perf_counter()
            for _ in range(calls):
                side()
            spent.append((time.perf_counter() - started) / calls)
    us, peer = map(median, seconds)
    return [job, f"**{peer / us:.1f}×**", f"{us * 1000:.4g} / {peer * 1000:.4g}"]


def rows() -> Iterator[list[str]]:
    random = np.random.default_rng(0)
    ours = perceptron.Perceptron(rule="margin", epochs=EPOCHS, shuffle=True)
    default = perceptron.Perceptron(epochs=EPOCHS)
    theirs = linear_model.Perceptron(max_iter=EPOCHS, tol=None)

    def fit(job: str, X: Any, y: Any, turns: int = 3, calls: int = 1, model: Any = ours) -> list[str]:
        return compare(f"`fit`, {job}", turns, partial(model.fit, X, y), partial(theirs.fit, X, y), calls)

    def predict(job: str, X: Any, calls: int = 1) -> list[str]:
        return compare(f"`predict`, {job}", 9, partial(ours.predict, X), partial(theirs.predict, X), calls)

    X, y = noisy(random.normal(size=(100, 4)))
    ours.fit(X, y)  # The child starts.
    yield fit("100 × 4", X, y, 9, 100)
    yield fit("100 × 4, the default rule", X, y, 9, 100, default)
    X, y = noisy(random.normal(size=(100, 100)))
    yield fit("100 × 100", X, y, 9, 100)
    yield fit("100 × 100, the default rule", X, y, 9, 100, default)
    X, y = noisy(random.normal(size=(200_000, 100)))
    yield fit("200,000 × 100, the default rule", X, y, 5, model=default)
    yield fit("200,000 × 100", X, y, 5)
    yield predict("1 × 100", X[:1], 500)
    yield predict("200,000 × 100", X)
    frame = pd.DataFrame(X).add_prefix("x")
    yield fit("200,000 × 100, a pandas frame", frame, y)
    yield predict("200,000 × 100, a pandas frame", frame)
    X, y = noisy(scipy.sparse.random_array((200_000, 50_000), density=0.001, format="csr", rng=random))
    yield fit("sparse 200,000 × 50,000", X, y)
    yield predict("sparse 200,000 × 50,000", X)
    X, y = noisy(random.normal(size=(700_000, 12)))
    yield fit("700,000 × 12", X, y)
    yield predict("1 × 12", X[:1], 500)
    yield predict("300 × 12", X[:300], 500)
    yield predict("700,000 × 12", X)
    X = random.normal(size=(60_000, 300))
    yield fit("60,000 × 300, 10 classes", X, X[:, :10].argmax(axis=1), 1)
    yield predict("60,000 × 300, 10 classes", X)
    yield one_text_at_a_time(random)


def one_text_at_a_time(random: np.random.Generator) -> list[str]:
    """scikit-learn hashes its words, which is its way to learn new ones."""
    words = random.zipf(1.3, (12_000, 15)) % 50_000
    texts, labels = [" ".join(f"w{word}" for word in row) for row in words], words[:, 0] % 2
    ours, theirs, hashing = perceptron.Perceptron(), linear_model.Perceptron(), HashingVectorizer(ngram_range=(1, 2))
    ours.partial_fit(texts[:10_000], labels[:10_000], [0, 1])
    theirs.partial_fit(hashing.transform(texts[:10_000]), labels[:10_000], [0, 1])
    later = [(texts[k : k + 1], labels[k : k + 1]) for k in range(10_000, 12_000)]
    our_rows, their_rows = itertools.cycle(later), itertools.cycle(later)

    def their_step() -> None:
        text, label = next(their_rows)
        theirs.partial_fit(hashing.transform(text), label)

    return compare("`partial_fit`, one text", 9, lambda: ours.partial_fit(*next(our_rows)), their_step, 200)


if __name__ == "__main__":
    warnings.simplefilter("ignore", perceptron.Notice)
    table(["Python, against scikit-learn", "Faster by", "ms, ours / peer"], rows())
