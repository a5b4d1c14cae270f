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
from tutor.system.files import state_folder, write_file


class RecordFolder(NamedTuple):
    name: str
    noun: str
    fields: Mapping[str, type]
    version: int = 1  # that is written; each earlier one is read too

    @property
    def folder(self) -> Path:
        return state_folder() / self.name

    def new_path(self) -> Path:
        return self.folder / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}.json"

    def path_for(self, key: str) -> Path:
        """The file of a record that has one owner, such as a lesson."""
        return self.folder / f"{crc32(os.fsencode(key)):08x}.json"

    def paths(self) -> list[Path]:
        """Newest first."""
        found = []
        with suppress(OSError):
            for path in self.folder.glob("*.json"):
                with suppress(OSError):
                    found.append((path.stat().st_mtime_ns, path))
        return [path for _, path in sorted(found, reverse=True)]

    def damaged(self, path: Path) -> TutorError:
        return TutorError(f"The {self.noun} {path.name} is damaged and was skipped.")

    def read(self, path: Path) -> dict[str, Any]:
        """The file's fields, and the `time` at which it was written."""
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
        """Files that cannot be read are left alone, and the first of them gives a notice."""
        for path in self.paths():
            try:
                yield path, self.read(path)
            except TutorError as error:
                notices[:] = notices or [str(error)]

    def write(self, path: Path, data: Mapping[str, Any]) -> None:
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        write_file(path, json.dumps({"version": self.version, **data}), private=True)
