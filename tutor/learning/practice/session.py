"""What rounds, drills and exams share: each is saved as it goes."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any, ClassVar, NamedTuple

from tutor.core.options import LET, NONE
from tutor.core.settings import Settings
from tutor.core.tree import MAX, Kind
from tutor.formats.document import Document
from tutor.formats.reading import read_text
from tutor.formats.writing import write_text
from tutor.learning.practice.history import History
from tutor.learning.practice.levels import levels, options_for_one_tree
from tutor.system.errors import TutorError
from tutor.system.records import RecordFolder

GENERATED_TITLE = "A practice tree"


class _Unsaved(NamedTuple):
    """Work that has not yet been written to its file."""

    record: dict[str, Any]
    text: str  # the same for a person to read


class SavedPractice(History):
    """A round, a drill or an exam, which is saved as it goes."""

    RECORDS: ClassVar[RecordFolder]  # where the work is saved
    NOUN: ClassVar[str]  # what the work in one record is called

    def __init__(self) -> None:
        super().__init__()
        self.problem = ""  # why the work is not being saved
        self._path = self.RECORDS.new_path()
        self._unsaved: dict[Path, _Unsaved] = {}

    def _record(self) -> dict[str, Any]:
        """Return the fields of the record to save."""
        raise NotImplementedError

    def _work_as_text(self) -> str:
        """Return the trees and the answers, to be printed if they cannot be saved."""
        raise NotImplementedError

    def exit_message(self) -> str:
        """Return the line to print when the learner leaves."""
        raise NotImplementedError

    @property
    def is_over(self) -> bool:
        """Whether the current work is finished."""
        raise NotImplementedError

    def save(self) -> None:
        """Write the current work. A failure is noted in `problem`."""
        self._unsaved[self._path] = _Unsaved(self._record(), self._work_as_text())
        self.flush()

    def flush(self) -> None:
        """Write all the work that is not yet in a file, on earlier trees too."""
        problem = ""
        for path, unsaved in list(self._unsaved.items()):
            try:
                self.RECORDS.write(path, unsaved.record)
            except TutorError as error:
                problem = f"Your progress is not being saved. {error}"
            else:
                self._unsaved.pop(path, None)
        self.problem = problem

    def unsaved_texts(self) -> list[str]:
        """Return each tree whose work could not be saved, followed by the answers on it."""
        return [unsaved.text for unsaved in list(self._unsaved.values())]


class PracticeSession(SavedPractice):
    """A learner's practice at some level, on one tree after another."""

    document: Document
    level: str

    def _set_up(self, document: Document, level: str, saved: Mapping[str, Any] | None) -> Document:
        """Set the questions, with any `saved` answers. Return the document as it is set."""
        raise NotImplementedError

    def _record_fields(self) -> dict[str, Any]:
        """Return the fields of the saved record that only this kind of session has."""
        raise NotImplementedError

    def evidence(self) -> dict[str, Any]:
        """Return the fields of the saved record that say what the answers show of each skill."""
        raise NotImplementedError

    def _answer_lines(self) -> list[str]:
        """Return the answers that have been given on this tree, in words."""
        raise NotImplementedError

    def _describe_progress(self, saved: Mapping[str, Any]) -> str:
        """Return how far some saved work had got, such as `at question 3`."""
        raise NotImplementedError

    def start(self, document: Document, level: str, saved: Mapping[str, Any] | None = None) -> None:
        """Start on a document at a level, with the answers of any `saved` record."""
        self.document = self._set_up(document, level, saved)
        self.level = level
        self._path = self.RECORDS.new_path()
        self._text = write_text(self.document)

    def start_generated(
        self, level: str, settings: Settings, seed: str | None = None, root: Kind = MAX
    ) -> None:
        """Start on a new tree, which depends on the seed alone or else on the weakest skill."""
        skill = self.weakest(level) if seed is None else None
        tree = levels()[level].generator.practice_tree(level, settings, Random(seed), skill, root)
        self.start(Document(tree, settings._replace(depth=None), GENERATED_TITLE), level)
        if skill:
            self.notices.append(f"This tree exercises your weakest skill: {skill}.")

    def start_next(self, level: str) -> None:
        """Start the user's own tree again at another level, or else a new tree under its rules."""
        document = self.document
        option = levels()[self.level].generator.option
        is_generated = document.title == GENERATED_TITLE
        if option and (is_generated or option != LET):  # it was set for that level, or that tree
            document = document._replace(settings=document.settings.with_changes(**{option: NONE}))
        if level != self.level and not is_generated:
            self.start(document, level)
        else:
            settings = document.settings.with_changes(**dict.fromkeys(options_for_one_tree(), NONE))
            self.start_generated(level, settings, root=document.tree.first_player)

    def _unfinished_records(self) -> Iterator[tuple[Path, dict[str, Any]]]:
        """Yield the records that can be taken up, the newest first."""
        newest = islice(self.records(self.RECORDS), 1)
        return ((path, data) for path, data in newest if not data["over"])

    def unfinished(self) -> str | None:
        """Return a few words on the work that `resume` would take up, if there is any."""
        _, data = next(self._unfinished_records(), (None, None))
        return f"Level {data['level']}, {self._describe_progress(data)}." if data else None

    def resume(self) -> bool:
        """Take up the work that was left unfinished. Return whether there is any to do."""
        record = next(self._unfinished_records(), None)
        return record is not None and self._take_up(*record)

    def _take_up(self, path: Path, data: Mapping[str, Any]) -> bool:
        """Go on from a saved record. Return False if it is damaged, or has nothing left to do."""
        try:
            self.start(read_text(data["tree"]), data["level"], data)
        except (TutorError, LookupError, TypeError, ValueError):
            self.notices.append(str(self.RECORDS.damaged(path)))
            return False
        with suppress(OSError):  # a copy that is still running will write its own file again
            path.rename(self._path)
        self.notices.append(f"This is the {self.NOUN} that you left unfinished.")
        return not self.is_over

    def _record(self) -> dict[str, Any]:
        return {
            "level": self.level,
            "tree": self._text,
            **self._record_fields(),
            **self.evidence(),
            "over": self.is_over,
        }

    def _work_as_text(self) -> str:
        heading = f"Your answers in this {self.NOUN}, at the level {self.level}:"
        return "\n".join([self._text, heading, *self._answer_lines(), ""])
