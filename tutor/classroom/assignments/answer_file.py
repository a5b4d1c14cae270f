"""The file that holds a student's answers, and the merging of other programs' changes to it."""

import os
import re
from binascii import crc32
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from tutor.system.errors import TutorError, reason
from tutor.system.files import is_special_file, write_file
from tutor.system.records import RecordFolder
from tutor.system.text import printable
from tutor.system.text_files import as_bytes

Answers = Mapping[str, str]  # the text of each answer to one exercise, by its label

# For each answer file, a checksum of what the tutor last wrote in it.
_LAST_WRITES = RecordFolder("answer-files", "record of an answer file", {"checksum": int})


class AnswerFile:
    """A file of answers that an editor, or another copy of the tutor, may change at any time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.contents = b""  # as they were last read or written
        self.backups: list[Path] = []
        self._record = _LAST_WRITES.path_for(os.path.realpath(path))

    def reload(self) -> bool:
        """Read the file again, and return whether it has changed. A missing file is empty."""
        if is_special_file(self.path):
            return False
        try:
            contents = self.path.read_bytes()
        except FileNotFoundError:
            contents = b""
        except (OSError, ValueError) as error:
            raise TutorError(f"Cannot read {printable(str(self.path))}: {reason(error)}.") from None
        has_changed = contents != self.contents
        self.contents = contents
        return has_changed

    def was_written_by_the_tutor(self) -> bool:
        """Return whether some copy of `answer`, and not an editor, wrote the present contents."""
        try:
            return bool(_LAST_WRITES.read(self._record)["checksum"] == crc32(self.contents))
        except TutorError:
            return False

    def write(self, text: str) -> None:
        """Replace the file's contents, and record that the tutor wrote them."""
        write_file(self.path, text, private=True)
        self.contents = as_bytes(text)
        with suppress(TutorError):  # other copies then take this for an editor's work
            _LAST_WRITES.write(self._record, {"checksum": crc32(self.contents)})

    def back_up(self, contents: str | bytes) -> Path:
        """Write a private copy beside the file, and return its path. No other version is lost."""
        paths = (self.path.with_name(f"{self.path.name}.old{number or ''}") for number in count())
        backup = next(path for path in paths if _is_free_or_same(path, as_bytes(contents)))
        write_file(backup, contents, private=True)
        if backup not in self.backups:
            self.backups.append(backup)
        return backup


def is_backup(name: str) -> bool:
    """Return whether a file has a name that `AnswerFile.back_up` gives."""
    return bool(re.search(r"\.old[0-9]*$", name))


def _is_free_or_same(path: Path, contents: bytes) -> bool:
    """Return whether nothing has this name, or a plain file with these very contents has."""
    if not os.path.lexists(path):
        return True
    try:
        return path.is_file() and not path.is_symlink() and path.read_bytes() == contents
    except OSError:
        return False


def merge(base: Answers, ours: Answers, theirs: Answers, *, they_may_erase: bool) -> dict[str, str]:
    """Return `ours` with the changes that `theirs` has made since `base`.

    Where both changed an answer, ours stands. An answer that `theirs` lacks is erased only if
    `they_may_erase`: an editor also drops every answer that was typed after it opened the file.
    """
    merged = dict(ours)
    for label in {*base, *theirs}:
        if label in ours and ours[label] != base.get(label):
            continue
        if label in theirs and theirs[label] != base.get(label):
            merged[label] = theirs[label]
        elif label not in theirs and they_may_erase:
            merged.pop(label, None)
    return merged


def loses_an_answer(before: Answers, after: Answers) -> bool:
    """Return whether any answer in `before` is missing or different in `after`."""
    return any(after.get(label) != text for label, text in before.items())
