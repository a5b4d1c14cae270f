"""Checking a program that is given as text, or a class that is given as a dict of files."""

import csv
import sys
import zipfile
from pathlib import Path, PurePosixPath

from tests.support.terminal import run
from tutor.codecheck.check import CheckOptions, check_program
from tutor.codecheck.findings import program_verdict
from tutor.codecheck.sandbox.process import Interpreter, LearnerProgram

SURVEY = Path(__file__).parents[1] / "codecheck" / "survey"
PROGRAMS = SURVEY.with_name("programs")

MINIMAX = """
def minimax(node, depth, maximizing):
    if depth == 0 or node.is_leaf:
        return node.value
    pick = max if maximizing else min
    return pick(minimax(child, depth - 1, not maximizing) for child in node.children)
"""
ALPHABETA = """
def alphabeta(node, depth, alpha, beta, maximizing):
    if depth == 0 or node.is_leaf:
        return node.value
    v = float("-inf") if maximizing else float("inf")
    for child in node.children:
        value = alphabeta(child, depth - 1, alpha, beta, not maximizing)
        v = max(v, value) if maximizing else min(v, value)
        alpha, beta = (max(alpha, v), beta) if maximizing else (alpha, min(beta, v))
        if alpha >= beta:
            break
    return v
"""


def sample_program(name):
    """Return the text of a program in `tests/codecheck/programs`."""
    return (PROGRAMS / f"{name}.txt").read_text("utf-8")


def findings_for(source, python=sys.executable, functions=(), **flags):
    """Check a program's text as `check` would with these options, and return its findings."""
    learner_program = LearnerProgram(PurePosixPath("mine.py"), source)
    options = CheckOptions.from_flags(flags, functions)
    return check_program(learner_program, Interpreter(python), options)


def verdict(source, **options):
    """Return "right", "fault" or "unchecked" for a program's text."""
    return program_verdict(findings_for(source, **options)).value


def faults(source, **options):
    """Return the fault of each faulty function in a program's text."""
    return [finding.fault for finding in findings_for(source, **options) if finding.fault]


def bundle(files, name="class"):
    """Write the files into a folder or a zip, and return its name."""
    if name.endswith(".zip"):
        with zipfile.ZipFile(name, "w") as archive:
            for path, text in files.items():
                archive.writestr(path, text)
        return name
    for path, text in files.items():
        Path(name, path).parent.mkdir(parents=True, exist_ok=True)
        Path(name, path).write_text(text)
    return name


def rows(*arguments):
    """Run `check`, and return the rows of its CSV."""
    _, output, errors = run("check", *arguments)
    assert "Traceback" not in errors
    return [*csv.DictReader(output.splitlines())]


def verdicts(*arguments):
    """Run `check`, and return the id and the verdict in each row of its CSV."""
    return [(row["id"], row["verdict"]) for row in rows(*arguments)]
