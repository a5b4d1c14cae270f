"""Among the calls of a learner's search on a board, the first score that is wrong."""

from collections.abc import Iterable, Sequence
from itertools import product

from tutor.codecheck.call_traces import GameFacts, TracedCall, first_wrong_call, keys_of
from tutor.codecheck.cases import boards as facts
from tutor.codecheck.trees.result_formats import Key

GAME = GameFacts(
    is_place=facts.is_legal,
    is_child=lambda cells, parent: cells in facts.children(parent),
    value=facts.value,
    player=lambda cells: 1 if facts.mover(cells) == "X" else -1,
)
# A scale says which part of a result is the score, and its sign for X's win on each player's turn.
_Scale = tuple[Key, dict[str, int]]
_USUALLY = 0.6


def _outcome_claimed(call: TracedCall, scale: _Scale) -> int | None:
    """Return 1, 0 or -1 as the call's score says that X wins, draws or loses."""
    key, signs = scale
    score = call.number(key)
    if score is None:
        return None
    return facts.sign(score) * signs[facts.mover(call.place)]


def _scale_of(calls: Sequence[TracedCall]) -> _Scale | None:
    """Return the scale that fits its scores for finished boards, if it has 0 for a draw."""
    ends = [c for c in calls if c.caller is not None and facts.is_legal(c.place)]
    ends = [call for call in ends if facts.is_over(call.place)]
    for key, x_sign, o_sign in product(keys_of(ends), (1, -1), (1, -1)):
        scale = key, {"X": x_sign, "O": o_sign}
        groups = ([c for c in ends if facts.value(c.place) == value] for value in (1, 0, -1))
        if all(_is_usually_right(group, scale) for group in groups):
            return scale
    return None


def _is_usually_right(calls: Sequence[TracedCall], scale: _Scale) -> bool:
    right = sum(_outcome_claimed(call, scale) == facts.value(call.place) for call in calls)
    return right > _USUALLY * len(calls)


def first_wrong_score(
    searches: Sequence[Sequence[TracedCall]],
    samples: Iterable[Sequence[TracedCall]],
    may_prune: bool,
    gives_a_score: bool,
) -> tuple[str, int | None]:
    """Return a sentence on the first score that claims the wrong outcome, and its line.

    `samples` are searches of other boards, which show the scale that the program scores on.
    `gives_a_score` is False where the outermost call returns a move.
    """
    scale = _scale_of([call for calls in samples for call in calls])
    if scale is None:
        return "", None

    def claim(call: TracedCall) -> int | None:
        return _outcome_claimed(call, scale) if gives_a_score or call.caller is not None else None

    for calls in searches:
        wrong = first_wrong_call(calls, GAME, claim, may_prune)
        if wrong:
            claimed = facts.outcome_in_words(_outcome_claimed(wrong, scale) or 0)
            words = (
                f"The first wrong score is for the rows {facts.spelled(wrong.place)}, where "
                f"{wrong.origin} returns {wrong.number(scale[0]):g}, which means {claimed}; "
                f"they are {facts.outcome_in_words(facts.value(wrong.place))}."
            )
            return words, wrong.line
    return "", None
