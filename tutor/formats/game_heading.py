"""A game in a `.tree` file: lines of its heading, in place of nodes."""

import json
import os
import re
from collections.abc import Iterator, Mapping

from tutor.core.stored_tree import Draft
from tutor.core.tree import MAX_LEVELS
from tutor.formats.document import Document, game_document
from tutor.formats.literal import Atom
from tutor.games import WINS, is_own
from tutor.games.position import set_up
from tutor.games.tree import GameTree, Sorting
from tutor.system.consent import Unconfirmed
from tutor.system.errors import SourceError, TutorError

GAME_KEYS = ("game", "position", "moves", "wins", "evaluate", "sorted")
_SORTED = r"(best|worst) first(?:, to depth ([0-9]{1,3}))?(, from the right)?"


def _found(path: str, folder: str) -> str:
    """From the tree's own folder; and there too if the two files have been moved together."""
    whole = os.path.abspath(os.path.join(folder, os.path.expanduser(path)))
    beside = os.path.abspath(os.path.join(folder, os.path.basename(path)))
    return beside if not os.path.exists(whole) and os.path.exists(beside) else whole


def read_game(header: Mapping[str, Atom], root: Draft | None, folder: str) -> Document:
    at = next(header[key].offset for key in GAME_KEYS if key in header)
    name, start, moves, wins, evaluate, order = (
        header[key].text if key in header else "" for key in GAME_KEYS
    )
    if root or not name:
        problem = "A file holds either nodes, or a game: with its position, moves and wins."
        raise SourceError(problem, root.offset if root else at)
    if wins.lower() not in ("", *WINS):
        raise SourceError("wins must be alike or quicker.", header["wins"].offset)
    said = re.fullmatch(_SORTED, order.lower())
    if order and not (said and int(said[2] or 0) <= MAX_LEVELS):
        problem = "sorted must be like: best first, to depth 4"
        raise SourceError(problem, header["sorted"].offset)
    name, evaluate = (
        _found(name, folder) if is_own(name) else name,
        evaluate and _found(evaluate, folder),
    )
    try:
        document = game_document(set_up(name, start, moves, wins.lower() == "quicker", evaluate))
        if said and isinstance(document.tree, GameTree):
            from tutor.games.ordering import sorted_game

            sorting = Sorting(said[1] == "best", int(said[2]) if said[2] else None, not said[3])
            document = document._replace(tree=sorted_game(document.tree, sorting))
    except Unconfirmed:
        raise
    except TutorError as error:
        raise SourceError(str(error), at) from None
    return document


def game_lines(tree: GameTree) -> Iterator[str]:
    position, order = tree.position, ""
    if tree.sorting:
        best_first, depth, is_from_left = tree.sorting
        order = f"{'best' if best_first else 'worst'} first"
        order += ("" if depth is None else f", to depth {depth}") + (
            "" if is_from_left else ", from the right"
        )
    wins, evaluation = "quicker" if position.quick_wins else "", position.evaluation
    facts = (
        position.name,
        position.start,
        " ".join(position.moves),
        wins,
        evaluation.path if evaluation else "",
        order,
    )
    for key, fact in zip(GAME_KEYS, facts, strict=True):
        if fact:
            is_bare = fact.isprintable() and not re.search("[#\"'“”‘’]", fact)
            yield f"{key}: {fact if is_bare else json.dumps(fact)}"
