"""All that one run of the tutor has open, and whether all of it is being saved."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING
from weakref import WeakSet

from tutor.formats.sources import DEFAULT_EXAMPLE, example
from tutor.formats.writing import write_text
from tutor.session.saved_work import Autosaver, read_preference, write_preference
from tutor.session.workspace import Workspace
from tutor.system.errors import TutorError
from tutor.system.jobs import release_jobs

if TYPE_CHECKING:
    from tutor.classroom.assignments.answer_book import AnswerBook
    from tutor.learning.practice.session import SavedPractice
    from tutor.session.lab import LabEnd
    from tutor.session.lecture_bookmark import LectureBookmark
    from tutor.session.lesson import LessonProgress
    from tutor.session.match import Match
    from tutor.session.setting_up import BoardDraft

# The names under which the two screens that take a tree's text keep it.
PASTE_DRAFT = "draft"
NEW_TREE_DRAFT = "new-tree-draft"


class Session:
    """Everything of the user's that must be saved before the tutor ends."""

    def __init__(self, workspace: Workspace | None = None, is_saved: bool = True) -> None:
        """Start with this workspace in Explore. `is_saved` says that its tree exists elsewhere."""
        self.autosaver = Autosaver()
        self.matches: list[Match] = []
        self.board_drafts: list[BoardDraft] = []
        self.answers: AnswerBook | None = None
        self.lesson: LessonProgress | None = None
        self.lecture_bookmark: LectureBookmark | None = None
        self.lab: LabEnd | None = None  # the live lab that the user is hosting, or has joined
        self.drafts: dict[str, str] = {}  # the texts of half-typed trees, until they are saved
        self._workspace = workspace
        self._all_workspaces: WeakSet[Workspace] = WeakSet()
        self._practices: list[SavedPractice] = []  # the latest is last
        if workspace and is_saved:
            self.autosaver.mark_as_saved(workspace)
        elif workspace:
            self.autosaver.schedule_save(workspace)

    @property
    def workspace(self) -> Workspace:
        """The workspace in Explore. If none was given, the default example opens on first use."""
        if self._workspace is None:
            self._workspace = Workspace(example(DEFAULT_EXAMPLE))
            self.autosaver.mark_as_saved(self._workspace)
        return self._workspace

    @property
    def practice(self) -> SavedPractice | None:
        """The latest round, drill or exam."""
        return self._practices[-1] if self._practices else None

    def add_practice(self, practice: SavedPractice) -> None:
        """Make this the latest round or exam. Earlier ones stay while they hold unsaved work."""
        earlier = [other for other in self._practices if other.problem and other is not practice]
        self._practices = [*earlier, practice]

    def autosave(self, workspace: Workspace) -> None:
        """Have a workspace autosaved if it has changed. Call this after each action on one.

        Explore's is saved even as it is stepped. A lesson's or a match's is saved once edited.
        """
        self._all_workspaces.add(workspace)
        if workspace.work.is_edited or workspace is self._workspace:
            self.autosaver.schedule_save(workspace)

    @property
    def warning(self) -> str:
        """Why something is not being saved, or "" if everything is."""
        savers = (
            self.autosaver,
            *self.matches[-1:],
            *self.board_drafts,
            *self._practices,
            self.lesson,
            self.lecture_bookmark,
            self.answers,
            self.lab,
        )
        return next((saver.problem for saver in savers if saver and saver.problem), "")

    def save(self) -> None:
        """Write everything that is unsaved now. A failure shows in `warning`, and never raises."""
        release_jobs()
        for name, draft in list(self.drafts.items()):
            with suppress(TutorError):  # the draft stays, and is printed on the way out
                write_preference(name, draft)
                del self.drafts[name]
        for board in self.board_drafts:
            board.save()
        for practice in self._practices:
            practice.flush()
        if self.answers:
            self.answers.save()
        if self.lecture_bookmark:
            self.lecture_bookmark.flush()
        self.autosaver.flush()

    def close(self) -> None:
        """Stop every search, so that none slows the saving down, save, and leave any lab."""
        for workspace in list(self._all_workspaces):
            workspace.cursor.recording.cancel()
        for match in self.matches:
            match.thinking.cancel()
        self.save()
        if self.lab:
            self.lab.close()

    def last_draft(self, name: str) -> str:
        """Return the text that was last left half typed under this name, in this run or another."""
        if name in self.drafts:
            return self.drafts[name]
        return read_preference(name) or ""

    def exit_message(self) -> str:
        """Return the text to print on the way out: all that could not be saved, in full."""
        documents = self.autosaver.unsaved_documents()
        documents += [match.document for match in self.matches if match.problem]
        texts = [*map(write_text, documents), *self.drafts.values()]
        texts += [board.unsaved_text() for board in self.board_drafts]
        for practice in self._practices:
            texts += practice.unsaved_texts()
        if self.answers and self.answers.problem:
            texts.append(self.answers.text())
        parts = [f"This could not be saved, so here it is:\n\n{text}" for text in texts if text]
        farewell = self.lab.exit_message() if self.lab else ""
        return "\n".join(filter(None, [self.warning, *parts, farewell]))
