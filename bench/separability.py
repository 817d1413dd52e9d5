"""Times check against SciPy's HiGHS and scikit-learn's SVC: separability.py BINARY [verdicts] [fewest [alone] [CASE…]].

No time includes reading. Ours is check_seconds, which includes the exact proof. Only the fewest errors use all cores.
A CASE is a CSV file with a header and labels 0 and 1 last, or the name of one in the folder of cases.
"""

import json
import math
import multiprocessing.pool
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from harness import arguments, measure, table
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, linprog, milp
from sklearn.svm import SVC

ROOT = Path(__file__).resolve().parent.parent
LIMIT = 15  # seconds for a peer
RUNS = 5  # the best of up to this many counts
FEWEST_LIMIT = 10  # seconds for HiGHS to find the fewest errors
BIG_M = 1e4
DATA = ROOT.parent / "shared"


@dataclass
class Case:
    name: str
    path: Path
    positive: str
    header: bool = True

    def signed(self) -> tuple[np.ndarray, np.ndarray]:
        """Returns the inputs, and the labels as +1 or -1."""
        frame = pl.read_csv(self.path, has_header=self.header, infer_schema_length=None)
        positive = (frame[:, -1].cast(pl.String) == self.positive).to_numpy()
        return np.ascontiguousarray(frame[:, :-1].to_numpy(), dtype=float), np.where(positive, 1.0, -1.0)


def generated(folder: Path, rows: int, columns: int, noise: float) -> Case:
    """Gaussian rows, labelled by a plane; then that share of the labels is flipped."""
    rng = np.random.default_rng(1)
    plane, path, step = rng.standard_normal(columns), folder / f"{rows}-{columns}-{noise}.csv", 10_000
    with path.open("wb") as file:
        for start in range(0, rows, step):
            x = rng.standard_normal((step, columns)).round(5)
            y = (x @ plane + 0.3 > 0) ^ (rng.random(step) < noise)
            pl.DataFrame(x).with_columns(label=y.astype(int)).write_csv(
                file, include_header=start == 0, float_precision=5
            )
    return Case(f"{rows:,} × {columns}, {'noisy' if noise else 'separable'}", path, "1")


def check(binary: Path, case: Case, *flags: str) -> dict[str, Any]:
    runs = [
        measure(binary, "check", case.path, "--positive", case.positive, "--threads", 1, "--json", *flags)
        for _ in range(RUNS)
    ]
    return min((json.loads(run.output) for run in runs), key=lambda report: report["check_seconds"])


def feasible(leads: np.ndarray) -> np.ndarray | None:
    """Returns v with leads @ v ≥ 1, or None if HiGHS holds that there is none."""
    result = linprog(
        np.zeros(leads.shape[1]), A_ub=-leads, b_ub=-np.ones(len(leads)), bounds=(None, None), method="highs"
    )
    if result.status not in (0, 2):
        raise ArithmeticError(result.message)
    return result.x


