import bz2
import gzip
import io
import json
import lzma
import subprocess
import sys

import numpy as np
import pytest

from boundkit.errors import TableError
from boundkit.tables.reading import sheet as sheets
from boundkit.tables.reading.read import read_table

CLEAN = {"n": [100, 1000, 20000, 3000000], "sigma": [0.5, 1.5, 0.5, 1.5]}
CLEAN["risk"] = [0.025, -0.125, 1234.5, 2e-07]
ROWS = list(zip(*CLEAN.values(), strict=True))
RECORDS = [dict(zip(CLEAN, row, strict=True)) for row in ROWS]


def lines(pattern):
    return "".join(pattern.format(*row, i=i) + "\n" for i, row in enumerate(ROWS))


BODY = lines("{},{},{}")
CSV = "n,sigma,risk\n" + BODY
GERMAN = "n;sigma;risk\n100;0,5;0,025\n1.000;1,5;-0,125\n20.000;0,5;1.234,5\n3.000.000;1,5;2E-07\n"

DIALECTS = {
    "plain": CSV,
    "tabs": CSV.replace(",", "\t"),
    "semicolons": CSV.replace(",", ";"),
    "pipes": CSV.replace(",", "|"),
    "spaces": CSV.replace(",", " "),
    "windows": CSV.replace("\n", "\r\n"),
    "old mac": CSV.replace("\n", "\r"),
    "stray spaces": CSV.replace(",", " ,\xa0 "),
    "quoted": '"n","sigma","risk"\n' + lines('"{}", "{}","{}"'),
    "sep line": "sep=;\n" + CSV.replace(",", ";"),
    "decimal commas": GERMAN,
    "decimal commas, tabs": GERMAN.replace(";", "\t"),
    "decimal commas, spaces": GERMAN.replace(";", " "),
    "decimal commas, quoted": "n,sigma,risk\n" + lines('{};"{}";"{}"').translate({46: 44, 59: 44}),
    "thousands spaces": GERMAN.replace(".", "\u202f"),
    "thousands commas": "n,sigma,risk\n" + lines('"{:,}",{},"{:,}"'),
    "percent": "n,sigma,risk\n" + lines("{},{:.0%},{}"),
    "typographic minus": CSV.replace("-", "−"),
    "powers of ten": CSV.replace("2e-07", "2×10⁻⁷").replace("1000,", "10^3,"),
    "printed tensors": "n,sigma,risk\n" + lines("{},np.float64({}),tensor({})"),
    "titles": "Results, final run\nSeed,42\n\n" + CSV,
    "padded titles": "Results,,\nSeed,42,\n,,\n" + CSV + ",,\n",
    "comments": "# it's 1, 2; 3\n" * 300 + CSV.replace("\n1000", "\n# halfway\n\n1000"),
    "group names": "Design,,Outcome\n" + CSV,
    "units row": "n,sigma,risk\n-,(m),[m^2]\n" + BODY,
    "units in names": "n [samples],σ (m),Risk (m²)\n" + BODY,
    "latex names": "$n$,$\\sigma$,RISK\n" + BODY,
    "pandas index": ",n,sigma,risk\n" + lines("{i},{},{},{}"),
    "pandas printed": "   n  sigma  risk\n" + lines("{i} {:8} {:5} {:9}"),
    "aligned labels": "the method   n   sigma   risk\n" + lines("least squares  {:8}  {:5}  {:9}"),
    "savetxt": "# a run\n# n sigma risk\n" + lines("{:.18e} {:.18e} {:.18e}"),
    "savetxt, commas in names": "# n, sigma, risk\n" + lines("{} {} {}"),
    "savetxt, commas in rows": "# n sigma risk\n" + BODY,
    "markdown": "```\n| n | sigma | risk |\n|--:|:-:|---|\n"
    + lines("| {} | {} | **{}** |")
    + "```",
    "trailing separator": "n,sigma,risk\n" + lines("{},{},{},"),
    "footer": CSV + "\nTotal,4,1234.4\n(4 rows)\n",
    "joined with cat": CSV.replace("\n20000", "\nn,sigma,risk\n20000"),
    "joined in another order": "".join(CSV.splitlines(True)[:4]) + "risk,n,sigma\n2e-7,3e6,1.5\n",
    "line break in a label": "note,n,sigma,risk\n" + lines('"a, b\nc",{},{},{}'),
    "json records": json.dumps(RECORDS, indent=1),
    "json columns": json.dumps(CLEAN),
    "json rows": json.dumps([list(CLEAN), *ROWS]),
    "json wrapped": json.dumps({"title": "x", "results": RECORDS}),
    "json lines": "".join(json.dumps(record) + "\n" for record in RECORDS),
    "json lines, nested": lines('{{"config": {{"n": {}, "sigma": "{}"}}, "risk": {}}}'),
}


