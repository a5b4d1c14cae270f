"""From the source and search options of a command, or of the API, to a document."""

import os
from collections.abc import Mapping
from typing import Any

from tutor.formats.document import Document, game_document
from tutor.games import is_own
from tutor.games.position import set_up
from tutor.games.tree import GameTree
from tutor.system.consent import allow
from tutor.system.errors import TutorError

SOURCE_OPTIONS = ("branching", "game", "position", "moves", "quick_wins", "evaluate")


def open_source(source: str | None, options: Mapping[str, Any]) -> Document:
    """Python files that the options name may run."""
    branching, game, start, moves, quick_wins, evaluate = map(options.get, SOURCE_OPTIONS)
    game, evaluate = (os.fspath(x) if isinstance(x, os.PathLike) else x for x in (game, evaluate))
    game = allow(game) if isinstance(game, str) and is_own(game) else game
    evaluate = allow(evaluate) if isinstance(evaluate, str) else evaluate
    if game and source is not None:
        raise TutorError("Give either a tree or --game, not both.")
    if game:
        position = set_up(game, start or "", moves or "", bool(quick_wins), evaluate)
        document = game_document(position)
        is_solving = quick_wins and options.get("table") and options.get("deepen")
        if is_solving and (depth := position.game.solving_depth):
            document = document.overridden({"depth": depth})
    elif source is None:
        needs_a_game = start or moves or quick_wins or evaluate
        raise TutorError(
            _NEEDS_A_GAME
            if needs_a_game
            else 'Name a tree: a file, an example, text such as "[[3,5],[2,9]]", or --game.'
        )
    else:
        from tutor.formats.shape import read_branching
        from tutor.formats.sources import load  # a game needs none of the readers

        document = load(source, read_branching(branching))
        if start or moves or quick_wins or evaluate:
            document = _played_on(document, start, moves, bool(quick_wins), evaluate)
    own = document.settings
    document = document.overridden(options)
    if own.algorithm == document.settings.algorithm and (
        idle := own.unused_option_message(dict(own.extras))
    ):
        return document._replace(notes=(*document.notes, f"The file's {idle}"))
    return document


_NEEDS_A_GAME = "--position, --moves, --quick-wins and --evaluate need --game, or a game's file."


def _played_on(
    document: Document, start: str | None, moves: str | None, quick_wins: bool, evaluate: Any
) -> Document:
    """A file's game with more moves, or scored in another way."""
    if not isinstance(document.tree, GameTree):
        raise TutorError(_NEEDS_A_GAME)
    old = document.tree.position
    position = set_up(
        old.name,
        start or old.start,
        " ".join([*(() if start else old.moves), moves or ""]),
        quick_wins or old.quick_wins,
        evaluate or (old.evaluation.path if old.evaluation else None),
    )
    return document._replace(tree=GameTree(position), about="", notes=position.notes)
