"""Earlier work in the user's state folder."""

import re
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tutor.formats.document import Document
from tutor.formats.reading import read_text
from tutor.session.workspace import Workspace
from tutor.system.consent import Unconfirmed
from tutor.system.errors import TutorError
from tutor.system.records import RecordFolder

WORK = RecordFolder("work", "saved work", {"title": str, "step": int, "edited": bool, "tree": str})
_KEEP_NEWEST, _KEEP_DAYS = 50, 30


class SavedWork(NamedTuple):
    path: Path
    title: str
    step: int
    is_edited: bool
    time: float
    text: str

    @property
    def step_index(self) -> int:
        return max(0, self.step - 1)

    def document(self) -> Document:
        return read_text(self.text, self.path.name)

    def when(self, with_seconds: bool = False) -> str:
        return time.strftime(
            "%d %b %H:%M:%S" if with_seconds else "%d %b %H:%M", time.localtime(self.time)
        )

    def describe(self) -> str:
        title = self.title or "an untitled tree"
        return f"{title}{', edited' if self.is_edited else ''}, {self.when()}"


def saved_work(notices: list[str]) -> Iterator[SavedWork]:
    """Newest first."""
    for path, data in WORK.newest_first(notices):
        fields = ("title", "step", "edited", "time", "tree")
        yield SavedWork(path, *(data[field] for field in fields))


def resume(notices: list[str]) -> Workspace | None:
    for work in saved_work(notices):
        try:
            workspace = Workspace(work.document(), work.step_index, work.is_edited)
        except Unconfirmed:
            raise
        except TutorError as error:
            is_own = re.search(
                r"(?m)^(?:game|evaluate): .*\.py", work.text
            )  # that may have changed
            notices[:] = notices or [str(error if is_own else WORK.damaged(work.path))]
            continue
        notices.append(f"Resumed {work.describe()}.")
        return workspace
    notices.append("There is nothing to resume.")
    return None


def forget_old_positions() -> None:
    """In trees that exist elsewhere. Edited trees are kept for ever."""
    for path in WORK.paths()[_KEEP_NEWEST:]:
        with suppress(OSError, TutorError):
            is_old = time.time() - path.stat().st_mtime > _KEEP_DAYS * 86400
            if is_old and not WORK.read(path)["edited"]:
                path.unlink()
