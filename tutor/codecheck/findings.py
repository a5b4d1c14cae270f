"""What is found out about one function, and what that makes of its program."""

from collections.abc import Collection, Sequence
from enum import Enum, auto
from typing import NamedTuple

from tutor.codecheck.cases.trees import Case
from tutor.codecheck.protocol import Mistake
from tutor.core.settings import Settings


class Verdict(Enum):
    RIGHT = "right"
    FAULT = "fault"
    UNCHECKED = "unchecked"
    # These three leave the program's verdict to its other functions.
    COVERED = "covered"  # checked as a part of its caller
    UNWRITTEN = "unwritten"
    SKIPPED = "skipped"  # it only hands on a search's answer, and could not be called itself


JUDGED = (Verdict.RIGHT, Verdict.FAULT)
STATUS = {Verdict.RIGHT: 0, Verdict.FAULT: 1, Verdict.UNCHECKED: 2}


class SearchKind(Enum):
    MINIMAX = "minimax"
    ALPHABETA = "alpha-beta"
    EXPECTIMAX = "expectimax"


class Criterion(Enum):
    """The lines of the rubric, in order."""

    RUNS = auto()  # it searches and returns, on at least half of the trees or boards
    ANSWERS = auto()
    COURSE_RULES = auto()
    PRUNING = auto()


class Fault(NamedTuple):
    message: str
    arguments: Sequence[str]  # with which the tutor opens at the fault
    mistake: Mistake | None = None
    line: int | None = None  # in the learner's file
    case: Case | None = None
    settings: Settings = Settings()
    given: str = ""  # with the case, in the program's own terms
    board: str = ""  # in place of a case: nine cells


class Finding(NamedTuple):
    function: str | None  # None where the file has none to speak of
    verdict: Verdict
    reason: str = ""  # why it has no verdict of its own
    family: str = ""
    call: str = ""
    trials: int = 0
    noun: str = "tree"  # what a trial is
    is_out_of_time: bool = False
    fault: Fault | None = None
    remarks: tuple[str, ...] = ()
    line: int | None = None  # of its `def`
    failed: Criterion | None = None  # the first that it fails
    kind: SearchKind | None = None
    second_kind: SearchKind | None = None  # which it also is, as a `minimax` that prunes is both
    asked_for_as: tuple[str, ...] = ()  # the names in --function that mean it
    is_of_unknown_form: bool = False  # so that it is unchecked for want of a way to call it
    unknown_parameters: Sequence[str] = ()  # for which nothing says what to pass
    adapter: Sequence[str] = ()  # lines of Python with which it could be checked

    @property
    def is_absent(self) -> bool:
        """One of the template's two functions, which the program does not have."""
        is_missing = self.verdict is Verdict.UNWRITTEN and self.line is None
        return is_missing and self.function is not None and not self.asked_for_as

    def unchecked(self, reason: str, is_of_unknown_form: bool = False) -> "Finding":
        return self._replace(
            verdict=Verdict.UNCHECKED, reason=reason, is_of_unknown_form=is_of_unknown_form
        )

    def faulty(self, fault: Fault, failed: Criterion) -> "Finding":
        return self._replace(verdict=Verdict.FAULT, fault=fault, failed=failed)


def gravest(verdicts: Collection[Verdict]) -> Verdict:
    in_order = (Verdict.FAULT, Verdict.UNCHECKED, Verdict.RIGHT)
    return next((each for each in in_order if each in verdicts), Verdict.UNCHECKED)


def verdict_of(findings: Sequence[Finding]) -> Verdict:
    return gravest([each.verdict for each in findings])
