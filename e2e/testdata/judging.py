"""Holds the metrics of eval and train --test to scikit-learn's: judging.py BINARY."""

import io
import json
import subprocess
import sys
import warnings
from typing import Any

import numpy as np
import pandas as pd
from sklearn import metrics


def perceptron(*args: str) -> str:
    return subprocess.run([sys.argv[1], *args], check=True, stdout=subprocess.PIPE, text=True).stdout


def write(name: str, rng: np.random.Generator, rows: int, shares: list[float], decimals: int) -> np.ndarray:
    """Writes noisy rows, and returns their classes. With no decimals, many rows have equal scores."""
    y = rng.choice(len(shares), rows, p=shares)
    x = rng.normal(size=(rows, 2)) + np.outer(y, [1.0, 0.4])
    pd.DataFrame({"a": x[:, 0].round(decimals), "b": x[:, 1].round(decimals), "label": y}).to_csv(name, index=False)
    return y


def expected(y: np.ndarray, predicted: pd.DataFrame) -> dict[str, Any]:
    guess = predicted["prediction"]
    want = {
        "accuracy": metrics.accuracy_score(y, guess),
        "baseline": np.bincount(y).max() / len(y),
        "balanced_accuracy": metrics.balanced_accuracy_score(y, guess),
        "macro_f1": metrics.f1_score(y, guess, average="macro"),
        "f1": metrics.f1_score(y, guess, average=None),
        "recall": metrics.recall_score(y, guess, average=None, zero_division=np.nan),
        "precision": metrics.precision_score(y, guess, average=None, zero_division=np.nan),
        "confusion": metrics.confusion_matrix(y, guess),
    }
    if "score" in predicted:
        want["auc"] = metrics.roc_auc_score(y, predicted["score"])
        want["average_precision"] = metrics.average_precision_score(y, predicted["score"])
    probabilities = predicted.filter(like="probability_").to_numpy()
    if probabilities.size:
        classes = list(range(probabilities.shape[1]))
        want["log_loss"] = metrics.log_loss(y, probabilities, labels=classes)
        want["brier"] = metrics.brier_score_loss(y, probabilities, labels=classes)
    return want


def check_thresholds(y: np.ndarray, predicted: pd.DataFrame, thresholds: list[dict[str, float]]) -> None:
    """Each is a point of scikit-learn's curve, and flags the rows that it says."""
    precision, recall, scores = metrics.precision_recall_curve(y, predicted["score"])
    values = predicted["probability_1" if "probability_1" in predicted else "score"]
    for t in thresholds:
        (at,) = np.flatnonzero(scores == t["score"])
        np.testing.assert_allclose([t["precision"], t["recall"]], [precision[at], recall[at]], rtol=1e-12)
        assert t["flagged"] == (values >= t["threshold"]).sum(), t
    assert scores[recall[:-1] >= 0.8].max() in [t["score"] for t in thresholds]


def compare(rows: int, decimals: int, trained: list[float], tested: list[float], *flags: str) -> None:
    rng = np.random.default_rng(rows)
    write("train.csv", rng, 1000, trained, decimals)
    y = write("test.csv", rng, rows, tested, decimals)
    run = json.loads(perceptron("train", "train.csv", "--test", "test.csv", "-o", "model.json", "--json", *flags))
    got = json.loads(perceptron("eval", "model.json", "test.csv", "--json"))
    assert run["test"] == got, (run["test"], got)
    columns = ["--scores", "--probabilities"] if "--calibrate" in flags else ["--scores"]
    scores = perceptron("predict", "model.json", "test.csv", *columns)
    predicted = pd.read_csv(io.StringIO(scores), float_precision="round_trip")
    for name, want in expected(y, predicted).items():
        np.testing.assert_allclose(np.array(got[name], dtype=float), want, rtol=1e-11, err_msg=f"{name}, {rows} rows")
    assert ("auc" in got) == ("thresholds" in got) == (len(trained) == 2)
    assert ("log_loss" in got) == ("brier" in got) == ("--calibrate" in flags)
    if "thresholds" in got:
        check_thresholds(y, predicted, got["thresholds"])
    if decimals == 0:
        assert predicted.iloc[:, 1].nunique() < rows / 4, "the scores should tie"


warnings.filterwarnings("ignore", "y_pred contains classes not in y_true")
even, rare = [0.5, 0.5], [0.97, 0.03]
compare(500, 4, even, even)
compare(501, 0, even, even)
compare(502, 0, rare, rare)
compare(503, 0, rare, rare, "--threshold", "f1", "--calibrate")
compare(504, 0, even, even, "--rule", "online", "--epochs", "3")
compare(505, 2, [0.6, 0.38, 0.02], [0.3, 0.3, 0.4])
compare(506, 2, [0.4, 0.3, 0.3], [0.5, 0.0, 0.5])
compare(507, 3, rare, rare, "--calibrate", "--threshold", "recall=0.8")
compare(508, 2, [0.4, 0.3, 0.3], [0.5, 0.2, 0.3], "--calibrate")
compare(700_000, 2, even, even)  # More scores than are sorted at once.
