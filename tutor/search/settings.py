"""What to search with: the algorithm, its options, and the details that courses disagree on."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from tutor.model.tree import MAX_LEVELS
from tutor.search import catalogue
from tutor.search.options import ON, PRESETS
from tutor.system.errors import TutorError
from tutor.system.text import quoted

if TYPE_CHECKING:
    from tutor.search.algorithm import Algorithm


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

    def changed(self, **changes: Any) -> Settings:
        """A checked copy. `convention` sets three switches, and any given beside it win."""
        options = catalogue.options()
        chosen = {key: _read(key, given) for key, given in changes.items()}
        chosen = {**dict(self.extras), **PRESETS.get(chosen.pop("convention", ""), {}), **chosen}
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

    def overridden(self, options: Mapping[str, Any]) -> Settings:
        """A copy with those of the options that are search settings and are not None."""
        keys = catalogue.setting_keys()
        return self.changed(**{key: options[key] for key in keys if options.get(key) is not None})

    def is_on(self, switch: str) -> bool:
        return (switch, ON) in self.extras

    def plain(self) -> Settings:
        """Without what only saves work."""
        kept = (each for each in self.extras if catalogue.options()[each[0]].changes_value)
        return self._replace(extras=tuple(kept))

    @property
    def search(self) -> Algorithm:
        switches = tuple(key for key, _ in self.extras if key in catalogue.WRAPPERS)
        return catalogue.algorithm(self.algorithm, switches)

    @property
    def switches(self) -> dict[str, str]:
        return {"prune": self.prune, "update": self.update, "fail": self.fail}

    @property
    def preset(self) -> str | None:
        return next((name for name, rules in PRESETS.items() if rules == self.switches), None)

    @property
    def convention(self) -> str:
        return self.preset or "/".join(self.switches.values())

    def describe(self, is_brief: bool = False) -> str:
        """`alpha-beta, cuts on equality (aima4)`, with whatever else changes the answer."""
        search = self.search
        details = search.details(self)
        if self.order == "right":
            details.append("right to left")
        if self.depth is not None:
            details.append(f"depth {self.depth}")
        title = ", ".join(filter(None, [search.title, "" if is_brief else search.rule(self)]))
        return f"{title} ({', '.join(details)})" if details else title


def _read(key: str, given: Any) -> Any:
    if key == "depth":
        if given is not None and not (type(given) is int and 0 <= given <= MAX_LEVELS):
            raise TutorError(f"depth must be a whole number from 0 to {MAX_LEVELS}.")
        return given
    if key not in catalogue.options():
        raise TutorError(f"{quoted(key)} is not a search setting.")
    return catalogue.options()[key].read(given)
