"""An algorithm's options. Each is a flag, a `.tree` setting, an API keyword and a row of a form."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from tutor.core.values import parse_values, show_ascii
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted

OFF, ON, NONE = "no", "yes", "none"
_SWITCH_WORDS = {"true": ON, "on": ON, "false": OFF, "off": OFF}


class Option(NamedTuple):
    key: str
    choices: tuple[str, ...]
    default: str
    help: str
    needs: str = ""  # a switch that must be on for this option to mean anything
    title: str = ""  # in a few words
    changes_value: bool = False  # the others only change the work
    choice_help: Mapping[str, str] = {}  # what must be said wherever one of the choices is offered
    # An option that is typed has no choices. This checks its text, and gives its one spelling.
    parse: Callable[[str], str] | None = None
    metavar: str = ""  # of that text: `A,B`
    accumulates: bool = False  # whether a new text is joined to the old

    @property
    def is_switch(self) -> bool:
        return self.choices == (OFF, ON)

    @property
    def flag_name(self) -> str:
        """As a flag or a file spells it."""
        return self.key.replace("_", "-")

    def help_for(self, choice: str) -> str:
        return self.choice_help.get(choice, self.help)

    def read(self, given: object, old: str = "") -> str:
        if self.parse:
            text = ",".join(
                filter(None, [old if self.accumulates else "", _as_text(given) or NONE])
            )
            try:
                return self.default if text == NONE else self.parse(text)
            except TutorError as error:
                raise TutorError(f"{self.key}: {error}") from None
        choice = _SWITCH_WORDS.get(str(given).lower(), given) if self.is_switch else given
        if choice not in self.choices:
            allowed = listed(self.choices, joiner="or")
            raise TutorError(f"{self.key} must be {allowed}, not {quoted(str(given))}.")
        return str(choice)


def _as_text(given: object) -> str:
    """A program may give a pair as a tuple, and names as a dict."""
    if isinstance(given, Mapping):
        return ",".join(f"{name}={value}" for name, value in given.items())
    if isinstance(given, list | tuple):
        return ",".join(map(_as_text, given))
    return str(given).strip().lower()


def read_range(text: str) -> str:
    """The `parse` of an option that is a lower end and a higher."""
    ends = parse_values(text)
    if len(ends) != 2:
        raise TutorError(f"Give two numbers, such as -2,5 or 0,inf; not {quoted(text)}.")
    if not ends[0] < ends[1]:
        raise TutorError(f"The first number must be below the second, unlike in {quoted(text)}.")
    return ",".join(map(show_ascii, ends))


LET, BOUNDS, WINDOW = "let", "bounds", "window"  # these bear on the leaves, or on a first call
QUIET_LEAVES = "quiet_leaves"  # the route of any search depends on it
ORDER = Option("order", ("left", "right"), "left", "Which child is searched first.")

# Courses disagree on these. Every result names them, whichever algorithm gave it.
PRESETS: Mapping[str, Mapping[str, str]] = {
    "aima4": {"prune": "equal", "update": "before", "fail": "soft"},
    "aima3": {"prune": "equal", "update": "after", "fail": "soft"},
    "cs188": {"prune": "strict", "update": "after", "fail": "soft"},
    "fail-hard": {"prune": "equal", "update": "after", "fail": "hard"},
}
CONVENTION_OPTIONS = (
    Option(
        "convention",
        tuple(PRESETS),
        "aima4",
        "A course's rules: it sets the next three.",
        choice_help={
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
