"""The estimator keeps scikit-learn's conventions, and so works inside its tools."""

import json
import os
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import perceptron
import polars as pl
import pytest
import scipy.sparse
from perceptron import Perceptron
from sklearn.datasets import load_breast_cancer
from sklearn.feature_selection import RFE, RFECV, SelectFromModel
from sklearn.model_selection import GridSearchCV, TimeSeriesSplit, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

pytestmark = pytest.mark.filterwarnings("error::perceptron.Notice")

SAVED = Path(__file__).with_name("saved")


def test_selectors_and_searches():
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    model = Perceptron(random_state=0).fit(X, y)
    np.testing.assert_allclose(model.decision_function(X), X @ model.coef_[0] + model.intercept_[0], atol=1e-6)
    assert Perceptron(lift="ranks").fit(X, y).coef_.shape[1] > model.coef_.shape[1] == 30
    assert RFE(model, n_features_to_select=5).fit(X, y).support_.sum() == 5
    assert make_pipeline(StandardScaler(), RFECV(model, step=5)).fit(X, y).score(X, y) > 0.95
    by_ferns = SelectFromModel(Perceptron(lift="ferns:50"), importance_getter="feature_importances_")
    assert 0 < by_ferns.fit_transform(X, y).shape[1] < 30
    assert 0 < SelectFromModel(model).fit_transform(X, y).shape[1] < 30
    assert np.isfinite(cross_val_predict(Perceptron(calibrate=True), X, y, method="predict_proba")).all()
    grid = {"penalty": [None, "l1", "elasticnet"], "alpha": [1e-4, 1e-3], "l1_ratio": [0.5], "rate": [0.1, 1]}
    assert GridSearchCV(model, grid, cv=3, error_score="raise").fit(X, y).cv_results_["mean_test_score"].min() > 0.9


def test_no_parameter_changes_another_and_an_idle_one_is_ignored(blobs):
    want = Perceptron().fit(*blobs).coef_
    for options in {"rate": 1}, {"transfer": "hardlims"}, {"alpha": 0.1, "l1_ratio": 0.5}, {"arithmetic": "exact"}:
        np.testing.assert_array_equal(Perceptron(**options).fit(*blobs).coef_, want)
    np.testing.assert_array_equal(Perceptron(random_state=5).fit(*blobs).coef_, Perceptron(seed=5).fit(*blobs).coef_)
    for rule, idle in ("online", {"margin": 3}), ("max-margin", {"epochs": 3, "rate": 2}):
        X, y = [[0, 1], [1, 0], [2, 2]], [0, 1, 1]
        assert Perceptron(rule=rule, **idle).fit(X, y).coef_.tolist() == Perceptron(rule=rule).fit(X, y).coef_.tolist()


def test_the_positive_class_is_the_second_going_in_too(customers):
    frame, y = customers
    y = np.where(y == "left", "Yes", "no")
    model = Perceptron(calibrate=True, threshold=0.9).fit(frame, y)
    np.testing.assert_array_equal(model.predict(frame) == "no", model.predict_proba(frame)[:, 1] >= 0.9)
    start = Perceptron(rule="online", weights=[2], bias=-1, epochs=0).fit([[0], [1]], ["Yes", "no"])
    assert start.coef_.tolist() == [[2]] and start.predict([[0], [1]]).tolist() == ["Yes", "no"]


