"""Practice on negamax: every change of sign."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import ClassVar

from tutor.algorithms.negamax.narration import NegamaxNarrator, own
from tutor.explain import phrases
from tutor.model.editing import filled
from tutor.model.tree import ROOT, Kind, Tree
from tutor.model.values import is_finite, show
from tutor.practice.cards import (
    NUMBER,
    WINDOW,
    YES_OR_NO,
    Card,
    CardCoach,
    Slip,
    frames_of,
    on_a_step,
)
from tutor.practice.protocol import Level
from tutor.practice.script import Misconception
from tutor.search.run import solve
from tutor.search.settings import Settings
from tutor.search.steps import Event
from tutor.search.trace import Trace
from tutor.system.text import listed

_LESSON, _SKILLS = "negamax", ("signs", "negated windows")
NO_MINUS = Slip(
    "forgetting the minus",
    "A child's value is for the other player, so it is negated on its way up.",
    _LESSON,
)
MINIMUM = Slip(
    "taking a minimum", "Every node takes a maximum: the change of sign does MIN's work.", _LESSON
)
MAX_SIDE = Slip(
    "scoring a leaf from MAX's side",
    "A leaf is scored for the player whose turn it is there.",
    _LESSON,
)
NO_SWAP = Slip(
    "negating without swapping",
    "A child's window is (-β, -α): negating turns the order round.",
    _LESSON,
)
NO_NEGATING = Slip(
    "not negating the window",
    "A child's window is (-β, -α), so that it is from the child's side.",
    _LESSON,
)
_LEAVES_ASKED = 2


class NegamaxCoach(CardCoach):
    levels: ClassVar[Mapping[str, Level]] = {
        "negamax": Level("Negamax: signs, windows and cuts.", _SKILLS, "")
    }
    lessons: ClassVar[Mapping[str, str]] = dict.fromkeys(_SKILLS, _LESSON)
    mistakes: ClassVar[Sequence[Misconception]] = (
        NO_MINUS,
        MINIMUM,
        MAX_SIDE,
        NO_SWAP,
        NO_NEGATING,
    )

    def drawn(self, random: Random, root: Kind) -> Tree:
        return filled(
            (2, 2, 2),
            [size * random.choice((1, 1, -1)) for size in random.sample(range(1, 10), 8)],
            root,
        )

    def is_worth_doing(self, tree: Tree, settings: Settings) -> bool:
        return solve(tree, settings).result.counts.cuts == 2

    def cards(self, trace: Trace) -> Iterator[Card]:
        for frame in frames_of(trace):
            if frame.current == ROOT and frame.event in (Event.ENTER, Event.LEAF):
                continue
            told = NegamaxNarrator(frame)
            step, here = told.step, told.here
            if frame.event is Event.LEAF and trace.counts(frame.index).evaluated <= _LEAVES_ASKED:
                yield on_a_step(
                    frame,
                    _SKILLS[0],
                    f"What does {here} return?",
                    NUMBER,
                    step.v,
                    given=f"{told.subject} is {show(frame.step.v)} from MAX's side.",
                    rule=MAX_SIDE.rule,
                    numbers=f"It is {told.mover}'s turn at {here}.",
                    slips=[(MAX_SIDE, frame.step.v)],
                )
            elif frame.event is Event.ENTER and (is_finite(step.alpha) or is_finite(step.beta)):
                alpha, beta = told.last.alpha, told.last.beta
                yield on_a_step(
                    frame,
                    _SKILLS[1],
                    f"Which α and β does {here} start with?",
                    WINDOW,
                    (step.alpha, step.beta),
                    given=f"Its parent holds {phrases.window(alpha, beta)}.",
                    rule="The call is negamax(c, -β, -α).",
                    numbers=f"α = -({show(beta)}), β = -({show(alpha)})",
                    slips=[
                        (NO_SWAP, (-alpha, -beta)),
                        (NO_NEGATING, (alpha, beta)),
                        (NO_NEGATING, (beta, alpha)),
                    ],
                )
            elif frame.event is Event.TEST and told.remaining and is_finite(step.beta):
                yield on_a_step(
                    frame,
                    _SKILLS[1],
                    f"Does {here} cut here?",
                    YES_OR_NO,
                    step.passed,
                    given=f"{told.subject} has v = {told.v}.",
                    spoken=f"It holds {phrases.window(step.alpha, step.beta)}.",
                    rule=f"Every node cuts when v {told.relation} β.",
                    numbers=told.testing(),
                )
            elif frame.event is Event.RETURN:
                values = [own(frame, each).v for each in frame.returned(step.node)]
                largest = f"max({', '.join(show(-each) for each in values)})"
                yield on_a_step(
                    frame,
                    _SKILLS[0],
                    f"What does {here} return?",
                    NUMBER,
                    step.v,
                    given=f"{told.mover} moves at {here}. "
                    f"Its children returned {listed([*map(show, values)])}.",
                    rule="Negate each, and take the largest."
                    + " Fail-hard keeps that within the window." * (trace.settings.fail == "hard"),
                    numbers=largest,
                    reasoning=f"Negated, its children give {largest}. "
                    f"{frame.words.narration().why}",
                    hides=True,
                    slips=[
                        (NO_MINUS, max(values)),
                        (MINIMUM, -max(values)),
                        (NO_MINUS, min(values)),
                    ],
                )
