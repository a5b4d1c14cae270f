"""Practice on an unknown leaf: for which values a node is pruned, or a move is best."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from operator import eq
from random import Random
from typing import ClassVar

from tutor.algorithms.unknown.answers import EVERYTHING, complement, read_ranges, with_other_ends
from tutor.algorithms.unknown.cases import Case, conditions, sample
from tutor.algorithms.unknown.report import value_in
from tutor.algorithms.unknown.search import ranges_of
from tutor.explain import phrases
from tutor.formats.document import Document
from tutor.model.editing import filled
from tutor.model.tree import NO_NODE, ROOT, Kind, Tree
from tutor.model.values import INF, Value, is_finite, show, spell
from tutor.practice.cards import (
    NUMBER,
    Card,
    CardCoach,
    Form,
    Slip,
)
from tutor.practice.protocol import Level
from tutor.practice.script import Misconception
from tutor.search.frame import BEFORE_START, Frame
from tutor.search.lets import lets, with_lets
from tutor.search.run import empty_trace, record
from tutor.search.settings import Settings
from tutor.search.trace import Trace
from tutor.search.words import Stretch
from tutor.system.errors import TutorError
from tutor.system.text import listed

_LESSON, _SKILLS = "unknown", ("ranges",)
WRONG_END = Slip(
    "an end open or closed wrongly",
    "Try the end itself: the rule for equality decides a cut there, "
    "and the first child keeps a tie.",
    _LESSON,
)
WRONG_SIDE = Slip(
    "the wrong side of the end",
    "Try a value on each side: MIN cuts on small values, and MAX on large.",
    _LESSON,
)
ONE_END = Slip(
    "missing a second end",
    "A range can stop on both sides: further out, another cut may come first.",
    _LESSON,
)
_MOST_PRUNED_ASKED = 4


def _slips(right: tuple[Stretch, ...]) -> list[tuple[Slip, tuple[Stretch, ...]]]:
    slips = [(WRONG_END, each) for each in with_other_ends(right)]
    slips += [
        (WRONG_SIDE, each) for each in (complement(right), *with_other_ends(complement(right)))
    ]
    for each in right:
        halves = each._replace(low=-INF, has_low=False), each._replace(high=INF, has_high=False)
        slips += [(ONE_END, (half,)) for half in halves if half != EVERYTHING]
    return slips


class UnknownCoach(CardCoach):
    levels: ClassVar[Mapping[str, Level]] = {
        "unknown": Level("An unknown leaf: for which x is it pruned?", _SKILLS, "")
    }
    lessons: ClassVar[Mapping[str, str]] = dict.fromkeys(_SKILLS, _LESSON)
    mistakes: ClassVar[Sequence[Misconception]] = (
        WRONG_END,
        WRONG_SIDE,
        ONE_END,
    )

    def prepared(self, document: Document) -> Document:
        """The unknown that was last given a value is set free, if none is free."""
        tree, settings, *_ = document
        if not tree.unknowns:
            raise TutorError(
                "This tree has no unknown leaf. In the editor, type x for a leaf's value."
            )
        if {*tree.unknowns.values()} <= lets(settings).keys():
            settings = settings.changed(let=f"{[*lets(settings)][-1]}=?")
        return document._replace(settings=settings)

    def drawn(self, random: Random, root: Kind) -> Tree:
        values: list[Value | str] = [*random.sample(range(1, 13), 8)]
        for place in random.sample(range(7), random.choice([1, 2, 2, 2])):
            values[place] = "x"
        return filled((2, 2, 2), values, root)

    def is_worth_doing(self, tree: Tree, settings: Settings) -> bool:
        """The letter stands twice only to give a range two ends, which one leaf here never does."""
        if ranges_of(trace := record(tree, settings)) is None:
            return False
        cards = [*self.cards(trace)]
        slips = {slip for card in cards for slip, wrong in card.slips if wrong != card.right}
        is_varied = len({card.right for card in cards}) >= 4
        return is_varied and (len(tree.unknowns) == 1 or ONE_END in slips)

    def cards(self, trace: Trace) -> Iterator[Card]:
        if (ranges := ranges_of(trace)) is None:
            raise TutorError("The search never reads an unknown, so there is nothing to ask.")
        tree, letter, settings = trace.tree, ranges.letter, trace.settings
        bare = tree.stored().with_values(tree.unknowns)
        blank = Frame.at(empty_trace(with_lets(bare, settings), settings), BEFORE_START)
        form = Form(
            partial(read_ranges, letter),
            lambda found: conditions([*found], letter),
            "",
            (letter, "none", "all"),
            eq,
        )
        rule = f"Alpha-beta, from the {settings.order}: {settings.search.rule(settings)}."

        def card(node: int, question: str, right: list[Stretch], hint: str, verb: str) -> Card:
            ends = sorted({end for each in right for end in each[:2] if is_finite(end)})
            at_ends = [
                f"At {letter} = {show(end)} it is "
                f"{'' if any(each.holds(end) for each in right) else 'not '}{verb}."
                for end in ends
            ]
            numbers = (
                f"Try {letter} below, at and above {listed([*map(show, ends)])}."
                if ends
                else f"Try a very low {letter}, and a very high one."
            )
            reasoning = " ".join(at_ends) or f"No value of {letter} makes a difference to that."
            return Card(
                node,
                _SKILLS[0],
                blank,
                blank,
                question,
                form,
                tuple(right),
                rule,
                hint,
                numbers,
                reasoning,
                _slips(tuple(right)),
            )

        for top in sorted({top for case in ranges.cases for top in case.pruned})[
            :_MOST_PRUNED_ASKED
        ]:
            right = ranges.where(partial(Case.skips, tree=tree, node=top))
            hint = "Find the cuts that could skip it, and what each compares."
            yield card(
                top,
                f"For which {letter} is {phrases.name(tree, top)} pruned?",
                right,
                hint,
                "pruned",
            )
        for move in sorted({case.best for case in ranges.cases} - {NO_NODE})[-1:]:
            right = ranges.where(lambda case: case.best == move)  # noqa: B023
            hint = "It must beat each earlier move, and be no worse than any later one."
            yield card(
                move,
                f"For which {letter} is {phrases.move_name(tree, move)} the move chosen?",
                right,
                hint,
                "chosen",
            )
        for case in {
            each.stretch: each for each in (ranges.cases[len(ranges.cases) // 2], ranges.cases[-1])
        }.values():
            at = sample(case.stretch)
            end = Frame.last(record(bare, settings.changed(let=f"{letter}={spell(at)}")))
            yield Card(
                ROOT,
                _SKILLS[0],
                blank,
                blank,
                f"What is the root worth for {letter} = {show(at)}?",
                NUMBER,
                case.value_at(at),
                rule,
                f"Put that in for {letter}, and search as usual.",
                end.words.inspection(ROOT).working[0],
                f"For {conditions([case.stretch], letter)} it is {value_in(case, letter)}.",
            )
