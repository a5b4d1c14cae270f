"""Notebooks, text boxes, and the names that Canvas and Moodle give to files."""

import html
import json
from pathlib import Path

import pytest

from tests.support.checking import MINIMAX, bundle, verdicts
from tests.support.terminal import run
from tutor.classroom.owners import sender
from tutor.classroom.programs.extraction import notebook_code, text_box_code
from tutor.classroom.programs.imports import imported_modules
from tutor.classroom.submissions import text_of_page

CANVAS_PAGE = (
    "<html><head><title>Lab</title></head><body>\n<h1>Lab 3: Ada's</h1>\n<div>\n  {}</div>"
)


def notebook(*sources, picture=""):
    output = {"output_type": "display_data", "data": {"image/png": picture}}
    cells = [{"cell_type": "code", "source": text.splitlines(True)} for text in sources]
    return json.dumps({"cells": [{**cell, "outputs": [output]} for cell in cells]})


def defines_minimax(source):
    names = {}
    exec(source, names)
    return "minimax" in names


@pytest.mark.parametrize(
    "cell",
    [
        "! pip install numpy",
        "pip install numpy",
        "%%bash\nls -la\nfor x in a b; do echo $x; done",
        "minimax?",
        "??minimax",
        "files = !ls",
        "if True:\n    %time print(1)",
        "Answer: the value is 3",
        "I didn't finish (sorry",
        "def draw(:\n    pass",
    ],
)
def test_what_is_not_python_is_left_out_and_no_line_moves(cell):
    source = notebook_code(notebook(cell, MINIMAX)).source
    assert defines_minimax(source) and source.count("\n") == f"{cell}\n{MINIMAX}".count("\n")


@pytest.mark.parametrize("first", ["%%time", "%%writefile search.py", "pip install x", "!ls"])
def test_the_search_may_share_its_cell(first):
    assert defines_minimax(notebook_code(notebook(first + MINIMAX)).source)


def test_python_that_looks_like_a_magic_is_kept():
    cell = "x = (7\n     %three\n     != 2)"
    assert notebook_code(notebook(cell)).source == cell


@pytest.mark.parametrize("cells", [["def minimax(:"], ["def helper(:", "helper()" + MINIMAX]])
def test_a_broken_cell_that_matters_is_reported(cells):
    Path("lab.ipynb").write_text(notebook(*cells))
    status, output, _ = run("check", "lab.ipynb")
    assert status == 2 and "syntax error" in output and "through the code cells" in output


def test_a_large_picture_does_no_harm():
    bundle({"ada.ipynb": notebook(MINIMAX, picture="iVBOR" * 400_000)})
    assert verdicts("class") == [("ada", "right")] and run("check", "class/ada.ipynb")[0] == 0


def paragraphs(indent):
    lines = (
        (len(line) - len(line.lstrip()), html.escape(line.strip())) for line in MINIMAX.split("\n")
    )
    return "\n".join(indent(spaces, text) for spaces, text in lines)


@pytest.mark.parametrize(
    "body",
    [
        f"<pre>{html.escape(MINIMAX)}</pre>",
        f"<p>Here is my code:</p><pre><code>{html.escape(MINIMAX)}</code></pre><p>It works!</p>",
        paragraphs(lambda spaces, text: f"<p>{'&nbsp; ' * (spaces // 2)}{text}</p>"),
        paragraphs(lambda spaces, text: f'<p style="padding-left: {10 * spaces}px;">{text}</p>'),
        "<p>" + html.escape(MINIMAX).replace(" ", "&nbsp;").replace("\n", "<br />") + "</p>",
    ],
    ids=["pre", "with prose", "paragraphs", "indent button", "breaks"],
)
def test_code_is_found_in_a_text_box(body):
    assert defines_minimax(text_box_code(text_of_page(CANVAS_PAGE.format(body))).source)


def test_text_boxes_and_anonymous_files_in_a_class():
    code = f"<pre>{html.escape(MINIMAX)}</pre>"
    files = {
        "kingada_11_text.html": CANVAS_PAGE.format(code),
        "Bob Lee_7_assignsubmission_onlinetext_/onlinetext.html": code,
        "Cy Orr_8_assignsubmission_onlinetext_/onlinetext.html": "<p>See my file.</p>",
        "Cy Orr_8_assignsubmission_file_/search.py": MINIMAX,
        "anon_aB3xZ_9001_search.py": f"import rules\n{MINIMAX}".replace(
            ".value", ".value * rules.ONE"
        ),
        "anon_aB3xZ_9002_rules.py": "ONE = 1",
    }
    students = "kingada", "Bob Lee", "Cy Orr", "anon_aB3xZ"
    assert verdicts(bundle(files, "c.zip")) == [(student, "right") for student in students]


@pytest.mark.parametrize("name", ["anon_12345_9001_search.py", "LATE_anon_12345_9001_search.py"])
def test_an_anonymous_id_may_be_late_or_all_digits(name):
    assert sender([name]) == ("anon_12345", "anon_12345", ("search.py",))


@pytest.mark.parametrize("name", ["1005_90001_search.py", "LATE_1005_90001_search.py"])
def test_a_canvas_file_may_have_an_id_and_no_name(name):
    assert sender([name]) == ("1005", "1005", ("search.py",))


@pytest.mark.parametrize("paths", [["class"], [f"class/6034_2023{n}_lab.py" for n in (1, 2)]])
def test_a_courses_number_before_each_id_is_no_student(paths):
    bundle({"6034_20231_lab.py": MINIMAX, "6034_20232_lab.py": "def ("})
    assert verdicts(*paths) == [("6034_20231_lab", "right"), ("6034_20232_lab", "unchecked")]
    Path("roster.csv").write_text("id\n20231\n20232\n")
    assert run("check", *paths, "--roster", "roster.csv")[1].split()[1:] == ["20231,100", "20232,"]


def test_every_way_to_import_is_seen():
    source = "import a.b as c, d\ndef f():\n    from .e import (g,\n h)\nfrom i import *; import j"
    assert imported_modules(source) == {"a", "a.b", "d", "e", "e.g", "e.h", "i", "j"}
