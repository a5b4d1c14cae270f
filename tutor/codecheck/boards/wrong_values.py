"""Among the traced calls of a learner's search on a board, the first score that is wrong."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from tutor.codecheck.call_traces import PositionOracle, TracedCall, first_wrong_call
from tutor.codecheck.cases import boards
from tutor.codecheck.results import PartKey, number_at, part_keys

BOARD_ORACLE = PositionOracle(
    is_position=boards.is_legal,
    is_child=lambda cells, parent: cells in boards.children(parent),
    value=boards.true_value,
    player_sign=boards.mover_sign,
)
_USUALLY = 0.6


class _ScoreScale(NamedTuple):
    """How a program scores boards. A draw is 0."""

    key: PartKey  # the part of a result that is the score
    sign_of_x_win: dict[str, int]  # on each player's turn

    def claimed_value(self, call: TracedCall) -> int | None:
        """Return 1, 0 or -1 as the call's score says that X wins, draws or loses."""
        score = number_at(call.result, self.key)
        if score is None:
            return None
        return boards.sign(score) * self.sign_of_x_win[boards.mover(call.position)]

    def is_usually_right(self, calls: Sequence[TracedCall]) -> bool:
        right = sum(self.claimed_value(call) == boards.true_value(call.position) for call in calls)
        return right > _USUALLY * len(calls)


def _infer_scale(calls: Sequence[TracedCall]) -> _ScoreScale | None:
    """Return the scale that fits the scores of finished boards, or None if none does."""
    finished = [
        call
        for call in calls
        if call.caller is not None
        and boards.is_legal(call.position)
        and boards.is_over(call.position)
    ]
    by_value = [
        [call for call in finished if boards.true_value(call.position) == value]
        for value in (1, 0, -1)
    ]
    keys = part_keys(call.result for call in finished)
    for key, x_sign, o_sign in product(keys, (1, -1), (1, -1)):
        scale = _ScoreScale(key, {"X": x_sign, "O": o_sign})
        if all(map(scale.is_usually_right, by_value)):
            return scale
    return None


def first_wrong_score(
    searches: Sequence[Sequence[TracedCall]],
    sample_searches: Iterable[Sequence[TracedCall]],
    *,
    may_prune: bool,
    is_score_only: bool,
) -> tuple[str, int | None]:
    """Return a sentence on the first score that claims the wrong outcome, or "", and its line.

    `sample_searches` are of other boards, and show the scale that the program scores on. Unless it
    `is_score_only`, the outermost call returns a move, and is not judged here.
    """
    scale = _infer_scale([call for calls in sample_searches for call in calls])
    if scale is None:
        return "", None

    def claimed_value(call: TracedCall) -> int | None:
        returns_a_score = is_score_only or call.caller is not None
        return scale.claimed_value(call) if returns_a_score else None

    for calls in searches:
        if wrong := first_wrong_call(calls, BOARD_ORACLE, claimed_value, may_prune):
            claimed = boards.describe_value(scale.claimed_value(wrong) or 0)
            actual = boards.describe_value(boards.true_value(wrong.position))
            sentence = (
                f"The first wrong score is for the board {boards.as_rows(wrong.position)}, where "
                f"{wrong.return_location} returns {number_at(wrong.result, scale.key):g}, which "
                f"means {claimed}; it is really {actual}."
            )
            return sentence, wrong.line
    return "", None
