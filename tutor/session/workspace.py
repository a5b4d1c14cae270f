"""The tree that is open, the cursor on its search, and the way back."""

from random import Random
from typing import NamedTuple

from tutor.core.settings import Settings
from tutor.core.tree import NO_NODE, Tree
from tutor.formats.document import Document
from tutor.session.changes import Change
from tutor.session.cursor import LAST_STEP, Cursor
from tutor.system.errors import TutorError


class Work:
    """One tree through all its edits. Each is saved in its own file, so none replaces another."""

    def __init__(self, is_edited: bool = False) -> None:
        self.is_edited = is_edited  # whether it holds something that is in no file of the user's
        self.is_by_hand = is_edited  # or else it is an example, or was made at random


class _Moment(NamedTuple):
    document: Document
    work: Work
    step: int
    selected: int
    what: str


class Workspace:
    def __init__(self, document: Document, step: int = 0, is_edited: bool = False) -> None:
        self.document, self.work, self.cursor = document, Work(is_edited), Cursor(document, step)
        self.random = Random()
        self._undo: list[_Moment] = []
        self._redo: list[_Moment] = []

    @property
    def tree(self) -> Tree:
        return self.document.tree

    @property
    def settings(self) -> Settings:
        return self.document.settings

    def apply(self, change: Change) -> None:
        """Someone who was looking at the result keeps looking at the result."""
        path, selected = change.select, NO_NODE
        if NO_NODE < self.cursor.selected < len(self.tree) and not change.clears_selection:
            path = self.tree.path(self.cursor.selected) if path is None else path
            selected = change.document.tree.node_at(path)
        if change.document is self.document:
            self.cursor.selected = selected
            return
        step = LAST_STEP if self.cursor.is_at_end and not change.is_fresh_start else 0
        work = Work() if change.is_fresh_start and self.work.is_by_hand else self.work
        if change.document.tree is not self.tree:
            work.is_edited, work.is_by_hand = True, not change.is_fresh_start
        self._push(_Moment(change.document, work, step, selected, change.what))

    def open(self, document: Document, what: str, is_edited: bool = False, step: int = 0) -> None:
        self._push(_Moment(document, Work(is_edited), step, NO_NODE, what))

    def undo(self) -> str:
        return f"Undid {self._travel(self._undo, self._redo, 'undo')}."

    def redo(self) -> str:
        return f"Redid {self._travel(self._redo, self._undo, 'redo')}."

    def _push(self, moment: _Moment) -> None:
        self._redo.clear()
        self._undo.append(self._swap_for(moment))

    def _travel(self, source: list[_Moment], other: list[_Moment], verb: str) -> str:
        if not source:
            raise TutorError(f"There is nothing to {verb}.")
        moment = source.pop()
        if moment.work is self.work and moment.document.tree is not self.tree:
            self.work.is_edited = self.work.is_by_hand = True
        other.append(self._swap_for(moment))
        return moment.what

    def _swap_for(self, moment: _Moment) -> _Moment:
        cursor = self.cursor
        left = _Moment(self.document, self.work, cursor.wanted_step, cursor.selected, moment.what)
        cursor.recording.cancel()
        self.document, self.work = moment.document, moment.work
        self.cursor = Cursor(moment.document, moment.step, moment.selected)
        return left
