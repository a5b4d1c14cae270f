"""The commands that print a result, and how any command starts and fails."""

import json
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.terminal import TUTOR, run
from tutor import __version__
from tutor.formats.sources import example_names
from tutor.system.environment import command_line


def test_the_json_that_scripts_rest_on():
    def node(name, *path):
        return {"path": list(path), "name": name, "move": None}

    result = json.loads(run("solve", "worked-example", "--algorithm", "alphabeta", "--json")[1])
    promised = {
        "value": 4,
        "best_move": node("B", 0),
        "line": [node("B", 0), node("D", 0, 0), node("I", 0, 0, 1)],
        "counts": {"visited": 12, "evaluated": 6, "cuts": 1},
        "algorithm": "alphabeta",
        "convention": {"prune": "equal", "update": "before", "fail": "soft", "order": "left"},
    }
    assert {key: result[key] for key in promised} == promised


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["solve", "-1 4 2 6"], "Value 2"),
        (["solve", "-", "--root", "min"], "Value 5"),
        (["solve", "-", "--convention", "cs188", "--fail", "hard"], "(strict/after/hard)"),
        (["solve", "[-inf]", "--json"], '"value": "-inf"'),
        (["solve", "7", "--json"], '"best_move": null'),
        (["solve", "-", "--nodes", "--order", "right"], "Evaluated: G F E D"),
        (["trace", "-"], "G cannot matter"),
        (["trace", "-", "--ascii"], "v <= alpha ?"),
        (["convert", "-", "--to", "list"], "[[3, 5], [2, 9]]"),
        (["--version"], __version__),
        (["--help"], "solve"),
    ],
)
def test_a_command(arguments, expected):
    status, output, errors = run(*arguments, input="[[3,5],[2,9]]")
    assert (status, errors) == (0, "") and expected in output


def test_trace_as_json_lines():
    steps = [json.loads(line) for line in run("trace", "[[3],[2,9]]", "--json")[1].splitlines()]
    assert [step["step"] for step in steps] == list(range(1, len(steps) + 1))
    assert [step["skipped"][0]["path"] for step in steps if step["kind"] == "cut"] == [[1, 1]]


def test_examples_are_listed_one_a_line():
    assert [line.split()[0] for line in run("examples")[1].splitlines()] == example_names()


@pytest.mark.parametrize("name", example_names())
def test_an_example_is_not_taken_for_a_mistyped_command(name):
    assert "step 1/" in run(name, "--plain")[1]


def test_random_repeats_from_its_seed():
    trees = [run("random", "--levels", 2, "--branching", 3, "--seed", s)[1] for s in (1, 1, 2)]
    assert trees[0] == trees[1] != trees[2]
    assert [len(row) for row in json.loads(trees[0])] == [3, 3, 3]


def test_convert_warns_of_what_it_drops():
    assert "probabilities" in run("convert", "chance", "--to", "list")[2]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["solve", "[[3,5],[2,9]"], "line 1, column 1"),
        (["[[3,5],[2,o]]"], "line 1, column 11"),
        (["solve", "tie", "--depth", "1"], "no evaluation"),
        (["solve", "."], "Is a directory"),
        (["lern"], "Did you mean learn?"),
        (["solve"], "Name a tree"),
        (["random", "--levels", "40"], "2,000,000"),
        (["solve", "tie", "--prune", "never"], "equal"),
    ],
)
def test_bad_input_is_status_2_and_a_message(arguments, expected):
    status, output, errors = run(*arguments)
    assert (status, output) == (2, "") and expected in errors and "Traceback" not in errors


def test_solving_does_not_load_textual():
    command = [sys.executable, "-X", "importtime", "-m", "tutor", "solve", "tie"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "tutor.algorithms.alphabeta.search" in imports and "textual" not in imports


@pytest.mark.parametrize(
    ("word", "advice"),
    [
        ("chess", "minimax-tutor play chess"),
        ("tic-tac-toe", "minimax-tutor --game tictactoe"),
        ("connect-four", "minimax-tutor play connect4"),
        ("lessons", "Did you mean learn?"),
    ],
)
def test_a_word_that_is_no_command_says_what_was_probably_meant(word, advice):
    status, _, errors = run(word)
    assert status == 2 and advice in errors


def test_arguments_are_not_expanded_on_windows():
    Path("1").touch()  # what the pattern [1,2,3] would match
    on_windows = (
        "import os, types, click.core, tutor.cli;"
        "click.core.os = types.SimpleNamespace(**{**vars(os), 'name': 'nt'}); tutor.cli.main()"
    )
    assert b"Value 3" in subprocess.check_output([TUTOR[0], "-c", on_windows, "solve", "[1,2,3]"])


@pytest.mark.parametrize(("system", "line"), [("win32", 'x "[1, 2]"'), ("linux", "x '[1, 2]'")])
def test_a_suggested_command_is_quoted_for_the_systems_shell(system, line, monkeypatch):
    monkeypatch.setattr("tutor.system.environment.sys", SimpleNamespace(platform=system))
    assert command_line(["x", "[1, 2]"]) == line


def test_an_older_python_is_told_which_one_it_needs():
    pretend = "import sys; sys.version_info = (3, 9, 2); sys.version = '3.9.2 (main)'; import tutor"
    done = subprocess.run([sys.executable, "-c", pretend], capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr == "minimax-tutor needs Python 3.11 or later, and this is 3.9.2.\n"
