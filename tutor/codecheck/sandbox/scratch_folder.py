"""The temporary folder in which a learner's program runs, with a copy of its own files."""

import os
import re
import shutil
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp

from tutor.system.errors import TutorError, reason
from tutor.system.files import PRIVATE_FOLDER

MOST_BYTES, MOST_FILES = 32 << 20, 1_000  # beyond those of the submission
_SECONDS_BETWEEN_LOOKS = 0.02


class ScratchFolder:
    def __init__(self, files: Mapping[PurePosixPath, str]) -> None:
        try:
            self.path = Path(mkdtemp(prefix="minimax-tutor-")).resolve()
        except OSError as error:
            raise TutorError(f"Cannot make a temporary folder: {reason(error)}.") from None
        for name, text in files.items():
            with suppress(OSError, ValueError):  # a copy that fails only leaves a module out
                place = self.place_of(name)
                place.parent.mkdir(parents=True, exist_ok=True)
                place.write_text(text, "utf-8", "replace")
        own_bytes, own_files = self._usage()
        self._most_bytes = own_bytes + MOST_BYTES
        self._most_files = own_files + MOST_FILES
        self._next_look = 0.0
        self._is_overfull = False

    def place_of(self, name: PurePosixPath) -> Path:
        """Return where a submitted file lies. No name in a zip can lead out of the folder."""
        return self.path.joinpath(
            *(re.sub(r"^\.+$|[/\\:\0]", "_", part)[-100:] for part in name.parts)
        )

    def is_overfull(self, look_now: bool = False) -> bool:
        """Return whether the program has been seen to write more than it may.

        A folder cannot be given a quota without privileges, so it is measured many times a second.
        """
        if not self._is_overfull and (look_now or time.monotonic() >= self._next_look):
            try:
                used_bytes, used_files = self._usage()
                self._is_overfull = used_bytes > self._most_bytes or used_files > self._most_files
            except OSError:  # it has made a folder that cannot be measured
                self._is_overfull = True
            self._next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
        return self._is_overfull

    def _usage(self) -> tuple[int, int]:
        """Return the bytes in the folder, and the number of files and folders."""
        size = count = 0
        waiting = [str(self.path)]
        while waiting:
            # The program may delete or replace something while it is being measured.
            with suppress(FileNotFoundError, NotADirectoryError):
                for entry in list(os.scandir(waiting.pop())):
                    count += 1
                    if entry.is_dir(follow_symlinks=False):
                        waiting.append(entry.path)
                    else:
                        size += entry.stat(follow_symlinks=False).st_size
        return size, count

    def remove(self) -> None:
        """Delete the folder. The program must have ended."""
        with suppress(OSError):
            self._flatten()
        shutil.rmtree(self.path, ignore_errors=True)

    def _flatten(self) -> None:
        """Open up each subfolder and move it to the top, as `rmtree` fails on very deep ones."""
        waiting = [self.path]
        while waiting:
            for entry in list(os.scandir(waiting.pop())):
                if entry.is_dir(follow_symlinks=False):
                    os.chmod(entry.path, PRIVATE_FOLDER)
                    moved = Path(mkdtemp(dir=self.path), "moved")
                    os.rename(entry.path, moved)
                    waiting.append(moved)