@pytest.mark.parametrize("classes", [["Yes", "no"], ["10", "9", "8"]])
def test_a_model_of_the_command_takes_numpys_order(blobs, command, tmp_path, classes):
    X, y = blobs
    frame = pd.DataFrame(X, columns=list("abcd")).assign(label=np.array(classes)[y % len(classes)])
    frame.to_csv(tmp_path / "data.csv", index=False)
    command("train", "data.csv", "--calibrate", "-o", "model.json")
    loaded, X = perceptron.load(tmp_path / "model.json"), frame[list("abcd")]
    want = command("predict", "model.json", "data.csv").split()[1:]
    assert loaded.classes_.tolist() == sorted(loaded.classes_.tolist())
    assert list(map(str, loaded.predict(X))) == want
    assert list(map(str, loaded.classes_[loaded.predict_proba(X).argmax(axis=1)])) == want
    scores = loaded.decision_function(X)
    assert list(map(str, loaded.classes_[scores.argmax(axis=1) if scores.ndim > 1 else 1 * (scores > 0)])) == want
    loaded.save(tmp_path / "again.json")
    assert (tmp_path / "again.json").read_bytes() == (tmp_path / "model.json").read_bytes()
    going_on = Perceptron(init=tmp_path / "model.json", epochs=0).fit(X, frame.label)
    assert going_on.classes_.tolist() == sorted(classes) and going_on.score(X, frame.label) > 0.9

    # Learning on changes neither the order of the file's classes nor which of them is positive.
    for learnt in going_on, loaded.partial_fit(X, frame.label):
        learnt.save(tmp_path / "on.json")
        labels = [json.loads((tmp_path / name).read_text())["labels"] for name in ("model.json", "on.json")]
        assert labels[0] == labels[1] and (learnt.predict(X).astype(str) == frame.label).mean() > 0.9


def test_a_flat_model_of_the_command_has_its_weights_in_numpys_order(blobs, command, tmp_path):
    X, y = blobs
    for classes in ["no", "Yes"], ["a", "B", "c"]:
        frame = pd.DataFrame(X, columns=list("abcd")).assign(label=np.array(classes)[y % len(classes)])
        frame.to_csv(tmp_path / "data.csv", index=False)
        command("train", "data.csv", "--lift", "none", "-o", "model.json")
        loaded = perceptron.load(tmp_path / "model.json")
        assert np.allclose(loaded.decision_function(X), (X @ loaded.coef_.T + loaded.intercept_).squeeze())
        assert loaded.score(X, frame.label) > 0.9


def test_going_on_with_some_of_the_classes(blobs, tmp_path):
    X, y = blobs
    Perceptron().fit(X, y).save(tmp_path / "model.json")
    going_on = Perceptron(init=tmp_path / "model.json").fit(X[y > 0], y[y > 0])
    assert going_on.classes_.tolist() == [0, 1, 2] and going_on.score(X, y) > 0.9


def test_folds_that_differ_get_scores(blobs):
    X, y = blobs
    growing = np.column_stack([X, 1.05 ** np.arange(len(y))])
    with pytest.warns(perceptron.Notice, match="x5"):
        assert np.isfinite(cross_val_score(Perceptron(), growing, y, cv=TimeSeriesSplit(2), error_score="raise")).all()
    with pytest.warns(perceptron.Notice, match="2 is not one of"):
        assert Perceptron(class_weight={2: 5}).fit(X[y < 2], y[y < 2]).score(X[y < 2], y[y < 2]) > 0.95


def test_init_is_read_when_fit_is_called(blobs, tmp_path, monkeypatch):
    X, y = blobs
    for folder, seed in ("a", 1), ("b", 2):
        (tmp_path / folder).mkdir()
        monkeypatch.chdir(tmp_path / folder)
        first = Perceptron(rule="online", epochs=1, shuffle=True, seed=seed).fit(X, y)
        first.save("m.json")
        np.testing.assert_array_equal(Perceptron(init="m.json", epochs=0).fit(X, y).coef_, first.coef_)
    later = Perceptron(init="m.json", epochs=1).fit(X, y)
    os.replace("../a/m.json", "m.json")
    assert later.trace_.iloc[-1][["b1", "b2", "b3"]].tolist() == later.intercept_.tolist()


def test_partial_fit_heeds_a_new_rate():
    model = Perceptron(rule="margin").partial_fit([[1.0]], [1], [0, 1])
    model.set_params(rate=0.25).partial_fit([[1.0]], [0])
    assert (model.coef_.tolist(), model.intercept_.tolist()) == ([[0.75]], [0.75])


def test_partial_fit_learns_new_words():
    model = Perceptron().partial_fit(["good soup", "bad soup"], [1, 0], [0, 1])
    for _ in range(100):
        model.partial_fit(["superb", "dreadful"], [1, 0])
    assert pickle.loads(pickle.dumps(model)).predict(["superb tea", "dreadful tea"]).tolist() == [1, 0]


