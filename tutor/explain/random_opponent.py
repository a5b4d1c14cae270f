"""What if MIN plays at random? Each of MAX's moves, against best play and against chance."""

from typing import Any, NamedTuple

from tutor.core.catalogue import EXHAUSTIVE
from tutor.core.editing import with_random_opponent
from tutor.core.move_order import MoveOrder
from tutor.core.node_rules import rule_at
from tutor.core.options import LET, TRANSFORM
from tutor.core.run import solve_exhaustively
from tutor.core.settings import Settings
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import MAX, MIN, ROOT, Kind, Tree
from tutor.core.unknowns import substitute_unknowns
from tutor.core.values import Value, show_ascii, to_json
from tutor.explain import phrases
from tutor.explain.comparison import require_letter_values
from tutor.explain.json_data import node_data
from tutor.games.unfolding import unfolded
from tutor.system.errors import TutorError
from tutor.system.jobs import progress_stage
from tutor.system.text import in_columns

QUESTION = "What if MIN plays at random?"
MOST_NODES = 100_000
_MOST_MOVES_LISTED = 40


class MoveValues(NamedTuple):
    """What one of the root's moves is worth against each opponent."""

    node: int
    against_best: Value
    against_random: Value


class OpponentComparison(NamedTuple):
    """The results of minimax on a tree, and on the same tree with MIN's choices left to chance."""

    tree: StoredTree
    settings: Settings  # of both searches
    moves: list[MoveValues]  # from the left
    minimax_move: MoveValues
    random_move: MoveValues  # the best against a random MIN
    has_later_choices: bool  # whether MAX chooses again below the root


def tree_for_question(tree: Tree, settings: Settings) -> tuple[StoredTree, Settings]:
    """Return the whole tree that the question is about, and the settings of minimax on it.

    A game is written out down to its depth limit. Raise TutorError if the question makes no sense.
    """
    if tree.utilities:
        raise TutorError("These leaves hold a value for each player, so there is no MIN.")
    if tree.playout_counts:
        raise TutorError(
            "This tree holds counts of playouts, and minimax needs its leaves' values."
        )
    require_letter_values(tree, settings, "This question")
    if not MoveOrder(tree, settings).children(ROOT):
        raise TutorError("The search stops at the root, so there is no move to choose.")
    if tree.kinds[ROOT] is not MAX:
        raise TutorError(
            f"The root is a {rule_at(tree, ROOT).name} node, so MAX has no move to choose there."
        )
    stored = unfolded(tree, settings, MOST_NODES, "This question")
    kept_options = {
        key: choice for key, choice in settings.active_options.items() if key in (LET, TRANSFORM)
    }
    depth = None if tree.is_lazy else settings.depth_limit
    minimax = settings._replace(algorithm=EXHAUSTIVE, depth=depth, extras=())
    minimax = minimax.with_changes(**kept_options)
    if not _has_free_choice(stored, minimax, MIN):
        raise TutorError("MIN has no free choice in this search, so chance would change nothing.")
    return stored, minimax


def _has_free_choice(tree: Tree, settings: Settings, player: Kind) -> bool:
    """Return whether the search comes to a node below the root where this player has a choice."""
    move_order = MoveOrder(tree, settings)
    return any(
        tree.kinds[node] is player and node not in tree.rules and len(move_order.children(node)) > 1
        for node in move_order.postorder()
        if node != ROOT
    )


def compare_opponents(tree: Tree, settings: Settings) -> OpponentComparison:
    """Search a tree against each opponent. Raise TutorError if the question makes no sense."""
    whole_tree, minimax = tree_for_question(tree, settings)
    numeric_tree, minimax = substitute_unknowns(whole_tree, minimax)
    stored = numeric_tree.stored()
    with progress_stage(0, 2):
        best_search, best_value_of = solve_exhaustively(stored, minimax)
    with progress_stage(1, 2):
        random_search, random_value_of = solve_exhaustively(with_random_opponent(stored), minimax)
    moves = {
        child: MoveValues(child, best_value_of(child), random_value_of(child))
        for child in MoveOrder(stored, minimax).reachable_children(ROOT)
    }
    return OpponentComparison(
        tree=stored,
        settings=minimax,
        moves=list(moves.values()),
        minimax_move=moves[best_search.result.line[0]],
        random_move=moves[random_search.result.line[0]],
        has_later_choices=_has_free_choice(stored, minimax, MAX),
    )


def comparison_lines(comparison: OpponentComparison) -> list[str]:
    """Return a table of the moves, and then sentences on what each choice earns and risks."""
    assumptions = "At each of its free choices, a random MIN is as likely to make any move."
    if comparison.has_later_choices:
        assumptions += " In each column, MAX's later moves are the best against that opponent."
    if transform := comparison.settings.active_options.get(TRANSFORM):
        assumptions += f" The leaves are transformed by {transform}."
    return [*_table_lines(comparison), "", *_verdict(comparison), "", assumptions]


def _table_lines(comparison: OpponentComparison) -> list[str]:
    """Return a row for each move. Of very many, the first ones and the two best are listed."""
    chosen = (comparison.minimax_move, comparison.random_move)
    rows = [("Move", "Against best play", "Against a random MIN")]
    for place, move in enumerate(comparison.moves):
        if place < _MOST_MOVES_LISTED or move in chosen:
            rows.append(
                (
                    phrases.move_name(comparison.tree, move.node),
                    _cell(move.against_best, comparison.minimax_move.against_best),
                    _cell(move.against_random, comparison.random_move.against_random),
                )
            )
    lines = in_columns(rows)
    if unlisted := len(comparison.moves) - (len(rows) - 1):
        lines.append(f"and {unlisted:,} more")
    return lines


def _cell(value: Value, best_value: Value) -> str:
    text = phrases.exact_and_decimal(value)
    return f"{text}  best" if value == best_value else text


def _verdict(comparison: OpponentComparison) -> list[str]:
    """Return sentences on what minimax's move earns, and on what any other would gain and risk."""
    number = phrases.exact_and_decimal
    safe = comparison.minimax_move
    bold = comparison.random_move
    safe_name = phrases.move_name(comparison.tree, safe.node)
    bold_name = phrases.move_name(comparison.tree, bold.node)
    first = (
        f"Minimax plays {safe_name}. That is worth {number(safe.against_best)} against best play, "
        f"and {number(safe.against_random)} on average against a random MIN."
    )
    if bold.against_random == safe.against_random:
        return [first, "No move does better against a random MIN, so MAX need not change it."]
    gain = (
        f"Against a random MIN, {bold_name} is better: it averages {number(bold.against_random)}."
    )
    if bold.against_best == safe.against_best:
        risk = f"It risks nothing: against best play it too is worth {number(bold.against_best)}."
    else:
        risk = (
            f"But if MIN plays well after all, it is worth only {number(bold.against_best)}, "
            f"in place of {number(safe.against_best)}."
        )
    return [first, f"{gain} {risk}"]


def comparison_data(comparison: OpponentComparison) -> dict[str, Any]:
    """Return the data that `compare --random-min --json` prints."""

    def move_data(move: MoveValues) -> dict[str, Any]:
        return {
            "move": node_data(comparison.tree, move.node),
            "against_best": to_json(move.against_best),
            "exact_against_best": show_ascii(move.against_best),
            "against_random": to_json(move.against_random),
            "exact_against_random": show_ascii(move.against_random),
        }

    return {
        "moves": [move_data(move) for move in comparison.moves],
        "minimax_move": move_data(comparison.minimax_move),
        "best_against_random": move_data(comparison.random_move),
    }
