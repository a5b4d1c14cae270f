"""What worksheets need from an algorithm: trees to set, and a key that marks a form."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from tutor.formats.document import Document
from tutor.model.tree import Kind, Tree
from tutor.practice.script import Answers
from tutor.search.settings import Settings


class Result(NamedTuple):
    score: int
    first_error: str
    diagnosis: str


class Key(Protocol):
    tree: Tree
    out_of: int

    def mark(self, answers: Answers) -> Result: ...


class Problems(Protocol):
    best_moves: list[int]  # those that a sheet may have

    def effort(self) -> str:
        """`reads 9 leaves, with 3 cuts`, which is true of every sheet."""

    def tree_for(self, secret: str, student: str) -> Tree: ...


@runtime_checkable
class Settable(Protocol):
    def problems(
        self, shape: Sequence[int], root: Kind, settings: Settings, leaves_read: int | None
    ) -> Problems: ...


@runtime_checkable
class Markable(Protocol):
    def key(self, document: Document) -> Key: ...
