"""Wording for a game's positions, moves and results."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING, NamedTuple

from tutor.core.recorder import SearchResult
from tutor.core.steps import Bound
from tutor.core.tree import MAX, MIN, ROOT
from tutor.core.values import Value, show
from tutor.games.game import EMPTY, Board, BoardStyle, short_player_name
from tutor.games.position_tree import PositionTree
from tutor.system.text import counted

if TYPE_CHECKING:
    from tutor.core.frame import Frame

DRAW = "draw"
ESTIMATE = "an estimate"
BOUND = "a bound"


# Positions


def board_lines(board: Board) -> list[str]:
    """Return a board as text. Cells are a space apart, and brackets mark the last move."""
    if board.style is BoardStyle.TEXT:
        return ["".join(row) for row in board.rows]
    lines = [_board_row(board, y) for y in range(len(board.rows))]
    if board.column_names:
        indent = "  " if board.row_names else " "
        lines.append(indent + " ".join(board.column_names))
    return lines


def _board_row(board: Board, y: int) -> str:
    """Return one row of a board as text, with its name and any numbers of its squares."""
    row = board.rows[y]
    line = board.row_names[y : y + 1]
    for x, cell in enumerate(row):
        line += _gap_before(board, y, x)
        if board.style is BoardStyle.GRID and cell == EMPTY:
            line += board.cell_names.get((y, x), EMPTY)
        else:
            line += cell
    line += _gap_before(board, y, len(row))
    if board.style is BoardStyle.CHECKERS:
        line += "   " + "".join(f"{board.cell_names.get((y, x), ''):>2}" for x in range(8))
    return line.rstrip()


def _gap_before(board: Board, y: int, x: int) -> str:
    """Return the character left of a cell: a bracket at each end of marked cells, or a space."""
    is_marked = (y, x) in board.marked
    follows_marked = (y, x - 1) in board.marked
    if is_marked == follows_marked:
        return " "
    return "[" if is_marked else "]"


def game_status(tree: PositionTree, node: int) -> str:
    """Return how the game stands at a node: `X to move`, `O has won` or `A draw`.

    A draw that a rule forces is given with that rule.
    """
    first, second = tree.game.players
    result = tree.result(node)
    if result is None:
        # Standing pat makes no move, so the turn stays with the same player.
        is_seconds_turn = (tree.kinds[node] is MIN) != tree.is_stand_pat(node)
        return f"{second if is_seconds_turn else first} to move"
    if result:
        return f"{first if result > 0 else second} has won"
    rule = tree.game.unclaimed_draw(tree.state(node))
    return f"A draw by {rule}" if rule else "A draw"


class Term(NamedTuple):
    """One number of an evaluation, as it is written in a sum."""

    sign: str  # + or -
    size: str
    name: str


def evaluation_terms(tree: PositionTree, node: int) -> list[Term]:
    """Return the parts of the evaluation of a position in which the game goes on."""
    written = []
    for name, value in tree.position.terms(tree.state(node)).items():
        is_subtracted = value < 0 or (value == 0 and name in tree.game.subtracted_terms)
        written.append(Term("-" if is_subtracted else "+", show(max(value, -value)), name))
    return written


def evaluation_sum(tree: PositionTree, node: int) -> str:
    """Return `evaluation = 2 (X's open lines) - 1 (O's open lines) = 1`."""
    first, *others = evaluation_terms(tree, node)
    pieces = [f"evaluation = {first.sign.removeprefix('+')}{first.size} ({first.name})"]
    pieces += [f"{term.sign} {term.size} ({term.name})" for term in others]
    if others:
        pieces.append(f"= {show(tree.score(node))}")
    return " ".join(pieces)


def position_lines(tree: PositionTree, node: int, has_terms: bool = True) -> list[str]:
    """Return the board, and then who is to move, with the evaluation or the final score."""
    status = game_status(tree, node)
    if has_terms and tree.result(node) is None:
        status += f": {evaluation_sum(tree, node)}"
    elif has_terms:
        status += f": score {show(tree.score(node))}"
    return [*board_lines(tree.board(node)), f"{status}."]


# Moves


class VerbForm(Enum):
    """The ending of a move's verb."""

    PLAIN = ""  # take the centre
    S = "s"  # takes the centre
    ING = "ing"  # taking the centre


def move_phrase(tree: PositionTree, node: int, form: VerbForm = VerbForm.PLAIN) -> str:
    """Return the move that leads to a node, in words: `take the centre`."""
    if tree.is_stand_pat(node):
        return f"stand{form.value}"
    stem = tree.game.verb.removesuffix("e") if form is VerbForm.ING else tree.game.verb
    move = tree.game.move_in_words(tree.state(tree.parents[node]), tree.last_move(node))
    return f"{stem}{form.value} {move}"


# Results


