"""Practice on pruning under chance: each interval, and each cut."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Any, ClassVar

from tutor.algorithms.star1.interval import interval
from tutor.algorithms.star1.narration import Star1Narrator, factor
from tutor.algorithms.star1.search import with_the_rest
from tutor.explain import phrases
from tutor.formats.document import Document
from tutor.model.stored import Draft, StoredTree
from tutor.model.tree import CHANCE, MIN, NO_NODE, ROOT, Kind, Tree
from tutor.model.values import Utilities, is_finite, parse_values, show
from tutor.practice.answers import plain_text
from tutor.practice.cards import (
    NUMBER,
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
from tutor.search.recursion import require_values
from tutor.search.run import record
from tutor.search.settings import Settings
from tutor.search.steps import Bound, Event
from tutor.search.trace import Trace
from tutor.system.errors import TutorError
from tutor.system.text import listed

_LESSON, _SKILLS = "bounds", ("intervals", "chance cuts")
LEFT_OUT = Slip(
    "leaving out the unread outcomes",
    "Each unread outcome may still be anything from the lower bound to the upper.",
    _LESSON,
)
UNWEIGHTED = Slip(
    "not weighting the bounds", "A bound counts only for the probability that is left.", _LESSON
)
PLAIN_MEAN = Slip(
    "not weighting the outcomes", "Each outcome counts by its own probability.", _LESSON
)
BY_THE_SUM = Slip(
    "cutting on the sum so far",
    "A chance node cuts only if even the best that is left would not save it.",
    _LESSON,
)
NEVER_CUTS = Slip(
    "never cutting at a chance node",
    "With bounds on the leaves, an average can be out of reach before it is complete.",
    _LESSON,
)


def _read_interval(text: str) -> Utilities:
    ends = parse_values(plain_text(text).replace(" to ", ","))
    if len(ends) != 2:
        raise TutorError("Type the least and then the most, such as: -1 2.5")
    return ends


_INTERVAL = Form(_read_interval, lambda ends: f"[{show(ends[0])}, {show(ends[1])}]", "least most =")


def _has_window(frame: Frame) -> bool:
    """Return whether the current node's α or β may be more than a bound on the leaves."""
    if not (is_finite(frame.step.alpha) or is_finite(frame.step.beta)):
        return False
    return any(
        frame.tree.kinds[node] is CHANCE or frame.returned(node) for node in frame.stack[:-1]
    )


