import numpy as np
import pandas as pd
import perceptron
import polars as pl
import pyarrow as pa
import pytest
import scipy.sparse
from perceptron import Perceptron

P, T = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), [0, 0, 0, 1]


@pytest.mark.filterwarnings("ignore::perceptron.Notice")
def test_every_form_of_a_frame_gives_the_same_weights(customers):
    frame, y = customers
    polars = pl.from_pandas(frame)
    forms = [
        frame.convert_dtypes(),
        frame.convert_dtypes(dtype_backend="pyarrow"),
        frame.astype({"plan": "category"}),
        frame.astype(object),
        frame.set_axis(range(4), axis=1),
        frame.set_axis(frame.index[::-1]),
        frame.to_numpy(),
        frame.to_numpy().tolist(),
        polars,
        polars.to_arrow(),
        polars.cast({"plan": pl.Categorical}),
    ]
    want = Perceptron().fit(frame, y)
    for form in forms:
        for labels in y, y.tolist(), [y.tolist()], pl.from_pandas(y), y.astype("category"):
            np.testing.assert_array_equal(Perceptron().fit(form, labels).coef_, want.coef_)
        np.testing.assert_array_equal(want.predict(form), want.predict(frame))
    np.testing.assert_array_equal(want.predict(frame.iloc[:, ::-1].assign(extra=1)), want.predict(frame))
    assert want.feature_names_in_.tolist() == list(frame.columns)


def test_every_form_of_an_array_gives_the_same_weights_and_is_left_alone(blobs):
    X, y = blobs
    X = X.round()
    want = Perceptron().fit(X, y).coef_
    for form in (
        np.asfortranarray(X),
        X.astype(np.float32),
        X.astype(">i2"),
        np.repeat(X, 2, axis=1)[:, ::2],
        X.tolist(),
    ):
        before = np.array(form)
        np.testing.assert_array_equal(Perceptron().fit(form, y).coef_, want)
        np.testing.assert_array_equal(form, before)


def test_no_column_is_left_out_on_a_guess():
    frame = pd.DataFrame(
        {
            "id": range(40),
            "same": 1.0,
            "label": ["a", "b"] * 20,
            "code": pd.Categorical([5, 6, 6, 5] * 10),
            "year": 2020,
        }
    )
    inputs = Perceptron().fit(frame, np.arange(40) > 19).inputs_.tolist()
    assert inputs == ["id", "same", "label=a", "label=b", "code=5", "code=6", "year"]


@pytest.mark.filterwarnings("ignore::perceptron.Notice")
def test_numbers_that_a_gap_word_made_strings_are_numbers():
    strings, y = pd.DataFrame({"size": [*map(str, range(20)), "?"]}), np.arange(21) > 9
    numbers = strings.apply(pd.to_numeric, errors="coerce")
    np.testing.assert_array_equal(Perceptron().fit(strings, y).coef_, Perceptron().fit(numbers, y).coef_)
    with pytest.raises(ValueError, match=r"1\.4\.2.*row index 20"):
        Perceptron().fit(strings.replace("?", "1.4.2"), y)


def test_dates_are_days():
    days = pd.DataFrame({"day": pd.date_range("2024-01-01", periods=40)})
    model = Perceptron().fit(days, np.arange(40) > 19)
    assert model.inputs_.tolist() == ["day"]
    assert model.predict(pl.from_pandas(days).cast(pl.Date)[[0, 39]]).tolist() == [False, True]


def test_sparse_weights_have_every_column():
    X = scipy.sparse.coo_array(([1.0, 1, 1], ([0, 1, 1], [1, 2, 2])), shape=(2, 6))
    assert Perceptron(rule="margin").fit(X, [0, 1]).coef_.tolist() == [[0, -1, 2, 0, 0, 0]]


def test_masked_cells_are_gaps():
    X = np.ma.masked_equal([[1.0], [-999], [3], [8]], -999)
    np.testing.assert_array_equal(Perceptron().fit(X, T).coef_, Perceptron().fit(X.filled(np.nan), T).coef_)


@pytest.mark.filterwarnings("error")
def test_routine_notices_are_kept_and_not_raised():
    frame = pd.DataFrame({"colour": ["red", "blue", "red"], "size": [1, None, 3]})
    model = Perceptron().fit(frame, [0, 1, 0])
    assert "size" in " ".join(model.notices_)
    model.predict(frame.replace("blue", "green"))
    assert "green" in " ".join(model.notices_)


@pytest.mark.parametrize("lift", [None, "poly:2"])
@pytest.mark.parametrize("rows", [40, 5000])
def test_unlike_rows_get_a_warning_at_the_callers_line_and_predictions(lift, rows):
    random = np.random.default_rng(4)
    heights = pd.DataFrame({"height": random.normal(170, 8, rows), "noise": random.random(rows)})
    model = Perceptron(lift=lift).fit(heights, heights.height > 170)
    with pytest.warns(perceptron.Notice, match="height") as caught:
        assert len(model.predict(heights.assign(height=heights.height / 100))) == rows
    assert caught[0].filename == __file__