def describe_scoring(tree: PositionTree) -> str:
    """Return a sentence on how a game's wins are scored."""
    first, second = tree.game.players
    cost = ", less 1 a ply" if tree.position.quick_wins else ""
    return f"A win for {first} scores {tree.game.win}{cost}; a win for {second} is the negative."


def sees_the_end(frame: Frame) -> bool:
    """Return whether this step's pass is known to read no evaluation."""
    if frame.move_order.depth_limit is None:
        return not (isinstance(frame.tree, PositionTree) and frame.tree.has_estimates)
    outcome = frame.current_pass.outcome
    return frame.tree.is_lazy and outcome is not None and not outcome.guess_flags


def rests_on_evaluations(tree: PositionTree, result: SearchResult) -> bool:
    """Return whether a search used evaluations. In a game that is written out, they are leaves."""
    if tree.is_lazy:
        return bool(result.guess_flags)
    return tree.has_estimates


def winners_moves(plies: int, winner_moves_first: bool) -> int:
    """Return how many of the plies to a win are the winner's own moves.

    The last ply need not be one of them: in misère Nim it is the loser's.
    """
    return (plies + 1) // 2 if winner_moves_first else plies // 2


def in_moves(count: int) -> str:
    """Return the words that follow "wins", for this many moves of the winner's own."""
    return f"in {counted(count, 'move')}" if count else "without another move"


def verdict(tree: PositionTree, result: SearchResult) -> str:
    """Return what a result means: `X wins in 2 moves`, `draw`, `an estimate` or `a bound`."""
    if result.bound is Bound.NONE:
        return ESTIMATE
    if result.bound is not Bound.EXACT:
        return BOUND
    winner = tree.winner(result.value)
    if winner is None:
        return ESTIMATE if rests_on_evaluations(tree, result) else DRAW
    player = tree.game.players[winner]
    if tree.result(ROOT):
        return f"{player} has won"
    winner_moves_first = tree.kinds[ROOT] is (MIN if winner else MAX)
    ply = tree.winning_ply(result.value)
    # With all wins alike, a line's length says nothing of how far off the win really is.
    ends_at_once = len(result.line) == 1 and tree.result(result.line[0]) is not None
    if not ply and winner_moves_first and ends_at_once:
        ply = 1
    if not ply:
        return f"{player} wins"
    return f"{player} wins {in_moves(winners_moves(ply, winner_moves_first))}"


def outcome_text(tree: PositionTree, value: Value, is_sure: bool) -> str:
    """Return `X wins` or `draw` for a node's value, or nothing if it is an estimate."""
    winner = tree.winner(value)
    if winner is None:
        return DRAW if is_sure and value == 0 else ""
    return f"{short_player_name(tree.game.players[winner])} wins"


def is_lost(tree: PositionTree, result: SearchResult) -> bool:
    """Return whether the player who is to move loses."""
    opponents_seat = 1 if tree.kinds[ROOT] is MAX else 0
    return bool(result.line) and tree.winner(result.value) == opponents_seat


def result_remarks(tree: PositionTree, result: SearchResult, depth_limit: int | None) -> list[str]:
    """Return sentences on what a game's value does, and does not, tell."""
    if result.bound is not Bound.EXACT:
        return []
    winner = tree.winner(result.value)
    if winner is not None:
        return _remarks_on_a_win(tree, result, winner, depth_limit)
    if not result.guess_flags:
        return []
    if not (tree.game.has_evaluation or tree.position.evaluation):
        return [
            f"The game has no evaluate function, so each position at depth {depth_limit} scored 0."
        ]
    return [f"The game goes on past depth {depth_limit}, so the value is an estimate."]


def _remarks_on_a_win(
    tree: PositionTree, result: SearchResult, winner: int, depth_limit: int | None
) -> list[str]:
    """Return sentences on how a forced win is scored, and whether a quicker one may exist."""
    remarks = []
    mover_loses = is_lost(tree, result)
    if mover_loses:
        remarks.append(f"Every move loses for {tree.position.mover}.")
    if ply := tree.winning_ply(result.value):
        remarks.append(
            f"The win is at ply {ply}, and each ply takes 1 off a win's {tree.game.win}."
        )
        # It is well past if the winner's previous turn is past the limit too.
        if depth_limit is not None and ply - 2 > depth_limit:
            remarks.append(
                f"That is well past depth {depth_limit}, so a quicker win may be unseen."
            )
    elif len(result.line) > 1:
        effect = "neither side hurries or holds out"
        winning_result = -1 if winner else 1
        if not mover_loses:
            for child in tree.children(ROOT):
                if tree.result(child) == winning_result:
                    effect = f"it passes up {tree.move(child)}, which wins at once"
        remarks.append(f"All wins score alike, so {effect} (see --quick-wins, or the settings).")
    return remarks
