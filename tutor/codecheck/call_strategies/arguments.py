"""One way to call a learner's function: what each parameter, global and attribute is given."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum
from itertools import islice, product
from types import MappingProxyType
from typing import Any, NamedTuple

from tutor.codecheck.analysis.source import Function
from tutor.codecheck.sandbox.process import Data
from tutor.system.text import listed

_MOST_COMBINATIONS = 200
_NOTHING: Mapping[str, Any] = MappingProxyType({})


class Given(NamedTuple):
    words: str
    of: Callable[[Any], Any]  # from a case, what the harness is to pass
    is_spare: bool = False  # given only because the parameter needs something


Givens = Mapping[str, Given]


def fixed(value: Any, words: str = "") -> Given:
    return Given(words or shown(value), lambda case: value)


def prop(name: str, words: str) -> Given:
    return fixed({"prop": name}, words)


def shown(value: Any) -> str:
    is_own = isinstance(value, dict) and "expression" in value
    return str(value["expression"]) if is_own else repr(value)


def _for(case: Any, givens: Givens) -> Data:
    return {name: each.of(case) for name, each in givens.items()}


def instance(owner: str, making: Givens, attributes: Givens) -> Given:
    def of(case: Any) -> Data:
        parts = {"making": _for(case, making), "attributes": _for(case, attributes)}
        return {"instance": {"owner": owner, **parts}}

    held = [f".{name} = {each.words}" for name, each in attributes.items()]
    return Given(f"its own {owner}{' with ' if held else ''}{listed(held)}", of)


def combinations(choices: Mapping[str, Sequence[Given]]) -> Iterator[dict[str, Given]]:
    """A name with no choice is left out, so that it keeps its default."""
    names = [name for name in choices if choices[name]]
    for each in islice(product(*(choices[name] for name in names)), _MOST_COMBINATIONS):
        yield dict(zip(names, each, strict=True))


class Trust(Enum):
    """How surely a wrong answer is the program's fault, and not ours for calling it wrongly."""

    SURE = "any failure counts"
    PLAIN = "a failure counts once it is seen to search what it was given"
    LOOSE = "only a known mistake counts"


class Calling(NamedTuple):
    function: Function
    arguments: Givens
    globals: Givens = _NOTHING
    receiver: Given | None = None  # a method's `self`

    def request(self, case: Any) -> Data:
        """By position as far as that goes, since a decorator may take no keywords."""
        function, named = self.function, _for(case, self.arguments)
        arguments = []
        for name in function.positional:
            if name not in named:
                break
            arguments.append(named.pop(name))
        is_private = function.owner and function.name[:2] == "__" != function.name[-2:]
        return {
            "function": f"_{function.owner}{function.name}" if is_private else function.name,
            "self": self.receiver and self.receiver.of(case),
            "arguments": arguments,
            "keywords": named,
            "globals": _for(case, self.globals),
        }

    def words(self) -> str:
        names = (name for name in self.function.parameters if name in self.arguments)
        given = ", ".join(f"{name} = {self.arguments[name].words}" for name in names)
        on = f" on {self.receiver.words}" if self.receiver else ""
        others = listed([f"{name} = {each.words}" for name, each in self.globals.items()])
        return f"{self.function.name}({given}){on}{', with ' if others else ''}{others}"
