"""A folder of versioned JSON files in the user's state folder.

Each running copy writes its work to files of its own, and never changes another's.
"""

import json
import os
import time
from binascii import crc32
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from tutor.system.errors import TutorError
from tutor.system.files import PRIVATE_FOLDER, state_folder, write_file


class RecordFolder(NamedTuple):
    """A subfolder of the state folder that holds one kind of record, each in a JSON file."""

    name: str  # of the subfolder
    noun: str  # what messages call one record
    fields: Mapping[str, type]  # the fields that every record must have, with their types
    version: int = 1  # this version is written, and all earlier ones are read too

    @property
    def folder(self) -> Path:
        return state_folder() / self.name

    def new_path(self) -> Path:
        """Return an unused path for a new record."""
        return self.folder / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}.json"

    def path_for(self, key: str) -> Path:
        """Return the fixed path of the one record that belongs to a key, such as a lesson."""
        return self.folder / f"{crc32(os.fsencode(key)):08x}.json"

    def paths(self) -> list[Path]:
        """Return the paths of all the records, newest first."""
        dated_paths = []
        with suppress(OSError):
            for path in self.folder.glob("*.json"):
                with suppress(OSError):
                    dated_paths.append((path.stat().st_mtime_ns, path))
        return [path for _, path in sorted(dated_paths, reverse=True)]

    def damaged(self, path: Path) -> TutorError:
        """Return the error that says that this record is damaged."""
        return TutorError(f"The {self.noun} {path.name} is damaged and was skipped.")

    def read(self, path: Path) -> dict[str, Any]:
        """Return a record's fields, and under `time` the time at which it was written.

        Raises TutorError if it is damaged or from a later version.
        """
        try:
            data = json.loads(path.read_bytes())
            if data["version"] not in range(1, self.version + 1):
                raise TutorError(
                    f"The {self.noun} {path.name} is from another version and was skipped."
                )
            if any(type(data[field]) is not kind for field, kind in self.fields.items()):
                raise self.damaged(path)
            return {**data, "time": path.stat().st_mtime}
        except (OSError, ValueError, KeyError, TypeError, RecursionError):
            raise self.damaged(path) from None

    def newest_first(self, notices: list[str]) -> Iterator[tuple[Path, dict[str, Any]]]:
        """Yield the path and the fields of each record, newest first.

        A file that cannot be read is skipped, and reported in `notices` if that is still empty.
        """
        for path in self.paths():
            try:
                yield path, self.read(path)
            except TutorError as error:
                if not notices:
                    notices.append(str(error))

    def write(self, path: Path, data: Mapping[str, Any]) -> None:
        """Save a record that only its owner can read. Raises TutorError if that fails."""
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True, mode=PRIVATE_FOLDER)
        write_file(path, json.dumps({"version": self.version, **data}), private=True)
