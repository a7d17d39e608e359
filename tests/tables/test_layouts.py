"""Each layout gives the verdict and the constant of the plain table."""

import json

import pytest

import boundkit as bk

SIZES = [16, 64, 256, 1024, 4096, 16384]


@pytest.fixture
def check(tmp_path, cli_json):
    def run(text, *options, name="table.csv"):
        if text is not None:
            (tmp_path / name).write_text(text)
        return cli_json("check", tmp_path / name, *options)[1]

    return run


def table(header, *rows):
    return "\n".join([header, *(row(n) for n in SIZES for row in rows)]) + "\n"


def assert_linear(result, constant=2):
    assert (result["verdict"], result["constant"]) == ("consistent", pytest.approx(constant))


def verdicts(result):
    return {label: group["verdict"] for label, group in result["groups"].items()}


@pytest.mark.parametrize("values", [("--value=t_slow", "--value=t_fast"), ("--value=t_*",)])
def test_several_values_get_a_verdict_each(check, values):
    result = check(table("n,t_slow,t_fast", lambda n: f"{n},{n * n},{n}"), "--bound=n", *values)
    assert verdicts(result) == {"t_slow": "violated", "t_fast": "consistent"}


def test_several_labels_split_the_rows_together(check):
    rows = (lambda n: f"a,u,{n},{n * n}", lambda n: f"a,v,{n},{n}", lambda n: f"b,u,{n},{n}")
    result = check(table("lib,op,n,t", *rows), "--bound=n", "--value=t", "--by=lib", "--by=op")
    assert verdicts(result) == {"a, u": "violated", "a, v": "consistent", "b, u": "consistent"}
    assert "--by lib --by op" in result["replay"]


def test_a_repeated_option_is_never_dropped(check):
    text = table("n,t", lambda n: f"{n},{n * n}")
    result = check(text, "--bound=n", "--bound=n^2", "--value=t")
    assert verdicts(result) == {"n": "violated", "n^2": "consistent"}
    assert "twice" in check(text, "--bound=n", "--value=t", "--constant=1", "--constant=2")["error"]


def test_a_column_for_each_seed(check):
    text = table("n,seed_0,seed_1", lambda n: f"{n},{1.99 * n},{2.01 * n}")
    result = check(text, "--bound=n", "--value=seed_*")
    assert_linear(result)
    assert result["rows"] == 2 * len(SIZES)


def test_a_product_of_columns_is_no_pattern(check):
    text = table("n,a,b,a_b", lambda n: f"{n},{n},2,{n * n}")
    assert_linear(check(text, "--bound=n", "--value=a*b"))


def test_a_pattern_selects_rows(check):
    text = table(
        "command,n,t", lambda n: f"./one {n},{n},{n * n}", lambda n: f"./two {n},{n},{2 * n}"
    )
    assert_linear(check(text, "--bound=n", "--value=t", "--where=command=./two*"))


def test_a_size_inside_a_label(check):
    assert_linear(
        check(table(",t", lambda n: f"Size {n},{2 * n}"), "--bound=n", "--value=t", "--let=n=index")
    )
    text = table("name,t", lambda n: f"BM/4/{n},{2 * n}")
    assert "several numbers" in check(text, "--bound=n", "--value=t", "--let=n=name")["error"]
    assert_linear(check(text, "--bound=n", "--value=t", "--let=n=name[2]"))
    units = check("size,t\n512KB,1\n1MB,2\n", "--bound=n", "--value=t", "--let=n=size")
    assert "different units" in units["error"]


@pytest.mark.parametrize("with_runs", [True, False])
def test_a_benchmarks_summary_rows_are_set_aside(check, with_runs):
    kinds = {"": 2, "_mean": 2, "_stddev": 50} if with_runs else {"_mean": 2, "_stddev": 50}
    rows = [{"name": f"BM/{n}{kind}", "t": n * c} for n in SIZES for kind, c in kinds.items()]
    result = check(json.dumps({"benchmarks": rows}), "--bound=n", "--value=t", "--let=n=name")
    assert_linear(result)
    assert any("set aside" in warning for warning in result["warnings"])


