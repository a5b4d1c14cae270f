"""Finding the value and the move in whatever a search of a tree returns."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from tutor.codecheck.call_traces import is_close
from tutor.codecheck.cases.trees import TreeCase
from tutor.codecheck.crashes import Crash
from tutor.codecheck.harness.protocol import JsonObject
from tutor.codecheck.results import (
    WHOLE_RESULT,
    PartKey,
    as_number,
    describe_result,
    number_at,
    part_keys,
    result_parts,
)
from tutor.codecheck.trees.judging import ObservedRun, solution_of
from tutor.core.tree import NO_NODE, ROOT, Tree

CaseReplies = Sequence[tuple[TreeCase, JsonObject]]

_USUALLY = 0.6
_NEARLY_ALWAYS = 0.8


class MoveNotation(Enum):
    """How a program may say which of the root's moves it chose, the likeliest first."""

    CHILD = auto()  # the node, or its name
    INDEX_FROM_0 = auto()
    INDEX_FROM_1 = auto()
    DESCENDANT = auto()  # some node below the child, such as the best leaf
    PATH = auto()  # a list of nodes or of indexes


_INDEX_NOTATIONS = (MoveNotation.INDEX_FROM_0, MoveNotation.INDEX_FROM_1)
_INDIRECT_NOTATIONS = (MoveNotation.DESCENDANT, MoveNotation.PATH)


def _node_named_by(part: Any, tree: Tree) -> int:
    """Return the node that a part of a result is or names, or NO_NODE."""
    if isinstance(part, dict):
        return int(part.get("node", NO_NODE))
    return next((node for node in range(len(tree)) if tree.name(node) == part), NO_NODE)


def _read_move(part: Any, notation: MoveNotation, tree: Tree) -> int | None:
    """Return the child of the root that a part of a result stands for in this notation, if any."""
    if notation is MoveNotation.PATH:
        first_steps = part[:2] if isinstance(part, list) else []
        moves = (
            _read_move(step, step_notation, tree)
            for step_notation in (MoveNotation.DESCENDANT, MoveNotation.INDEX_FROM_0)
            for step in first_steps
        )
        return next(filter(None, moves), None)
    if notation in _INDEX_NOTATIONS:
        if type(part) is not int:
            return None
        children = tree.children(ROOT)
        index = part - 1 if notation is MoveNotation.INDEX_FROM_1 else part
        return children[index] if 0 <= index < len(children) else None
    lineage = tree.lineage(_node_named_by(part, tree))
    is_deeper = len(lineage) > 2 and notation is MoveNotation.DESCENDANT
    return lineage[1] if len(lineage) == 2 or is_deeper else None


class TreeResultFormat(NamedTuple):
    """The places of the value and the move in a result. A key is None if there is no such part."""

    value_key: PartKey | None = WHOLE_RESULT
    perspective: str = "max"  # whose side the value is from; or the "mover"
    move_key: PartKey | None = None
    move_notation: MoveNotation = MoveNotation.CHILD

    def interpret(self, case: TreeCase, reply: JsonObject) -> ObservedRun:
        """Return what the function did on this case, according to the child's reply."""
        result = reply.get("result")
        value = None
        if self.value_key is not None:
            value = number_at(result, self.value_key)
        if value and self.perspective == "mover" and not case.maximizing:
            value = -value
        move = None
        if self.move_key is not None:
            part = result_parts(result).get(self.move_key)
            move = _read_move(part, self.move_notation, case.tree())
        # Many programs note a move only for MAX.
        may_omit_move = self.value_key is not None and not case.maximizing and move is None
        has_a_choice = bool(case.depth and case.root.children)
        read = reply.get("read", [])
        return ObservedRun(
            read=read,
            value=value,
            move=move,
            must_give_value=self.value_key is not None,
            must_give_move=self.move_key is not None and has_a_choice and not may_omit_move,
            searched=[node for node in reply.get("entered", ()) if node in read],
            generated=reply.get("generated", ()),
            crash=Crash.from_reply(reply),
            result_text=describe_result(result),
            bare_number=as_number(result),
        )

    def describe(self) -> str:
        """Return what the result is read for, such as "the value and the move"."""
        if self.value_key is None:
            return "the move"
        parts = "the value" if self.move_key is None else "the value and the move"
        return f"{parts}, from the mover's side" if self.perspective == "mover" else parts


