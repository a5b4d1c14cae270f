"""Words about a game's positions, moves and results."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from tutor.core.recorder import SearchResult
from tutor.core.steps import Bound
from tutor.core.tree import MAX, MIN, ROOT
from tutor.core.values import Value, show
from tutor.games.game import EMPTY, Board, Look
from tutor.games.position_tree import PositionTree
from tutor.system.text import counted

if TYPE_CHECKING:
    from tutor.core.frame import Frame

DRAW, ESTIMATE, BOUND = "draw", "an estimate", "a bound"


def board_lines(board: Board) -> list[str]:
    """Cells with a space between; brackets in those spaces mark the last move."""
    if board.look is Look.TEXT:
        return [*map("".join, board.rows)]
    lines = []
    for y, row in enumerate(board.rows):
        line = board.row_names[y : y + 1]
        for x in range(len(row) + 1):
            before, here = (y, x - 1) in board.marked, (y, x) in board.marked
            line += "[" if here and not before else "]" if before and not here else " "
            is_named = board.look is Look.GRID and row[x : x + 1] in ([EMPTY], EMPTY)
            line += board.cell_names.get((y, x), EMPTY) if is_named else "".join(row[x : x + 1])
        if board.look is Look.CHECKERS:
            line += "   " + "".join(f"{board.cell_names.get((y, x), ''):>2}" for x in range(8))
        lines.append(line.rstrip())
    if board.column_names:
        lines.append(("  " if board.row_names else " ") + " ".join(board.column_names))
    return lines


def move_phrase(tree: PositionTree, node: int, ending: str = "") -> str:
    """The move to a node: `take the centre`; or with an ending, `takes` or `taking` it."""
    if tree.is_stand_pat(node):
        return f"stand{ending}"
    verb = tree.game.verb.removesuffix("e") if ending == "ing" else tree.game.verb
    return (
        f"{verb}{ending} {tree.game.spoken(tree.state(tree.parents[node]), tree.last_move(node))}"
    )


def scoring(tree: PositionTree) -> str:
    (first, second), win = tree.game.players, tree.game.win
    cost = ", less 1 a ply" if tree.position.quick_wins else ""
    return f"A win for {first} scores {win}{cost}; a win for {second} is the negative."


def standing(tree: PositionTree, node: int) -> str:
    """`X to move`, `O has won` or `A draw`"""
    players, result = tree.game.players, tree.result(node)
    if result is None:
        is_second = (tree.kinds[node] is MIN) != tree.is_stand_pat(node)
        return f"{players[is_second]} to move"
    rule = tree.game.unclaimed_draw(tree.state(node))
    return f"{players[result < 0]} has won" if result else f"A draw{rule and ' by '}{rule}"


class Term(NamedTuple):
    """One number of an evaluation, as it is written in a sum."""

    sign: str  # + or -
    size: str
    name: str


def terms(tree: PositionTree, node: int) -> list[Term]:
    """Return the parts of the evaluation of a position in which the game goes on."""
    written = []
    for name, value in tree.position.terms(tree.state(node)).items():
        is_subtracted = value < 0 or (value == 0 and name in tree.game.subtracted_terms)
        written.append(Term("-" if is_subtracted else "+", show(max(value, -value)), name))
    return written


def evaluation_sum(tree: PositionTree, node: int) -> str:
    """Return `evaluation = 2 (X's open lines) - 1 (O's open lines) = 1`."""
    first, *others = terms(tree, node)
    words = [f"evaluation = {first.sign.removeprefix('+')}{first.size} ({first.name})"]
    words += [f"{term.sign} {term.size} ({term.name})" for term in others]
    if others:
        words.append(f"= {show(tree.score(node))}")
    return " ".join(words)


def position_lines(tree: PositionTree, node: int, has_terms: bool = True) -> list[str]:
    """Return the board, and then who is to move, with the evaluation or the final score."""
    facts = standing(tree, node)
    if has_terms and tree.result(node) is None:
        facts += f": {evaluation_sum(tree, node)}"
    elif has_terms:
        facts += f": score {show(tree.score(node))}"
    return [*board_lines(tree.board(node)), f"{facts}."]


def sees_the_end(frame: Frame) -> bool:
    """Whether this pass is known to read no evaluation."""
    outcome = frame.current_pass.outcome
    is_whole = frame.tree.is_lazy and outcome is not None and not outcome.guess_flags
    return frame.move_order.depth_limit is None or is_whole


def winners_moves(plies: int, winner_moves_first: bool) -> int:
    """Return how many of the plies to a win are the winner's own moves.

    The last ply need not be one of them: in misère Nim it is the loser's.
    """
    return (plies + 1) // 2 if winner_moves_first else plies // 2


def in_moves(count: int) -> str:
    """Return the words that follow "wins", for this many moves of the winner's own."""
    return f"in {counted(count, 'move')}" if count else "without another move"


