"""What `grade` returns: a result for each question, and the words that report it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from typing import Any

from tutor.learning.answers.answer_type import Response
from tutor.learning.question import (
    MOVE,
    Evidence,
    Key,
    Misconception,
    Prediction,
    Question,
    topic_of,
)
from tutor.render.terminal.highlights import EDGE
from tutor.system.text import capitalised, printable, shorten

_LONGEST_QUOTE = 80


class Outcome(Enum):
    """The verdict on one answer."""

    RIGHT = "right"
    CARRIED = "carried"  # not the key's answer, but it follows from an earlier error
    WRONG = "wrong"
    BLANK = "blank"
    NOT_UNDERSTOOD = "not understood"


@dataclass(eq=False)
class Result:
    """One question, what a learner answered, and the verdict on that."""

    question: Question
    response: Response | None
    outcome: Outcome
    expected: Question  # the question as it stands in the learner's own working
    diagnosis: Prediction | None = None
    is_unworked: bool = False  # whether the working that would lead to it is blank

    @property
    def given(self) -> Any:
        """The learner's parsed answer, or None if there is none."""
        return self.response.value if self.response else None

    @property
    def is_error(self) -> bool:
        """Whether the answer loses marks: it is wrong, blank or not understood."""
        return self.outcome not in (Outcome.RIGHT, Outcome.CARRIED)

    @property
    def is_omission(self) -> bool:
        """Whether it is an error only because it is blank, or is a cut in a part that is blank."""
        if self.is_unworked and self.is_one_cut:
            return self.is_error and not self.given
        return self.outcome is Outcome.BLANK

    @property
    def name(self) -> str:
        """The question's name in a sentence, such as `B` or `α at C`."""
        return self.question.caption or self.question.label

    @property
    def misconception(self) -> Misconception | None:
        return self.diagnosis.misconception if self.diagnosis else None

    @property
    def is_one_cut(self) -> bool:
        """Whether the question is about a single cut, and not the list of skipped leaves."""
        return self.question.slot == EDGE and self.question.break_down is None

    @property
    def is_worth_showing(self) -> bool:
        """Whether to show this result. Rightly leaving an edge or a node alone is not shown."""
        if self.is_error:
            return True
        if self.is_one_cut:
            return bool(self.given or self.question.answer)
        return self.given is not None

    @property
    def place(self) -> Key:
        """The place where its verdict is drawn. For a move, that is the child that was named."""
        if self.question.slot == MOVE and self.given is not None:
            return self.given, MOVE
        return self.question.key

    @property
    def loss(self) -> Fraction:
        """How much of its part's total weight this answer loses."""
        if not self.is_error:
            return Fraction(0)
        cost = Fraction(max(1, self.question.weight))
        if self.outcome is Outcome.WRONG:
            return cost * (1 - self.question.partial_credit(self.given))
        return cost

    @property
    def summary(self) -> str:
        """The result in one line, such as `B: wrote 6, should be 4`."""
        question = self.question
        name = self.name
        if self.outcome is Outcome.NOT_UNDERSTOOD:
            return f"{name}: could not be read"
        if self.is_one_cut:
            if self.is_error:
                return f"{name}: should {'not ' if self.given else ''}be skipped"
            return f"{name}: {'skipped' if self.given else 'not skipped'}"
        wrote = "none given"
        if self.response:
            wrote = f"wrote {self._quote(self.given)}"
        if not self.is_error:
            return f"{name}: {wrote}"
        key = self._quote_right_answer(question.answer)
        reworked = self._quote_right_answer(self.expected.answer)
        if reworked != key:
            return f"{name}: {wrote}, but the other answers make it {reworked} (the key has {key})"
        return f"{name}: {wrote}, should be {key}"

    def _quote_right_answer(self, answer: Any) -> str:
        """Return a right answer as text. That of a node which is not visited is `skipped`."""
        return "skipped" if answer is None else self._quote(answer)

    def _quote(self, answer: Any) -> str:
        """Return an answer as text that is short and safe to print."""
        return printable(shorten(self.question.answer_type.show(answer), _LONGEST_QUOTE))

    @property
    def headline(self) -> str:
        """The summary, to begin a sentence. A node's name keeps its case."""
        is_named_in_words = self.question.slot in ("", MOVE) or self.question.break_down
        return capitalised(self.summary) if is_named_in_words else self.summary

    @property
    def tag(self) -> str:
        """A word or two about a wrong cut or move, to draw beside its edge."""
        if self.outcome is not Outcome.WRONG:
            return ""
        if self.is_one_cut:
            return "no cut here" if self.given else "missed cut"
        return "not best" if self.question.slot == MOVE else ""

    @property
    def reasoning(self) -> str:
        """The sentences that say why the right answer is right."""
        if self.outcome in (Outcome.BLANK, Outcome.NOT_UNDERSTOOD):
            return self.expected.explain(self.expected.answer)
        return self.expected.explain(self.given)

    @property
    def explanation(self) -> str:
        """The sentences that name any known misconception, and then give the reasoning."""
        if self.diagnosis is None:
            return self.reasoning
        misconception = self.diagnosis.misconception
        if misconception.evidence is Evidence.PLAIN:
            return f"This is {misconception.name}. {self.reasoning}"
        detail = self.diagnosis.explain() if self.diagnosis.explain else misconception.rule
        return f"This looks like {misconception.name}. {detail}\n{self.reasoning}"

    @property
    def comment(self) -> str:
        """A remark on a right answer, such as that it ties with another."""
        if self.outcome is not Outcome.RIGHT or self.response is None:
            return ""
        return self.question.comment(self.response)


