"""Times whole jobs beside the fastest peer: jobs.py BINARY [--usual] [WORD…].

It runs the jobs whose names hold one of the words, or all. Each runs at its usual size, on a quarter and on four times
as many rows, and in one other shape, and its worst ratio counts. With --usual it runs at its usual size alone.

Ours is the whole process. The peer runs in this one, so Python's start and imports are left out.
The sides take turns, and each figure is the median of their turns.
"""

import re
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from inspect import signature
from pathlib import Path
from statistics import median

import peer_jobs as peer
from harness import arguments, duration, measure, settle, table
from samples import FOLDER, categories, libsvm, numbers, sentences
from sklearn.base import BaseEstimator
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import RandomTreesEmbedding
from sklearn.kernel_approximation import RBFSampler
from sklearn.preprocessing import PolynomialFeatures

BINARY, ARGUMENTS = arguments()
USUAL_ONLY, WORDS = "--usual" in ARGUMENTS, [word for word in ARGUMENTS if word != "--usual"]
TURNS, PATIENCE = 9, 4  # no further turn starts after that many seconds
MODEL, PICKLE, OUTPUT = FOLDER / "model.json", FOLDER / "model.pickle", FOLDER / "output.csv"
PLAIN = "--rule", "margin", "--shuffle", "--epochs", peer.EPOCHS  # scikit-learn's Perceptron


@dataclass
class Sides:
    command: tuple[object, ...]
    peer: Callable[[], object]


def train(path: Path, *flags: object, model: BaseEstimator | None = None) -> Sides:
    return Sides(
        ("train", path, *PLAIN, *flags, "-o", MODEL),
        partial(peer.train, path, peer.plain() if model is None else model, PICKLE),
    )


def by_rule(path: Path, rule: str, model: BaseEstimator) -> Sides:
    return Sides(
        ("train", path, "--rule", rule, "--epochs", peer.EPOCHS, "-o", MODEL), partial(peer.train, path, model, PICKLE)
    )


def penalised(path: Path, penalty: str) -> Sides:
    return train(path, "--penalty", penalty, model=peer.plain(penalty=penalty))


def lifted(path: Path, recipe: str, lift: BaseEstimator) -> Sides:
    return Sides(
        train(path, "--lift", recipe).command,
        partial(peer.train_lifted, path, lambda rows: lift.fit_transform(rows[0]), PICKLE),
    )


def calibrated(path: Path) -> Sides:
    return train(path, "--calibrate", model=CalibratedClassifierCV(peer.plain(), ensemble=False))


def folds(path: Path) -> Sides:
    return Sides(train(path, "--folds", 5).command, partial(peer.cross_validate, path, 5, PICKLE))


def holdout(path: Path) -> Sides:
    return Sides(train(path, "--holdout", 0.3).command, partial(peer.hold_out, path, 0.3, PICKLE))


def figure(path: Path, form: str) -> Sides:
    output = FOLDER / f"figure.{form}"
    return Sides(("train", path, *PLAIN, "--plot", output), partial(peer.draw, path, output))


def save_models(path: Path) -> None:
    sides = train(path)
    measure(BINARY, *sides.command)
    sides.peer()


def predict(path: Path) -> Sides:
    save_models(path)
    return Sides(("predict", MODEL, path, "-o", OUTPUT), partial(peer.predict, PICKLE, path, OUTPUT))


def evaluate(path: Path) -> Sides:
    save_models(path)
    return Sides(("eval", MODEL, path), partial(peer.evaluate, PICKLE, path))


