"""Writing on an answer sheet a key at a time, so that no key loses an answer."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from tutor.explain import phrases
from tutor.learning.answer_sheet import AnswerSheet
from tutor.learning.question import Key
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted

_LONGEST_ANSWER = 24  # characters, in a node
# The letters begin `inf`, `max(3, 5) = 5` and `v = 5`.
_FIRST_CHARACTERS = "0123456789-−+.∞<>≤≥=([imv"
_SURELY_A_NUMBER = re.compile(r"\d|∞|inf", re.IGNORECASE)


class _Snapshot(NamedTuple):
    """All that was on a sheet before a change, and what the change was about."""

    written: dict[Key, str]
    struck: set[int]
    best: int
    subject: str  # such as `the value of B`


class SheetEditor:
    """Makes a learner's changes to a sheet, and can undo each of them.

    Text that is being typed is a draft. It goes on the sheet at every key, so that a dropped link
    loses nothing, but it takes the place of an earlier answer only while it reads as a number.
    A method that returns a string returns what the learner should be told, if anything.
    """

    def __init__(self, sheet: AnswerSheet) -> None:
        self.sheet = sheet
        self.draft: str | None = None  # None unless an answer is being typed
        self.replaced = ""  # the answer that the draft is typed over
        self._undone: list[_Snapshot] = []
        self._done: list[_Snapshot] = []

    def follow(self, sheet: AnswerSheet) -> None:
        """Go on with a sheet that may have been read again from its file, after a change there."""
        if sheet is not self.sheet:
            self.sheet = sheet
            self._done.clear()  # undoing would lose what was read
            self._undone.clear()

    # Typing

    def type(self, key: Key, text: str) -> None:
        """Add text to the draft for a blank, or begin one. Raise TutorError for a stray letter."""
        if self.draft is None:
            self.sheet.require_blank(key)
            if len(text) == 1 and text not in _FIRST_CHARACTERS:
                raise TutorError(f"{quoted(text)} begins no number.{self._advice_on_names()}")
            self._begin_draft(key, replaced=self.sheet.written.get(key, ""))
        self._set_draft(key, ((self.draft or "") + text)[:_LONGEST_ANSWER])

    def _advice_on_names(self) -> str:
        """Return a sentence on the keys that a node's name may follow, if there are any."""
        uses = []
        if self.sheet.moves:
            uses.append("b to name the best move")
        if self.sheet.can_strike:
            uses.append("x to strike out an edge")
        return f" Press {listed(uses, joiner='or')}." if uses else ""

    def erase_character(self, key: Key) -> None:
        """Rub out a blank's last character. If that ends a draft, what it replaced comes back."""
        self.sheet.require_blank(key)
        text = self.sheet.written.get(key, "") if self.draft is None else self.draft
        if not text:
            return
        if self.draft is None:
            self._begin_draft(key)
        self._set_draft(key, text[:-1])
        if not self.draft:
            self.draft = None

    def write_line(self, key: Key, text: str) -> None:
        """Take the whole text of the field in which a line under the tree is answered."""
        if self.draft is None:
            self._begin_draft(key)
        self._set_draft(key, text)

    def _begin_draft(self, key: Key, replaced: str = "") -> None:
        self._remember(self._snapshot(self.sheet.name_of(key)))
        self.replaced = replaced

    def _set_draft(self, key: Key, text: str) -> None:
        self.draft = text
        self.sheet.write(key, text)
        if self.replaced and not (_SURELY_A_NUMBER.search(text) and self.sheet.is_readable(key)):
            self.sheet.write(key, self.replaced)

    def is_unfinished(self, key: Key) -> bool:
        """Return whether there is a draft for this blank that is not yet an answer."""
        draft = self.draft
        if not draft:
            return False
        if draft.count("(") > draft.count(")") or draft.endswith((",", "=")):
            return True
        return self.sheet.written.get(key) != draft or not self.sheet.is_readable(key)

    def finish(self, key: Key) -> str:
        """End any draft. If it cannot be read, keep what it replaced, and raise TutorError."""
        draft = self.draft
        self.draft = None
        if not draft:
            return ""
        sheet = self.sheet
        sheet.write(key, draft)
        try:
            sheet.validate(key, names_it=key not in sheet.lines)
        except TutorError as error:
            if not self.replaced:
                raise
            sheet.write(key, self.replaced)
            raise TutorError(f"{error} It is still {self.replaced}.") from None
        if self.replaced in ("", draft):
            return ""
        return f"{sheet.subject_of(key)} was {self.replaced}, and is now {draft}."

    # Changes that take one key

    def clear(self, key: Key) -> str:
        """Empty a blank."""
        text = self.sheet.written.get(key)
        with self._change(self.sheet.name_of(key)):
            self.sheet.write(key, "")
        self.draft = None
        return f"{self.sheet.subject_of(key)} was {text}, and is now empty." if text else ""

    def strike(self, nodes: Sequence[int]) -> str:
        """Strike out the edge above each node; or restore it, if it is struck out."""
        sheet = self.sheet
        names = listed([phrases.node_name(sheet.tree, node) for node in nodes])
        with self._change(f"the edge above {names}"):
            for node in nodes:
                sheet.strike(node)
        sentences = []
        for node in nodes:
            state = "struck out" if node in sheet.struck else "back"
            sentences.append(f"The edge above {phrases.node_name(sheet.tree, node)} is {state}.")
        return " ".join(sentences)

    def choose(self, node: int) -> str:
        """Name a child of the root as the best move."""
        with self._change("the best move"):
            self.sheet.choose(node)
        return f"Your best move is {phrases.node_name(self.sheet.tree, node)}."

    # Undoing

    def _snapshot(self, subject: str) -> _Snapshot:
        sheet = self.sheet
        return _Snapshot(dict(sheet.written), set(sheet.struck), sheet.best, subject)

    def _restore(self, snapshot: _Snapshot) -> None:
        self.sheet.written = dict(snapshot.written)
        self.sheet.struck = set(snapshot.struck)
        self.sheet.best = snapshot.best

    def _remember(self, snapshot: _Snapshot) -> None:
        self._done.append(snapshot)
        self._undone.clear()

    @contextmanager
    def _change(self, subject: str) -> Iterator[None]:
        """Let a change be undone. If it raises TutorError, undo any part of it that was made."""
        before = self._snapshot(subject)
        try:
            yield
        except TutorError:
            self._restore(before)
            raise
        self._remember(before)

    def undo(self) -> str:
        """Take back the last change. Raise TutorError if there is none."""
        return f"Undid the change to {self._move_between(self._done, self._undone, 'undo')}."

    def redo(self) -> str:
        """Make again the change that was last undone. Raise TutorError if there is none."""
        return f"Redid the change to {self._move_between(self._undone, self._done, 'redo')}."

    def _move_between(self, source: list[_Snapshot], target: list[_Snapshot], verb: str) -> str:
        """Restore the last snapshot of `source` that differs from the sheet; return its subject."""
        self.draft = None
        while source:
            snapshot = source.pop()
            present = self._snapshot(snapshot.subject)
            if present != snapshot:
                target.append(present)
                self._restore(snapshot)
                return snapshot.subject
        raise TutorError(f"There is nothing to {verb}.")
