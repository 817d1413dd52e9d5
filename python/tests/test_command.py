"""Python and the command give the same weights, and open each other's models."""

import json
import re

import numpy as np
import perceptron
import pytest
import scipy.sparse
from perceptron import Perceptron
from sklearn.datasets import dump_svmlight_file

pytestmark = pytest.mark.filterwarnings("ignore::perceptron.Notice")


def assert_same_weights(model, report):
    report = json.loads(report)
    assert model.coef_.tolist() == report["weights"]
    assert model.intercept_.tolist() == report["bias"]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"rule": "online", "epochs": 3},
        {"rule": "online", "rate": 0.5, "epochs": 2},
        {"rule": "pocket", "epochs": 5, "seed": 7},
        {"shuffle": False, "scale": False, "no_bias": True},
        {"penalty": "elasticnet", "alpha": 0.001, "l1_ratio": 0.5},
        {"class_weight": "balanced", "calibrate": True},
        {"threshold": "f1"},
        {"lift": "poly:2"},
        {"lift": "fourier:50"},
        {"lift": "ferns:20"},
        {"categorical": "months", "ignore": "paperless"},
    ],
    ids=str,
)
def test_frames(customers, command, tmp_path, options):
    frame, y = customers
    frame.join(y).to_csv(tmp_path / "data.csv", index=False)
    flags = [f"--{name.replace('_', '-')}={str(value).lower()}" for name, value in options.items()]
    model = Perceptron(**options).fit(frame, y)
    assert (
        json.loads(command("train", "data.csv", "--json", "-o", "theirs.json", *flags))["bias"]
        == model.intercept_.tolist()
    )
    model.save(tmp_path / "ours.json")
    assert command("predict", "ours.json", "data.csv").split()[1:] == model.predict(frame).tolist()
    loaded = perceptron.load(tmp_path / "theirs.json")
    np.testing.assert_array_equal(loaded.coef_, model.coef_)
    np.testing.assert_array_equal(loaded.decision_function(frame.join(y)), model.decision_function(frame))


def test_arrays_with_the_label_first(blobs, command, tmp_path):
    X, y = blobs
    np.savetxt(tmp_path / "data.csv", np.column_stack([y, X]), "%g", ",")
    model = Perceptron(lift="ranks").fit(X, y)
    assert_same_weights(model, command("train", "data.csv", "--label", 1, "--json", "-o", "model.json"))
    np.testing.assert_array_equal(perceptron.load(tmp_path / "model.json").predict(X), model.predict(X), strict=True)


@pytest.mark.parametrize("zero_based", [False, True])
def test_sparse_matrices(blobs, command, tmp_path, zero_based):
    X, y = blobs
    X, y = scipy.sparse.csr_matrix(X * (X > 0.5)), np.where(y == 0, 1, -1)
    dump_svmlight_file(X, y, str(tmp_path / "data.svm"), zero_based=zero_based)
    model = Perceptron().fit(X, y)
    assert_same_weights(model, command("train", "data.svm", "--json", "-o", "model.json"))
    loaded = perceptron.load(tmp_path / "model.json")
    for rows in X, X.tocsc(), X.toarray():
        np.testing.assert_allclose(loaded.decision_function(rows), model.decision_function(X), rtol=1e-12)


def test_texts(command, tmp_path):
    texts = [
        f"the {thing} was {word}, 第{n}次"
        for n, thing in enumerate(["film", "food", "room"] * 9)
        for word in ("great", "awful")
    ]
    labels = ["good", "bad"] * 27
    rows = "".join(f"{label}\t{text}\n" for label, text in zip(labels, texts, strict=True))
    (tmp_path / "data.tsv").write_text("label\ttext\n" + rows, encoding="utf-8")
    model = Perceptron().fit(texts, labels)
    assert_same_weights(model, command("train", "data.tsv", "--json"))
    assert model.predict(["great!", "an awful day"]).tolist() == ["good", "bad"]


def test_every_option_of_train_is_a_parameter(command):
    about_files_and_reports = {
        *("output", "json", "plot", "trace-file", "help", "lang", "stream", "test", "holdout", "folds", "runs"),
        *("split-by", "trace-updates"),
        *("label", "classes", "positive", "sample-weight", "inputs", "targets", "samples"),
        *("format", "header", "delimiter", "decimal", "encoding", "sheet", "quote", "missing"),
    }
    flags = set(re.findall(r"^ +(?:-\w, )?--([-\w]+)", command("train", "--help"), re.MULTILINE))
    assert flags - about_files_and_reports | {"random-state"} == {
        name.replace("_", "-") for name in Perceptron().get_params()
    }