def _is_guessed(tree: PositionTree, outcome: SearchResult) -> bool:
    """Return whether evaluations were used. In a game that is written out, they are leaves."""
    return bool(outcome.guess_flags) if tree.is_lazy else None in map(tree.result, tree.leaves())


def verdict(tree: PositionTree, outcome: SearchResult) -> str:
    """`X wins in 2 moves`, `draw`, `an estimate` or `a bound`"""
    if outcome.bound is not Bound.EXACT:
        return BOUND
    if (winner := tree.winner(outcome.value)) is None:
        return ESTIMATE if _is_guessed(tree, outcome) else DRAW
    player, ply = tree.game.players[winner], tree.winning_ply(outcome.value)
    if tree.result(ROOT):
        return f"{player} has won"
    winner_moves_first = tree.kinds[ROOT] is (MIN if winner else MAX)
    # With all wins alike, a line's length says nothing of how far off the win really is.
    ends_at_once = len(outcome.line) == 1 and tree.result(outcome.line[0]) is not None
    if not ply and winner_moves_first and ends_at_once:
        ply = 1
    if not ply:
        return f"{player} wins"
    return f"{player} wins {in_moves(winners_moves(ply, winner_moves_first))}"


def short_name(player: str) -> str:
    return player.replace("Player ", "P")


def in_a_word(tree: PositionTree, value: Value, is_sure: bool) -> str:
    """Return `X wins` or `draw` for a node's value, or nothing if it is an estimate."""
    if (winner := tree.winner(value)) is None:
        return DRAW if is_sure and value == 0 else ""
    return f"{short_name(tree.game.players[winner])} wins"


def is_lost(tree: PositionTree, outcome: SearchResult) -> bool:
    """Return whether the player who is to move loses."""
    return bool(outcome.line) and tree.winner(outcome.value) == (tree.kinds[ROOT] is MAX)


def remarks(tree: PositionTree, outcome: SearchResult, limit: int | None) -> list[str]:
    """What the value does, and does not, tell."""
    if outcome.bound is not Bound.EXACT:
        return []
    if (winner := tree.winner(outcome.value)) is None:
        if not outcome.guess_flags:
            return []
        if not (tree.game.has_evaluation or tree.position.evaluation):
            return [
                f"The game has no evaluate function, so each position at depth {limit} scored 0."
            ]
        return [f"The game goes on past depth {limit}, so the value is an estimate."]
    said = []
    if is_lost(tree, outcome):
        said.append(f"Every move loses for {tree.position.mover}.")
    if ply := tree.winning_ply(outcome.value):
        said.append(f"The win is at ply {ply}, and each ply takes 1 off a win's {tree.game.win}.")
        if limit is not None and ply - 2 > limit:  # the winner's previous turn is past it too
            said.append(f"That is well past depth {limit}, so a quicker win may be unseen.")
    elif outcome.line[1:]:
        catch = "neither side hurries or holds out"
        for child in () if said else tree.children(ROOT):
            if tree.result(child) == (-1 if winner else 1):
                catch = f"it passes up {tree.move(child)}, which wins at once"
        said.append(f"All wins score alike, so {catch} (see --quick-wins, or the settings).")
    return said
