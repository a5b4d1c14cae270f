"""A learner's run as one line, such as `read=D,E value=5 move=C`, to set beside the right one."""

import re
from typing import NamedTuple

from tutor.codecheck.trees.differences import (
    Difference,
    at_the_root,
    first_difference,
    move_name,
    shown,
    wrong_answer,
)
from tutor.codecheck.trees.judging import Run, truth_of
from tutor.core.run import solve
from tutor.core.tree import ROOT, Tree
from tutor.core.values import parse_values, show
from tutor.formats.document import Document
from tutor.render.terminal.two_runs import Row
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted

_MOST_NODES = 5_000
_FORM = "read=D,E value=5 move=C"


def written(tree: Tree, run: Run, has_reads: bool = True) -> str:
    fields = {"read": ",".join(map(tree.name, run.looked))} if has_reads else {}
    if run.value is not None:
        fields["value"] = shown(run.value).replace("∞", "inf")
    if run.move is not None:
        fields["move"] = move_name(tree, run.move)
    return " ".join(f"{key}={text}" for key, text in fields.items())


class Beside(NamedTuple):
    document: Document
    own: Row
    right: Row
    difference: Difference

    def lines(self) -> list[str]:
        def line(title: str, row: Row) -> str:
            names = [self.document.tree.name(node) for node in row.read or ()]
            read = "" if row.read is None else f"reads {listed(names) or 'nothing'}"
            return f"{title} {'; '.join(filter(None, [read, row.answer]))}."

        rows = [line("Your run:", self.own), line("The right run:", self.right)]
        return [*rows, self.difference.deed]


def _node(tree: Tree, name: str, among: range) -> int:
    found = [node for node in among if name in (tree.name(node), move_name(tree, node))]
    if len(found) != 1:
        raise TutorError(f"--beside: {quoted(name)} names {len(found) or 'no'} nodes there.")
    return found[0]


def _run(tree: Tree, fields: dict[str, str]) -> Run:
    if "read" in fields and (tree.is_lazy or len(tree) > _MOST_NODES):
        raise TutorError(f"--beside: read= needs a stored tree of up to {_MOST_NODES:,} nodes.")
    names = filter(None, fields.get("read", "").split(","))
    run = Run([*dict.fromkeys(_node(tree, name, range(len(tree))) for name in names)])
    if "value" in fields:
        if len(values := parse_values(fields["value"])) != 1:
            raise TutorError("--beside: value= takes one number.")
        run = run._replace(value=float(values[0]), owes_a_value=True)
    if "move" in fields:
        moves = tree.children(ROOT)
        among = range(moves[0], moves[-1] + 1) if moves else range(0)
        run = run._replace(move=_node(tree, fields["move"], among), owes_a_move=True)
    return run


def beside(document: Document, text: str) -> Beside:
    tree, settings = document.tree, document.settings
    pairs = [re.fullmatch(r"(read|value|move)=(.*)", word) for word in text.split()]
    fields = {pair[1]: pair[2] for pair in pairs if pair}
    if not pairs or len(fields) < len(pairs):
        raise TutorError(f"--beside takes a run such as '{_FORM}', not {quoted(text)}.")
    if settings.algorithm not in ("minimax", "alphabeta") or settings.active_options:
        raise TutorError("--beside needs plain minimax or alpha-beta.")
    run, has_reads = _run(tree, fields), "read" in fields
    difference = first_difference(tree, settings, run) if has_reads else None
    truth = truth_of(tree, settings)
    wrong = wrong_answer(tree, truth, run)
    if difference:
        difference = difference._replace(deed=f"{difference.deed} {wrong}".strip())
    elif not (difference := at_the_root(tree, settings, truth, run)).deed:
        difference = difference._replace(deed="There is no difference.")

    def answer(value: str, move: str) -> str:
        parts = [f"returns {value}" * run.owes_a_value, f"chooses {move}" * run.owes_a_move]
        return ", ".join(filter(None, parts))

    own = answer(shown(run.value or 0), move_name(tree, run.move or ROOT))
    best = listed([move_name(tree, move) for move in truth.moves], joiner="or")
    right = answer(show(truth.value), best)
    own_row = Row([*run.looked] if has_reads else None, own, bool(wrong))
    read = solve(tree, settings).evaluated if has_reads else None
    return Beside(document, own_row, Row(read, right), difference)