class _ScoredFormat(NamedTuple):
    right_count: int
    plausible_count: int
    result_format: TreeResultFormat


def _keys_in(replies: CaseReplies) -> list[PartKey]:
    return part_keys(reply["result"] for _, reply in replies)


def _value_formats(replies: CaseReplies, perspectives: Sequence[str]) -> Iterator[_ScoredFormat]:
    """Yield each format that usually finds a number. A plausible one is any value in the tree."""
    for key in _keys_in(replies):
        for perspective in perspectives:
            candidate = TreeResultFormat(key, perspective)
            values = [(case, candidate.interpret(case, reply).value) for case, reply in replies]
            if sum(value is not None for _, value in values) >= _USUALLY * len(replies):
                right = sum(is_close(value, solution_of(case).value) for case, value in values)
                plausible = sum(value in case.values for case, value in values)
                yield _ScoredFormat(right, plausible, candidate)


def _move_formats(replies: CaseReplies, value_key: PartKey | None) -> Iterator[_ScoredFormat]:
    """Yield each format that usually finds a legal move, outside the part that holds the value."""
    judged = [(case, reply) for case, reply in replies if case.maximizing] or replies
    keys = _keys_in(replies)
    notations: Sequence[MoveNotation] = [*MoveNotation]
    if value_key is not None:
        keys = [key for key in keys if key not in (value_key, WHOLE_RESULT)]
    elif all(as_number(reply["result"]) is not None for _, reply in replies):
        notations = _INDEX_NOTATIONS  # a leaf's own number knows its node, but is no move
    for key in keys:
        for notation in notations:
            candidate = TreeResultFormat(value_key=None, move_key=key, move_notation=notation)
            moves = [(case, candidate.interpret(case, reply).move) for case, reply in judged]
            right = sum(move in solution_of(case).best_moves for case, move in moves)
            legal = sum(move is not None for _, move in moves)
            if notation in _INDIRECT_NOTATIONS:  # a list may be a log, and not a path
                is_credible = right >= _NEARLY_ALWAYS * len(judged)
            else:
                is_credible = legal >= _USUALLY * len(judged)
            if is_credible:
                yield _ScoredFormat(right * len(replies) // len(judged), legal, candidate)


def _best(candidates: Iterator[_ScoredFormat]) -> _ScoredFormat | None:
    return max(candidates, key=lambda c: (c.right_count, c.plausible_count), default=None)


def _always_gives_varying_moves(result_format: TreeResultFormat, replies: CaseReplies) -> bool:
    """Return whether the result is always a legal move for MAX, and not always the same one."""
    runs = [result_format.interpret(case, reply) for case, reply in replies if case.maximizing]
    return all(run.move for run in runs) and len({run.result_text for run in runs}) > 1


def infer_result_format(
    replies: CaseReplies, perspectives: Sequence[str]
) -> TreeResultFormat | None:
    """Return the format that makes the most sense of these replies, or None if none makes any."""
    replies = [(case, reply) for case, reply in replies if "result" in reply]
    if not replies:
        return None
    value = _best(_value_formats(replies, perspectives))
    if value is None:
        move = _best(_move_formats(replies, None))
        return move.result_format if move else None
    if value.result_format.value_key == WHOLE_RESULT:
        # A small value can pass for an index, but not every time, and a constant is no choice.
        move = _best(_move_formats(replies, None))
        if (
            move
            and move.right_count > value.right_count
            and _always_gives_varying_moves(move.result_format, replies)
        ):
            return move.result_format
        return value.result_format
    move = _best(_move_formats(replies, value.result_format.value_key))
    if move is None:
        return value.result_format
    return value.result_format._replace(
        move_key=move.result_format.move_key, move_notation=move.result_format.move_notation
    )
