"""What to search with: the algorithm, and the details that courses disagree on."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from tutor.model.tree import MAX, MAX_LEVELS, Kind, Tree
from tutor.model.values import Value
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted

PRESETS = {
    "aima4": {"prune": "equal", "update": "before", "fail": "soft"},
    "aima3": {"prune": "equal", "update": "after", "fail": "soft"},
    "cs188": {"prune": "strict", "update": "after", "fail": "soft"},
    "fail-hard": {"prune": "equal", "update": "after", "fail": "hard"},
}
CHOICES = {
    "algorithm": ("minimax", "alphabeta"),
    "convention": tuple(PRESETS),
    "prune": ("equal", "strict"),
    "update": ("before", "after"),
    "fail": ("soft", "hard"),
    "order": ("left", "right"),
}
OPTIONS = (*CHOICES, "depth")


class Settings(NamedTuple):
    algorithm: str = "alphabeta"
    prune: str = "equal"
    update: str = "before"
    fail: str = "soft"
    order: str = "left"
    depth: int | None = None

    def changed(self, **changes: Any) -> Settings:
        """A checked copy. `convention` sets three switches, and any given beside it win."""
        for key, choice in changes.items():
            if key == "depth":
                if choice is not None and not (type(choice) is int and 0 <= choice <= MAX_LEVELS):
                    raise TutorError(f"depth must be a whole number from 0 to {MAX_LEVELS}.")
            elif key not in CHOICES:
                raise TutorError(f"{quoted(key)} is not a search setting.")
            elif choice not in CHOICES[key]:
                allowed = listed(CHOICES[key], joiner="or")
                raise TutorError(f"{key} must be {allowed}, not {quoted(str(choice))}.")
        preset = PRESETS.get(changes.pop("convention", ""), {})
        return self._replace(**{**preset, **changes})

    def overridden(self, options: Mapping[str, Any]) -> Settings:
        """A copy with those of the options that are search settings and are not None."""
        return self.changed(**{k: options[k] for k in OPTIONS if options.get(k) is not None})

    @property
    def prunes(self) -> bool:
        return self.algorithm == "alphabeta"

    @property
    def reaches(self) -> Callable[[Value, Value], bool]:
        """The cut test: `reaches(v, β)` at a MAX node and `reaches(α, v)` at a MIN node."""
        return operator.ge if self.prune == "equal" else operator.gt

    def passes(self, player: Kind, v: Value, limit: Value) -> bool:
        """The same test for either player; `limit` is β for MAX and α for MIN."""
        return self.reaches(v, limit) if player is MAX else self.reaches(limit, v)

    @property
    def switches(self) -> dict[str, str]:
        return {"prune": self.prune, "update": self.update, "fail": self.fail}

    @property
    def preset(self) -> str | None:
        return next((name for name, rules in PRESETS.items() if rules == self.switches), None)

    @property
    def convention(self) -> str:
        return self.preset or "/".join(self.switches.values())

    def describe(self) -> str:
        """`alpha-beta (aima4)`, with whatever else changes the answer."""
        details = [self.convention] if self.prunes else []
        if self.order == "right":
            details.append("right to left")
        if self.depth is not None:
            details.append(f"depth {self.depth}")
        name = "alpha-beta" if self.prunes else "minimax"
        return f"{name} ({', '.join(details)})" if details else name

    def children(self, tree: Tree, node: int) -> Sequence[int]:
        """The children that the search may visit, in its order: none at the depth limit."""
        if tree.depths[node] == self.depth:
            return range(0)
        children = tree.children(node)
        return children if self.order == "left" else children[::-1]

    def after(self, tree: Tree, child: int) -> Sequence[int]:
        """The siblings that the search would visit after this child."""
        siblings = tree.children(tree.parents[child])
        if self.order == "left":
            return range(child + 1, siblings.stop)
        return range(child - 1, siblings.start - 1, -1)
