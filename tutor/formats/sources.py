"""What a TREE argument can be: a file, an example's name, inline text or standard input."""

import os
import re
import sys
from pathlib import Path

from tutor.formats.document import Document
from tutor.formats.reading import read_text
from tutor.games import NAMES
from tutor.model.values import looks_numeric
from tutor.system.errors import TutorError
from tutor.system.files import read_file, read_stream, tidy, user_path
from tutor.system.text import did_you_mean, nearest, printable, shorten

DEFAULT_EXAMPLE = "worked-example"

_PACKAGE = Path(__file__).parent.parent
# Inside the package once installed; beside it in a checkout.
_EXAMPLES = _PACKAGE / "trees" if (_PACKAGE / "trees").is_dir() else _PACKAGE.parent / "trees"


def example_names() -> list[str]:
    names = sorted(path.stem for path in _EXAMPLES.glob("*.tree"))
    return sorted(names, key=lambda name: name != DEFAULT_EXAMPLE)


def example(name: str) -> Document:
    return read_text(read_file(_EXAMPLES / f"{name}.tree"), name)


def load(source: str, branching: int | None = None) -> Document:
    if source == "-":
        if sys.stdin is None:
            raise TutorError("Standard input is closed.")
        text = read_stream(sys.stdin.buffer, "standard input")
        return read_text(text, "standard input", branching)
    path = user_path(source)
    is_example = source.removesuffix(".tree") in example_names()
    if source and os.path.exists(path) and not (is_example and path.is_dir()):
        return read_text(read_file(path), source, branching)
    if is_example:
        return example(source.removesuffix(".tree"))
    if _is_inline(source):
        return read_text(tidy(source), "", branching)
    hint = did_you_mean(path.stem, example_names()) or " `minimax-tutor examples` lists them."
    if game := nearest(source.lower().replace("-", "").replace("four", "4"), NAMES, likeness=0.75):
        hint = (
            f"\nTo play it: minimax-tutor play {game}\n"
            f"To step through its search: minimax-tutor --game {game}"
        )
    raise TutorError(f"No such file or example: {printable(shorten(source, 200))}.{hint}")


def read_pasted(text: str) -> Document:
    """Text given inside the tutor, where `--branching B` can only be typed after the row."""
    option = re.search(r"--branching[ =]*([1-9][0-9]{0,6})\s*\Z", text[-100:])
    if not option:
        return read_text(text)
    return read_text(text[: -len(option[0])], "", int(option[1]))


def _is_inline(source: str) -> bool:
    """Whether this is a tree's text rather than the name of a file that is missing."""
    text = source.strip()
    if not text or "\n" in text or text[0] in "[({":
        return True
    if re.search(r"\.[A-Za-z]\w{0,5}$", text):
        return False
    first = re.split(r"[\s,;]", text)[0]
    return looks_numeric(first) or first == "?" or bool(re.search(r"[=\[\]]|:[^\\/]", text))
