import html
import json
import os
import re
import shutil
import subprocess
import sys

import pytest

import boundkit as bk

HOSTILE = r"""</title><script>document.title='run'</script><img src=x onerror="alert(1)"> $x$"""
# Appended to a copy of the page, which is loaded in a frame of each width.
PROBE = """<iframe style="width:%dpx;height:800px;border:0" src="report.html"></iframe><script>
onload = () => {
  const page = frames[0].document, all = selector => [...page.querySelectorAll(selector)];
  document.body.textContent = JSON.stringify({
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    scripts: all("script, [onerror]").length,
    images: all("img").length,
    brokenImages: all("img").filter(image => !image.naturalWidth).length,
    deadLinks: all("a").filter(a => !page.getElementById(a.getAttribute("href").slice(1))).length,
    text: page.body.innerText,
  });
};</script>"""


def declare(id, power, **options):
    claim = bk.Claim(id, at_most="1/n", **{"quantity": r"\|\hat\theta\|^2", **options})
    claim.experiment(n=bk.sweep(10, 10**4), exact=True)(lambda n: 0.001 * n**power)
    return claim


@pytest.fixture(scope="module")
def page():
    edge = declare("lemma-4", -1)
    edge.experiment(n=bk.sweep(10, 10**4), exact=True, name="huge", edge_case="Only for huge n.")(
        lambda n: 1.0
    )
    claims = [
        declare("lemma-1", 0, if_false=bk.Finding("firm", "A cross term is lost.")),
        declare("lemma-1-repaired", -1, repairs="lemma-1"),
        declare("lemma-2", -1, uses=["lemma-1"], if_false=bk.Finding("firm", "Never shown.")),
        declare("theorem-1", -1, uses=["lemma-2", "lemma-1", "lemma-4"], headline=True),
        declare("lemma-3", -1, trivial="0.001/n^2"),
        edge,
        declare(HOSTILE, -1, title=HOSTILE, quantity=rf"\text{{{HOSTILE}}}", uses=["lemma-2"]),
    ]
    return bk.audit(claims).html()


def first_screen(page):
    header = page.partition("<header")[2].partition("</header>")[0]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", header)).split())


def test_the_first_screen_says_what_holds_what_fails_and_what_survives(page):
    text = first_screen(page)
    assert "no failure found in 4; 1 vacuous over the range measured; 1 failing as stated" in text
    assert "1 of the 1 main results survive these tests, 1 of them with the reservations" in text
    assert "Lemma 1 A cross term is lost." in text
    assert "not an error Lemma 4 Only for huge n." in text
    assert "Never shown." not in page


def test_the_graph_marks_a_proof_that_rests_on_a_failure_without_colour(page):
    labels = re.findall(r"<text[^>]*>([^<]*)</text>", page)
    assert {"✗ Lemma 1", "✓ Lemma 2 †", "✓ Theorem 1 †", "✓ Lemma 4"} <= set(labels)


def test_the_page_needs_no_network(page):
    assert {address[:5] for address in re.findall(r'src="([^"]*)"', page)} == {"data:"}
    assert "url(" not in page


@pytest.mark.parametrize("width", [1280, 375])
def test_a_browser_shows_every_image_and_keeps_users_text_as_text(page, tmp_path, width):
    browser = shutil.which("chromium") or pytest.skip("chromium is not installed")
    (tmp_path / "report.html").write_text(page, encoding="utf-8")
    (tmp_path / "probe.html").write_text(PROBE % width)
    flags = [
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--allow-file-access-from-files",
        f"--user-data-dir={tmp_path / 'profile'}",
        *(["--no-sandbox"] if os.geteuid() == 0 else []),
    ]
    command = [browser, *flags, "--dump-dom", (tmp_path / "probe.html").as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    seen = json.loads(html.unescape(re.search(r"<body>(.*)</body>", dom, re.DOTALL)[1]))
    assert (seen["overflow"], seen["scripts"], seen["brokenImages"], seen["deadLinks"]) == (0,) * 4
    assert seen["images"] >= 14
    assert HOSTILE in seen["text"]


def test_a_notebook_cell_typesets_the_claim_and_escapes_its_id():
    cell = declare(HOSTILE, -1).verify()._repr_html_()
    assert "<script" not in cell
    assert 'class="maths"' in cell
    assert 'class="plot"' in cell


def test_plots_are_drawn_whatever_the_users_matplotlib_settings(tmp_path):
    (tmp_path / "matplotlibrc").write_text("text.usetex: True")
    script = (
        "import boundkit as bk\n"
        "result = bk.check({'n_1': [1, 10, 100], 'r%': [1, 0.1, 0.01]}, '1/n_1', value='r%')\n"
        "result.plot('plot.png')\n"
        "assert 'data:image/png' in result._repr_html_()"
    )
    environment = os.environ | {"MPLBACKEND": "a-backend-that-is-not-installed"}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, check=True)
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
