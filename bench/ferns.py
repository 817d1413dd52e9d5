"""--lift ferns beside scikit-learn's random forest and histogram boosting: accuracy, AUC, time and memory.

Our time is the whole command, from file to saved model. A peer's is its fit alone, on rows that are in memory.
"""

import json
import math
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

from harness import arguments, known_mean, measure, settle, table, three_places, train_test_pairs

SEEDS = range(1, 4)
PEERS = ["Random forest", "Histogram boosting"]


class Result(NamedTuple):
    accuracy: float
    auc: float  # NaN for three or more classes
    seconds: float


def pooled(results: Sequence[Result], seconds: Callable[[list[float]], float]) -> Result:
    accuracies, aucs, times = zip(*results, strict=True)
    return Result(mean(accuracies), known_mean(aucs), seconds(list(times)))


def ours(binary: Path, train: Path, test: Path, seed: int) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "model.json")
        settle()
        run = measure(binary, "train", train, "--lift", "ferns", "--seed", seed, "-o", model)
        score = json.loads(measure(binary, "eval", model, test, "--json", "--force").output)
        return Result(score["accuracy"], score.get("auc") or math.nan, run.seconds)


def peers(train: Path, test: Path) -> list[Callable[[int], Result]]:
    """Both have their defaults and every core. They get one-hot text, and gaps as they are."""
    import pandas as pd
    from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
    from sklearn.metrics import roc_auc_score

    known, new = (pd.read_csv(path, na_values="?") for path in (train, test))
    x = pd.get_dummies(known.iloc[:, :-1], dtype=float).dropna(axis="columns", how="all")
    new_x = pd.get_dummies(new.iloc[:, :-1], dtype=float).reindex(columns=x.columns, fill_value=0)

    def fit(model: Any) -> Result:
        started = time.perf_counter()
        model.fit(x.to_numpy(), known.iloc[:, -1])
        seconds = time.perf_counter() - started
        shares, truth = model.predict_proba(new_x.to_numpy()), new.iloc[:, -1]
        auc = roc_auc_score(truth, shares[:, 1]) if len(model.classes_) == 2 else math.nan
        return Result((model.classes_[shares.argmax(axis=1)] == truth).mean(), auc, seconds)

    return [
        lambda seed: fit(RandomForestClassifier(n_jobs=-1, random_state=seed)),
        lambda seed: fit(HistGradientBoostingClassifier(random_state=seed)),
    ]


def race(binary: Path, train: Path, test: Path, seeds: range) -> list[Result]:
    """Returns the mean scores and the best time: ours, and then each peer's."""
    entrants = [lambda seed: ours(binary, train, test, seed), *peers(train, test)]
    return [pooled([entrant(seed) for seed in seeds], min) for entrant in entrants]


def cells(results: list[Result]) -> list[str]:
    own, *others = (r.seconds for r in results)
    times = [f"{own:.2f} s", *(f"{seconds:.2f} s, {seconds / own:.1f}×" for seconds in others)]
    return [*(f"{r.accuracy:.1%}" for r in results), *(three_places(r.auc) for r in results), *times]


def splits(binary: Path, folders: list[str]) -> Iterator[list[str]]:
    races = []
    for train, test in train_test_pairs(folders):
        races.append(race(binary, train, test, SEEDS))
        yield [train.name.split(".")[0], *cells(races[-1])]
    yield ["**mean and total**", *cells([pooled(own, sum) for own in zip(*races, strict=True)])]


def write(folder: Path, rows: int) -> None:
    """Runs in a process of its own, so that the parent stays small."""
    import polars as pl
    from sklearn.datasets import make_classification

    x, y = make_classification(rows + 20_000, 20, n_informative=10, n_clusters_per_class=8, flip_y=0.02, random_state=1)
    frame = pl.DataFrame(x.round(5)).with_columns(label=y)
    frame[:rows].write_csv(folder / "train.csv")
    frame[rows:].write_csv(folder / "test.csv")


def main() -> None:
    warnings.simplefilter("ignore")
    binary, folders = arguments()
    aucs = [f"{name}: AUC" for name in ("Ferns", *PEERS)]
    headings = ["Set", "Ferns", *PEERS, *aucs, "Ferns: time", *(f"{peer}: time, ratio" for peer in PEERS)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        measure(sys.executable, "-B", __file__, "write", folder, 1_000_000)
        run = measure(binary, "train", folder / "train.csv", "--lift", "ferns", "-o", folder / "model.json")
        table(["Set", "Time", "Peak memory"], [["1,000,000 × 20", f"{run.seconds:.1f} s", f"{run.megabytes:.0f} MB"]])
        measure(sys.executable, "-B", __file__, "write", folder, 100_000)
        table(headings, [["100,000 × 20", *cells(race(binary, folder / "train.csv", folder / "test.csv", SEEDS[:2]))]])
    if folders:
        table(headings, splits(binary, folders))


if __name__ == "__main__":
    if sys.argv[1:2] == ["write"]:
        write(Path(sys.argv[2]), int(sys.argv[3]))
    else:
        main()