@pytest.fixture
def read(tmp_path):
    def read_content(content, **options):
        path = tmp_path / "runs.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, **options)

    return read_content


def assert_clean(table):
    for name, values in CLEAN.items():
        np.testing.assert_allclose(table.numbers(name), values, rtol=1e-14)


@pytest.mark.parametrize("dialect", DIALECTS)
def test_every_dialect_gives_the_clean_table(read, dialect):
    assert_clean(read(DIALECTS[dialect]))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_encodings(read, encoding):
    table = read(("méthode,n,sigma,risk\n" + lines("crête €,{},{},{}")).encode(encoding))
    assert_clean(table)
    assert set(table.texts("méthode")) == {"crête €"}


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_compressed_files(read, module):
    assert_clean(read(module.compress(GERMAN.encode())))


def test_bzip2_at_a_low_level(read):
    assert_clean(read(bz2.compress(GERMAN.encode(), 1)))


def test_an_old_excel_workbook(read):
    book, saved = pytest.importorskip("xlwt").Workbook(), io.BytesIO()
    sheet = book.add_sheet("runs")
    for column, (name, values) in enumerate(CLEAN.items()):
        for row, cell in enumerate([name, *values]):
            sheet.write(row, column, cell)
    book.save(saved)
    assert_clean(read(saved.getvalue()))


def test_an_opendocument_spreadsheet(read):
    pytest.importorskip("odf")
    saved = io.BytesIO()
    pytest.importorskip("pandas").DataFrame(CLEAN).to_excel(saved, engine="odf", index=False)
    assert_clean(read(saved.getvalue()))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "mac-roman", "shift-jis"])
def test_the_numbers_survive_labels_in_any_encoding(read, encoding):
    label = "手法、" if encoding == "shift-jis" else "façade"
    assert_clean(read(("method,n,sigma,risk\n" + lines(label + ",{},{},{}")).encode(encoding)))


@pytest.mark.parametrize("orient", ["records", "columns", "index", "split", "table"])
def test_json_as_pandas_writes_it(read, orient):
    assert_clean(read(pytest.importorskip("pandas").DataFrame(CLEAN).to_json(orient=orient)))


def test_objects_in_memory():
    pandas, polars = pytest.importorskip("pandas"), pytest.importorskip("polars")
    frame = pandas.DataFrame(CLEAN)
    arrays = [frame.to_records(), frame.set_index(["n", "sigma"]), frame.convert_dtypes()]
    for source in [CLEAN, RECORDS, frame, polars.DataFrame(CLEAN), *arrays]:
        assert_clean(read_table(source))


def test_missing_values_in_frames_are_nan():
    pandas, polars = pytest.importorskip("pandas"), pytest.importorskip("polars")
    column = {"x": [1, None, 3]}
    masked = {"x": np.ma.array([1, 2, 3], mask=[0, 1, 0])}
    for source in [
        column,
        masked,
        pandas.DataFrame(column, dtype="Int64"),
        polars.DataFrame(column),
    ]:
        np.testing.assert_array_equal(read_table(source).numbers("x"), [1, np.nan, 3])


def test_parquet_and_its_missing_extra(read, monkeypatch):
    pytest.importorskip("pyarrow")
    content = pytest.importorskip("pandas").DataFrame(CLEAN).to_parquet()
    assert_clean(read(content))
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(TableError, match="pip install pyarrow"):
        read(content)


def test_npz_spreads_scalars_and_never_unpickles(tmp_path):
    np.savez(tmp_path / "a.npz", d=7, **CLEAN)
    table = read_table(tmp_path / "a.npz")
    assert_clean(table)
    assert table.numbers("d").tolist() == [7] * 4
    np.savez(tmp_path / "b.npz", n=np.array([{}, {}]))
    with pytest.raises(TableError, match="never loaded"):
        read_table(tmp_path / "b.npz")


def test_workbook_sheets_and_row_numbers(tmp_path):
    book, path = pytest.importorskip("openpyxl").Workbook(), tmp_path / "runs.xlsx"
    book.active.append(["Notes on the run"])
    sheet = book.create_sheet("first")
    for row in [[], [], [None, *CLEAN], *([None, *row] for row in ROWS)]:
        sheet.append(row)
    book.save(path)
    assert_clean(read_table(path))
    assert read_table(path).place(0).endswith("runs.xlsx::first row 4")
    book.copy_worksheet(sheet).title = "second"
    book.save(path)
    with pytest.raises(TableError, match="2 tables: first, second"):
        read_table(path)
    assert_clean(read_table(f"{path}::second"))


