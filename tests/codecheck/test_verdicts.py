"""Right, a fault, or could not be checked: never one for another."""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.support.checking import MINIMAX, faults, findings_for, verdict
from tests.support.planted import changed, host
from tests.support.sampling import sampled
from tests.support.terminal import Terminal, run

FAULTY = changed(MINIMAX, "not maximizing", "maximizing")
NEEDS_A_LIBRARY = "import picking\n" + changed(
    MINIMAX, "return pick(", "return picking.one(pick, "
).replace("minimax(child", "[minimax(child").replace("children)", "children])")


def pausing(seconds, source=MINIMAX):
    """Return the program with a pause at the start of each call."""
    return "import time\n" + changed(
        source, "    if depth", f"    time.sleep({seconds})\n    if depth"
    )


def report(source, *options):
    """Run `check` on this text. Return its status, and all that it prints as one line."""
    Path("mine.py").write_text(source)
    status, output, errors = run("check", "mine.py", *options)
    assert "Traceback" not in errors
    return status, " ".join((output + errors).split())


@pytest.mark.parametrize(
    "rest",
    sampled(
        [
            "depth = int(input('How deep? '))",
            "while True:\n    print(minimax(eval(input()), 3, True))",
            "def main():\n    while True: pass\nmain()",
            "import sys\nprint(sys.argv[5])\nsys.exit(3)",
            "import sys\nsys.stdin.read()",
            "open('trees.txt').read()",
            "import not_installed, pygame\npygame.init()\nfrom also_not import *",
            "import tkinter\ntkinter.Tk().mainloop()",
            "print('{\"result\": 1}')",
        ],
        every=9,
    ),
)
def test_nothing_at_the_top_level_stops_the_check(rest):
    assert verdict(f"{rest}\n{MINIMAX}\n{rest}") == "right"
    assert verdict(f"{rest}\n{FAULTY}\n{rest}") == "fault"


def test_a_script_does_not_overwrite_its_own_report():
    Path("out.txt").write_text("kept")
    writing = (
        "open('out.txt', 'w').write('lost')\nimport pathlib\npathlib.Path('out.txt').write_text('')"
    )
    assert verdict(MINIMAX + writing) == "right"
    assert Path("out.txt").read_text() == "kept"


@pytest.mark.parametrize(
    ("body", "message", "line"),
    sampled(
        [
            ("return 0", "the right value is", 2),
            ("return None", "returns None", 2),
            ("return minimax(node, depth, maximizing)", "recursed without end", 2),
            ("while True: pass", "endless loop", 2),
            ("return valeu", "NameError", 2),
        ],
        every=5,
    ),
)
def test_what_goes_wrong_on_a_tree_is_a_fault(body, message, line):
    (fault,) = faults(f"def minimax(node, depth, maximizing):\n {body}\n")
    assert message in fault.message and fault.line == line and fault.case


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("return node.fen()", "line 2, it asks for `fen`"),
        ("return bytearray(2**32)", "out of memory"),
        ("import os; os._exit(0)", "ended the whole process"),
        ("import sys; sys.exit()", "ended"),
        ("return input()", "asks for input"),
        ("import threading; threading.Event().wait()", "waits for something"),
        ("import itertools\n for n in itertools.count(): depth = n", "out of time"),
        ("return (", "line 2, there is a syntax error"),
        ("import torch", "--python"),
    ],
)
def test_what_says_nothing_about_the_search_is_no_fault(body, reason):
    findings = findings_for(f"def minimax(node, depth, maximizing):\n {body}\n")
    assert findings[0].verdict.value == "unchecked" and reason in findings[0].reason


def test_the_exit_status_is_the_verdict():
    sources = MINIMAX, FAULTY, NEEDS_A_LIBRARY, "x = 1"
    assert [report(source)[0] for source in sources] == [0, 1, 2, 2]
    assert run("check", "none.py")[0] == run("check")[0] == 2


def test_the_report_says_how_each_function_was_called():
    assert (
        "Called as minmax(tree = nested lists, maximizing = True for MAX"
        in report(host("lists"))[1]
    )


def test_a_search_that_went_unchecked_is_not_passed_over():
    status, words = report(MINIMAX + "def alpha_beta(board):\n    return board.fen()\n")
    assert status == 2 and "minimax: right" in words and "alpha_beta: could not be checked" in words
    inside = "def main():\n    def negamax(node): return negamax(node)\n"
    assert "negamax: could not be checked. It is defined inside main" in report(MINIMAX + inside)[1]


def test_a_fault_under_another_name_is_found():
    status, words = report(MINIMAX + FAULTY.replace("minimax", "mini_max_again"))
    assert status == 1 and "mini_max_again: there is a fault" in words


