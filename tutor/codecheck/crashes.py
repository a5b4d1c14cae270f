"""A call that did not return: whether the search is to blame, and what to say."""

import re
from typing import NamedTuple

from tutor.codecheck.analysis.source import ProgramSource
from tutor.codecheck.findings import Finding, ProgramMistake
from tutor.codecheck.harness import protocol
from tutor.codecheck.harness.confine import MAX_FILE_BYTES
from tutor.codecheck.harness.protocol import JsonObject
from tutor.codecheck.sandbox.scratch_folder import MAX_WRITTEN_BYTES, MAX_WRITTEN_FILES
from tutor.system.text import capitalised

CALL_WAS_A_GUESS = "`check` had to guess how to call it, so the program may not be at fault."

_DISK_LIMITS = (
    f"{MAX_FILE_BYTES >> 20} MB for one file, and {MAX_WRITTEN_BYTES >> 20} MB or "
    f"{MAX_WRITTEN_FILES:,} files in all"
)
_ENDED_THE_PROCESS = "it ended the whole process. Make the search return instead."
# The crashes that say nothing about whether the search is right, each with what to do about it.
_INTERRUPTIONS = {
    protocol.INPUT_REQUESTED: "it asks for input as it searches. Move that out of the search.",
    protocol.WAITS_FOREVER: (
        "it waits for something that never comes. Move that out of the search."
    ),
    protocol.OUT_OF_TIME: "it ran out of time. Look for slow work inside the search.",
    protocol.PROCESS_ENDED: _ENDED_THE_PROCESS,
    "SystemExit": _ENDED_THE_PROCESS,
    "MemoryError": "it ran out of memory. Look for something large that the search builds.",
    protocol.DISK_LIMIT_REACHED: (f"it wrote too much. The limit is {_DISK_LIMITS}."),
    protocol.STARTER_NOT_FINISHED: (
        "it reaches the starter file's raiseNotDefined(). Finish it, or delete that call."
    ),
    "NotImplementedError": "it raises NotImplementedError. Finish it, or delete that line.",
}
NO_TERMINAL_TEST = ProgramMistake(
    "not testing whether the game is over",
    "A node with no moves returns its own value, however much depth is left.",
)
_MISTAKES_BY_KIND = {
    "RecursionError": ProgramMistake(
        "a recursion that never ends", "Each call must go to a child, and stop at a leaf."
    ),
    protocol.ENDLESS_LOOP: ProgramMistake(
        "a loop that never ends", "Each pass through the loop must bring it nearer its end."
    ),
    protocol.MOVE_NOT_OFFERED: ProgramMistake(
        "trying the wrong moves",
        "Ask for the moves of this state, and of the player whose turn it is.",
    ),
    protocol.MOVE_OUT_OF_TURN: ProgramMistake(
        "moving the wrong agent",
        "Agents move in turn, from 0 to getNumAgents() - 1, and then a new round begins.",
    ),
}


