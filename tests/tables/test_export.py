import csv
import math

import numpy as np
import pytest

from boundkit.errors import TableError
from boundkit.tables.export import write_table
from boundkit.tables.reading.read import read_table

LABELS = ["=1+1", "+x", "-x", "@SUM(A1)", "#3", "'=quoted", 'a, "b"', "a;=1", "plain é"]
NUMBERS = [-1.5, 0.1 + 0.2, 1.234, 5e-324, 1e300, math.inf, -math.inf, math.nan, 2.0]


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".jsonl"])
def test_a_written_table_reads_back_exactly(tmp_path, suffix):
    path = tmp_path / f"out{suffix}"
    write_table({"=label": LABELS, "x": np.array(NUMBERS), "n": np.arange(9)}, path)
    table = read_table(path)
    assert table.texts("=label").tolist() == LABELS
    np.testing.assert_array_equal(table.numbers("x"), NUMBERS)
    assert table.warnings == ()


def test_only_numbers_start_as_a_formula_does(capsys):
    write_table({"=label": [*LABELS[:-1], "\t=1"], "x": NUMBERS}, "-")
    cells = [cell for row in csv.reader(capsys.readouterr().out.splitlines()) for cell in row]
    assert [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))] == ["-1.5"]


@pytest.mark.parametrize(("name", "message"), [("out.txt", r"\.csv"), ("no/out.csv", "No such")])
def test_a_destination_that_cannot_be_written(tmp_path, name, message):
    with pytest.raises(TableError, match=message):
        write_table({"x": [1]}, tmp_path / name)
