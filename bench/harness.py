"""What the benchmarks share. It imports little, since a child's peak memory starts at its parent's."""

import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Process:
    output: str
    seconds: float
    megabytes: float  # peak resident memory
    cpu_seconds: float


def train_test_pairs(folders: Iterable[str]) -> list[tuple[Path, Path]]:
    """Each NAME.train.csv in some folders, with its NAME.test.csv, in order of name. Both may be compressed."""
    files = sorted(
        (path for folder in folders for path in Path(folder).glob("*.train.csv*")), key=lambda path: path.name
    )
    return [(train, train.with_name(train.name.replace(".train.", ".test."))) for train in files]


def known_mean(values: Iterable[float]) -> float:
    """The mean of the values that are not NaN, as the AUC of three or more classes is."""
    known = [value for value in values if not math.isnan(value)]
    return sum(known) / len(known) if known else math.nan


def three_places(value: float) -> str:
    return "" if math.isnan(value) else f"{value:.3f}"


def measure(*command: object) -> Process:
    """Runs a command that must succeed."""
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        started = time.perf_counter()
        child = subprocess.Popen([str(word) for word in command], stdout=out, stderr=err)
        _, child.returncode, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - started
        out.seek(0)
        err.seek(0)
        if child.returncode != 0:
            sys.exit(f"{' '.join(map(str, command))} failed:\n{err.read()}")
        unit = 1 if sys.platform == "darwin" else 1024
        return Process(out.read(), seconds, usage.ru_maxrss * unit / 1e6, usage.ru_utime + usage.ru_stime)


def settle() -> None:
    """Waits until this process is idle. A peer's threads spin after their work, and would hold a core in our turn."""
    pause = 0.02
    for _ in range(100):
        spent = time.process_time()
        time.sleep(pause)
        if time.process_time() - spent < pause / 10:
            return


def arguments(*required: str) -> tuple[Path, list[str]]:
    """Returns the perceptron binary, which is the first argument, and the others."""
    if len(sys.argv) < 2 + len(required):
        sys.exit(f"{sys.argv[0]} takes {', and '.join(['the perceptron binary', *required])}")
    return Path(sys.argv[1]).resolve(), sys.argv[2:]


def duration(seconds: float) -> str:
    if seconds < 0.001:
        return f"{seconds * 1e6:.3g} µs"
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Prints Markdown, each row as soon as it is known."""
    print("| " + " | ".join(headings) + " |\n|" + "---|" * len(headings))
    for row in rows:
        print("| " + " | ".join(row) + " |", flush=True)
    print()