@pytest.mark.slow
def test_function_settles_a_doubt():
    odd = "def f(n):\n    return max(-f(c) for c in n.children) if n.children else n.value\n"
    assert report(odd)[0] == 2 and report(odd, "--function", "f")[0] == 0
    assert report(FAULTY + odd, "--function", "f")[0] == 0
    status, words = report(MINIMAX, "--function", "minimx")
    assert status == 2 and "Did you mean minimax?" in words


def test_slow_code_is_right_as_far_as_it_got():
    status, words = report(pausing(0.01))
    assert status == 0 and "trees, then out of time" in words
    assert verdict(pausing(0.01, FAULTY)) == "fault"


def test_code_too_slow_for_a_verdict_is_no_fault():
    status, words = report(
        changed(pausing(0.01), "time.sleep(0.01)", "[time.sleep(1) for _ in 'x' * 7]")
    )
    assert status == 2 and "out of time" in words


@pytest.mark.slow
def test_a_busy_machine_changes_nothing():
    timed = "import time\n" + changed(
        FAULTY, "    pick", "    if time.time() > 1: return 0\n    pick"
    )
    sources = pausing(0.01), timed
    idle = [findings_for(source) for source in sources]
    spinning = [sys.executable, "-c", "while True: pass"]
    rivals = [subprocess.Popen(spinning) for _ in range(min(8, 2 * os.cpu_count()))]
    try:
        assert [findings_for(source) for source in sources] == idle
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()


def test_a_module_beside_the_file_is_found():
    Path("work").mkdir()
    Path("work/picking.py").write_text("def one(pick, values): return pick(values)\ninput()")
    Path("work/mine.py").write_text(NEEDS_A_LIBRARY)
    assert run("check", "work/mine.py")[0] == 0
    assert sorted(os.listdir("work")) == ["mine.py", "picking.py"]


@pytest.mark.slow
def test_python_runs_it_in_the_learners_environment():
    venv.create("env")
    (libraries,) = Path("env").glob("lib/*/site-packages")
    (libraries / "picking.py").write_text("def one(pick, values): return pick(values)")
    status, words = report(NEEDS_A_LIBRARY)
    assert status == 2 and "needs picking" in words and "--python" in words
    for python in ("env", "env/bin/python"):
        assert report(NEEDS_A_LIBRARY, "--python", python)[0] == 0
    assert "no program called" in report(MINIMAX, "--python", "nowhere")[1]
    assert "is not Python" in report(MINIMAX, "--python", "true")[1]


@pytest.mark.parametrize("encoding", sampled(["utf-8-sig", "utf-16", "cp1252"], every=3))
def test_a_file_from_windows_is_read(encoding):
    Path("mine.py").write_bytes(f"# café{MINIMAX}".replace("\n", "\r\n").encode(encoding))
    assert run("check", "mine.py")[0] == 0


def test_a_notebook_is_read():
    cells = [("markdown", "# Lab"), ("code", "%time\n!pip install x"), ("code", FAULTY)]
    book = {"cells": [{"cell_type": kind, "source": text.splitlines(True)} for kind, text in cells]}
    Path("lab.ipynb").write_text(json.dumps(book))
    assert run("check", "lab.ipynb")[0] == 1
    Path("lab.ipynb").write_text("[")
    assert "not a valid Jupyter notebook" in run("check", "lab.ipynb")[2]


@pytest.mark.slow
def test_python_2_is_checked_unless_its_division_may_matter():
    old = "import sys\nprint 'hello'\nTOP = sys.maxint\n"
    assert (verdict(old + MINIMAX), verdict(old + FAULTY)) == ("right", "fault")
    assert verdict(old + changed(FAULTY, "depth - 1", "depth - 2 / 2")) == "unchecked"


def test_a_programs_own_words_cannot_steer_the_terminal():
    words = report(changed(MINIMAX, "return node.value", "raise ValueError('\\x1b[2J')"))[1]
    assert "ValueError: ?[2J" in words


def test_a_typo_or_a_hang_is_named_whatever_the_tree_is_made_of():
    assert (
        "NameError"
        in faults(changed(host("lists"), "max(best, value)", "max(bset, value)"))[0].message
    )
    hanging = changed(host("lists"), "    best = -999", "    while True: pass\n    best = -999")
    assert "endless loop" in findings_for(hanging)[0].reason


def test_ctrl_c_is_not_taken_for_a_fault():
    Path("mine.py").write_text("import threading\nthreading.Event().wait()\n" * 9 + MINIMAX)
    with Terminal("check", "mine.py") as terminal:
        terminal.expect("Checking")
        terminal.send("\x03")
        assert terminal.status() == 130