@dataclass
class Grading:
    """The results of all the questions on one tree."""

    results: list[Result]  # in the order of the work
    parts_by_the_key: list[str] = field(default_factory=list)  # those that get no follow-through
    shortcuts: Mapping[str, Misconception] = field(default_factory=dict)  # by part

    @property
    def shown(self) -> list[Result]:
        """The results that are worth showing to the learner."""
        return [result for result in self.results if result.is_worth_showing]

    @property
    def errors(self) -> list[Result]:
        return [result for result in self.results if result.is_error]

    @property
    def slips(self) -> list[Result]:
        """The errors in what the learner wrote, as opposed to what they left out."""
        return [result for result in self.errors if not result.is_omission]

    @property
    def omissions(self) -> list[Result]:
        """The blanks, and then the cuts that are missing from a part that is blank."""
        omissions = [result for result in self.results if result.is_omission]
        return sorted(omissions, key=lambda result: result.is_one_cut)

    @property
    def first_error(self) -> Result | None:
        """The first slip; or if there is none, the first omission."""
        return next(iter(self.slips or self.omissions), None)

    @property
    def misconceptions(self) -> list[Misconception]:
        """The misconceptions that were diagnosed, each once."""
        named = (result.misconception for result in self.results)
        return list(dict.fromkeys(filter(None, named)))

    @property
    def points(self) -> int:
        """The points that an exam earns, of one for each answer that is shown."""
        return sum(
            not result.is_error and result.question.part not in self.shortcuts
            for result in self.shown
        )

    @property
    def score(self) -> str:
        """The score of an exam, such as `7/8`."""
        return f"{self.points}/{len(self.shown)}"

    @property
    def share_right(self) -> float:
        """The score of an exam, from 0 to 1."""
        return self.points / max(1, len(self.shown))

    def in_part(self, part: str) -> list[Result]:
        """Return the results of one part of the sheet, such as `values`."""
        return [result for result in self.results if result.question.part == part]

    def share(self, part: str) -> Fraction:
        """Return the share of a part's marks that is earned, from 0 to 1."""
        if part in self.shortcuts:
            return Fraction(0)
        results = self.in_part(part)
        total = max(1, sum(result.question.weight for result in results))
        lost = sum(result.loss for result in results if result.is_error)
        return max(Fraction(0), 1 - Fraction(lost) / total)

    def notes(self) -> list[str]:
        """Return a sentence for each part that was not marked in the usual way."""
        named = {
            part: shortcut
            for part, shortcut in self.shortcuts.items()
            if shortcut in self.misconceptions
        }
        notes = [
            f"The part on {topic_of(part)} earns nothing, since its answers come from "
            f"{shortcut.name}."
            for part, shortcut in named.items()
        ]
        notes += [
            f"The part on {topic_of(part)} is marked against the key alone: too many of its "
            "answers do not follow from the others."
            for part in self.parts_by_the_key
            if part not in named
        ]
        return notes
