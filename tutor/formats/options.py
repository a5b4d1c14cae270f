"""From the source and search options of a command, or of the API, to a document."""

from collections.abc import Mapping
from typing import Any

from tutor.formats.document import Document, game_document
from tutor.games.position import set_up
from tutor.system.errors import TutorError

SOURCE_OPTIONS = ("branching", "game", "position", "moves", "quick_wins")


def open_source(source: str | None, options: Mapping[str, Any]) -> Document:
    branching, game, start, moves, quick_wins = map(options.get, SOURCE_OPTIONS)
    if game and source is not None:
        raise TutorError("Give either a tree or --game, not both.")
    if game:
        document = game_document(set_up(game, start or "", moves or "", bool(quick_wins)))
    elif start or moves or quick_wins:
        raise TutorError("--position, --moves and --quick-wins need --game.")
    elif source is None:
        raise TutorError(
            'Name a tree: a file, an example, text such as "[[3,5],[2,9]]", or --game.'
        )
    else:
        from tutor.formats.shape import read_branching
        from tutor.formats.sources import load  # a game needs none of the readers

        document = load(source, read_branching(branching))
    return document.overridden(options)
