"""Recording which nodes a search reads, with containers that notice when a value is taken out."""

from __future__ import annotations

from contextlib import contextmanager, suppress
from typing import Any, Iterator

from .errors import MemberNotOffered

# Each of these is an ordered set of nodes.
read: dict[int, None] = {}  # those whose value was looked at
entered: dict[int, None] = {}  # those that were handed to a recursive function
generated: dict[int, None] = {}  # those that were made by playing a move
_is_paused = False


def reset() -> None:
    """Forget what the last call did."""
    read.clear()
    entered.clear()
    generated.clear()


def record_read(node: int) -> None:
    if not _is_paused:
        read[node] = None


@contextmanager
def paused() -> Iterator[None]:
    """Record no reads inside this block, and let it ask for members that a node lacks."""
    global _is_paused
    was_paused = _is_paused
    _is_paused = True
    try:
        with suppress(MemberNotOffered):
            yield
    finally:
        _is_paused = was_paused


class Tagged:
    """A piece of data that knows which node it stands for."""

    tutor_node: int

    def __deepcopy__(self, memo: object) -> Any:
        return self


class TreeNumber(Tagged, int):
    """A node's value. Taking it out of one of the containers below counts as a read."""


class TreeName(Tagged, str):
    """A node's name, which is also the move that leads to it."""


def _take(item: Any) -> Any:
    """Return an item of a container, recording a read if it is a node's value."""
    if isinstance(item, TreeNumber):
        record_read(item.tutor_node)
    return item


class TreeList(Tagged, list):  # type: ignore[type-arg]
    """A list that records each node's value that is taken from it."""

    def __iter__(self) -> Iterator[Any]:
        return map(_take, super().__iter__())

    def __reversed__(self) -> Iterator[Any]:
        return map(_take, super().__reversed__())

    def __getitem__(self, key: Any) -> Any:
        item = super().__getitem__(key)
        return TreeList(item) if isinstance(key, slice) else _take(item)


class TreeTuple(Tagged, tuple):  # type: ignore[type-arg]
    """A tuple that records each node's value that is taken from it."""

    def __iter__(self) -> Iterator[Any]:
        return map(_take, super().__iter__())

    def __getitem__(self, key: Any) -> Any:
        return _take(super().__getitem__(key))


class TreeDict(Tagged, dict):  # type: ignore[type-arg]
    """A dict that records each node's value that is taken from it."""

    def __getitem__(self, key: Any) -> Any:
        return _take(super().__getitem__(key))

    def get(self, key: Any, default: Any = None) -> Any:
        return _take(super().get(key, default))

    def values(self) -> Any:
        return TreeList(super().values())

    def items(self) -> Any:
        return ((key, self[key]) for key in self)


def tag(data: Any, node: int) -> Any:
    """Mark a piece of data as standing for this node, and return it."""
    data.tutor_node = node
    return data


def apparent_type(value: Any) -> type:
    """Return the value's type, or for one of the harness's types, the type that it imitates."""
    actual = type(value)
    is_imitation = actual.__bases__[:1] == (Tagged,) or actual.__name__ == "TutorNode"
    return actual.__bases__[-1] if is_imitation else actual
