"""Finding the value and the move in whatever a search of a tree returns."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tutor.codecheck.cases.trees import Case
from tutor.codecheck.crashes import Crash
from tutor.codecheck.sandbox.process import Data
from tutor.codecheck.trees.judging import Run, best_moves, is_close, true_value
from tutor.core.tree import NO_NODE, ROOT, Tree
from tutor.system.text import shorten

Key = int | str  # a place in a tuple, or a field's name
WHOLE = ""
Replies = Sequence[tuple[Case, Data]]
_INDEXES, _FAR_MOVES = ("index", "index from 1"), ("descendant", "path")
_USUALLY, _NEARLY_ALWAYS = 0.6, 0.8


def parts(result: Any) -> dict[Key, Any]:
    inner: dict[Any, Any] = {}
    if isinstance(result, list):
        inner = dict(enumerate(result))
    elif isinstance(result, dict):
        inner = result.get("fields", {})
    return {WHOLE: result, **inner}


def number(piece: Any) -> float | None:
    piece = piece.get("number") if isinstance(piece, dict) else piece
    return piece if type(piece) in (int, float) else None


def said(result: Any) -> str:
    """Much as Python would show it."""
    if isinstance(result, list):
        return shorten(f"({', '.join(map(said, result))})", 60)
    if isinstance(result, dict):
        return repr(result["number"]) if "number" in result else "an object"
    return repr(result)


def may_be_a_node(piece: Any) -> bool:
    return piece is None or (isinstance(piece, dict) and piece.keys() == {"node"})


def _node(piece: Any, tree: Tree) -> int:
    if isinstance(piece, dict):
        return int(piece.get("node", NO_NODE))
    return next((node for node in range(len(tree)) if tree.name(node) == piece), NO_NODE)


def _move(piece: Any, style: str, tree: Tree) -> int | None:
    """A child of the root, if the piece stands for one in this style."""
    children = tree.children(ROOT)
    if style == "path":
        steps = piece if isinstance(piece, list) else []
        found = (_move(step, each, tree) for each in ("descendant", "index") for step in steps[:2])
        return next(filter(None, found), None)
    if style.startswith("index"):
        at = piece - (style != "index") if type(piece) is int else -1
        return children[at] if 0 <= at < len(children) else None
    lineage = tree.lineage(_node(piece, tree))
    is_one = len(lineage) == 2 or (len(lineage) > 2 and style == "descendant")
    return lineage[1] if is_one else None


class Reading(NamedTuple):
    value: Key | None = WHOLE
    side: str = "max"  # or `mover`
    move: Key | None = None
    style: str = "child"

    def run(self, case: Case, reply: Data) -> Run:
        tree, result = case.tree(), reply.get("result")
        pieces, value, move = parts(result), None, None
        if self.value is not None:
            value = number(pieces.get(self.value, result))
        is_turned = self.side == "mover" and not case.maximizing
        if self.move is not None:
            move = _move(pieces.get(self.move), self.style, tree)
        # Many programs note a move only for MAX.
        is_excused = self.value is not None and not case.maximizing and move is None
        has_a_choice = bool(case.depth and case.shape[1])
        looked = reply.get("looked", [])
        return Run(
            looked,
            -value if value and is_turned else value,
            move,
            owes_a_value=self.value is not None,
            owes_a_move=self.move is not None and has_a_choice and not is_excused,
            searched=[node for node in reply.get("entered", ()) if node in looked],
            generated=reply.get("generated", ()),
            crash=Crash.of(reply),
            said=said(result),
        )

    def words(self) -> str:
        side = ", from the mover's side" if self.side == "mover" else ""
        if self.value is None:
            return "the move"
        return f"the value{side}" if self.move is None else f"the value and the move{side}"


def _keys(replies: Replies) -> list[Key]:
    return [*dict.fromkeys(key for _, reply in replies for key in parts(reply["result"]))]


def _values(replies: Replies, sides: Sequence[str]) -> Iterator[tuple[int, int, Reading]]:
    """How often each reading is right, and how often it is at least a number in the tree."""
    for reading in (Reading(key, side) for key in _keys(replies) for side in sides):
        found = [(case, reading.run(case, reply).value) for case, reply in replies]
        if sum(value is not None for _, value in found) >= _USUALLY * len(replies):
            right = sum(is_close(value, true_value(case)) for case, value in found)
            yield right, sum(value in case.values for case, value in found), reading


def _moves(replies: Replies, taken: Key | None) -> Iterator[tuple[int, int, Reading]]:
    """How often each reading is a best move, and how often a legal one."""
    asked = [(case, reply) for case, reply in replies if case.maximizing] or replies
    # A leaf's own number knows its node, but by itself it is a value.
    is_a_number = taken is None and all(number(r["result"]) is not None for _, r in replies)
    for key in (each for each in _keys(replies) if taken is None or each not in (taken, WHOLE)):
        for style in _INDEXES if is_a_number else ("child", *_INDEXES, *_FAR_MOVES):
            reading = Reading(None, move=key, style=style)
            moves = [(case, reading.run(case, reply).move) for case, reply in asked]
            right = sum(move in best_moves(case) for case, move in moves)
            legal = sum(move is not None for _, move in moves)
            # A list may be a log and not a path, so it must be nearly always right to count.
            is_far = style in _FAR_MOVES
            if right >= _NEARLY_ALWAYS * len(asked) if is_far else legal >= _USUALLY * len(asked):
                yield right * len(replies) // len(asked), legal, reading


def _likeliest(scored: Iterator[tuple[int, int, Reading]]) -> tuple[int, Reading | None]:
    right, _, reading = max(scored, key=lambda each: each[:2], default=(0, 0, None))
    return right, reading


def reading_of(replies: Replies, sides: Sequence[str]) -> Reading | None:
    """The one that makes the most sense of these replies, if any makes sense."""
    if not (replies := [each for each in replies if "result" in each[1]]):
        return None
    right, value = _likeliest(_values(replies, sides))
    if value is None or value.value == WHOLE:
        best, move = _likeliest(_moves(replies, None))
        # A small value can pass for an index, but not every time, and a constant is no choice.
        runs = [move.run(case, reply) for case, reply in replies if move and case.maximizing]
        is_an_index = all(run.move for run in runs) and len({run.said for run in runs}) > 1
        return move if value is None or (best > right and is_an_index) else value
    _, move = _likeliest(_moves(replies, value.value))
    return value._replace(move=move.move, style=move.style) if move else value
