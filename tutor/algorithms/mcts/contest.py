"""Games between MCTS and alpha-beta, who take turns to begin."""

from collections import Counter
from random import Random
from typing import Any, NamedTuple

from tutor.algorithms.mcts.given import is_open_ended
from tutor.algorithms.mcts.playouts import drawn_outcome
from tutor.algorithms.mcts.run import iterations_for
from tutor.algorithms.mcts.scores import player
from tutor.core.panels import SideTable
from tutor.core.report import TextAndData
from tutor.core.run import solve_for_counts
from tutor.core.settings import Settings
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import CHANCE, MAX, MAX_LEVELS, MIN, ROOT, Kind, Tree
from tutor.core.unknowns import substitute_unknowns
from tutor.core.values import Value, show, to_json
from tutor.explain.transcript import table_lines
from tutor.games.tree import GameTree
from tutor.system.errors import TutorError
from tutor.system.jobs import in_stages
from tutor.system.text import counted

_USUAL_GAMES, _FEW_GAMES = 10, 2
_MOST_SHOWN = 12  # moves of a game


class Game(NamedTuple):
    side: Kind  # that MCTS played
    moves: list[str]
    value: Value | None  # at its end, from MAX's side; None if it was stopped


def _below(tree: Tree, child: int) -> Tree:
    if isinstance(tree, GameTree):
        return GameTree(tree.position.played(tree.last_move(child)))
    return StoredTree(tree.stored().drafts()[child])


def _played(tree: Tree, side: Kind, ours: Settings, theirs: Settings) -> Game:
    moves: list[str] = []
    random = Random(ours.choice("seed"))
    while not tree.is_leaf(ROOT) and len(moves) < MAX_LEVELS:
        if tree.kinds[ROOT] is CHANCE:
            child = drawn_outcome(tree, ROOT, random.random())
        else:
            line = solve_for_counts(tree, ours if tree.kinds[ROOT] is side else theirs).result.line
            child = line[0] if line else tree.children(ROOT)[0]
        moves.append(tree.move(child) or tree.name(child))
        tree = _below(tree, child)
    return Game(side, moves, tree.result(ROOT) if isinstance(tree, GameTree) else tree.value(ROOT))


def _outcome(game: Game, par: Value) -> str:
    """For MCTS. On a stored tree, to reach the minimax value is a draw."""
    if game.value is None:
        return "unfinished"
    return (
        "draw"
        if game.value == par
        else "win"
        if (game.value > par) == (game.side is MAX)
        else "loss"
    )


def contest(tree: Tree, settings: Settings, games: int | None) -> TextAndData:
    settings.implementation_for(tree).validate(tree, settings)
    tree, settings = substitute_unknowns(tree, settings)
    if tree.playout_counts or is_open_ended(tree, settings) or settings.choice("playouts"):
        raise TutorError(
            "Counts and playouts that are given are for one search. To play whole games, "
            "leave them out."
        )
    settings = settings.with_changes(iterations=iterations_for(tree, settings))
    theirs, about = Settings(), "alpha-beta"
    par: Value = 0
    if isinstance(tree, GameTree):
        if settings.depth == 0:
            raise TutorError("Alpha-beta needs a depth of at least 1 to choose a move.")
        theirs = Settings(depth=settings.depth).with_changes(table=tree.game.needs_a_table)
        tree = GameTree(tree.position._replace(quick_wins=True))
        games = games or (_USUAL_GAMES if tree.game.playouts >= 1000 else _FEW_GAMES)
        about += f" to depth {settings.depth}" if settings.depth else " to the end"
    else:
        par = solve_for_counts(tree, theirs).result.value
    seeds = [
        f"{settings.choice('seed')[:30]}-{number}"
        for number in range(1, (games or _USUAL_GAMES) + 1)
    ]
    played = [
        _played(tree, (MAX, MIN)[n % 2], settings.with_changes(seed=seed), theirs)
        for n, seed in enumerate(in_stages(seeds))
    ]
    outcomes = [_outcome(game, par) for game in played]
    recorder = Counter(outcomes)
    rows = [
        (
            str(number),
            player(tree, game.side is MIN),
            outcome if tree.is_lazy or game.value is None else show(game.value),
            str(len(game.moves)),
        )
        for number, (game, outcome) in enumerate(zip(played, outcomes, strict=True), 1)
    ]
    heading, *lines = table_lines(
        SideTable(
            "",
            ("game", " MCTS is", " for MCTS" if tree.is_lazy else " value", " plies"),
            rows,
            None,
        )
    )
    lines = [
        f"{line}  {' '.join(game.moves[:_MOST_SHOWN])}{' …' * (len(game.moves) > _MOST_SHOWN)}"
        for line, game in zip(lines, played, strict=True)
    ]
    total = f"MCTS won {recorder['win']}, drew {recorder['draw']} and lost {recorder['loss']}."
    if not tree.is_lazy:
        total = (
            f"The minimax value is {show(par)}. For its own side, MCTS did better than that in "
            f"{counted(recorder['win'], 'game')}, as well in {recorder['draw']}, "
            f"and worse in {recorder['loss']}."
        )
    if recorder["unfinished"]:
        total += (
            f" {counted(recorder['unfinished'], 'game was', 'games were')} stopped after "
            f"{MAX_LEVELS} plies."
        )
    budget = counted(iterations_for(tree, settings), "iteration")
    data: dict[str, Any] = {
        "games": [
            {
                "mcts": game.side.value,
                "seed": seed,
                "outcome": outcome,
                "value": None if game.value is None else to_json(game.value),
                "moves": game.moves,
            }
            for game, seed, outcome in zip(played, seeds, outcomes, strict=True)
        ],
        **{
            key: recorder[word]
            for key, word in (("wins", "win"), ("draws", "draw"), ("losses", "loss"))
        },
    }
    return TextAndData(
        [
            f"{settings.describe()}, {budget} a move, against {about}",
            "",
            f"{heading}  moves",
            *lines,
            "",
            total,
        ],
        data,
    )
