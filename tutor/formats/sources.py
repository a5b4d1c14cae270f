"""What a TREE argument can be: a file, an example's name, inline text or standard input."""

import os
import re
import sys
from collections.abc import Callable

from tutor.core.values import UNKNOWNS, looks_numeric
from tutor.formats.document import Document
from tutor.formats.reading import read_text
from tutor.formats.shape import BRANCHING, Branching, read_branching
from tutor.games import NAMES, is_own
from tutor.system.errors import TutorError
from tutor.system.text import did_you_mean, nearest, printable, shorten
from tutor.system.text_files import read_file, read_stream, tidy

DEFAULT_EXAMPLE = "worked-example"

# These are strings because importing pathlib would add a twentieth to the time of `solve`.
_PACKAGE = os.path.dirname(os.path.dirname(__file__))
_INSTALLED, _IN_A_CHECKOUT = os.path.join(_PACKAGE, "trees"), os.path.join(_PACKAGE, "..", "trees")
_EXAMPLES = _INSTALLED if os.path.isdir(_INSTALLED) else _IN_A_CHECKOUT


def example_names() -> list[str]:
    names = [file.removesuffix(".tree") for file in os.listdir(_EXAMPLES) if file.endswith(".tree")]
    return sorted(names, key=lambda name: (name != DEFAULT_EXAMPLE, name))


def example(name: str, branching: Branching = ()) -> Document:
    with open(os.path.join(_EXAMPLES, f"{name}.tree"), encoding="utf-8") as file:
        return read_text(file.read(), name, branching)


def example_heading(name: str) -> dict[str, str]:
    """Its title, about and credit, without setting up a game that may need an extra."""
    with open(os.path.join(_EXAMPLES, f"{name}.tree"), encoding="utf-8") as file:
        return dict(re.findall(r"^(title|about|credit|game): (.*)", file.read(), re.M))


def load(source: str, branching: Branching = ()) -> Document:
    if source == "-":
        if sys.stdin is None:
            raise TutorError("Standard input is closed.")
        text = read_stream(sys.stdin.buffer, "standard input")
        return read_text(text, "standard input", branching)
    path = os.path.expanduser(source)
    is_example = source.removesuffix(".tree") in example_names()
    if source and os.path.exists(path) and not (is_example and os.path.isdir(path)):
        text = read_file(path)
        if is_own(path) and all(f"def {name}(" in text for name in ("start", "moves", "play")):
            raise TutorError(
                f"{printable(source)} holds a game's rules, not a tree. To run it, give it as "
                f"--game {printable(source)}, or choose Your own in Play."
            )
        return read_text(text, source, branching)
    if is_example:
        return example(source.removesuffix(".tree"), branching)
    if _is_inline(source):
        return read_text(tidy(source), "", branching)
    stem, _ = os.path.splitext(os.path.basename(path))
    hint = did_you_mean(stem, example_names()) or " `minimax-tutor examples` lists them."
    if game := nearest(source.lower().replace("-", "").replace("four", "4"), NAMES, likeness=0.75):
        hint = (
            f"\nTo play it: minimax-tutor play {game}\n"
            f"To step through its search: minimax-tutor --game {game}"
        )
    raise TutorError(f"No such file or example: {printable(shorten(source, 200))}.{hint}")


def with_flags(text: str, read: Callable[[str, Branching], Document]) -> Document:
    """Inside the tutor, the flags that a note advises can only be typed after the text or name."""
    flags: dict[str, str] = {}
    flag = rf"\s--(?:(branching)[ =]*({BRANCHING})|(root|algorithm)[ =]+([a-z]+))\s*\Z"
    while found := re.search(flag, text[-500:]):
        flags[found[1] or found[3]] = found[2] or found[4]
        text = text[: -len(found[0])].rstrip(" ")
    return read(text, read_branching(flags.get("branching"))).overridden(
        {key: flags.get(key) for key in ("root", "algorithm")}
    )


def read_pasted(text: str) -> Document:
    return with_flags(text, lambda bare, branching: read_text(bare, "", branching))


def _is_inline(source: str) -> bool:
    """Whether this is a tree's text rather than the name of a file that is missing."""
    text = source.strip()
    if not text or "\n" in text or text.startswith(("[", "(", "{", "\\Tree", "\\begin")):
        return True
    if re.search(r"\.[A-Za-z]\w{0,5}$", text):
        return False
    marks = r"[=\[\]{]|:[^\\/]|->|^['‘]\(|\w\(.*[,(]"
    first = re.split(r"[\s,;]", text)[0]
    return (
        looks_numeric(first)
        or first in ("?", *UNKNOWNS * (first != text))
        or bool(re.search(marks, text))
    )
