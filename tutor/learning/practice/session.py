"""What rounds and exams share: one tree after another, each saved as it goes."""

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
from tutor.learning.practice.levels import levels
from tutor.system.errors import TutorError
from tutor.system.records import RecordFolder

GENERATED_TITLE = "A practice tree"


class _Unsaved(NamedTuple):
    record: dict[str, Any]
    answers: list[str]  # in words


class PracticeSession(History):
    RECORDS: ClassVar[RecordFolder]
    NOUN: ClassVar[str]
    document: Document
    level: str

    def __init__(self) -> None:
        super().__init__()
        self.problem = ""  # why the work is not being saved
        self._path = self.RECORDS.new_path()
        self._unsaved: dict[Path, _Unsaved] = {}

    def _set_up(self, document: Document, level: str, saved: Mapping[str, Any] | None) -> Document:
        """Set the questions, with any `saved` answers. Return the document as it is set."""
        raise NotImplementedError

    def _fields(self) -> dict[str, Any]:
        raise NotImplementedError

    def _answer_lines(self) -> list[str]:
        """Return the answers that have been given on this tree, in words."""
        raise NotImplementedError

    def _describe_progress(self, saved: Mapping[str, Any]) -> str:
        raise NotImplementedError

    def parting_words(self) -> str:
        raise NotImplementedError

    @property
    def is_over(self) -> bool:
        raise NotImplementedError

    def start(self, document: Document, level: str, saved: Mapping[str, Any] | None = None) -> None:
        self.document, self.level = self._set_up(document, level, saved), level
        self._path, self._text = self.RECORDS.new_path(), write_text(self.document)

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
        document, option = self.document, levels()[self.level].option
        is_generated = document.title == GENERATED_TITLE
        if option and (is_generated or option != LET):  # it was set for that level, or that tree
            document = document._replace(settings=document.settings.with_changes(**{option: NONE}))
        if level != self.level and not is_generated:
            self.start(document, level)
        else:
            settings = document.settings.with_changes(let=NONE, playouts=NONE, iterations=NONE)
            self.start_generated(level, settings, root=document.tree.first_player)

    def _left_unfinished(self) -> Iterator[tuple[Path, dict[str, Any]]]:
        """Yield the records that can be taken up, the newest first."""
        return (each for each in islice(self.records(self.RECORDS), 1) if not each[1]["over"])

    def unfinished(self) -> str | None:
        """Return a few words on the work that `resume` would take up, if there is any."""
        _, data = next(self._left_unfinished(), (None, None))
        return f"Level {data['level']}, {self._describe_progress(data)}." if data else None

    def resume(self) -> bool:
        found = next(self._left_unfinished(), None)
        return found is not None and self._take_up(*found)

    def _take_up(self, path: Path, data: Mapping[str, Any]) -> bool:
        try:
            self.start(read_text(data["tree"]), data["level"], data)
        except (TutorError, LookupError, TypeError, ValueError):
            self.notices.append(str(self.RECORDS.damaged(path)))
            return False
        with suppress(OSError):  # a copy that is still running will write its own file again
            path.rename(self._path)
        self.notices.append(f"This is the {self.NOUN} that you left unfinished.")
        return not self.is_over

    def save(self) -> None:
        """Write this tree's work. A failure is noted in `problem`."""
        record = {"level": self.level, "tree": self._text, **self._fields(), "over": self.is_over}
        self._unsaved[self._path] = _Unsaved(record, self._answer_lines())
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
        texts = []
        for record, answers in list(self._unsaved.values()):
            heading = f"Your answers in this {self.NOUN}, at the level {record['level']}:"
            texts.append("\n".join([record["tree"], heading, *answers, ""]))
        return texts