@dataclass
class Data:
    """A kind of file in two shapes, each the arguments of the function that writes it. The rows come first."""

    write: Callable[..., Path]
    usual: tuple[int, ...]
    other: tuple[int, ...]

    def shapes(self) -> list[tuple[int, ...]]:
        rows, *rest = self.usual
        return [self.usual] if USUAL_ONLY else [self.usual, (rows // 4, *rest), (rows * 4, *rest), self.other]

    def saved_as(self, form: str) -> "Data":
        return replace(self, write=partial(self.write, form=form))


TALL = Data(numbers, (300_000, 40), (30_000, 400))
MEDIUM = Data(numbers, (100_000, 40), (500_000, 8))
NARROW = Data(numbers, (100_000, 20), (25_000, 40))
SHORT = Data(numbers, (20_000, 20), (4_000, 100))
SMALL = Data(numbers, (100, 4), (20, 20))
WIDE = Data(numbers, (200, 50_000), (2_000, 5_000))
CLASSES = Data(numbers, (20_000, 50, 80), (20_000, 200, 20))
MANY_CLASSES = Data(numbers, (20_000, 50, 1000), (20_000, 200, 250))
CATEGORIES = Data(categories, (300_000, 10, 200), (75_000, 40, 20))
TEXT = Data(sentences, (30_000, 20, 10_000), (3_000, 200, 30_000))
SPARSE = Data(libsvm, (80_000, 60_000, 30), (8_000, 6_000, 300))
SPARSE_SHORT = Data(libsvm, (3_000, 30_000, 100), (15_000, 6_000, 20))
SPARSE_WIDE = Data(libsvm, (5_000, 6_000_000, 20), (20_000, 6_000_000, 30))
FEW_POINTS = Data(numbers, (100, 2), (100, 2, 3))
POINTS = Data(numbers, (100_000, 2), (100_000, 2, 5))


def fourier(**options: object) -> Callable[[Path], Sides]:
    return partial(lifted, recipe="fourier:300", lift=RBFSampler(n_components=300, **options))


JOBS: dict[str, tuple[Data, Callable[[Path], Sides]]] = {
    "`predict`, 300,000 × 40: CSV": (TALL, predict),
    "`predict`, 300,000 × 40: CSV, every cell quoted": (TALL.saved_as("quoted.csv"), predict),
    "`predict`, 300,000 × 40: Parquet": (TALL.saved_as("parquet"), predict),
    "`predict`, sparse 5,000 × 6,000,000": (SPARSE_WIDE, predict),
    "`predict`, 20,000 × 50, 1,000 classes": (MANY_CLASSES, predict),
    "`eval`, 300,000 × 40": (TALL, evaluate),
    "`train`, 100,000 × 40: CSV": (MEDIUM, train),
    "`train`, 100,000 × 40: gzip": (MEDIUM.saved_as("csv.gz"), train),
    "`train`, 100,000 × 40: Parquet": (MEDIUM.saved_as("parquet"), train),
    "`train`, 100,000 × 40: ARFF": (MEDIUM.saved_as("arff"), train),
    "`train`, 100,000 × 40: JSON Lines": (MEDIUM.saved_as("jsonl"), train),
    "`train`, 100,000 × 40: compressed MAT": (MEDIUM.saved_as("mat"), train),
    "`train`, 100,000 × 40: NumPy": (MEDIUM.saved_as("npz"), train),
    "`train`, 20,000 × 20: XLSX": (SHORT.saved_as("xlsx"), train),
    "`train`, small: 100 × 4": (SMALL, train),
    "`train`, very wide: 200 × 50,000": (WIDE, train),
    "`train`, 20,000 × 50, 1,000 classes": (MANY_CLASSES, train),
    "`train`, 300,000 × 10 text categories": (CATEGORIES, train),
    "`train`, 30,000 rows of free text": (TEXT, train),
    "`train`, sparse 80,000 × 60,000": (SPARSE, train),
    "`train`, sparse 5,000 × 6,000,000": (SPARSE_WIDE, train),
    "`--rule averaged`, 300,000 × 40": (TALL, lambda path: by_rule(path, "averaged", peer.averaged())),
    "`--rule averaged`, 20,000 × 50, 80 classes": (CLASSES, lambda path: by_rule(path, "averaged", peer.averaged())),
    "`--rule online`, 300,000 × 40": (TALL, lambda path: by_rule(path, "online", peer.plain(shuffle=False))),
    "`--rule batch`, 300,000 × 40": (TALL, lambda path: by_rule(path, "batch", peer.Batch())),
    "`--rule pocket`, 300,000 × 40, against the plain rule": (TALL, lambda path: by_rule(path, "pocket", peer.plain())),
    "`--penalty l2`, 300,000 × 40": (TALL, partial(penalised, penalty="l2")),
    "`--penalty l1`, 300,000 × 40": (TALL, partial(penalised, penalty="l1")),
    "`--penalty elasticnet`, sparse 80,000 × 60,000": (SPARSE, partial(penalised, penalty="elasticnet")),
    "`--holdout 0.3`, 300,000 × 40": (TALL, holdout),
    "`--folds 5`, 300,000 × 40": (TALL, folds),
    "`--folds 5`, 300,000 × 10 text categories": (CATEGORIES, folds),
    "`--calibrate`, 100,000 × 40": (MEDIUM, calibrated),
    "`--calibrate`, 20,000 × 50, 80 classes": (CLASSES, calibrated),
    "`--lift poly:2`, 100,000 × 20": (
        NARROW,
        partial(lifted, recipe="poly:2", lift=PolynomialFeatures(2, include_bias=False)),
    ),
    "`--lift fourier:300`, 100,000 × 20": (NARROW, fourier(gamma="scale")),
    "`--lift fourier:300`, sparse 3,000 × 30,000": (SPARSE_SHORT, fourier()),
    "`--lift ferns:200`, 20,000 × 20": (
        SHORT,
        partial(lifted, recipe="ferns:200", lift=RandomTreesEmbedding(200, n_jobs=-1)),
    ),
    "`--plot` PNG, 100 × 2": (FEW_POINTS, partial(figure, form="png")),
    "`--plot` PNG, 100,000 × 2": (POINTS, partial(figure, form="png")),
    "`--plot` SVG, 100,000 × 2": (POINTS, partial(figure, form="svg")),
    "`--plot` PDF, 100,000 × 2": (POINTS, partial(figure, form="pdf")),
}
LEARNER = "Go `Learner`, predict then learn, 300 × 100 classes, against the two calls apart"


@dataclass
class Times:
    ours: float
    theirs: float
    ours_cpu: float = 1
    their_cpu: float = 1

    def ratio(self) -> float:
        return self.theirs / self.ours

    def cells(self) -> list[str]:
        both = f"{duration(self.ours)} / {duration(self.theirs)}"
        return [f"**{self.ratio():.1f}×**", both, f"{self.their_cpu / self.ours_cpu:.1f}×"]


def race(sides: Sides) -> Times:
    turns: list[tuple[float, float, float, float]] = []
    while len(turns) < TURNS and sum(turn[0] + turn[1] for turn in turns) < PATIENCE:
        settle()
        ours = measure(BINARY, *sides.command)
        started, spent = time.perf_counter(), time.process_time()
        sides.peer()
        turns.append((ours.seconds, time.perf_counter() - started, ours.cpu_seconds, time.process_time() - spent))
    return Times(*map(median, zip(*turns, strict=True)))


def job(data: Data, sides: Callable[[Path], Sides]) -> list[str]:
    """The cells of the usual size, and then the worst ratio and where it is met."""
    times = {shape: race(sides(data.write(*shape))) for shape in data.shapes()}
    worst = min(times, key=lambda shape: times[shape].ratio())
    return [*times[data.usual].cells(), f"**{times[worst].ratio():.1f}×**", describe(data, worst)]


def describe(data: Data, shape: tuple[int, ...]) -> str:
    return ", ".join(f"{size:,} {name}" for size, name in zip(shape, signature(data.write).parameters, strict=False))


def learner() -> list[str]:
    report = measure(
        "go", "test", "-C", Path(__file__).parent.parent, "-run", "^$", "-bench", "PredictThenLearn", "."
    ).output
    seconds = {
        name: float(nanoseconds) / 1e9
        for name, nanoseconds in re.findall(r"Learn/(\w+)\S*\s+\d+\s+([\d.]+) ns/op", report)
    }
    return [*Times(seconds["both"], seconds["predict"] + seconds["learn"]).cells()[:2], "", "", ""]


def chosen(name: str) -> bool:
    return not WORDS or any(word.lower() in name.replace("`", "").lower() for word in WORDS)


def rows() -> Iterator[list[str]]:
    for name in filter(chosen, JOBS):
        yield [name, *job(*JOBS[name])]
    if chosen(LEARNER):
        yield [LEARNER, *learner()]


if __name__ == "__main__":
    if not any(map(chosen, [*JOBS, LEARNER])):
        sys.exit("no job has such a name; they are:\n" + "\n".join([*JOBS, LEARNER]))
    warnings.simplefilter("ignore")
    headings = ["Job", "Faster by", "Time, ours / peer", "Less CPU time by"]
    if not USUAL_ONLY:
        headings += ["At worst", "Which is on"]
    table(headings, (row[: len(headings)] for row in rows()))
