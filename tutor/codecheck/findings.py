"""What is found out about one function, and what that makes of its program."""

from collections.abc import Collection, Sequence
from enum import Enum, auto
from typing import NamedTuple

from tutor.codecheck.cases.trees import TreeCase
from tutor.core.settings import Settings


class Verdict(Enum):
    """The outcome of checking one function, or a whole program."""

    RIGHT = "right"
    FAULT = "fault"
    UNCHECKED = "unchecked"
    # These three leave the program's verdict to its other functions.
    COVERED = "covered"  # checked as a part of its caller
    UNWRITTEN = "unwritten"
    SKIPPED = "skipped"  # it only hands on a search's answer, and could not be called itself

    @property
    def is_conclusive(self) -> bool:
        """Whether the function was run, and found to be either right or faulty."""
        return self in (Verdict.RIGHT, Verdict.FAULT)

    @property
    def exit_status(self) -> int:
        """The status with which `check` ends, if this is its verdict on everything."""
        return {Verdict.RIGHT: 0, Verdict.FAULT: 1}.get(self, 2)


class SearchKind(Enum):
    """The algorithm that a function was handed in for."""

    MINIMAX = "minimax"
    ALPHABETA = "alpha-beta"
    EXPECTIMAX = "expectimax"


class ProgramFamily(Enum):
    """A common style of program. Each has its own module in `call_strategies/`."""

    BERKELEY = "Berkeley CS188"
    AIMA = "AIMA"
    LEAF_ROW = "a row of values"
    NODES = "nodes"
    TICTACTOE = "tic-tac-toe"


class Criterion(Enum):
    """The lines of the rubric, in order."""

    RUNS = auto()  # it searches and returns, on at least half of the trees or boards
    ANSWERS = auto()
    COURSE_RULES = auto()
    PRUNING = auto()


class ProgramMistake(NamedTuple):
    """A known way to get a search wrong."""

    name: str
    rule: str  # what is true instead


class Fault(NamedTuple):
    """A failure, with the tree or the board that shows it."""

    message: str
    tutor_arguments: Sequence[str]  # the command line that opens the tutor at the fault
    mistake: ProgramMistake | None = None
    line: int | None = None  # in the learner's file
    case: TreeCase | None = None
    settings: Settings = Settings()
    depth_description: str = ""  # the case's depth in the program's terms, such as "a depth of 2"
    board: str = ""  # in place of a case: nine cells

    def with_sentence(self, sentence: str) -> "Fault":
        """Return this fault with the sentence, which may be empty, added to its message."""
        return self._replace(message=f"{self.message} {sentence}".strip())


class Finding(NamedTuple):
    """The result of checking one function."""

    function: str | None  # None where the finding is about the whole file
    verdict: Verdict
    reason: str = ""  # why it has no verdict of its own
    family: ProgramFamily | None = None
    call_description: str = ""  # how it was called, in words
    trial_count: int = 0
    trial_noun: str = "tree"  # or "board"
    is_out_of_time: bool = False
    fault: Fault | None = None
    remarks: tuple[str, ...] = ()
    line: int | None = None  # of its `def`
    failed_criterion: Criterion | None = None  # the first that it fails
    kind: SearchKind | None = None
    second_kind: SearchKind | None = None  # which it also is, as a `minimax` that prunes is both
    requested_names: tuple[str, ...] = ()  # the names in --function that mean it
    is_of_unknown_form: bool = False  # it is unchecked for want of a way to call it
    unknown_parameters: Sequence[str] = ()  # for which nothing says what to pass
    adapter_lines: Sequence[str] = ()  # Python with which it could be checked
    file_has_no_search: bool = False
    text_cites_a_line: bool = False  # its reason or a remark gives a line's number

    @property
    def is_defined(self) -> bool:
        """Whether this is about a function that the program has, even if only as a stub."""
        return self.kind is not None

    @property
    def cites_a_line(self) -> bool:
        """Whether a report on this gives the number of some line in the program."""
        return self.text_cites_a_line or bool(self.fault and self.fault.line)

    @property
    def is_omitted_template_function(self) -> bool:
        """Whether this is one of the template's two functions, which the program does not have."""
        is_missing = self.verdict is Verdict.UNWRITTEN and self.line is None
        return is_missing and self.function is not None and not self.requested_names

    def as_unchecked(
        self, reason: str, *, is_of_unknown_form: bool = False, cites_a_line: bool = False
    ) -> "Finding":
        """Return this finding with the verdict that the function could not be checked."""
        return self._replace(
            verdict=Verdict.UNCHECKED,
            reason=reason,
            is_of_unknown_form=is_of_unknown_form,
            text_cites_a_line=cites_a_line,
        )

    def with_fault(self, fault: Fault, failed_criterion: Criterion) -> "Finding":
        """Return this finding with the verdict that the function has this fault."""
        return self._replace(verdict=Verdict.FAULT, fault=fault, failed_criterion=failed_criterion)

    def with_remarks(self, *remarks: str) -> "Finding":
        """Return this finding with more remarks after those that it has."""
        return self._replace(remarks=(*self.remarks, *remarks))


def worst_verdict(verdicts: Collection[Verdict]) -> Verdict:
    """Return FAULT if any is a fault, RIGHT if all that count are right, and else UNCHECKED."""
    for verdict in (Verdict.FAULT, Verdict.UNCHECKED, Verdict.RIGHT):
        if verdict in verdicts:
            return verdict
    return Verdict.UNCHECKED


def program_verdict(findings: Sequence[Finding]) -> Verdict:
    """Return the verdict on a whole program, which is the worst of its functions' verdicts."""
    return worst_verdict([finding.verdict for finding in findings])
