"""What to search with: the algorithm, its options, and the details that courses disagree on."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from tutor.core import catalogue
from tutor.core.options import LET, ON, PRESETS
from tutor.core.tree import MAX_LEVELS, Tree
from tutor.core.values import INF, Value, parse_values
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted

if TYPE_CHECKING:
    from tutor.core.algorithm import Algorithm


class Settings(NamedTuple):
    """The choices for one search. They never change: `with_changes` makes a checked copy."""

    algorithm: str = catalogue.DEFAULT
    prune: str = "equal"
    update: str = "before"
    fail: str = "soft"
    order: str = "left"
    depth: int | None = None
    # The key and the choice of each other option that is not at its default.
    extras: tuple[tuple[str, str], ...] = ()

    # Changing

    def with_changes(self, **changes: Any) -> Settings:
        """Return a copy with these options changed, or raise TutorError if one is invalid.

        `convention` sets three options, and any of those that is given beside it wins. An option
        of another algorithm is kept, unused, for when that algorithm is chosen again.
        """
        old_extras = dict(self.extras)
        new = {
            key: _checked_choice(key, given, old_extras.get(key, ""))
            for key, given in changes.items()
        }
        preset = PRESETS.get(new.pop("convention", ""), {})
        choices = {**old_extras, **preset, **new}
        fields = {key: choices.pop(key) for key in self._fields if key in choices}
        extras = []
        for key, option in catalogue.options().items():
            if key not in choices:
                continue
            if option.needs and choices.get(option.needs) != ON:
                if key in changes:
                    raise TutorError(f"{key} means nothing without {option.needs}. Turn that on.")
            elif choices[key] != option.default:
                extras.append((key, choices[key]))
        return self._replace(**fields, extras=tuple(extras))

    def with_overrides(self, options: Mapping[str, Any]) -> Settings:
        """Return a copy changed by a command's options, leaving out those that were not given.

        Raise TutorError if one is invalid, or means nothing to the algorithm.
        """
        given = {
            key: options[key]
            for key in catalogue.setting_keys()
            if options.get(key) not in (None, ())
        }
        settings = self.with_changes(**given)
        if problem := settings.unused_option_message(given):
            raise TutorError(problem)
        return settings

    def without_speedups(self) -> Settings:
        """Return a copy without the options that only save work and cannot change the value."""
        options = catalogue.options()
        kept = [
            (key, choice)
            for key, choice in self.active_options.items()
            if options[key].changes_value
        ]
        return self._replace(extras=tuple(kept))

    # Reading

    def choice(self, key: str) -> str:
        """Return an option's choice as text, or its default if it is not set."""
        if key == "convention":
            return self.convention
        if key in self._fields:
            return str(self[self._fields.index(key)])
        return dict(self.extras).get(key, catalogue.options()[key].default)

    def accepts(self, key: str) -> bool:
        """Return whether an option means something to the chosen algorithm."""
        return key in catalogue.algorithm(self.algorithm).accepted_options

    def applies(self, key: str) -> bool:
        """Return whether choosing an option would do anything to the search as it is now set."""
        if not self.accepts(key) or key in catalogue.algorithm(self.algorithm).ignored_options:
            return False
        option = catalogue.options().get(key)
        if option is None or key in self.active_options:
            return True
        if option.needs and not self.is_on(option.needs):
            return False
        return option.conflicts_with not in self.active_options

    def unused_option_message(self, keys: Iterable[str]) -> str:
        """Return why one of these options is set but has no effect, or nothing if none is."""
        for key in keys:
            is_set = self.depth is not None if key == "depth" else key in dict(self.extras)
            if is_set and not self.accepts(key):
                others = listed(catalogue.algorithms_accepting(key), joiner="or")
                flag = key.replace("_", "-")
                return f"{flag} means nothing to {self.algorithm}. It needs the algorithm {others}."
        return ""

    @property
    def active_options(self) -> dict[str, str]:
        """The options in `extras` that the chosen algorithm accepts, by key."""
        return {key: choice for key, choice in self.extras if self.accepts(key)}

    @property
    def depth_limit(self) -> int | None:
        """The depth at which the search stops, or None if it has none or ignores it."""
        return self.depth if self.accepts("depth") else None

    def is_on(self, switch: str) -> bool:
        """Return whether a yes-or-no option is on, and the algorithm accepts it."""
        return (switch, ON) in self.extras and self.accepts(switch)

    def option_range(self, key: str) -> tuple[Value, Value]:
        """Return the two ends of an option that is a range, or -∞ and ∞ if it is not active."""
        if key not in self.active_options:
            return -INF, INF
        low, high = parse_values(self.active_options[key])
        return low, high

    @property
    def implementation(self) -> Algorithm:
        """The chosen algorithm, inside the wrappers that the options turn on."""
        return self.implementation_for(None)

    def implementation_for(self, tree: Tree | None) -> Algorithm:
        """Return the chosen algorithm, inside the wrappers that the options and the tree need."""
        active_keys = set(self.active_options)
        if tree is not None and tree.has_unknowns:
            active_keys.add(LET)
        wrapper_keys = tuple(key for key in catalogue.WRAPPERS if key in active_keys)
        return catalogue.algorithm(self.algorithm, wrapper_keys)

    # Describing

    @property
    def convention_rules(self) -> dict[str, str]:
        """The three choices that make up a course's convention."""
        return {"prune": self.prune, "update": self.update, "fail": self.fail}

    @property
    def preset(self) -> str | None:
        """The name of the convention that has these three choices, or None."""
        for name, rules in PRESETS.items():
            if rules == self.convention_rules:
                return name
        return None

    @property
    def convention(self) -> str:
        """The convention's name, or its three choices as in `strict/before/hard`."""
        return self.preset or "/".join(self.convention_rules.values())

    def describe(self, is_brief: bool = False) -> str:
        """Return `alpha-beta, cuts on equality (aima4)`, with all else that changes the answer."""
        algorithm = self.implementation
        labels = algorithm.option_labels(self)
        if self.order == "right":
            labels.append("right to left")
        if self.depth_limit is not None:
            labels.append(f"depth {self.depth}")
        title = algorithm.title
        if not is_brief and (rule := algorithm.main_rule(self)):
            title += f", {rule}"
        return f"{title} ({', '.join(labels)})" if labels else title


def _checked_choice(key: str, given: Any, old_choice: str) -> Any:
    """Return what was given for a setting in its one spelling, or raise TutorError."""
    if key == "depth":
        if given is not None and not (type(given) is int and 0 <= given <= MAX_LEVELS):
            raise TutorError(f"depth must be a whole number from 0 to {MAX_LEVELS}.")
        return given
    if key not in catalogue.options():
        raise TutorError(f"{quoted(key)} is not a search setting.")
    return catalogue.options()[key].read(given, old_choice)
