"""The single-layer perceptron, as a scikit-learn estimator. The command does all the learning and proving."""

from ._child import Notice
from ._estimator import Perceptron, load
from ._figure import Figure
from ._verdict import FewestErrors, Finding, Share, Verdict, check

__all__ = ["FewestErrors", "Figure", "Finding", "Notice", "Perceptron", "Share", "Verdict", "check", "load"]
