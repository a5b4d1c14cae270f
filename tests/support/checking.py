"""Checking a program that is given as text."""

import sys
from pathlib import Path, PurePosixPath

from tutor.codecheck.candidate import Interpreter, Program
from tutor.codecheck.check import Demands, check
from tutor.codecheck.findings import verdict_of

SURVEY = Path(__file__).parents[1] / "codecheck" / "survey"

MINIMAX = """
def minimax(node, depth, maximizing):
    if depth == 0 or node.is_leaf:
        return node.value
    pick = max if maximizing else min
    return pick(minimax(child, depth - 1, not maximizing) for child in node.children)
"""


def checked(source, python=sys.executable, **options):
    return check(
        Program(PurePosixPath("mine.py"), source), Interpreter(python), Demands.of(options)
    )


def verdict(source, **options):
    return verdict_of(checked(source, **options)).value


def faults(source, **options):
    return [finding.fault for finding in checked(source, **options) if finding.fault]
