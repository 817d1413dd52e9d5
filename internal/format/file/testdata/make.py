"""Writes the test files with the programs that users have. Run it in this folder, then `octave make.m`."""

import datetime
import decimal

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import io, sparse

X = np.array([[1.5, 0], [0, -2], [3, 4]])
Y = np.array([0, 1, 1])
FRAME = {"x": [1.5, None, 0.1 + 0.2], "n": [1, 2, -3], "kind": ["a", "甲", None]}
DAY = datetime.date(2024, 2, 29)


def write_mat() -> None:
    io.savemat("scipy.mat", {"X": X, "y": Y, "note": "mine"})
    io.savemat("scipy-sparse.mat", {"X": sparse.csc_array(X), "y": Y}, do_compression=True)
    io.savemat("scipy-text.mat", {"X": X, "y": np.array(["no", "甲乙丙", "no"])})
    io.savemat("level4.mat", {"X": X, "y": Y}, format="4")
    kinds = ["int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64", "float32", "bool"]
    values = np.array([[-1], [0], [100]])
    io.savemat("types.mat", {"y": Y} | {kind: values.astype(kind) for kind in kinds})


def write_parquet() -> None:
    pq.write_table(pa.table(FRAME), "pyarrow.parquet", row_group_size=2)
    pl.DataFrame(FRAME).write_parquet("polars.parquet")
    pd.DataFrame(FRAME, index=[7, 3, 5]).astype({"kind": "category"}).to_parquet("pandas.parquet", compression="gzip")
    moment = datetime.datetime(2024, 2, 29, 12, 30)
    columns = {
        "half": pa.array(np.array([-1.5], np.float16)),
        "single": pa.array([0.25], pa.float32()),
        "unsigned": pa.array([4_000_000_000], pa.uint32()),
        "money": pa.array([decimal.Decimal("-12.34")]),
        "digits": ["1.5"],
        "truth": [True],
        "day": [DAY],
        "moment": [moment],
        "list": [[1, 2]],
        "nothing": [None],
        "long": [2**62 + 1],
    }
    pq.write_table(pa.table(columns), "types.parquet", data_page_version="2.0")
    lists = {"v": [[1.5, 2], None, [3, None]], "tags": [["b", "a"], [], ["a"]], "ids": [[7], [7, 10], None]}
    lists |= {"uneven": [[0.5], [1, 2], []], "label": [["no"], ["yes"], ["no"]]}
    pq.write_table(pa.table(lists), "lists.parquet", row_group_size=2, store_schema=False)
    pq.write_table(pa.table({"moment": [moment]}), "spark.parquet", flavor="spark")


def write_xlsx() -> None:
    book = openpyxl.Workbook()
    book.active.title = "About"
    book.active.append(["Measured in March"])
    sheet = book.create_sheet("数据")
    for row in [
        [None, "Flowers"],
        [],
        [None, "x", "day", "tall", "kind"],
        [None, 1.23456789, DAY, True, "a"],
        [None, "2.5", DAY, False, None],
        [None, "#N/A", None, False, "b"],
    ]:
        sheet.append(row)
    sheet["B4"].number_format = '0.0" days"'
    sheet.merge_cells("B1:E1")
    sheet.merge_cells("E4:E5")
    unsaved = book.create_sheet("Formulas")
    unsaved.append(["x", "y"])
    unsaved.append(["=1+1", "a"])
    book.save("openpyxl.xlsx")
    pd.DataFrame(FRAME).to_excel("pandas.xlsx")


write_mat()
write_parquet()
write_xlsx()

# NumPy's own files.
A = np.array([[1.5, 0], [0, -2], [3, 4]])
np.save("inputs.npy", np.asfortranarray(A).astype(">f4", order="F"))
np.save("targets.npy", np.array(["no", "甲乙丙", "no"]))
np.save("objects.npy", np.array(["no", "yes", "no"], dtype=object))
np.savez("arrays.npz", X=A.astype("f2"), y=np.array([False, True, True]))
np.savez_compressed("images.npz", x_train=np.arange(-6, 6, dtype="i2").reshape(3, 2, 2), y_train=np.eye(3, dtype="u1"))
np.savez("split.npz", x_train=A, y_train=Y, x_test=A[:2] + 10, y_test=Y[:2])

# SciPy's: the last has its values out of order, and two in one place.
sparse.save_npz("csr.npz", sparse.csr_matrix(A))
sparse.save_npz("csc.npz", sparse.csc_array(A), compressed=False)
sparse.save_npz("coo.npz", sparse.coo_matrix(([4, 1, -2, 1.5, 2], ([2, 2, 1, 0, 2], [1, 0, 1, 0, 0]))))
