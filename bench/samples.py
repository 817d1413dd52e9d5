"""Seeded data files for jobs.py, each written when it is first asked for. The labels are those of generate.py."""

import gzip
import tempfile
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
import polars as pl
from generate import label
from scipy import io, sparse
from sklearn.datasets import dump_svmlight_file

SCRATCH = tempfile.TemporaryDirectory(prefix="perceptron-bench")
FOLDER = Path(SCRATCH.name)


@lru_cache(maxsize=1)
def gaussian(rows: int, columns: int, classes: int) -> pl.DataFrame:
    rng = np.random.default_rng(1)
    x = rng.standard_normal((rows, columns)).round(5)
    return pl.DataFrame(x, orient="row").with_columns(label=label(rng, x @ rng.standard_normal((columns, classes))))


@cache
def numbers(rows: int, columns: int, classes: int = 2, form: str = "csv") -> Path:
    """Gaussian columns, in a file with that ending."""
    frame, path = gaussian(rows, columns, classes), FOLDER / f"{rows}x{columns}x{classes}.{form}"
    arrays = {"X": frame.drop("label").to_numpy(order="c"), "y": frame["label"].to_numpy()}
    match form:
        case "csv":
            frame.write_csv(path, float_precision=5)
        case "quoted.csv":
            frame.write_csv(path, float_precision=5, quote_style="always")
        case "csv.gz":
            path.write_bytes(gzip.compress(numbers(rows, columns, classes).read_bytes(), 1))
        case "parquet":
            frame.write_parquet(path)
        case "jsonl":
            frame.write_ndjson(path)
        case "xlsx":
            frame.write_excel(path)
        case "mat":
            io.savemat(path, arrays, do_compression=True)
        case "npz":
            np.savez(path, X=arrays["X"], y=arrays["y"])
        case "arff":
            attributes = "".join(f"@attribute {name} real\n" for name in frame.columns[:-1])
            path.write_text(
                f"@relation r\n{attributes}@attribute label {{0,1}}\n@data\n" + frame.write_csv(include_header=False)
            )
    return path


@cache
def libsvm(rows: int, columns: int, stored: int) -> Path:
    """About that many positive values a row, in columns that are equally likely."""
    rng, path = np.random.default_rng(1), FOLDER / f"{rows}x{columns}x{stored}.svm"
    places = (
        np.repeat(np.arange(rows, dtype=np.int32), stored),
        rng.integers(columns, size=rows * stored, dtype=np.int32),
    )
    x = sparse.csr_array((0.01 + rng.random(rows * stored), places), shape=(rows, columns))
    x.data = x.data.round(4)
    dump_svmlight_file(x, label(rng, x @ rng.standard_normal((columns, 2))), str(path), zero_based=False)
    return path


@cache
def categories(rows: int, columns: int, levels: int) -> Path:
    rng, path = np.random.default_rng(1), FOLDER / f"{rows}x{columns}x{levels}.categories.csv"
    codes, names = rng.integers(levels, size=(columns, rows)), np.array(vocabulary(rng, levels))
    y = label(rng, sum((rng.standard_normal((levels, 2))[column] for column in codes), np.zeros((rows, 2))))
    pl.DataFrame({f"field_{j}": names[column] for j, column in enumerate(codes)} | {"label": y}).write_csv(path)
    return path


@cache
def sentences(rows: int, length: int, words: int) -> Path:
    """One column of free text, whose words follow Zipf's law."""
    rng, path = np.random.default_rng(1), FOLDER / f"{rows}x{length}x{words}.sentences.csv"
    often = 1 / np.arange(1, words + 1)
    codes, names = rng.choice(words, size=(rows, length), p=often / often.sum()), np.array(vocabulary(rng, words))
    y = label(rng, rng.standard_normal((words, 2))[codes].sum(axis=1))
    pl.DataFrame({"text": [" ".join(row) for row in names[codes].tolist()], "label": y}).write_csv(path)
    return path


def vocabulary(rng: np.random.Generator, size: int) -> list[str]:
    letters = np.array(list("abcdefghijklmnopqrstuvwxyz"))
    return ["".join(rng.choice(letters, rng.integers(5, 10))) for _ in range(size)]
