"""Reading and writing a game in a `.tree` file, where header lines take the place of nodes."""

import json
import os
import re
from collections.abc import Iterator, Mapping

from tutor.core.draft import Draft
from tutor.core.tree import MAX_LEVELS
from tutor.formats.document import Document, game_document
from tutor.formats.literal import Atom
from tutor.games import WINS, is_user_game
from tutor.games.position import load_position
from tutor.games.tree import GameTree, Sorting
from tutor.system.consent import ConsentNeeded
from tutor.system.errors import SourceError, TutorError

GAME_KEYS = ("game", "position", "moves", "wins", "evaluate", "sorted")
_SORTED = r"(best|worst) first(?:, to depth ([0-9]{1,3}))?(, from the right)?"


def _resolve_path(path: str, folder: str) -> str:
    """Return the absolute path of a file that a `.tree` file in `folder` names.

    If it is not there, but the two files have been moved together, return the one in `folder`.
    """
    as_written = os.path.abspath(os.path.join(folder, os.path.expanduser(path)))
    beside = os.path.abspath(os.path.join(folder, os.path.basename(path)))
    return beside if not os.path.exists(as_written) and os.path.exists(beside) else as_written


def read_game(header: Mapping[str, Atom], root: Draft | None, folder: str | None) -> Document:
    """Return the game that a file's header describes.

    Raise SourceError if the game cannot be set up, or if the file has nodes (a `root`) as well.
    With no `folder`, a header that names a Python file is refused before that is looked for.
    """
    offset = next(header[key].offset for key in GAME_KEYS if key in header)
    name, start, moves, wins, evaluate = (
        header[key].text if key in header else ""
        for key in ("game", "position", "moves", "wins", "evaluate")
    )
    if root or not name:
        problem = "A file has either nodes or a game, and only a game has position, moves and wins."
        raise SourceError(problem, root.offset if root else offset)
    if wins.lower() not in ("", *WINS):
        raise SourceError("wins must be alike or quicker.", header["wins"].offset)
    sorting = _parse_sorting(header.get("sorted"))
    if is_user_game(name) or evaluate:
        if folder is None:
            raise SourceError("A tree that is sent to you may not name a file.", offset)
        if is_user_game(name):
            name = _resolve_path(name, folder)
        if evaluate:
            evaluate = _resolve_path(evaluate, folder)
    try:
        document = game_document(
            load_position(name, start, moves, wins.lower() == "quicker", evaluate)
        )
        return _with_sorted_moves(document, sorting)
    except ConsentNeeded:
        raise
    except TutorError as error:
        raise SourceError(str(error), offset) from None


def _parse_sorting(setting: Atom | None) -> Sorting | None:
    """Return the order of moves that a line such as `sorted: best first, to depth 4` gives."""
    if setting is None or not setting.text:
        return None
    match = re.fullmatch(_SORTED, setting.text.lower())
    if not match or int(match[2] or 0) > MAX_LEVELS:
        raise SourceError(
            "sorted must be written like this: best first, to depth 4", setting.offset
        )
    return Sorting(match[1] == "best", int(match[2]) if match[2] else None, not match[3])


def _with_sorted_moves(document: Document, sorting: Sorting | None) -> Document:
    """Return the game with its moves in this order, or as it is if `sorting` is None."""
    if sorting is None or not isinstance(document.tree, GameTree):
        return document
    # Imported here because few files need it, and the others open sooner without it.
    from tutor.games.ordering import sorted_game

    return document._replace(tree=sorted_game(document.tree, sorting))


def _format_sorting(sorting: Sorting) -> str:
    """Return the text of a `sorted:` line, such as `best first, to depth 4`."""
    best_first, depth, is_from_left = sorting
    text = "best first" if best_first else "worst first"
    if depth is not None:
        text += f", to depth {depth}"
    if not is_from_left:
        text += ", from the right"
    return text


def game_lines(tree: GameTree) -> Iterator[str]:
    """Yield the header lines that describe a game in a `.tree` file."""
    position = tree.position
    header = {
        "game": position.name,
        "position": position.start,
        "moves": " ".join(position.moves),
        "wins": "quicker" if position.quick_wins else "",
        "evaluate": position.evaluation.path if position.evaluation else "",
        "sorted": _format_sorting(tree.sorting) if tree.sorting else "",
    }
    for key, text in header.items():
        if text:
            needs_quotes = not text.isprintable() or re.search("[#\"'“”‘’]", text)
            yield f"{key}: {json.dumps(text) if needs_quotes else text}"
