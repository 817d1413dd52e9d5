import copy
import pickle

import numpy as np
import pandas as pd
import perceptron
import pytest
from perceptron import Perceptron
from sklearn import linear_model
from sklearn.base import clone
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

P, T = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]


@pytest.mark.parametrize("options", [{}, {"calibrate": True}])
def test_check_estimator(options):
    results = check_estimator(Perceptron(**options), on_fail=None, on_skip=None)
    failed = {result["check_name"]: result["exception"] for result in results if result["status"] == "failed"}
    for form in "dense", "sparse":
        failed.pop(f"check_sample_weight_equivalence_on_{form}_data", None)
    if options:  # A calibrated model predicts its most probable class, whatever the class weights.
        failed.pop("check_class_weight_classifiers", None)
    assert len(results) > 50
    assert not failed


def test_homework_is_exact_and_traced():
    model = Perceptron(rule="online", rate=0.1).fit(P, T)
    assert (model.coef_.tolist(), model.intercept_.tolist()) == ([[0.2, 0.1]], [-0.3])
    assert (model.n_iter_, model.updates_, model.stop_) == (5, 11, "converged")
    assert model.predict(P).tolist() == T
    for trace in model.trace_, pickle.loads(pickle.dumps(model)).trace_:
        assert len(trace) == 24
        assert trace.iloc[-1][["w1", "w2", "b"]].tolist() == [0.2, 0.1, -0.3]


def test_the_default_rule_keeps_no_rows_unless_it_is_traced(blobs):
    X, y = blobs
    model = Perceptron().fit(X, y)
    assert X[0].tobytes() not in pickle.dumps(model)
    with pytest.raises(AttributeError, match="trace=True"):
        model.trace_  # noqa: B018
    assert len(Perceptron(trace=True, epochs=1).fit(X, y).trace_) == len(X)


@pytest.mark.parametrize(
    "classes", [[3, 7, 20], ["10", "9", "8"], ["Yes", "no"], ["a", "A", "NA"], [False, True], [-1.0, 1.0]]
)
def test_scikit_learns_order_and_type_of_classes(blobs, classes):
    X, y = blobs
    y = np.array(classes)[y % len(classes)]
    ours = Perceptron(rule="margin", epochs=3).fit(X, y)
    theirs = linear_model.Perceptron(shuffle=False, tol=None, max_iter=3).fit(X, y)
    assert ours.classes_.tolist() == theirs.classes_.tolist()
    np.testing.assert_allclose(ours.coef_, theirs.coef_, atol=1e-9)
    np.testing.assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-9)
    np.testing.assert_array_equal(ours.predict(X), theirs.predict(X), strict=True)
    calibrated = Perceptron(calibrate=True).fit(X, y)
    np.testing.assert_array_equal(
        calibrated.classes_[calibrated.predict_proba(X).argmax(axis=1)], calibrated.predict(X)
    )


def test_partial_fit_takes_the_steps_of_fit(blobs):
    X, y = blobs
    weights = np.arange(len(y)) % 3
    whole = Perceptron(rule="margin", epochs=1, arithmetic="float64").fit(X, y, weights)
    parts = Perceptron(rule="margin", arithmetic="float64")
    for rows in np.split(np.arange(len(y)), [2, 3, 50]):
        parts = pickle.loads(pickle.dumps(parts)).partial_fit(X[rows], y[rows], [0, 1, 2], weights[rows])
    np.testing.assert_array_equal(parts.coef_, whole.coef_)
    with pytest.raises(ValueError, match="7 is not one of the classes"):
        parts.partial_fit(X[:1], [7])
    np.testing.assert_array_equal(parts.coef_, whole.coef_)


def test_partial_fit_learns_a_row_at_a_time(blobs):
    X, y = blobs
    model = Perceptron()
    for row, label in zip(X, y, strict=True):
        model.partial_fit([row], [label], classes=[0, 1, 2])
    assert model.score(X, y) > 0.95


@pytest.mark.filterwarnings("ignore::perceptron.Notice")
def test_pipelines_searches_and_copies(customers, blobs):
    frame, y = customers
    search = GridSearchCV(
        Perceptron(), {"epochs": [1, 30], "lift": [None, "poly:2"]}, n_jobs=2, error_score="raise"
    ).fit(frame, y)
    assert search.best_score_ > 0.85
    model = search.best_estimator_
    for twin in copy.deepcopy(model), pickle.loads(pickle.dumps(model)), clone(model).fit(frame, y):
        np.testing.assert_array_equal(twin.decision_function(frame), model.decision_function(frame))
    assert cross_val_score(Perceptron(), frame, y, scoring="roc_auc", error_score="raise").min() > 0.9
    assert make_pipeline(StandardScaler(), Perceptron()).fit(*blobs).score(*blobs) > 0.95
    texts, labels = ["good film", "bad film", "very good", "so bad"], ["+", "-", "+", "-"]
    assert make_pipeline(TfidfVectorizer(), Perceptron()).fit(texts, labels).predict(["good", "bad"]).tolist() == [
        "+",
        "-",
    ]


def test_class_weights_take_any_label(blobs):
    X, y = blobs
    named = np.array(["a,b=2", "c"])[y % 2]
    by_class = Perceptron(rule="margin", epochs=2, class_weight={"a,b=2": 3}).fit(X, named)
    by_row = Perceptron(rule="margin", epochs=2).fit(X, named, np.where(named == "c", 1, 3))
    np.testing.assert_array_equal(by_class.coef_, by_row.coef_)


def test_several_labels():
    targets = pd.DataFrame({"and": T, "or": [0, 1, 1, 1]})
    np.testing.assert_array_equal(Perceptron(rule="online").fit(P, targets).predict(P), targets)


def test_check_gives_proofs_in_fractions():
    points = [[0.1, 0], [0, 0.3], [0.7, 0.2], [1, 1]]
    yes = perceptron.check(points, ["no", "no", "yes", "yes"])
    assert yes.separable and yes.positive == "yes"
    nets = [sum(w * type(w)(str(x)) for w, x in zip(yes.weights, point, strict=True)) + yes.bias for point in points]
    assert [net > 0 for net in nets] == [False, False, True, True] and all(nets)

    no = perceptron.check(P, [0, 1, 1, 0])
    assert no.separable is False and not no
    means = [sum(s.share * np.array(P[s.row]) for s in no.witness if s.label == label).tolist() for label in (0, 1)]
    assert means[0] == means[1] and len(no.witness) == 4
    assert perceptron.check(P, [0, 1, 1, 0], lift="poly:2")

    three = perceptron.check([[-1], [0], [1]], [5, 6, 7])
    assert three and [neuron.separable for neuron in three.neurons] == [True, False, True]
    assert [max(three.bias, key=lambda c: three.weights[c][0] * x + three.bias[c]) for x in (-1, 0, 1)] == [5, 6, 7]
    assert perceptron.check([[10], [11]], [0, 1], max_margin=True).margin == 0.5

    best = perceptron.check([[0], [1], [2], [3], [4]], [0, 0, 1, 0, 0], fewest_errors=True).fewest_errors
    assert (best.at_least, best.at_most, best.wrong_rows) == (1, 1, [2])


def test_plot(tmp_path):
    figure = Perceptron().fit(P, T).plot(P, T)
    assert figure._repr_png_().startswith(b"\x89PNG")
    figure.save(tmp_path / "and.svg")
    assert "<svg" in (tmp_path / "and.svg").read_text()
