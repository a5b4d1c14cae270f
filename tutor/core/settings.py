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
    algorithm: str = catalogue.DEFAULT
    prune: str = "equal"
    update: str = "before"
    fail: str = "soft"
    order: str = "left"
    depth: int | None = None
    extras: tuple[tuple[str, str], ...] = ()  # algorithms' own options, where not at the default

    def choice(self, key: str) -> str:
        if key in self._fields or key == "convention":
            return str(getattr(self, key))
        return dict(self.extras).get(key, catalogue.options()[key].default)

    def with_changes(self, **changes: Any) -> Settings:
        """A checked copy. `convention` sets three switches, and any given beside it win.

        Another algorithm's option is kept, idle, for when that algorithm is chosen again.
        """
        options, old = catalogue.options(), dict(self.extras)
        chosen = {key: _read(key, given, old.get(key, "")) for key, given in changes.items()}
        chosen = {**old, **PRESETS.get(chosen.pop("convention", ""), {}), **chosen}
        fields = {key: chosen.pop(key) for key in self._fields if key in chosen}
        extras = []
        for key in filter(chosen.__contains__, options):
            option = options[key]
            if option.needs and chosen.get(option.needs) != ON:
                if key in changes:
                    raise TutorError(f"{key} means nothing without {option.needs}. Turn that on.")
            elif chosen[key] != option.default:
                extras.append((key, chosen[key]))
        return self._replace(**fields, extras=tuple(extras))

    def with_overrides(self, options: Mapping[str, Any]) -> Settings:
        """A copy with those of the options that are search settings and are not None. Each must
        mean something to the algorithm."""
        given = {
            key: options[key]
            for key in catalogue.setting_keys()
            if options.get(key) not in (None, ())
        }
        settings = self.with_changes(**given)
        if problem := settings.unused_option_message(given):
            raise TutorError(problem)
        return settings

    def unused_option_message(self, keys: Iterable[str]) -> str:
        """Why one of these options has no effect, if one is set and has none."""
        for key in keys:
            is_set = self.depth is not None if key == "depth" else key in dict(self.extras)
            if is_set and not self.accepts(key):
                others = listed(catalogue.algorithms_accepting(key), joiner="or")
                word = key.replace("_", "-")
                return f"{word} means nothing to {self.algorithm}. It needs the algorithm {others}."
        return ""

    def accepts(self, key: str) -> bool:
        return key in catalogue.algorithm(self.algorithm).accepted_options

    @property
    def active_options(self) -> dict[str, str]:
        return {key: choice for key, choice in self.extras if self.accepts(key)}

    @property
    def depth_limit(self) -> int | None:
        """The depth, if the algorithm stops at one."""
        return self.depth if self.accepts("depth") else None

    def is_on(self, switch: str) -> bool:
        return (switch, ON) in self.extras and self.accepts(switch)

    def option_range(self, key: str) -> tuple[Value, Value]:
        """Of an option that is a range."""
        low, high = (
            parse_values(self.active_options[key]) if key in self.active_options else (-INF, INF)
        )
        return low, high

    def without_speedups(self) -> Settings:
        """Without what only saves work."""
        kept = (
            each
            for each in self.active_options.items()
            if catalogue.options()[each[0]].changes_value
        )
        return self._replace(extras=tuple(kept))

    @property
    def implementation(self) -> Algorithm:
        return self.implementation_for(None)

    def implementation_for(self, tree: Tree | None) -> Algorithm:
        keys = {*self.active_options, *([LET] if tree is not None and tree.unknowns else [])}
        return catalogue.algorithm(
            self.algorithm, tuple(filter(keys.__contains__, catalogue.WRAPPERS))
        )

    @property
    def convention_rules(self) -> dict[str, str]:
        return {"prune": self.prune, "update": self.update, "fail": self.fail}

    @property
    def preset(self) -> str | None:
        return next(
            (name for name, rules in PRESETS.items() if rules == self.convention_rules), None
        )

    @property
    def convention(self) -> str:
        return self.preset or "/".join(self.convention_rules.values())

    def describe(self, is_brief: bool = False) -> str:
        """`alpha-beta, cuts on equality (aima4)`, with whatever else changes the answer."""
        search = self.implementation
        details = search.option_labels(self)
        if self.order == "right":
            details.append("right to left")
        if self.depth_limit is not None:
            details.append(f"depth {self.depth}")
        title = ", ".join(filter(None, [search.title, "" if is_brief else search.main_rule(self)]))
        return f"{title} ({', '.join(details)})" if details else title


def _read(key: str, given: Any, old: str) -> Any:
    if key == "depth":
        if given is not None and not (type(given) is int and 0 <= given <= MAX_LEVELS):
            raise TutorError(f"depth must be a whole number from 0 to {MAX_LEVELS}.")
        return given
    if key not in catalogue.options():
        raise TutorError(f"{quoted(key)} is not a search setting.")
    return catalogue.options()[key].read(given, old)