def test_blanks_among_numbers_are_gaps():
    random = np.random.default_rng(5)
    sizes = random.normal(50, 10, 400).round(2)
    strings = pd.DataFrame({"size": [" " if k % 40 == 0 else str(size) for k, size in enumerate(sizes)]})
    model = Perceptron().fit(strings, sizes > 50)
    assert model.inputs_[0] == "size" and len(model.inputs_) <= 3
    assert model.score(strings, sizes > 50) > 0.95


def test_booleans_are_0_and_1(customers):
    frame, y = customers
    flags = pd.get_dummies(frame[["plan", "paperless"]])
    by_flags, by_floats = Perceptron().fit(flags, y), Perceptron().fit(flags.astype(float), y)
    np.testing.assert_array_equal(by_flags.coef_, by_floats.coef_)
    for model in by_flags, by_floats:
        for form in flags, flags.astype(float), flags.astype(object), flags.astype("boolean"):
            np.testing.assert_array_equal(model.predict(form), by_flags.predict(flags))


def test_bins_and_periods_are_categories():
    frame = pd.DataFrame(
        {"bin": pd.cut(np.arange(60), 3), "quarter": pd.period_range("2024", periods=2, freq="Q").repeat(30)}
    )
    y = (np.arange(60) // 20 == 1) & (np.arange(60) < 30)
    model = Perceptron().fit(frame, y)
    assert len(model.inputs_) == 5 and model.score(frame, y) == 1


def test_nulls_in_an_arrow_dictionary_are_gaps():
    cells, y = ["a", None, "b", "b", None, "a"], [0, 1, 1, 1, 0, 0]
    arrow = pa.table({"c": pa.array(cells).dictionary_encode()})
    want = Perceptron().fit(pd.DataFrame({"c": cells}), y)
    for form in arrow, arrow.to_pandas(), arrow.to_pandas(types_mapper=pd.ArrowDtype):
        np.testing.assert_array_equal(Perceptron().fit(form, y).coef_, want.coef_)


def test_a_sparse_frame_is_a_sparse_matrix(blobs):
    X, y = blobs
    X = scipy.sparse.csr_matrix(X * (X > 1))
    frame, want = pd.DataFrame.sparse.from_spmatrix(X), Perceptron().fit(X, y)
    np.testing.assert_array_equal(Perceptron().fit(frame, y).coef_, want.coef_)
    np.testing.assert_array_equal(want.predict(frame), want.predict(X))


def test_lists_of_bytes_and_of_dicts(customers):
    texts, labels = ["good film", "bad film", "很好", "很差"], [1, 0, 1, 0]
    as_bytes = Perceptron().fit([text.encode() for text in texts], labels)
    np.testing.assert_array_equal(as_bytes.coef_, Perceptron().fit(texts, labels).coef_)
    frame, y = customers
    records = [{name: cell for name, cell in row.items() if pd.notna(cell)} for row in frame.to_dict("records")]
    model = Perceptron().fit(records, y)
    np.testing.assert_array_equal(model.predict(records), model.predict(frame))
    assert model.score(frame, y) > 0.9 and model.predict(records[:1]) == model.predict(frame[:1])


@pytest.mark.parametrize(
    ("options", "X", "y", "message"),
    [
        ({}, P.T, T, r"pass X\.T"),
        ({}, P, [0, 1, 0], "4 and 3"),
        ({}, P, [1, 1, 1, 1], "two classes"),
        ({}, P, ["a", None, "b", "b"], "index 1"),
        ({}, P, [0, np.nan, 1, 1], "NaN"),
        ({}, P, ["a", 1, "b", "b"], "one type"),
        ({}, P, ["a", "a ", "b", "b"], "differ only in spaces"),
        ({}, P, [0.5, 0.1, 0.7, 0.2], "continuous"),
        ({}, np.where(P == 1, np.inf, 0), T, "row index 1"),
        ({}, pd.DataFrame(P, columns=["a", "a"]), T, "two columns"),
        ({}, pd.DataFrame({"a": [[1], [2], [3], [4]]}), T, "column 'a'"),
        ({"rule": "adam"}, P, T, "adam"),
        ({"epochs": 2.5}, P, T, "epochs cannot be"),
        ({"epochs": -1}, P, T, "epoch limit"),
        ({"rule": "online", "rate": 0}, P, T, "rate"),
        ({"rule": "online", "weights": [1, 2, 3]}, P, T, "weights"),
        ({"rule": "online", "weights": "a"}, P, T, "weights"),
        ({"rule": "online", "weights": [1, 2], "init": "random"}, P, T, "init"),
        ({"lift": "cubic"}, P, T, "cubic"),
        ({"case": "upper"}, P, T, "upper"),
        ({"class_weight": "heavy"}, P, T, "class_weight"),
        ({"threshold": 0.3}, P, T, "calibrate"),
        ({"categorical": [2]}, P, T, "no column 2"),
    ],
)
def test_bad_input_is_told_in_pythons_terms(options, X, y, message):
    with pytest.raises(ValueError, match=message) as caught:
        Perceptron(**options).fit(X, y)
    assert "--" not in str(caught.value)


def test_bad_files(tmp_path):
    (tmp_path / "other.json").write_text("{}")
    with pytest.raises(ValueError, match=r"other\.json"):
        perceptron.load(tmp_path / "other.json")
    with pytest.raises(OSError, match="absent"):
        Perceptron().fit(P, T).save(tmp_path / "absent" / "model.json")
