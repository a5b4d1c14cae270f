"""A learner's run as one line, such as `read=D,E value=5 move=C`, to set beside the right one.

`check` writes the line into a fault's command, and `--beside` reads it.
"""

import re
from typing import NamedTuple

from tutor.codecheck.analysis.search_kinds import ALPHABETA, MINIMAX
from tutor.codecheck.trees.differences import (
    Difference,
    describe_best_moves,
    describe_wrong_answer,
    difference_in_answer,
    first_difference_in_reads,
    format_number,
    move_name,
)
from tutor.codecheck.trees.judging import ObservedRun, solve_exactly
from tutor.core.run import solve
from tutor.core.tree import ROOT, Tree
from tutor.core.values import parse_values, show
from tutor.formats.document import Document
from tutor.render.terminal.two_runs import Row
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted

_MAX_NODES = 5_000
_EXAMPLE = "read=D,E value=5 move=C"


def format_run(tree: Tree, run: ObservedRun, *, include_reads: bool) -> str:
    """Return the run as the line that `--beside` takes."""
    fields = []
    if include_reads:
        fields.append(f"read={','.join(map(tree.name, run.read))}")
    if run.value is not None:
        fields.append(f"value={format_number(run.value).replace('∞', 'inf')}")
    if run.move is not None:
        fields.append(f"move={move_name(tree, run.move)}")
    return " ".join(fields)


class ComparedRuns(NamedTuple):
    """A learner's run and the right run on one document, with the first difference between them."""

    document: Document
    own: Row
    right: Row
    difference: Difference

    def lines(self) -> list[str]:
        """Return a sentence on each run, and one on the difference."""
        return [
            f"Your run: {self._describe(self.own)}.",
            f"The right run: {self._describe(self.right)}.",
            self.difference.sentence,
        ]

    def _describe(self, run: Row) -> str:
        parts = []
        if run.read is not None:
            names = [self.document.tree.name(node) for node in run.read]
            parts.append(f"reads {listed(names) or 'nothing'}")
        if run.answer:
            parts.append(run.answer)
        return "; ".join(parts)


def _find_node(tree: Tree, name: str, candidates: range, noun: str) -> int:
    """Return the candidate with this name or move. Raises TutorError unless there is just one."""
    matches = [node for node in candidates if name in (tree.name(node), move_name(tree, node))]
    if len(matches) != 1:
        quantity = "more than one" if matches else "no"
        raise TutorError(f"--beside: {quantity} {noun} is called {quoted(name)}.")
    return matches[0]


def _parse_fields(text: str) -> dict[str, str]:
    """Return the line's fields. Raises TutorError if it has none, or an unknown or repeated one."""
    matches = [re.fullmatch(r"(read|value|move)=(.*)", word) for word in text.split()]
    fields = {match[1]: match[2] for match in matches if match}
    if not matches or len(fields) < len(matches):
        raise TutorError(f"--beside takes a run such as '{_EXAMPLE}', not {quoted(text)}.")
    return fields


def _run_from_fields(tree: Tree, fields: dict[str, str]) -> ObservedRun:
    if "read" in fields and (tree.is_lazy or len(tree) > _MAX_NODES):
        raise TutorError(f"--beside: read= needs a stored tree of up to {_MAX_NODES:,} nodes.")
    names = filter(None, fields.get("read", "").split(","))
    read = (_find_node(tree, name, range(len(tree)), "node") for name in names)
    run = ObservedRun([*dict.fromkeys(read)])
    if "value" in fields:
        values = parse_values(fields["value"])
        if len(values) != 1:
            raise TutorError("--beside: value= takes one number.")
        run = run._replace(value=float(values[0]), must_give_value=True)
    if "move" in fields:
        moves = tree.children(ROOT)
        candidates = range(moves[0], moves[-1] + 1) if moves else range(0)
        move = _find_node(tree, fields["move"], candidates, "move from the root")
        run = run._replace(move=move, must_give_move=True)
    return run


def _describe_answer(run: ObservedRun, value: str, move: str) -> str:
    """Return words such as "returns 5, chooses C", with only the parts that the run gives."""
    parts = []
    if run.must_give_value:
        parts.append(f"returns {value}")
    if run.must_give_move:
        parts.append(f"chooses {move}")
    return ", ".join(parts)


def compare_runs(document: Document, text: str) -> ComparedRuns:
    """Compare the run that `text` describes with the right one on this document.

    Raises TutorError if the text cannot be read, or the search is not plain minimax or alpha-beta.
    """
    tree = document.tree
    settings = document.settings
    fields = _parse_fields(text)
    if settings.algorithm not in (MINIMAX, ALPHABETA) or settings.active_options:
        raise TutorError("--beside needs plain minimax or alpha-beta.")
    run = _run_from_fields(tree, fields)
    has_reads = "read" in fields
    difference = first_difference_in_reads(tree, settings, run) if has_reads else None
    solution = solve_exactly(tree, settings)
    wrong_answer = describe_wrong_answer(tree, solution, run)
    if difference:
        difference = difference._replace(sentence=f"{difference.sentence} {wrong_answer}".strip())
    else:
        difference = difference_in_answer(tree, settings, solution, run)
        difference = difference._replace(sentence=wrong_answer or "There is no difference.")

    own_move = move_name(tree, run.move or ROOT)
    own_answer = _describe_answer(run, format_number(run.value or 0), own_move)
    right_answer = _describe_answer(run, show(solution.value), describe_best_moves(tree, solution))
    return ComparedRuns(
        document=document,
        own=Row([*run.read] if has_reads else None, own_answer, bool(wrong_answer)),
        right=Row(solve(tree, settings).evaluated if has_reads else None, right_answer),
        difference=difference,
    )
