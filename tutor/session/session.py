"""All that one run of the tutor has open, and whether all of it is being kept."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING
from weakref import WeakSet

from tutor.formats.sources import DEFAULT_EXAMPLE, example
from tutor.formats.writing import write_text
from tutor.session.autosave import Autosaver
from tutor.session.preferences import remember, remembered
from tutor.session.workspace import Workspace
from tutor.system.errors import TutorError
from tutor.system.jobs import release_jobs

if TYPE_CHECKING:
    from tutor.classroom.assignments.answer_book import AnswerBook
    from tutor.learning.practice.session import PracticeSession
    from tutor.session.board_draft import BoardDraft
    from tutor.session.lesson import LessonProgress
    from tutor.session.match import Match


class Session:
    def __init__(self, workspace: Workspace | None = None, is_saved: bool = True) -> None:
        self.autosaver = Autosaver()
        self.matches: list[Match] = []
        self.board_drafts: list[BoardDraft] = []
        self._practices: list[PracticeSession] = []  # the latest is last
        self.answers: AnswerBook | None = None
        self.lesson: LessonProgress | None = None
        self.draft: str | None = None  # text typed for a tree but not taken, until it is saved
        self._noted: WeakSet[Workspace] = WeakSet()
        if workspace:
            self.workspace = workspace
            (self.autosaver.take_as_saved if is_saved else self.autosaver.note)(workspace)

    @cached_property
    def workspace(self) -> Workspace:
        """The tree in Explore."""
        workspace = Workspace(example(DEFAULT_EXAMPLE))
        self.autosaver.take_as_saved(workspace)
        return workspace

    @property
    def practice(self) -> PracticeSession | None:
        """The latest practice round or exam."""
        return self._practices[-1] if self._practices else None

    def add_practice(self, practice: PracticeSession) -> None:
        """Make this the latest round or exam. Earlier ones stay while they hold unsaved work."""
        earlier = [other for other in self._practices if other.problem and other is not practice]
        self._practices = [*earlier, practice]

    def note(self, workspace: Workspace) -> None:
        """Explore's tree is saved as it is stepped; a lesson's or a game's, once it is edited."""
        self._noted.add(workspace)
        if workspace.work.is_edited or workspace is vars(self).get("workspace"):
            self.autosaver.note(workspace)

    @property
    def warning(self) -> str:
        """Why something is not being saved."""
        savers = (
            self.autosaver,
            *self.matches[-1:],
            *self.board_drafts,
            *self._practices,
            self.lesson,
            self.answers,
        )
        return next((each.problem for each in savers if each and each.problem), "")

    def save(self) -> None:
        release_jobs()
        if self.draft is not None:
            with suppress(TutorError):  # `last_words` then has it
                remember("draft", self.draft)
                self.draft = None
        for board in self.board_drafts:
            board.save()
        for practice in self._practices:
            practice.flush()
        if self.answers:
            self.answers.save()
        self.autosaver.flush()

    def close(self) -> None:
        """Save, with no search left running to slow that down."""
        for workspace in list(self._noted):
            workspace.cursor.recording.cancel()
        for match in self.matches:
            match.thinking.cancel()
        self.save()

    def last_draft(self) -> str:
        return (remembered("draft") or "") if self.draft is None else self.draft

    def last_words(self) -> str:
        """For the terminal, after saving: whatever could not be saved, in full."""
        unsaved = [*self.autosaver.unsaved(), *(m.document for m in self.matches if m.problem)]
        texts = [*map(write_text, unsaved), self.draft]
        texts += [board.unsaved_text() for board in self.board_drafts]
        for practice in self._practices:
            texts += practice.unsaved_texts()
        if self.answers and self.answers.problem:
            texts.append(self.answers.text())
        here = [f"This could not be saved, so here it is:\n\n{text}" for text in texts if text]
        return "\n".join(filter(None, [self.warning, *here]))
