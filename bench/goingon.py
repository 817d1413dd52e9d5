"""What it costs in test accuracy to learn a little at a time, and how well a model learns a class that is new to it."""

import csv
import json
import random
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from harness import arguments, measure, table, train_test_pairs

BATCHES, FEW_ROWS, CLASS_ROWS, NEW_CLASSES = 10, 20, 100, 8
SMALL_SET, ORDERS = 2000, 20  # The order of so few rows matters much, so several are tried.
MANY_CLASSES = 50  # Only a set with so many is shown a new one.

Rows = list[list[str]]


def read(path: Path) -> Rows:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.reader(file))


@dataclass
class Trial:
    """Runs the command on rows of one set, whose label is last."""

    binary: Path
    folder: Path
    header: list[str]

    def write(self, rows: Rows) -> Path:
        path = self.folder / "rows.csv"
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([self.header, *rows])
        return path

    def train(self, rows: Rows, goes_on: bool) -> None:
        model = self.folder / "model.json"
        flags = ["--init", model] if goes_on else []
        for name in sorted({row[-1] for row in rows}):
            flags += ["--classes", '"' + name.replace('"', '""') + '"']
        measure(self.binary, "train", self.write(rows), "--label", len(self.header), *flags, "-o", model)

    def accuracy(self, rows: Rows) -> float:
        # A small first batch may lack categories that are common in the test rows.
        scored = measure(self.binary, "eval", self.folder / "model.json", self.write(rows), "--json", "--force")
        return 100 * float(json.loads(scored.output)["accuracy"])

    def in_parts(self, rows: Rows, test: Rows) -> list[float]:
        """The accuracy when trained at once, and the changes from batches and from a few more rows."""
        self.train(rows, False)
        at_once = self.accuracy(test)
        for k in range(BATCHES):
            self.train(rows[k * len(rows) // BATCHES : (k + 1) * len(rows) // BATCHES], k > 0)
        in_batches = self.accuracy(test)
        self.train(rows[FEW_ROWS:], False)
        before = self.accuracy(test)
        self.train(rows[:FEW_ROWS], True)
        return [at_once, in_batches - at_once, self.accuracy(test) - before]

    def new_class(self, rows: Rows, test: Rows, name: str) -> list[float]:
        """The share of its test rows that are found, and the change in accuracy on the others."""
        others = [row for row in test if row[-1] != name]
        self.train([row for row in rows if row[-1] != name], False)
        before = self.accuracy(others)
        self.train([row for row in rows if row[-1] == name][:CLASS_ROWS], True)
        return [self.accuracy([row for row in test if row[-1] == name]), self.accuracy(others) - before]


def show(headings: list[str], results: dict[str, list[float]]) -> None:
    if results:
        results["**mean**"] = [mean(column) for column in zip(*results.values(), strict=True)]
        table(headings, ([name, f"{row[0]:.1f}%", *(f"{v:+.2f}" for v in row[1:])] for name, row in results.items()))


def main() -> None:
    binary, folders = arguments("folders of NAME.train.csv and NAME.test.csv")
    parts, classes = {}, {}
    for train, test in train_test_pairs(folders):
        (header, *rows), (_, *tests), name = read(train), read(test), train.name.split(".")[0]
        rng = random.Random(1)
        counts = Counter(row[-1] for row in rows)
        with tempfile.TemporaryDirectory() as scratch:
            trial = Trial(binary, Path(scratch), header)
            orders = [rng.sample(rows, len(rows)) for _ in range(ORDERS if len(rows) < SMALL_SET else 1)]
            results = [trial.in_parts(order, tests) for order in orders]
            parts[name] = [mean(column) for column in zip(*results, strict=True)]
            if len(counts) >= MANY_CLASSES:
                large = sorted(label for label, count in counts.items() if count >= CLASS_ROWS)
                for label in rng.sample(large, min(NEW_CLASSES, len(large))):
                    classes[f"{name}: {label}"] = trial.new_class(orders[0], tests, label)
    show(["Set", "At once", f"{BATCHES} batches", f"{FEW_ROWS} more rows"], parts)
    show(["New class", "Found", "Other classes"], classes)


if __name__ == "__main__":
    main()
