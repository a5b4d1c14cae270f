"""Opening the document that a command, or a call of the API, names with its options."""

import os
from collections.abc import Mapping
from typing import Any, NamedTuple

from tutor.formats.document import Document, game_document
from tutor.games import is_user_game
from tutor.games.position import load_position
from tutor.games.tree import GameTree
from tutor.system.consent import allow
from tutor.system.errors import TutorError

GAME_OPTIONS = ("game", "position", "moves", "quick_wins", "evaluate")
SOURCE_OPTIONS = ("branching", "letters", *GAME_OPTIONS)

_NEEDS_A_GAME = "--position, --moves, --quick-wins and --evaluate need --game, or a game's file."


class _GameOptions(NamedTuple):
    """The options that set up a game. Each is false if it was not given."""

    position: str
    moves: str
    quick_wins: bool
    evaluate: Any  # a function, or the path of a file that has one


def open_source(source: str | None, options: Mapping[str, Any]) -> Document:
    """Open a tree, or the game that the options name, and apply the search options to it.

    `source` is a file, an example's name, inline text or `-`. Any Python file that the options
    name is allowed to run. Raise TutorError unless there is exactly one of a tree and a game.
    """
    game = _path_as_text(options.get("game"))
    if isinstance(game, str) and is_user_game(game):
        game = allow(game)
    game_options = _read_game_options(options)
    if game and source is not None:
        raise TutorError("Give either a tree or --game, not both.")
    if game and options.get("letters"):
        raise TutorError("--letters names a tree's unknown leaves, and a game has none.")
    if game:
        document = _open_game(game, game_options, options)
    elif source is not None:
        # Imported here because a game starts sooner without the readers.
        from tutor.formats.letters import read_letters
        from tutor.formats.shape import read_branching
        from tutor.formats.sources import load

        branching = read_branching(options.get("branching"))
        document = load(source, branching, read_letters(options.get("letters")))
        if any(game_options):
            document = _with_game_options(document, game_options)
    elif any(game_options):
        raise TutorError(_NEEDS_A_GAME)
    else:
        raise TutorError(
            'Name a tree: a file, an example, text such as "[[3,5],[2,9]]", or --game.'
        )
    return _with_search_options(document, options)


def _path_as_text(option: Any) -> Any:
    """Return a path object as a string, and anything else as it is."""
    return os.fspath(option) if isinstance(option, os.PathLike) else option


def _read_game_options(options: Mapping[str, Any]) -> _GameOptions:
    """Return the options that set up a game, and allow any evaluation file among them to run."""
    evaluate = _path_as_text(options.get("evaluate"))
    return _GameOptions(
        position=options.get("position") or "",
        moves=options.get("moves") or "",
        quick_wins=bool(options.get("quick_wins")),
        evaluate=allow(evaluate) if isinstance(evaluate, str) else evaluate,
    )


def _open_game(game: Any, game_options: _GameOptions, options: Mapping[str, Any]) -> Document:
    """Return a game's document, with the depth that solves it if the options are for solving."""
    position = load_position(
        game,
        game_options.position,
        game_options.moves,
        game_options.quick_wins,
        game_options.evaluate,
    )
    document = game_document(position)
    is_solving = game_options.quick_wins and options.get("table") and options.get("deepen")
    if is_solving and position.game.solving_depth:
        return document.with_overrides({"depth": position.game.solving_depth})
    return document


def _with_game_options(document: Document, options: _GameOptions) -> Document:
    """Return a saved game with another position, more moves, or another way of scoring."""
    if not isinstance(document.tree, GameTree):
        raise TutorError(_NEEDS_A_GAME)
    saved = document.tree.position
    saved_moves = () if options.position else saved.moves
    saved_evaluation = saved.evaluation.path if saved.evaluation else None
    position = load_position(
        saved.name,
        options.position or saved.start,
        " ".join([*saved_moves, options.moves]),
        options.quick_wins or saved.quick_wins,
        options.evaluate or saved_evaluation,
    )
    return document._replace(tree=GameTree(position), about="", notes=position.notes)


def _with_search_options(document: Document, options: Mapping[str, Any]) -> Document:
    """Apply the search options, and add a note if the file has a setting that does nothing."""
    file_settings = document.settings
    document = document.with_overrides(options)
    if file_settings.algorithm != document.settings.algorithm:
        return document
    if message := file_settings.unused_option_message(dict(file_settings.extras)):
        return document._replace(notes=(*document.notes, f"The file's {message}"))
    return document