class Star1Coach(CardCoach):
    levels: ClassVar[Mapping[str, Level]] = {
        "chance": Level("Pruning under chance: each interval, and cut or no cut.", _SKILLS, "")
    }
    lessons: ClassVar[Mapping[str, str]] = dict.fromkeys(_SKILLS, _LESSON)
    mistakes: ClassVar[Sequence[Misconception]] = (
        LEFT_OUT,
        UNWEIGHTED,
        PLAIN_MEAN,
        BY_THE_SUM,
        NEVER_CUTS,
    )

    def prepared(self, document: Document) -> Document:
        """With no bounds, they are its lowest and its highest number."""
        tree, settings, *_ = document
        if not tree.has_chance:
            raise TutorError("This tree has no chance node. Open the example called bounds.")
        require_values(tree, settings.depth)
        if "bounds" in settings.in_force:
            return document
        values = [value for value in map(tree.value, range(len(tree))) if value is not None]
        return document._replace(
            settings=settings.changed(bounds=(min(values), max(*values, min(values) + 1)))
        )

    def drawn(self, random: Random, root: Kind) -> Tree:
        def gamble() -> Draft:
            quarters = random.choice([(2, 2), (3, 1), (2, 1, 1), (1, 3)])
            leaves = [
                Draft(value=random.randrange(0, 13, 2), probability=Fraction(each, 4))
                for each in quarters
            ]
            return Draft(leaves, kind=CHANCE)

        return StoredTree(Draft([gamble() for _ in range(3)], kind=root))

    def is_worth_doing(self, tree: Tree, settings: Settings) -> bool:
        """It has a cut, and a place where the sum so far suggests one falsely."""
        outcome = (trace := record(*self.prepared(Document(tree, settings))[:2])).result
        traps = {
            slip for card in self.cards(trace) for slip, wrong in card.slips if wrong != card.right
        }
        return (
            len(traps) >= len(self.mistakes) - (tree.kinds[ROOT] is MIN)
            and outcome.first_tie == NO_NODE
        )

    def cards(self, trace: Trace) -> Iterator[Card]:
        for frame in frames_of(trace):
            step = frame.step
            if trace.tree.kinds[step.node] is not CHANCE:
                continue
            if frame.event is Event.FOLD:
                yield self._narrowed(frame)
            elif frame.event is Event.TEST and _has_window(frame) and frame.route.after(step.child):
                yield self._tested(frame)

    def _narrowed(self, frame: Frame) -> Card:
        tree, step, low, high = frame.tree, frame.step, frame.trace.lowest, frame.trace.highest
        known, here = interval(frame, step.node), phrases.name(tree, step.node)
        read = listed(
            [
                f"{each.claim} with probability {show(tree.probability(each.node))}"
                for each in frame.returned(step.node)
            ]
        )
        words: dict[str, Any] = {
            "given": f"Leaves lie in [{show(low)}, {show(high)}]. So far {here} has {read}.",
            "hides": True,
        }
        outcomes, why = frame.returned(step.node), frame.words.narration().why
        terms = " + ".join(phrases.term(tree, each.node, each.v) for each in outcomes)
        is_exact = all(each.bound is Bound.EXACT for each in outcomes)
        if known.low == known.high:
            finite = [each.v for each in outcomes if is_finite(each.v)]
            return on_a_step(
                frame,
                _SKILLS[0],
                f"What is {here} worth?",
                NUMBER,
                known.low,
                rule="It is the weighted average of its outcomes.",
                numbers=terms,
                reasoning=f"{terms} = {show(known.low)}." if is_exact and not known.rest else why,
                slips=[(PLAIN_MEAN, Fraction(sum(finite)) / len(outcomes))],
                **words,
            )
        rest = show(known.rest)
        least, most = (f"{show(step.v)} + {rest}×{factor(each)}" for each in (low, high))
        sums = (
            f"So far {terms} = {show(step.v)}. The least is {least} = {show(known.low)}, "
            f"and the most {most} = {show(known.high)}."
        )
        return on_a_step(
            frame,
            _SKILLS[0],
            f"What are the least and the most that {here} can be?",
            _INTERVAL,
            known[:2],
            rule="Put the lower bound in for all that is unknown, and then the upper.",
            numbers=f"The sum so far is {show(step.v)}, and probability {rest} is left.",
            reasoning=sums if is_exact and known.rest else why,
            slips=[
                (LEFT_OUT, (step.v, step.v)),
                (LEFT_OUT, (step.v, known.high)),
                (UNWEIGHTED, (with_the_rest(step.v, 1, low), with_the_rest(step.v, 1, high))),
            ],
            **words,
        )

    def _tested(self, frame: Frame) -> Card:
        step, told, here = frame.step, Star1Narrator(frame), phrases.name(frame.tree, frame.current)
        looks_lost = step.v <= step.alpha or step.v >= step.beta
        return on_a_step(
            frame,
            _SKILLS[1],
            f"Does {here} cut here?",
            YES_OR_NO,
            step.passed,
            given=f"{phrases.subject(frame.tree, step.node)} lies in {told.known.written()}, "
            f"and holds {phrases.window(step.alpha, step.beta)}.",
            rule="It cuts if its whole interval is out of the window.",
            numbers=told.testing(),
            reasoning=told.cause() if step.passed else told.why_test(),
            slips=[(NEVER_CUTS, False)] if step.passed else [(BY_THE_SUM, True)] * looks_lost,
        )