def test_files_together_may_differ_in_order_spelling_and_dialect(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_text("".join(CSV.splitlines(True)[:3]))
    (tmp_path / "b.tsv").write_text("Risk;σ;N\n\n1.234,5;0,5;20.000\n2e-7;1,5;3000000\n", "utf-8")
    for source in (["a.csv", "b.tsv"], "."):
        table = read_table(source)
        assert_clean(table)
        assert table.place(2) == "b.tsv line 3"
        assert table.texts("file").tolist() == ["a.csv", "a.csv", "b.tsv", "b.tsv"]


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(GERMAN.encode("utf-16"))))
    assert_clean(read_table("-"))


@pytest.mark.parametrize(
    ("text", "point", "comma"), [('n,x\n1,"1,234"\n', 1234, 1.234), ("n;x\n1;1.234\n", 1.234, 1234)]
)
def test_an_ambiguous_number_needs_the_decimal_mark(read, text, point, comma):
    with pytest.raises(TableError, match=r"line 2.*ambiguous.*--decimal"):
        read(text).numbers("x")
    assert read(text, decimal="point").numbers("x") == [point]
    assert read(text, decimal="comma").numbers("x") == [comma]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("n,risk\n", r"names \(n, risk\) but no rows"),
        ("# note\nn,risk\n\n1,2\n2,oops\n3,4\n", "line 5: 'oops' in column 'risk' is not a number"),
        ("n,risk\n1,2\n2,0,5\n3,4\n", "line 3 has 3 cells, but the table has 2"),
        ("n,risk\n10,0,5\n20,0,25\n", "line 2 has 3 cells.*decimal comma"),
        ("n d risk\n1 2 3\n4 5\n6 7 8\n7 8 9\n9 9 9\n", "line 3 has too few cells"),
        ('m,n,risk\na,1,2\n"b,2,3\nc,3,4\nd,4,5\n', "line 3 opens a quote"),
        ("n,d,risk\n1,2,3\n1,2,3\nn,risk,k\n4,5,6\n", "line 4 starts a table with other"),
        ("n,risk\nfail,fail\n1,2\n3,4\n5,6\n", "line 2: 'fail'"),
        ("n,risk,risk\n1,2,3\n", r"could be 'risk \(1\)' or 'risk \(2\)'"),
        ("n,rsik\n1,2\n", "Did you mean 'rsik'"),
        ("n;risk\n1;0,5\n2;0.5\n3;1,234\n", "line 4.*ambiguous"),
        ('{"risk": 1}\n\n{"risk": 2\n', "line 3, column 11, is not valid JSON"),
        ('{"n": [1, 2], "risk": [1]}', "differ in length"),
        (b"\x80\x04\x95", "pickle"),
        (b"PK\x03\x04 cut short", "cannot be read as a workbook"),
        (bytes(range(256)), "not text"),
    ],
)
def test_refusals_name_the_cause(read, content, message):
    with pytest.raises(TableError, match=message):
        read(content).numbers("risk")


@pytest.mark.parametrize("row", ["#5,6,7", "Total,6,7", "made by run.py", "5,6"])
def test_a_row_that_is_not_plain_data_is_reported(read, row):
    (warning,) = read(f"{CSV}{row}\n").warnings
    assert "line 6" in warning


def test_missing_and_infinite_cells_keep_their_rows(read):
    table = read("n,risk\n1,\n2,NaN\n3,#DIV/0!\n4,inf\n5,∞\n6,1\n")
    np.testing.assert_array_equal(table.numbers("risk"), [*[np.nan] * 3, np.inf, np.inf, 1])


def test_a_file_without_names_keeps_its_first_row(read):
    table = read(BODY)
    assert table.numbers("column_1").tolist() == CLEAN["n"]
    assert "no column names" in table.warnings[0]


def test_letter_case_matters_only_when_columns_collide():
    table = read_table({"n": [1], "N": [2], "Σ": [3], "σ": [4], "n_{\\mathrm{T}}": [5]})
    found = [table.find(name) for name in ("n", "N", "Sigma", "sigma", "n_t", "SIGMA")]
    assert found == ["n", "N", "Σ", "σ", "n_{\\mathrm{T}}", None]


def test_lines_and_values_survive_many_blocks(read):
    table = read("n;x\n" + "".join(f"{i};{i},5\n\n" for i in range(20_000)))
    np.testing.assert_array_equal(table.numbers("x"), np.arange(20_000) + 0.5)
    assert table.select(table.numbers("n") > 19_998).place(0).endswith("line 40000")


@pytest.mark.parametrize("limit", ["MAX_ROWS", "MAX_BYTES"])
def test_size_limit(read, monkeypatch, limit):
    monkeypatch.setattr(sheets, limit, 3)
    with pytest.raises(TableError, match="too large"):
        read(CSV)


def test_reading_imports_no_data_frame_library():
    script = (
        "import sys; from boundkit.tables.reading.read import read_table;"
        "read_table('-').numbers('n');"
        "assert not {'pandas', 'polars', 'pyarrow'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], input=CSV, text=True, check=True)
