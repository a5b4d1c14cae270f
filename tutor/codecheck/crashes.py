"""A call that did not return: whose doing that is, and what to say."""

import re
from typing import NamedTuple

from tutor.codecheck.candidate import Data
from tutor.codecheck.protocol import Mistake
from tutor.codecheck.source import Source

TEMPLATE = "`minimax-tutor template program` prints a form that can always be checked."
_PYTHON = "Add --python with an interpreter that has it."
_BEYOND_US = {
    "Asks": "it asks for input as it searches. Move that out of the search.",
    "Waits": "it waits for something that never comes. Move that out of the search.",
    "Overtime": "it ran out of time. Look for slow work inside the search.",
    "Exit": "it ended the whole process. Let the search return instead.",
    "SystemExit": "it ended the whole process. Let the search return instead.",
    "MemoryError": "it ran out of memory. Look for something large that the search builds.",
    "NotWritten": "it reaches the starter file's raiseNotDefined(). Finish it, or delete that.",
    "NotImplementedError": "it raises NotImplementedError. Finish it, or delete that line.",
}
_NO_RETURN = Mistake("a call that returns nothing", "Every path through a search needs a return.")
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
    "ZeroDivisionError": NO_END_TEST,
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
        """Where it is the program's fault."""
        return {
            "RecursionError": "It recursed without end.",
            "Endless": "It is in an endless loop.",
            "Misplays": self.words,
        }.get(self.kind, f"It {self.deed}.")

    @property
    def mistake(self) -> Mistake | None:
        if self.kind == "TypeError" and "NoneType" in self.words:
            return _NO_RETURN
        if self.kind == "Misplays" and "legal" in self.words:
            return _ILLEGAL
        return NO_END_TEST if "empty" in self.words else _MISTAKES.get(self.kind)

    @property
    def may_be_a_misfit(self) -> bool:
        """Whether a right program might raise it, if handed a tree of another make."""
        return not (self.is_of_any_input or self.mistake)

    @property
    def is_of_any_input(self) -> bool:
        """Whether the line that raised it is wrong, whatever it was handed."""
        is_a_bad_call = self.kind == "TypeError" and "positional argument" in self.words
        return self.kind in ("NameError", "UnboundLocalError") or bool(is_a_bad_call and self.line)

    @property
    def advice(self) -> str:
        """Where no tree or board can be shown for it."""
        deed = "is in an endless loop" if self.kind == "Endless" else self.deed
        return self.at_its_line(f"it {deed}. Mend that first.")

    def at_its_line(self, words: str) -> str:
        return f"At line {self.line}, {words}" if self.line else words[0].upper() + words[1:]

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
            return f"it asks for `{self.words}`, which our trees lack: is it misspelt? {TEMPLATE}"
        if self.kind == "Misfit" or "not in list" in self.words:
            return f"it expects another kind of tree ({self.words}). {TEMPLATE}"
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
