"""A tree together with all that a file can say about it."""

from typing import NamedTuple

from tutor.search.conventions import Settings
from tutor.tree import Tree


class Document(NamedTuple):
    tree: Tree
    settings: Settings = Settings()
    title: str = ""
    about: str = ""
    credit: str = ""
    notes: tuple[str, ...] = ()  # how a reader took anything that could be taken two ways
