"""Proofs of whether one layer can get every row right."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from ._child import Fields, call
from ._labels import Label, add_labels, add_weights
from ._options import flags
from ._table import Table


@dataclass(frozen=True)
class Share:
    """A row of a witness. The shares of one class's rows mix to the same point as those of the other's."""

    row: int  # from 0
    share: Fraction
    label: Any
    rival: Any = None  # with three or more classes: the class that the row must beat


@dataclass(frozen=True)
class FewestErrors:
    """Every plane gets `at_least` rows wrong, and this one gets `at_most`. They differ only if time ran out."""

    at_least: int
    at_most: int
    wrong_rows: list[int]  # from 0
    weights: list[Fraction]
    bias: Fraction


@dataclass(frozen=True)
class Finding:
    """An answer with its proof: weights and a bias for a yes, a witness for a no, and neither if time ran out."""

    separable: bool | None
    positive: Any = None  # the class where w·x + b > 0; None where each class has its own weights and the largest wins
    weights: list[Fraction] | dict[Any, list[Fraction]] | None = None
    bias: Fraction | dict[Any, Fraction] | None = None
    margin: float | None = None  # the widest possible, if max_margin was asked for
    witness: list[Share] | None = None
    fewest_errors: FewestErrors | None = None  # of one neuron, if they were asked for or the problem is small

    def __bool__(self) -> bool:
        return self.separable is True


@dataclass(frozen=True)
class Verdict(Finding):
    """The finding that decides the question, and that for each neuron alone."""

    inputs: list[str] = field(default_factory=list, repr=False)  # what each weight multiplies
    neurons: list[Finding] = field(default_factory=list, repr=False)


def check(
    X: Any,
    y: Any,
    *,
    sample_weight: Any = None,
    lift: str | None = None,
    no_bias: bool | None = None,
    max_margin: bool | None = None,
    fewest_errors: bool | None = None,
    timeout: float | None = None,
    categorical: Any = None,
    numeric: Any = None,
    ignore: Any = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Verdict:
    """Proves whether one layer can get every row right. The options are those of `perceptron check`."""
    options = {name: value for name, value in locals().items() if name not in ("X", "y", "sample_weight")}
    table = Table(X)
    words = flags(options, table)
    labels = {label.name: label for label in add_labels(table, y)}
    words += add_weights(table, sample_weight)
    reply, _ = call({"call": "check", "flags": words, "table": table.fields()}, table.arrays)
    report = reply["check"]
    deciding, *neurons = (
        _finding(found, labels[found["label"]], report) for found in [reply["deciding"], *report["neurons"]]
    )
    return Verdict(**vars(deciding), inputs=report["features"], neurons=neurons)


def _finding(found: Fields, label: Label, report: Fields) -> Finding:
    proof: Fields = {}
    if "witness" in found:
        proof["witness"] = [_share(row, label) for row in found["witness"]]
    elif "weights" in found and "positive" in found:
        proof = {"weights": list(map(Fraction, found["weights"])), "bias": Fraction(found["bias"])}
    elif "weights" in found:
        classes = list(map(label.value, report["classes"]))
        proof["weights"] = {
            value: list(map(Fraction, row)) for value, row in zip(classes, found["weights"], strict=True)
        }
        proof["bias"] = dict(zip(classes, map(Fraction, found["bias"]), strict=True))
    if "fewest_errors" in found:
        proof["fewest_errors"] = _fewest(found["fewest_errors"])
    return Finding(found["separable"], label.value(found.get("positive")), margin=found.get("margin"), **proof)


def _fewest(found: Fields) -> FewestErrors:
    rows, weights = [row - 1 for row in found["wrong_rows"]], list(map(Fraction, found["weights"]))
    return FewestErrors(found["at_least"], found["at_most"], rows, weights, Fraction(found["bias"]))


def _share(row: Fields, label: Label) -> Share:
    return Share(row["row"] - 1, Fraction(row["share"]), label.value(row["class"]), label.value(row.get("rival")))
