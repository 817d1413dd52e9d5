"""Test accuracy, AUC and log loss on train/test splits, beside scikit-learn."""

import io
import json
import math
import tempfile
import warnings
from pathlib import Path
from statistics import mean

import pandas as pd
from harness import arguments, known_mean, measure, table, three_places, train_test_pairs
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.metrics import log_loss, roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

SEEDS = range(1, 6)


def ours(binary: Path, train: Path, test: Path, seed: int) -> tuple[float, float, float]:
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder) / "model.json"
        report = measure(binary, "train", train, "--test", test, "--seed", seed, "--json").output
        measure(binary, "train", train, "--seed", seed, "--calibrate", "-o", model)
        predicted = pd.read_csv(io.StringIO(measure(binary, "predict", model, test, "--probabilities").output))
    result = json.loads(report)
    truth = [result["classes"].index(label) for label in pd.read_csv(test, dtype=str).iloc[:, -1]]
    loss = log_loss(truth, predicted.iloc[:, 1:], labels=range(len(result["classes"])))
    auc = result["test"]["auc"] if len(result["classes"]) == 2 else math.nan
    return result["test_accuracy"], auc, loss


def peers(train: Path, test: Path) -> tuple[float, float, float, float]:
    """Both get one-hot text and mean-filled gaps; logistic regression gets standardised inputs too.

    It ranks better if the one-hot inputs stay as they are, so its AUC is that of such a fit.
    """
    known, new = (pd.read_csv(path, na_values="?") for path in (train, test))
    y, new_y = known.iloc[:, -1], new.iloc[:, -1]
    x = pd.get_dummies(known.iloc[:, :-1], dtype=float)
    new_x = pd.get_dummies(new.iloc[:, :-1], dtype=float).reindex(columns=x.columns, fill_value=0)
    x, new_x = x.fillna(x.mean()).fillna(0), new_x.fillna(x.mean()).fillna(0)
    perceptron = mean(Perceptron(random_state=seed).fit(x, y).score(new_x, new_y) for seed in SEEDS)
    auc = math.nan
    if y.nunique() == 2:
        numbers = make_column_transformer((StandardScaler(), x.columns.isin(known.columns)), remainder="passthrough")
        ranker = make_pipeline(numbers, LogisticRegression(max_iter=1000)).fit(x, y)
        auc = roc_auc_score(new_y, ranker.decision_function(new_x))
    scaler = StandardScaler().fit(x)
    x, new_x = scaler.transform(x), scaler.transform(new_x)
    logistic = LogisticRegression(max_iter=1000).fit(x, y)
    return (
        perceptron,
        logistic.score(new_x, new_y),
        auc,
        log_loss(new_y, logistic.predict_proba(new_x), labels=logistic.classes_),
    )


def main() -> None:
    warnings.simplefilter("ignore")
    binary, folders = arguments("folders of NAME.train.csv and NAME.test.csv, each with a header and the label last")
    results = {}
    for train, test in train_test_pairs(folders):
        accuracy, auc, loss = map(mean, zip(*(ours(binary, train, test, seed) for seed in SEEDS), strict=True))
        perceptron, logistic, logistic_auc, logistic_loss = peers(train, test)
        results[train.name.split(".")[0]] = [accuracy, perceptron, logistic, auc, logistic_auc, loss, logistic_loss]
    results["**mean**"] = [known_mean(column) for column in zip(*results.values(), strict=True)]
    accuracies = ["Accuracy", "scikit-learn Perceptron", "Logistic regression"]
    table(
        ["Set", *accuracies, "AUC", "Logistic AUC", "Log loss", "Logistic log loss"],
        ([name, *(f"{v:.1%}" for v in row[:3]), *map(three_places, row[3:])] for name, row in results.items()),
    )


if __name__ == "__main__":
    main()