def leads_of(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.column_stack([x, np.ones(len(x))]) * y[:, None]


def highs(x: np.ndarray, y: np.ndarray) -> bool:
    return feasible(leads_of(x, y)) is not None


def highs_by_rows(x: np.ndarray, y: np.ndarray) -> bool:
    """Solves a few rows, adds those that the plane does worst on, and repeats."""
    leads, batch = leads_of(x, y), 2 * (x.shape[1] + 2)
    rows = np.unique(np.linspace(0, len(x) - 1, batch * 3 // 2).astype(int))
    while (plane := feasible(leads[rows])) is not None:
        scores = leads @ plane
        if scores.min() > 0:
            return True
        rows = np.union1d(rows, np.argpartition(scores, min(batch, len(x) - 1))[:batch])
    return False


def svc(x: np.ndarray, y: np.ndarray) -> float:
    """Returns the distance from SVC's plane to the nearest row."""
    model = SVC(kernel="linear", C=1e10).fit(x, y)
    return float((y * (x @ model.coef_[0] + model.intercept_[0])).min() / np.linalg.norm(model.coef_))


Peer = Callable[[np.ndarray, np.ndarray], float]


def best_time(peer: Peer, x: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    times: list[float] = []
    while len(times) < RUNS and sum(times) < 1:
        started = time.perf_counter()
        answer = peer(x, y)
        times.append(time.perf_counter() - started)
    return min(times), answer


def silence() -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def worker() -> multiprocessing.pool.Pool:
    """Returns a process for a peer, with its imports done. HiGHS prints from C, which would break into a table."""
    pool = multiprocessing.get_context("spawn").Pool(1, initializer=silence)
    pool.apply(time.time)
    return pool


def race(peer: Peer, case: Case, ours: float) -> tuple[list[str], float | None]:
    """Returns cells for the peer's time and its ratio to ours, and its answer if it gave one."""
    with worker() as pool:
        try:
            seconds, answer = pool.apply_async(best_time, (peer, *case.signed())).get(LIMIT)
        except multiprocessing.TimeoutError:
            return [f"over {LIMIT * 1000:,}", f"over {LIMIT / ours:,.0f}×"], None
        except ArithmeticError:
            return ["failed", ""], None
    return [milliseconds(seconds), f"{seconds / ours:,.1f}×"], answer


def milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:,.{1 if seconds < 0.1 else 0}f}"


def verdicts(binary: Path, cases: list[Case]) -> Iterator[list[str]]:
    for case in cases:
        report = check(binary, case)
        row = [case.name, "yes" if report["separable"] else "no", milliseconds(report["check_seconds"])]
        for peer in highs, highs_by_rows:
            cells, answer = race(peer, case, report["check_seconds"])
            row += [cells[0] + (" (wrong)" if answer not in (None, report["separable"]) else ""), cells[1]]
        yield row


def margins(binary: Path, cases: list[Case]) -> Iterator[list[str]]:
    for case in cases:
        report = check(binary, case, "--max-margin")
        margin = report["neurons"][0]["margin"]
        cells, answer = race(svc, case, report["check_seconds"])
        yield [
            case.name,
            f"{margin:.10g}",
            milliseconds(report["check_seconds"]),
            *cells,
            "" if answer is None else f"{answer / margin:.1%}",
        ]


def memory(binary: Path, folder: Path) -> Iterator[list[str]]:
    rows, columns = 1_000_000, 50
    size = 8 * rows * columns / 1e6
    for noise in 0, 0.05:
        case = generated(folder, rows, columns, noise)
        run = measure(binary, "check", case.path, "--json")
        case.path.unlink()
        seconds = json.loads(run.output)["check_seconds"]
        yield [case.name, milliseconds(seconds), f"{size:.0f}", f"{run.megabytes:.0f}", f"{run.megabytes / size:.2f}×"]


def highs_fewest(x: np.ndarray, y: np.ndarray) -> tuple[int, int]:
    """Returns HiGHS's lower bound on the errors, and those that its best plane really makes."""
    spread = x.std(axis=0)
    leads = leads_of((x - x.mean(axis=0)) / np.where(spread > 0, spread, 1), y)
    rows, width = leads.shape
    is_error = np.concatenate([np.zeros(width), np.ones(rows)])
    result = milp(
        is_error,
        constraints=LinearConstraint(sparse.hstack([sparse.csr_array(leads), BIG_M * sparse.eye_array(rows)]), lb=1),
        integrality=is_error,
        bounds=Bounds(np.where(is_error, 0, -np.inf), np.where(is_error, 1, np.inf)),
        options={"time_limit": FEWEST_LIMIT},
    )
    if result.x is None:
        return 0, rows
    return math.ceil(result.mip_dual_bound - 1e-6), int((leads @ result.x[:width] <= 0).sum())


def interval(least: int, most: int) -> str:
    return str(most) if least == most else f"{least} to {most}"


def fewest(binary: Path, paths: list[Path], alone: bool) -> Iterator[list[str]]:
    for path in paths:
        # An open interval ends with status 1.
        run = subprocess.run([binary, "check", path, "--fewest-errors", "--json"], capture_output=True, check=False)
        if not run.stdout:
            raise RuntimeError(run.stderr.decode())
        report = json.loads(run.stdout)
        ours, seconds = report["fewest_errors"], report["check_seconds"]
        x, y = Case(path.stem, path, "1").signed()
        row = [f"{path.stem}, {len(x):,} × {x.shape[1]}", interval(ours["at_least"], ours["at_most"]), f"{seconds:.3f}"]
        if not alone:
            with worker() as pool:
                started = time.perf_counter()
                least, most = pool.apply(highs_fewest, (x, y))
                taken = time.perf_counter() - started
            wrong = " (wrong)" if least > ours["at_most"] else ""
            ratio = f"{'' if least == most else 'over '}{taken / seconds:,.1f}×"
            row += [interval(least, most) + wrong, f"{taken:.3f}", ratio if ours["at_least"] == ours["at_most"] else ""]
        yield row


def main() -> None:
    binary, words = arguments()
    parts = [word for word in words if word in ("verdicts", "fewest")] or ["verdicts", "fewest"]
    if "verdicts" in parts:
        verdict_tables(binary)
    if "fewest" in parts:
        folder, alone = DATA / "fewest-errors", "alone" in words
        names = [word for word in words if word not in (*parts, "alone")]
        paths = [Path(name) if name.endswith(".csv") else folder / f"{name}.csv" for name in names]
        paths = paths or sorted(folder.glob("*.csv"))
        if not paths:
            print(f"The fewest errors are left out, as there are no cases in {folder}.")
            return
        peer = [] if alone else ["HiGHS's errors", "HiGHS, s", "Ratio"]
        table(["Data", "Fewest errors", "check, s", *peer], fewest(binary, paths, alone))


def verdict_tables(binary: Path) -> None:
    sonar, goldens = DATA / "data/sonar.csv", ROOT / "testdata/goldens"
    real = [
        Case("breast cancer, 569 × 30", goldens / "breast_cancer.csv", "1"),
        Case("digit 1, 1,797 × 64", goldens / "digits.csv", "1"),
    ]
    if sonar.exists():
        real.insert(0, Case("sonar, 208 × 60", sonar, "M", header=False))
    else:
        print(f"Sonar is left out, as there is no {sonar}.\n")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # Memory comes first, while this process is small: a child's peak starts at its parent's.
        table(["Data", "check, ms", "Data as float64, MB", "Peak of the process, MB", "Ratio"], memory(binary, folder))
        made = [
            generated(folder, rows, columns, noise)
            for rows, columns in [(10_000, 50), (100_000, 20)]
            for noise in (0, 0.05)
        ]
        table(
            ["Data", "Separable", "check, ms", "HiGHS, ms", "Ratio", "HiGHS with row generation, ms", "Ratio"],
            verdicts(binary, real + made),
        )
        table(
            ["Data", "Margin", "check --max-margin, ms", "SVC, ms", "Ratio", "SVC's share of the margin"],
            margins(binary, real + made[::2]),
        )


if __name__ == "__main__":
    main()