@pytest.mark.parametrize("options", [{}, {"strict": True}])
@pytest.mark.parametrize("classes", [2, 4])
def test_numpy_gives_the_childs_labels_at_ties_and_gaps(options, classes):
    random = np.random.default_rng(classes)
    X, y = random.integers(-3, 4, (3000, 40)) / 10, np.arange(3000) % classes
    start = {"weights": random.integers(-3, 4, (1 if classes == 2 else classes, 40)) / 10, "epochs": 0}
    gappy = np.where(random.random(X.shape) < 0.002, np.nan, X)
    for train, forms in (
        (X, [gappy, np.asfortranarray(gappy), gappy.astype(np.float32), X[:1], X > 0]),
        (
            pd.DataFrame(X).add_prefix("c"),
            [pd.DataFrame(gappy).add_prefix("c"), pl.from_pandas(pd.DataFrame(gappy).add_prefix("c"))],
        ),
        (scipy.sparse.csr_array(X), [scipy.sparse.csr_array(X), scipy.sparse.coo_matrix(X)]),
    ):
        model = Perceptron(rule="online", arithmetic="float64", **start, **options).fit(train, y)
        for form in forms:
            assert model._fitted._flat_scores(form, {}) is not None
            np.testing.assert_array_equal(model.predict(form), model._fitted.ask(form, "classes", {})[1][:, 0])


@pytest.mark.parametrize("lift", [None, "ranks", "poly:2", "fourier:200", "ferns:50"])
def test_importances_have_a_value_for_each_column(lift):
    random = np.random.default_rng(6)
    frame = pd.DataFrame({"far_noise": random.normal(1000, 1, 900), "size": random.normal(5, 0.01, 900), "unused": 1.0})
    frame["kind"] = random.choice(["a", "b"], 900)
    y = 100 * (frame["size"] - 5) + 1.5 * (frame.kind == "a") > 0.7
    shares = Perceptron(lift=lift, ignore="unused").fit(frame, y).feature_importances_
    assert shares.sum() == pytest.approx(1) and shares[2] == 0 and shares[0] < min(shares[1], shares[3])
    sparse = scipy.sparse.csr_array(np.column_stack([random.random(900), y, np.zeros(900)]))
    assert Perceptron().fit(sparse, y).feature_importances_.argsort().tolist() == [2, 0, 1]


def test_explain_and_export_are_the_commands(customers, command, tmp_path):
    frame, y = customers
    model = Perceptron().fit(frame, y)
    model.save(tmp_path / "model.json")
    frame.to_csv(tmp_path / "new.csv", index=False)
    command("predict", "model.json", "new.csv", "--explain", "-o", "reasons.csv")
    theirs, ours = pd.read_csv(tmp_path / "reasons.csv"), model.explain(frame)
    assert ours.reason_1.tolist() == theirs.reason_1.tolist()
    np.testing.assert_allclose(ours.effect_1, theirs.effect_1, rtol=1e-3)
    model.export(tmp_path / "churn.h")
    assert (tmp_path / "churn.h").read_text() == command("export", "model.json", "--to", "c", "--name", "churn")
    with pytest.raises(ValueError, match="named like an export to c"):
        model.export(tmp_path / "churn.h", to="go")


# The saved sample stands for users' files, and is never made again.
def test_pickles_of_format_2_keep_loading():
    models = pickle.loads((SAVED / "estimators-v2.pickle").read_bytes())
    for name, want in json.loads((SAVED / "estimators-v2.json").read_text()).items():
        model = pickle.loads(pickle.dumps(models[name]))
        X = pd.DataFrame(want["X"]) if isinstance(want["X"], dict) else want["X"]
        assert model.predict(X).tolist() == want["predict"]
        assert model.decision_function(X).tolist() == want["scores"]
        if "probabilities" in want:
            assert model.predict_proba(X).tolist() == want["probabilities"]
        if "steps" in want:
            assert len(model.trace_) == want["steps"]
        if "later_scores" in want:
            assert model.partial_fit(X, want["labels"]).decision_function(X).tolist() == want["later_scores"]
