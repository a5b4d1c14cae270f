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

# What a program may write, beyond the files of its submission.
MAX_WRITTEN_BYTES = 32 << 20
MAX_WRITTEN_FILES = 1_000
_SECONDS_BETWEEN_MEASUREMENTS = 0.02


class ScratchFolder:
    """A new temporary folder with these files in it. Raises TutorError if none can be made."""

    def __init__(self, files: Mapping[PurePosixPath, str]) -> None:
        try:
            self.path = Path(mkdtemp(prefix="minimax-tutor-")).resolve()
        except OSError as error:
            raise TutorError(f"Cannot make a temporary folder: {reason(error)}.") from None
        for name, text in files.items():
            with suppress(OSError, ValueError):  # a copy that fails only leaves a module out
                path = self.path_for(name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, "utf-8", "replace")
        submitted_bytes, submitted_files = self._usage()
        self._max_bytes = submitted_bytes + MAX_WRITTEN_BYTES
        self._max_files = submitted_files + MAX_WRITTEN_FILES
        self._next_measurement = 0.0
        self._is_overfull = False

    def path_for(self, name: PurePosixPath) -> Path:
        """Return where a submitted file lies. No name in a zip can lead out of the folder."""
        return self.path.joinpath(
            *(re.sub(r"^\.+$|[/\\:\0]", "_", part)[-100:] for part in name.parts)
        )

    def is_overfull(self, measure_now: bool = False) -> bool:
        """Return whether the program has been seen to write more than it may.

        A folder cannot be given a quota without privileges, so it is measured many times a second.
        """
        if not self._is_overfull and (measure_now or time.monotonic() >= self._next_measurement):
            try:
                used_bytes, used_files = self._usage()
                self._is_overfull = used_bytes > self._max_bytes or used_files > self._max_files
            except OSError:  # it has made a folder that cannot be measured
                self._is_overfull = True
            self._next_measurement = time.monotonic() + _SECONDS_BETWEEN_MEASUREMENTS
        return self._is_overfull

    def _usage(self) -> tuple[int, int]:
        """Return the bytes in the folder, and the number of files and folders."""
        size = 0
        count = 0
        pending = [str(self.path)]
        while pending:
            # The program may delete or replace something while it is being measured.
            with suppress(FileNotFoundError, NotADirectoryError):
                for entry in list(os.scandir(pending.pop())):
                    count += 1
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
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
        pending = [self.path]
        while pending:
            for entry in list(os.scandir(pending.pop())):
                if entry.is_dir(follow_symlinks=False):
                    os.chmod(entry.path, PRIVATE_FOLDER)
                    moved = Path(mkdtemp(dir=self.path), "moved")
                    os.rename(entry.path, moved)
                    pending.append(moved)