class Crash(NamedTuple):
    """An exception or a limit that stopped a call of a learner's function."""

    kind: str  # an exception's name, or one of the kinds in `harness/protocol.py`
    message: str = ""
    line: int | None = None
    is_module_installed: bool = False  # for MODULE_MISSING: it is there, but its import failed

    @staticmethod
    def from_reply(reply: JsonObject) -> "Crash | None":
        """Return the crash that the child's reply reports, or None if the call returned."""
        return Crash(**reply["crash"]) if "crash" in reply else None

    @property
    def phrase(self) -> str:
        """What happened, as words that can follow "it", such as "raises KeyError: 3"."""
        if not self.message:
            return f"raises {self.kind}"
        return f"raises {self.kind}: {self.message.rstrip('.')}"

    @property
    def sentence(self) -> str:
        """What a report says of the crash, once it is known to be the program's fault."""
        if self.kind == "RecursionError":
            return "It recursed without end."
        if self.is_endless_loop:
            return "It is in an endless loop."
        return self.message if self.is_illegal_move else f"It {self.phrase}."

    @property
    def mistake(self) -> ProgramMistake | None:
        """The mistake that the crash itself shows, if any."""
        return _MISTAKES_BY_KIND.get(self.kind)

    @property
    def is_out_of_time(self) -> bool:
        return self.kind == protocol.OUT_OF_TIME

    @property
    def is_endless_loop(self) -> bool:
        return self.kind == protocol.ENDLESS_LOOP

    @property
    def is_illegal_move(self) -> bool:
        return self.kind in (protocol.MOVE_NOT_OFFERED, protocol.MOVE_OUT_OF_TURN)

    @property
    def is_from_empty_sequence(self) -> bool:
        """Whether the program seems to have taken the max, the min or the mean of nothing."""
        return self.kind == "ZeroDivisionError" or "empty" in self.message

    @property
    def is_from_none(self) -> bool:
        """Whether the program used None where it needed a value."""
        return self.kind == "TypeError" and "NoneType" in self.message

    @property
    def happens_on_any_input(self) -> bool:
        """Whether the line that raised it is wrong, whatever the function was given."""
        is_bad_call = self.kind == "TypeError" and "positional argument" in self.message
        return self.kind in ("NameError", "UnboundLocalError") or bool(is_bad_call and self.line)

    @property
    def is_format_mismatch(self) -> bool:
        """Whether the program plainly wanted its tree in another format."""
        is_reported = self.kind in (protocol.MEMBER_NOT_OFFERED, protocol.WRONG_TREE_FORMAT)
        return is_reported or "not in list" in self.message

    @property
    def may_be_format_mismatch(self) -> bool:
        """Whether no other cause is known, so that the tree's format may be to blame."""
        return not (
            self.happens_on_any_input
            or self.mistake
            or self.is_from_empty_sequence
            or self.is_from_none
        )

    @property
    def interruption(self) -> str:
        """A sentence on the limit that stopped the program, or "" if an error did."""
        return capitalised(_INTERRUPTIONS.get(self.kind, ""))

    def as_finding(self, base: Finding, source: ProgramSource) -> Finding:
        """Return `base` as unchecked, for a crash that says nothing about the search's logic."""
        if reason := self.outside_cause(source):
            is_of_unknown_form = self.is_format_mismatch
        else:
            reason = self._advice()
            is_of_unknown_form = self.kind != "NameError"
        return base.as_unchecked(
            reason, is_of_unknown_form=is_of_unknown_form, cites_a_line=bool(self.line)
        )

    def _advice(self) -> str:
        """Return what a report says of the crash where no tree or board can be shown for it."""
        if self.kind == "NameError":
            return self.with_line(f"it {self.phrase}. Define that name, or import it.")
        phrase = "is in an endless loop" if self.is_endless_loop else self.phrase
        return self.with_line(f"it {phrase}. {CALL_WAS_A_GUESS}")

    def with_line(self, clause: str) -> str:
        """Return the clause as a sentence, which begins "At line 7," if the line is known."""
        return f"At line {self.line}, {clause}" if self.line else capitalised(clause)

    def outside_cause(self, source: ProgramSource) -> str:
        """Return the cause and its remedy if that lies outside the search's logic, or else ""."""
        clause = self._cause_in_environment() or self._cause_in_source(source)
        return self.with_line(clause) if clause else ""

    def _cause_in_environment(self) -> str:
        """Return a clause on the limit, missing module or tree format that caused it, or ""."""
        if self.kind in _INTERRUPTIONS:
            return _INTERRUPTIONS[self.kind]
        if self.kind == protocol.MODULE_MISSING:
            return f"it needs {self.message}. {_import_advice(self.is_module_installed)}"
        if self.kind in ("ModuleNotFoundError", "ImportError"):
            return f"it {self.phrase}. Add --python with an interpreter that has it."
        if self.kind == protocol.MEMBER_NOT_OFFERED:
            return f"it asks for `{self.message}`, which the trees that `check` builds do not have."
        if self.is_format_mismatch:
            return f"it expects a kind of tree that `check` did not build ({self.message})."
        if self.kind == "OSError":
            return (
                f"it got an error from the system ({self.message}). While it is checked, a program "
                "can use only its own files, and no network or other process."
            )
        return ""

    def _cause_in_source(self, source: ProgramSource) -> str:
        """Return a clause on the set-up that `check` did not run, or on Python 2, or ""."""
        no_attribute = re.search(r"'(\w+)' object has no attribute '(\w+)'", self.message)
        if no_attribute and (method := source.method_that_first_sets(*no_attribute.groups())):
            return (
                f"it needs `self.{no_attribute[2]}`, which is set only in {method}(), and `check` "
                "does not call that. Set it in __init__."
            )
        name = "".join(re.findall(r"name '(\w+)' is not", self.message))
        if name in source.unset_reasons:
            why = source.unset_reasons[name]
            return f"it needs `{name}`, but {why}. Make that a parameter or a constant."
        if name and source.failed_star_imports:
            failure = source.failed_star_imports[0]
            advice = _import_advice(failure.is_installed)
            return f"it needs `{name}`, perhaps from {failure.description}. {advice}"
        if source.is_python_2 and not self.mistake:
            return f"it {self.phrase}. It is Python 2, and was run as Python 3: convert it."
        return ""


def _import_advice(is_installed: bool) -> str:
    if is_installed:
        return "Fix that import first."
    return "Put that module beside the file, or add --python with an interpreter that has it."
