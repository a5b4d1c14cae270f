"""Marking a folder of answers into CSV."""

import csv
import io
import re
from collections.abc import Callable
from pathlib import Path

from tutor.formats.reading import read_text
from tutor.system.errors import TutorError, reason
from tutor.system.jobs import parts
from tutor.system.text import printable, quoted
from tutor.system.text_files import read_file
from tutor.worksheets.handed_in import read_form
from tutor.worksheets.protocol import Key, Markable, Result
from tutor.worksheets.roster import file_key

_COLUMNS = ("id", "score", "out_of", "first_error", "diagnosis")
_MOST_BYTES = 1 << 20


def _files(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except (OSError, ValueError) as error:
        raise TutorError(f"Cannot read {printable(str(folder))}: {reason(error)}.") from None


def _key(path: Path) -> Key:
    document = read_text(read_file(path), str(path))
    try:
        if not isinstance(algorithm := document.settings.search, Markable):
            raise TutorError(f"There is no marking for {document.settings.describe()}.")
        return algorithm.key(document)
    except TutorError as error:
        raise TutorError(f"{printable(str(path))}: {error}") from None


def _mark(key: Key, paths: list[Path]) -> Result:
    try:
        if len(paths) != 1:
            raise TutorError("there are several answer files" if paths else "no answer file")
        if not paths[0].is_file():
            raise TutorError("unreadable: it is not a file")
        try:
            text = read_file(paths[0], _MOST_BYTES)
        except TutorError as error:
            raise TutorError(f"unreadable: {str(error).replace(str(paths[0]), 'it')}") from None
        answers = read_form(text, key.tree)
        if not (answers.values or answers.says_what_is_skipped or answers.best):
            raise TutorError("no answers found in the file")
    except TutorError as error:
        return Result(0, str(error), "")
    return key.mark(answers)


def _inert(cell: str) -> str:
    """A spreadsheet runs a cell that starts with one of these, and may split a row at a `;`."""
    return re.sub(r"(^|;)(?=[\s\"]*[-=+@＝＋－＠])", r"\1'", printable(cell))


def mark_class(keys_folder: Path, answers_folder: Path, warn: Callable[[str], None]) -> str:
    keys = [path for path in _files(keys_folder) if path.suffix == ".tree"]
    if not keys:
        raise TutorError(f"There is no .tree key in {printable(str(keys_folder))}. Use DIR/keys.")
    answers: dict[str, list[Path]] = {}
    for path in _files(answers_folder):
        if path.suffix != ".tree":  # Windows, hiding the ending, makes ID.txt.txt
            student = re.sub(r"(?i)(\.txt){1,2}$", "", path.name).strip()
            answers.setdefault(file_key(student), []).append(path)
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(_COLUMNS)
    for path in parts(keys):
        key = _key(path)
        score, first_error, diagnosis = _mark(key, answers.pop(file_key(path.stem), []))
        writer.writerow([_inert(path.stem), score, key.out_of, _inert(first_error), diagnosis])
    for path, *_ in answers.values():
        warn(f"Warning: {quoted(path.name)} matches no key, and was not marked.")
    return out.getvalue()
