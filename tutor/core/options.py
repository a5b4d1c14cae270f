"""An algorithm's options. Each is a flag, a `.tree` setting, an API keyword and a row of a form."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from tutor.core.values import parse_values, show_ascii
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted

OFF = "no"
ON = "yes"
NONE = "none"  # typed to clear an option
_SWITCH_WORDS = {"true": ON, "on": ON, "false": OFF, "off": OFF}


class Option(NamedTuple):
    """One setting of a search. It is either chosen from a list, or typed and parsed."""

    key: str
    choices: tuple[str, ...]  # empty if it is typed
    default: str
    help: str
    needs: str = ""  # the key of a switch that must be on for this option to mean anything
    conflicts_with: str = ""  # the key of an option that cannot be set together with this one
    title: str = ""  # its name in a few words
    changes_value: bool = False  # False if it changes only how much work is done
    choice_help: Mapping[str, str] = {}  # what is said wherever one of the choices is offered
    # For a typed option:
    parse: Callable[[str], str] | None = None  # checks the text, and returns its one spelling
    metavar: str = ""  # the form of the text, as in `A,B`
    keeps_case: bool = False  # whether capitals matter in the text
    accumulates: bool = False  # whether new text is added to the old

    @property
    def is_switch(self) -> bool:
        """Whether it is simply off or on."""
        return self.choices == (OFF, ON)

    @property
    def flag_name(self) -> str:
        """The option's key with hyphens, as a flag or a file spells it."""
        return self.key.replace("_", "-")

    def help_for(self, choice: str) -> str:
        """Return the help for one choice, or the option's own if the choice has none."""
        return self.choice_help.get(choice, self.help)

    def read(self, given: object, old_choice: str = "") -> str:
        """Return what a user or a program gave, in its one spelling, or raise TutorError."""
        if self.parse:
            text = _as_text(given) or NONE
            if not self.keeps_case or text.lower() == NONE:
                text = text.lower()
            if self.accumulates and old_choice:
                text = f"{old_choice},{text}"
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
    """Return an option's value as it would be typed. A program may give a tuple or a dict."""
    if isinstance(given, Mapping):
        return ",".join(f"{name}={value}" for name, value in given.items())
    if isinstance(given, list | tuple):
        return ",".join(map(_as_text, given))
    return str(given).strip()


def read_range(text: str) -> str:
    """Return two numbers, the lower first, in their one spelling, or raise TutorError."""
    ends = parse_values(text)
    if len(ends) != 2:
        raise TutorError(f"Give two numbers, such as -2,5 or 0,inf; not {quoted(text)}.")
    if not ends[0] < ends[1]:
        raise TutorError(f"The first number must be below the second, unlike in {quoted(text)}.")
    return ",".join(map(show_ascii, ends))


# The keys of the wrappers' options that matter outside their own folders.
LET = "let"
TRANSFORM = "transform"
BOUNDS = "bounds"
WINDOW = "window"
QUIET_LEAVES = "quiet_leaves"

ORDER = Option(
    key="order", choices=("left", "right"), default="left", help="Which child is searched first."
)

# Courses disagree on these. Every result names them, whichever algorithm gave it.
PRESETS: Mapping[str, Mapping[str, str]] = {
    "aima4": {"prune": "equal", "update": "before", "fail": "soft"},
    "aima3": {"prune": "equal", "update": "after", "fail": "soft"},
    "cs188": {"prune": "strict", "update": "after", "fail": "soft"},
    "fail-hard": {"prune": "equal", "update": "after", "fail": "hard"},
}
CONVENTION_OPTIONS = (
    Option(
        key="convention",
        choices=tuple(PRESETS),
        default="aima4",
        help="A course's rules: it sets the next three.",
        choice_help={
            "aima4": "aima4 is Russell and Norvig's 4th edition.",
            "aima3": "aima3 is Russell and Norvig's 3rd edition: cut test, then update.",
            "cs188": "cs188 is Berkeley's Pacman project. CS188's textbook cuts on equality.",
            "fail-hard": "fail-hard is as in chess programs: results stay within the window.",
        },
    ),
    Option(
        key="prune",
        choices=("equal", "strict"),
        default="equal",
        help="equal cuts when v ≥ β; strict only when v > β.",
    ),
    Option(
        key="update",
        choices=("before", "after"),
        default="before",
        help="Whether α and β take v in before or after the cut test.",
    ),
    Option(
        key="fail",
        choices=("soft", "hard"),
        default="soft",
        help="soft returns the best value seen; hard keeps it within α and β.",
    ),
)
CONVENTION_KEYS = tuple(option.key for option in CONVENTION_OPTIONS)
