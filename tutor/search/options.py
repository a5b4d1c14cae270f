"""An algorithm's options. Each is a flag, a `.tree` setting, an API keyword and a row of a form."""

from collections.abc import Mapping
from typing import NamedTuple

from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted

OFF, ON = "no", "yes"
_SWITCH_WORDS = {"true": ON, "on": ON, "false": OFF, "off": OFF}


class Option(NamedTuple):
    key: str
    choices: tuple[str, ...]
    default: str
    help: str
    needs: str = ""  # a switch that must be on for this option to mean anything
    title: str = ""  # of a switch, in a few words
    changes_value: bool = False  # of a switch; the others only change the work
    remarks: Mapping[str, str] = {}  # what must be said wherever one of the choices is offered

    @property
    def is_switch(self) -> bool:
        return self.choices == (OFF, ON)

    @property
    def word(self) -> str:
        """As a flag or a file spells it."""
        return self.key.replace("_", "-")

    def about(self, choice: str) -> str:
        return self.remarks.get(choice, self.help)

    def read(self, given: object) -> str:
        choice = _SWITCH_WORDS.get(str(given).lower(), given) if self.is_switch else given
        if choice not in self.choices:
            allowed = listed(self.choices, joiner="or")
            raise TutorError(f"{self.key} must be {allowed}, not {quoted(str(given))}.")
        return str(choice)


QUIET = "quiet_leaves"  # the route of any search depends on it
ORDER = Option("order", ("left", "right"), "left", "Which child is searched first.")

# Courses disagree on these. Every result names them, whichever algorithm gave it.
PRESETS: Mapping[str, Mapping[str, str]] = {
    "aima4": {"prune": "equal", "update": "before", "fail": "soft"},
    "aima3": {"prune": "equal", "update": "after", "fail": "soft"},
    "cs188": {"prune": "strict", "update": "after", "fail": "soft"},
    "fail-hard": {"prune": "equal", "update": "after", "fail": "hard"},
}
CONVENTION = (
    Option(
        "convention",
        tuple(PRESETS),
        "aima4",
        "A course's rules: it sets the next three.",
        remarks={
            "aima4": "aima4 is Russell and Norvig's 4th edition.",
            "aima3": "aima3 is their 3rd edition, which tests for a cut before it updates.",
            "cs188": "cs188 is Berkeley's Pacman project. Their textbook cuts on equality.",
            "fail-hard": "fail-hard is as in chess programs: results stay within the window.",
        },
    ),
    Option("prune", ("equal", "strict"), "equal", "equal cuts when v ≥ β; strict only when v > β."),
    Option(
        "update",
        ("before", "after"),
        "before",
        "Whether α and β take v in before or after the cut test.",
    ),
    Option(
        "fail",
        ("soft", "hard"),
        "soft",
        "soft returns the best value seen; hard keeps it within α and β.",
    ),
)