def test_a_space_after_each_comma(check):
    text = table("method, n, t", lambda n: f"ols, {n}, {2 * n}")
    assert_linear(check(text, "--bound=n", "--value=t", "--where=method=ols"))


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_frame_with_levels_of_names_and_of_rows(check, tmp_path, suffix):
    pandas = pytest.importorskip("pandas")
    rows = [
        {"n": n, "d": d, "t": 2 * n + shift} for n in SIZES for d in (1, 2) for shift in (-1, 1)
    ]
    summary = pandas.DataFrame(rows).groupby(["n", "d"]).agg({"t": ["mean", "std"]})
    (summary.to_csv if suffix == "csv" else summary.to_excel)(tmp_path / f"t.{suffix}")
    result = check(None, "--bound=n", "--value=t_mean", name=f"t.{suffix}")
    assert_linear(result)
    assert result["rows"] == 2 * len(SIZES)


def test_merged_cells_away_from_the_corner(check, tmp_path):
    pandas = pytest.importorskip("pandas")
    rows = [{"n": n, "seed": seed, "t": 2 * n} for n in SIZES for seed in range(3)]
    frame = pandas.DataFrame(rows).set_index(["n", "seed"])
    frame.to_excel(tmp_path / "t.xlsx", startrow=2, startcol=1)
    assert_linear(check(None, "--bound=n", "--value=t", name="t.xlsx"))


def test_a_null_among_coded_labels_is_no_label():
    arrow = pytest.importorskip("pyarrow")
    method = arrow.array(["ridge"] * 6 + [None] * 6).dictionary_encode()
    times = [2 * n for n in SIZES] + [n * n for n in SIZES]
    frame = arrow.table({"n": SIZES * 2, "method": method, "t": times})
    assert_linear(bk.check(frame, "n", value="t", where={"method": "ridge"}).to_dict())


def test_a_cell_that_panics_the_workbook_reader_is_bad_input(check, tmp_path):
    book = pytest.importorskip("openpyxl").Workbook()
    for row in (["n", "t"], [1, -1e20]):
        book.active.append(row)
    book.active["B2"].number_format = "[h]:mm:ss"
    book.save(tmp_path / "t.xlsx")
    assert "cannot be read" in check(None, "--bound=n", "--value=t", name="t.xlsx")["error"]


@pytest.mark.parametrize(("header", "pattern"), [("0,1", "?"), ("Seed0,Seed1", "seed*")])
def test_columns_of_runs_however_they_are_named(check, header, pattern):
    text = table(f"n,{header}", lambda n: f"{n},{1.9 * n},{2.1 * n}")
    result = check(text, "--bound=n", f"--value={pattern}")
    assert_linear(result)
    assert any("as runs" in line for line in result["scope"])


def test_a_mean_and_a_spread_are_no_runs_as_columns_or_as_rows(check):
    wide = table("n,seed_0,seed_1,seed_std", lambda n: f"{n},{1.9 * n},{2.1 * n},9")
    assert_linear(check(wide, "--bound=n", "--value=seed_*"))
    runs = (lambda n: f"{n},1,{1.9 * n}", lambda n: f"{n},2,{2.1 * n}", lambda n: f"{n},std,9")
    assert_linear(check(table("n,run,t", *runs), "--bound=n", "--value=t"))


def test_labels_with_sizes_split_by_what_is_left_of_them(check):
    text = table(",t", lambda n: f"sort/{n}x{n},{n}", lambda n: f"pairs/{n}x{n},{n * n}")
    lets = ("--let=n=index[1]", "--let=m=index[2]")
    result = check(text, "--bound=n + m", "--value=t", *lets, "--by=index")
    assert verdicts(result) == {"sort/*x*": "consistent", "pairs/*x*": "violated"}


def test_every_bound_and_value_is_drawn_and_replayed(check, tmp_path):
    text, plot = table("n,a,b", lambda n: f"{n},{n},{n * n}"), f"--plot={tmp_path / 'plot.svg'}"
    options = ("--bound=n", "--bound=n^2", "--value=a", "--value=b", plot)
    assert check(text, *options)["replay"].count("--bound") == 2
    assert (tmp_path / "plot.svg").exists()
    assert "twice" in check(text, *options, plot)["error"]
