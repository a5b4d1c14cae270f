"""Noting which of a tree's values a search looks at, where the tree is made of plain data."""

from __future__ import annotations

from contextlib import contextmanager, suppress
from typing import Any, Iterator

looked: dict[int, None] = {}  # the nodes whose value was read, in order
entered: dict[int, None] = {}  # those that were handed to a recursive function
generated: dict[int, None] = {}  # those that were made by playing a move
_is_aside = False


class Mismatch(AttributeError):
    """The search wants something of our tree that it does not have."""


def look(node: int) -> None:
    if not _is_aside:
        looked[node] = None


@contextmanager
def aside() -> Iterator[None]:
    global _is_aside
    before, _is_aside = _is_aside, True
    try:
        with suppress(Mismatch):
            yield
    finally:
        _is_aside = before


class OfNode:
    """A piece of data that knows which node it is."""

    tutor_node: int

    def __deepcopy__(self, memo: object) -> Any:
        return self


class TreeNumber(OfNode, int):
    pass


class TreeName(OfNode, str):
    pass


def _taken(item: Any) -> Any:
    if isinstance(item, TreeNumber):
        look(item.tutor_node)
    return item


class TreeList(OfNode, list):  # type: ignore[type-arg]
    def __iter__(self) -> Iterator[Any]:
        return map(_taken, super().__iter__())

    def __reversed__(self) -> Iterator[Any]:
        return map(_taken, super().__reversed__())

    def __getitem__(self, key: Any) -> Any:
        item = super().__getitem__(key)
        return TreeList(item) if isinstance(key, slice) else _taken(item)


class TreeTuple(OfNode, tuple):  # type: ignore[type-arg]
    def __iter__(self) -> Iterator[Any]:
        return map(_taken, super().__iter__())

    def __getitem__(self, key: Any) -> Any:
        return _taken(super().__getitem__(key))


class TreeDict(OfNode, dict):  # type: ignore[type-arg]
    def __getitem__(self, key: Any) -> Any:
        return _taken(super().__getitem__(key))

    def get(self, key: Any, default: Any = None) -> Any:
        return _taken(super().get(key, default))

    def values(self) -> Any:
        return TreeList(super().values())

    def items(self) -> Any:
        return ((key, self[key]) for key in self)


def tagged(thing: Any, node: int) -> Any:
    thing.tutor_node = node
    return thing


def type_of(thing: Any) -> type:
    kind = type(thing)
    is_ours = kind.__bases__[:1] == (OfNode,) or kind.__name__ == "TutorNode"
    return kind.__bases__[-1] if is_ours else kind
