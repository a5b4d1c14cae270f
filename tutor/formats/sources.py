"""Loading a tree from a file, a bundled example, inline text or standard input."""

import os
import re
import sys
from collections.abc import Callable, Sequence

from tutor.core.values import looks_numeric
from tutor.formats.document import Document
from tutor.formats.letters import is_short_letter, read_letters
from tutor.formats.reading import read_text
from tutor.formats.shape import BRANCHING, Branching, read_branching
from tutor.games import NAMES, is_user_game
from tutor.system.errors import TutorError
from tutor.system.text import did_you_mean, nearest, printable, shorten
from tutor.system.text_files import read_file, read_stream, tidy

DEFAULT_EXAMPLE = "worked-example"

# These are strings because importing pathlib would add a twentieth to the time of `solve`.
_PACKAGE = os.path.dirname(os.path.dirname(__file__))
_INSTALLED = os.path.join(_PACKAGE, "trees")
_IN_A_CHECKOUT = os.path.join(_PACKAGE, "..", "trees")
_EXAMPLES = _INSTALLED if os.path.isdir(_INSTALLED) else _IN_A_CHECKOUT


def example_names() -> list[str]:
    """Return the names of the bundled examples: the default one, then the rest in order."""
    names = [file.removesuffix(".tree") for file in os.listdir(_EXAMPLES) if file.endswith(".tree")]
    return sorted(names, key=lambda name: (name != DEFAULT_EXAMPLE, name))


def example(name: str, branching: Branching = (), letters: Sequence[str] = ()) -> Document:
    """Read the bundled example of this name."""
    with open(os.path.join(_EXAMPLES, f"{name}.tree"), encoding="utf-8") as file:
        return read_text(file.read(), name, branching, letters)


def example_heading(name: str) -> dict[str, str]:
    """Return an example's `title`, `about`, `credit` and `game` lines, by key.

    Its game is not set up, as that may need a package that is not installed.
    """
    with open(os.path.join(_EXAMPLES, f"{name}.tree"), encoding="utf-8") as file:
        return dict(re.findall(r"^(title|about|credit|game): (.*)", file.read(), re.M))


def load(source: str, branching: Branching = (), letters: Sequence[str] = ()) -> Document:
    """Read the tree that `source` names: a file, an example, inline text, or `-` for stdin.

    Raise TutorError if there is no such thing, or if it cannot be read.
    """
    if source == "-":
        if sys.stdin is None:
            raise TutorError("Standard input is closed.")
        text = read_stream(sys.stdin.buffer, "standard input")
        return read_text(text, "standard input", branching, letters)
    path = os.path.expanduser(source)
    is_example = source.removesuffix(".tree") in example_names()
    if source and os.path.exists(path) and not (is_example and os.path.isdir(path)):
        text = read_file(path)
        if is_user_game(path) and all(
            f"def {name}(" in text for name in ("start", "moves", "play")
        ):
            raise TutorError(
                f"{printable(source)} holds a game's rules, not a tree. To run it, give it as "
                f"--game {printable(source)}, or choose Your own in Play."
            )
        return read_text(text, source, branching, letters)
    if is_example:
        return example(source.removesuffix(".tree"), branching, letters)
    if _is_inline_text(source, letters):
        return read_text(tidy(source), "", branching, letters)
    raise _not_found_error(source)


def _not_found_error(source: str) -> TutorError:
    """Return the error for a missing file, which suggests an example or game of a similar name."""
    stem, _ = os.path.splitext(os.path.basename(os.path.expanduser(source)))
    hint = did_you_mean(stem, example_names()) or " `minimax-tutor examples` lists them."
    if game := nearest(source.lower().replace("-", "").replace("four", "4"), NAMES, likeness=0.75):
        hint = (
            f"\nTo play it: minimax-tutor play {game}\n"
            f"To step through its search: minimax-tutor --game {game}"
        )
    return TutorError(f"No such file or example: {printable(shorten(source, 200))}.{hint}")


def read_with_flags(text: str, read: Callable[..., Document]) -> Document:
    """Call `read` on the text, with any --branching, --letters, --root or --algorithm at its end.

    Inside the tutor, the flags that a note advises can only be typed after the text or file name.
    `read` is given the text and the branching, and the keyword `letters` if there are any.
    """
    flags: dict[str, str] = {}
    last_flag = (
        rf"\s--(?:(branching)[ =]*({BRANCHING})|(root|algorithm)[ =]+([a-z]+)"
        r"|(letters)[ =]+(\w+(?:[, ]+\w+)*))\s*\Z"
    )
    while flag := re.search(last_flag, text[-500:]):
        name, choice = filter(None, flag.groups())
        flags[name] = choice
        text = text[: -len(flag[0])].rstrip(" ")
    keywords = {"letters": read_letters(flags["letters"])} if "letters" in flags else {}
    document = read(text, read_branching(flags.get("branching")), **keywords)
    return document.with_overrides({"root": flags.get("root"), "algorithm": flags.get("algorithm")})


def read_pasted(text: str) -> Document:
    """Read a tree from pasted text, which may end with flags such as `--root min`."""

    def read(tree_text: str, branching: Branching, letters: Sequence[str] = ()) -> Document:
        return read_text(tree_text, "", branching, letters)

    return read_with_flags(text, read)


def _is_inline_text(source: str, letters: Sequence[str]) -> bool:
    """Return whether this is a tree's text, rather than the name of a file that is missing."""
    text = source.strip()
    if not text or "\n" in text or text.startswith(("[", "(", "{", "\\Tree", "\\begin")):
        return True
    has_file_extension = re.search(r"\.[A-Za-z]\w{0,5}$", text)
    if has_file_extension:
        return False
    first_word = re.split(r"[\s,;]", text)[0]
    is_a_letter = is_short_letter(first_word) or first_word in letters
    starts_with_unknown = is_a_letter and first_word != text
    if looks_numeric(first_word) or first_word == "?" or starts_with_unknown:
        return True
    return bool(re.search(r"[=\[\]{]|:[^\\/]|->|^['‘]\(|\w\(.*[,( ]|/[0-9]+ ?\(", text))
