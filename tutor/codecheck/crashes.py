"""A call that did not return: whose doing that is, and what to say."""

import re
from typing import NamedTuple

from tutor.codecheck.analysis.source import Source
from tutor.codecheck.harness.confine import MOST_FILE_BYTES
from tutor.codecheck.protocol import Mistake
from tutor.codecheck.sandbox.process import Data
from tutor.codecheck.sandbox.scratch_folder import MOST_BYTES, MOST_FILES
from tutor.system.text import capitalised

OUR_CALL = "The call that `check` made is a guess, so this need be no fault of the program."
_PYTHON = "Add --python with an interpreter that has it."
_DISK_LIMITS = (
    f"{MOST_FILE_BYTES >> 20} MB to a file, or {MOST_BYTES >> 20} MB or {MOST_FILES:,} files in all"
)
_BEYOND_US = {
    "Asks": "it asks for input as it searches. Move that out of the search.",
    "Waits": "it waits for something that never comes. Move that out of the search.",
    "Overtime": "it ran out of time. Look for slow work inside the search.",
    "Exit": "it ended the whole process. Let the search return instead.",
    "SystemExit": "it ended the whole process. Let the search return instead.",
    "MemoryError": "it ran out of memory. Look for something large that the search builds.",
    "Overfull": f"it wrote more than {_DISK_LIMITS}, which is the limit. Let it write less.",
    "NotWritten": "it reaches the starter file's raiseNotDefined(). Finish it, or delete that.",
    "NotImplementedError": "it raises NotImplementedError. Finish it, or delete that line.",
}
_ILLEGAL = Mistake(
    "trying the wrong moves", "Ask for the moves of this state, and of the player whose turn it is."
)
NO_END_TEST = Mistake(
    "not testing whether the game is over",
    "A node with no moves returns its own value, however much depth is left.",
)
_MISTAKES = {
    "RecursionError": Mistake(
        "a recursion that never ends", "Each call must go to a child, and stop at a leaf."
    ),
    "Endless": Mistake("a loop that never ends", "Each turn must bring the loop nearer its end."),
    "Misplays": Mistake(
        "moving the wrong agent",
        "Agents move in turn, from 0 to getNumAgents() - 1, and then a new round begins.",
    ),
}


class Crash(NamedTuple):
    kind: str
    words: str = ""
    line: int | None = None

    @staticmethod
    def of(reply: Data) -> "Crash | None":
        return Crash(**reply["crash"]) if "crash" in reply else None

    @property
    def deed(self) -> str:
        return f"raises {self.kind}{': ' if self.words else ''}{self.words.rstrip('.')}"

    @property
    def sentence(self) -> str:
        """What a report says of it, once it is known to be the program's fault."""
        return {
            "RecursionError": "It recursed without end.",
            "Endless": "It is in an endless loop.",
            "Misplays": self.words,
        }.get(self.kind, f"It {self.deed}.")

    @property
    def mistake(self) -> Mistake | None:
        """The mistake that the crash itself shows, if any."""
        if self.kind == "Misplays" and "legal" in self.words:
            return _ILLEGAL
        return _MISTAKES.get(self.kind)

    @property
    def may_be_a_misfit(self) -> bool:
        """Whether a right program might raise it, if handed a tree of another make."""
        return not (self.is_of_any_input or self.mistake or self.has_no_values or self.uses_none)

    @property
    def has_no_values(self) -> bool:
        """Whether it seems to have taken the max, the min or the mean of nothing."""
        return self.kind == "ZeroDivisionError" or "empty" in self.words

    @property
    def uses_none(self) -> bool:
        return self.kind == "TypeError" and "NoneType" in self.words

    @property
    def is_of_any_input(self) -> bool:
        """Whether the line that raised it is wrong, whatever it was handed."""
        is_a_bad_call = self.kind == "TypeError" and "positional argument" in self.words
        return self.kind in ("NameError", "UnboundLocalError") or bool(is_a_bad_call and self.line)

    @property
    def interruption(self) -> str:
        """A sentence on what stopped the program, if that was a limit and not an error."""
        return capitalised(_BEYOND_US.get(self.kind, ""))

    @property
    def is_a_misfit(self) -> bool:
        """Whether it plainly wanted another form of tree."""
        return self.kind in ("Mismatch", "Misfit") or "not in list" in self.words

    @property
    def advice(self) -> str:
        """What to say where no tree or board can be shown for it."""
        if self.kind == "NameError":
            return self.at_its_line(f"it {self.deed}. Define that name, or import it.")
        deed = "is in an endless loop" if self.kind == "Endless" else self.deed
        return self.at_its_line(f"it {deed}. {OUR_CALL}")

    def at_its_line(self, words: str) -> str:
        return f"At line {self.line}, {words}" if self.line else capitalised(words)

    def excuse(self, source: Source) -> str:
        """Why this says nothing about the search, and what to do; or nothing."""
        words = self._excuse(source)
        return words and self.at_its_line(words)

    def _excuse(self, source: Source) -> str:
        name = "".join(re.findall(r"name '(\w+)' is not", self.words))
        if self.kind in _BEYOND_US:
            return _BEYOND_US[self.kind]
        if self.kind == "Missing":
            return f"it needs {self.words}. {_advice_on(self.words)}"
        if self.kind in ("ModuleNotFoundError", "ImportError"):
            return f"it {self.deed}. {_PYTHON}"
        if self.kind == "Mismatch":
            return f"it asks for `{self.words}`, which the trees that `check` builds do not have."
        if self.is_a_misfit:
            return f"it expects another kind of tree than `check` built ({self.words})."
        if self.kind == "OSError":
            return (
                f"the system refused it ({self.words}). A program that is checked has only its "
                "own files, and no network or other process."
            )
        lacking = re.search(r"'(\w+)' object has no attribute '(\w+)'", self.words)
        if lacking and (method := source.late_setter(*lacking.groups())):
            return (
                f"it needs `self.{lacking[2]}`, which is set only in {method}(), and `check` does "
                "not call that. Set it in __init__."
            )
        if name in source.unset:
            why = source.unset[name]
            return f"it needs `{name}`, but {why}. Pass that in, or make it a constant."
        if name and source.absent:
            lack = source.absent[0]
            return f"it needs `{name}`, perhaps from {lack}. {_advice_on(lack)}"
        if source.is_python_2 and self.kind not in _MISTAKES:
            return f"it {self.deed}. It is Python 2, and was run as Python 3: convert it."
        return ""


def _advice_on(lack: str) -> str:
    if lack.endswith("not installed"):
        return "Put that module beside the file, or add --python with an interpreter that has it."
    return "Mend that import first."
