"""Practice on max^n: each node's tuple, and whether anything can be pruned."""

from collections.abc import Iterator, Mapping, Sequence
from operator import itemgetter
from random import Random
from typing import ClassVar

from tutor.algorithms.maxn.report import spaced, why_no_pruning
from tutor.algorithms.maxn.search import players_in, seat_at, tuples_of
from tutor.explain import phrases
from tutor.model.editing import filled
from tutor.model.tree import Kind, Tree
from tutor.model.values import Utilities, parse_values
from tutor.practice.answers import plain_text, read_node
from tutor.practice.cards import (
    YES_OR_NO,
    Card,
    CardCoach,
    Form,
    Slip,
    frames_of,
    on_a_step,
)
from tutor.practice.protocol import Level
from tutor.practice.script import Misconception
from tutor.search.frame import Frame
from tutor.search.run import record
from tutor.search.settings import Settings
from tutor.search.steps import Event
from tutor.search.trace import Trace
from tutor.system.errors import TutorError
from tutor.system.text import listed

_LESSON, _SKILLS = "players", ("tuples",)
ZERO_SUM = Slip(
    "playing against player 1",
    "A player wants its own number large, and does not care about the others'.",
    _LESSON,
)
WRONG_PLAYER = Slip(
    "going by another player's number",
    "Each node goes by the number of the player who moves there.",
    _LESSON,
)
MIXED = Slip(
    "mixing the tuples",
    "A node takes one child's whole tuple, not each player's best number.",
    _LESSON,
)
FOR_ALL = Slip(
    "choosing the largest sum",
    "A player goes by its own number alone, even if all would gain from another move.",
    _LESSON,
)
PRUNING = Slip(
    "pruning as in alpha-beta",
    "A cut needs one player's gain to be another's loss, and here it need not be.",
    _LESSON,
)


def _might_cut(frame: Frame) -> bool:
    """Whether alpha-beta would have something to test here."""
    has_more = frame.event is Event.FOLD and frame.route.after(frame.step.child)
    return bool(has_more and any(map(frame.returned, frame.stack[:-1])))


class MaxNCoach(CardCoach):
    levels: ClassVar[Mapping[str, Level]] = {
        "maxn": Level("More players, or not zero-sum: each node's tuple.", _SKILLS, "")
    }
    lessons: ClassVar[Mapping[str, str]] = dict.fromkeys(_SKILLS, _LESSON)
    mistakes: ClassVar[Sequence[Misconception]] = (
        ZERO_SUM,
        WRONG_PLAYER,
        MIXED,
        FOR_ALL,
        PRUNING,
    )

    def drawn(self, random: Random, root: Kind) -> Tree:
        shape, players = random.choice([((2, 2, 2), 3), ((3, 3), 2)])
        return filled(
            shape, zip(*(random.sample(range(10), 9) for _ in range(players)), strict=True), root
        )

    def is_worth_doing(self, tree: Tree, settings: Settings) -> bool:
        """Each mistake gives, somewhere, an answer that no earlier one does."""
        named = set()
        for card in self.cards(record(tree, settings.changed(algorithm="maxn"))):
            firsts = {wrong: slip for slip, wrong in reversed(card.slips) if wrong != card.right}
            named |= {*firsts.values()}
        return len(named) == len(self.mistakes)

    def cards(self, trace: Trace) -> Iterator[Card]:
        tempting = next(filter(_might_cut, frames_of(trace)), None)
        for frame in frames_of(trace):
            if frame.event is Event.RETURN:
                yield self._returned(frame)
            elif tempting and frame.index == tempting.index:
                yield self._pruned(frame)

    def _pruned(self, frame: Frame) -> Card:
        tree, step = frame.tree, frame.step
        return Card(
            step.node,
            _SKILLS[0],
            frame,
            frame,
            f"Can {phrases.names(tree, frame.route.after(step.child))} be skipped?",
            YES_OR_NO,
            False,
            "A player above has a tuple in hand, "
            f"and {phrases.name(tree, step.node)} has read one child.",
            "A leaf can be skipped only if no tuple there could change the root.",
            "Suppose that it were very large for every player.",
            why_no_pruning(tree),
            [(PRUNING, True)],
        )

    def _returned(self, frame: Frame) -> Card:
        tree, node, kept = frame.tree, frame.current, tuples_of(frame.trace)
        offers, seat = (
            [kept.returned[child] for child in frame.route.children(node)],
            seat_at(tree, node),
        )
        players, here, slips = players_in(tree), phrases.name(tree, node), []

        def read(text: str) -> Utilities:
            if (child := read_node(tree, frame.route.children(node), text)) is not None:
                return kept.returned[child]
            if len(numbers := parse_values(plain_text(text))) != players:
                raise TutorError(f"Type {players} numbers, one for each player.")
            return numbers

        if seat is not None:
            slips = [(ZERO_SUM, min(offers, key=itemgetter(0)))] * (seat > 0)
            slips += [
                (WRONG_PLAYER, max(offers, key=itemgetter(other))) for other in range(players)
            ]
            slips += [
                (FOR_ALL, max(offers, key=sum)),
                (MIXED, tuple(map(max, zip(*offers, strict=True)))),
            ]
        tied = "It ties for the mover. The search keeps the first, and goes on with that."
        return on_a_step(
            frame,
            _SKILLS[0],
            f"Which tuple does {here} take?",
            Form(read, spaced),
            kept.returned[node],
            given=f"{'Chance decides' if seat is None else f'Player {seat + 1} moves'} at {here}.",
            spoken=f"Its children are worth {listed([*map(spaced, offers)])}.",
            rule="Average each player's number."
            if seat is None
            else "Take the whole tuple that is best for the mover.",
            numbers=listed([spaced(each, seat) for each in offers]),
            slips=slips,
            hides=True,
            others={kept.returned[each]: tied for each in kept.ties.get(node, ())},
        )
