"""What is found out about one function, and what that makes of its program."""

from collections.abc import Collection, Sequence
from enum import Enum
from typing import NamedTuple

from tutor.codecheck.cases import Case
from tutor.codecheck.protocol import Mistake
from tutor.search.settings import Settings


class Verdict(Enum):
    RIGHT = "right"
    FAULT = "fault"
    UNCHECKED = "unchecked"
    # These three leave the program's verdict to its other functions.
    COVERED = "covered"  # checked as a part of its caller
    UNWRITTEN = "unwritten"
    SKIPPED = "skipped"  # it only hands on a search's answer, and could not be called itself


STATUS = {Verdict.RIGHT: 0, Verdict.FAULT: 1, Verdict.UNCHECKED: 2}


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
    passed: int = 0
    noun: str = "tree"  # what a trial is
    is_out_of_time: bool = False
    fault: Fault | None = None
    remarks: tuple[str, ...] = ()
    line: int | None = None  # of its `def`

    @property
    def is_absent(self) -> bool:
        """One of the template's two functions, which the program does not have."""
        return self.verdict is Verdict.UNWRITTEN and self.line is None


def gravest(verdicts: Collection[Verdict]) -> Verdict:
    in_order = (Verdict.FAULT, Verdict.UNCHECKED, Verdict.RIGHT)
    return next((each for each in in_order if each in verdicts), Verdict.UNCHECKED)


def verdict_of(findings: Sequence[Finding]) -> Verdict:
    return gravest([each.verdict for each in findings])


def score_of(findings: Sequence[Finding]) -> int | None:
    """The mean share of trials passed, out of 100, with nothing for a function left unwritten.

    It is rounded down, so that no fault is free. There is none while any function is unchecked.
    """
    if verdict_of(findings) is Verdict.UNCHECKED or any(
        f.verdict is Verdict.UNCHECKED for f in findings
    ):
        return None
    counted = [f for f in findings if f.trials or (f.verdict is Verdict.UNWRITTEN and f.line)]
    shares = [each.passed / max(1, each.trials) for each in counted]
    return int(100 * sum(shares) / len(shares)) if shares else None
