"""Words about a game's positions and wins."""

from tutor.games.game import Board
from tutor.games.tree import GameTree
from tutor.model.tree import MIN, ROOT
from tutor.search.recorder import Outcome
from tutor.system.text import counted


def board_lines(board: Board) -> list[str]:
    """Cells with a space between; brackets in those spaces mark the last move."""
    lines = []
    for y, row in enumerate(board.rows):
        line = board.row_names[y : y + 1]
        for x in range(len(row) + 1):
            before, here = (y, x - 1) in board.marked, (y, x) in board.marked
            line += "[" if here and not before else "]" if before and not here else " "
            line += row[x] if x < len(row) else ""
        lines.append(line)
    if board.column_names:
        lines.append(("  " if board.row_names else " ") + " ".join(board.column_names))
    return lines


def standing(tree: GameTree, node: int) -> str:
    """`X to move`, `O has won` or `A draw`"""
    players, result = tree.game.players, tree.result(node)
    if result is None:
        return f"{players[tree.kinds[node] is MIN]} to move"
    return f"{players[result < 0]} has won" if result else "A draw"


def terms(tree: GameTree, node: int) -> list[tuple[str, int]]:
    """The evaluation's parts and their sum; or the score, if the game is over."""
    if tree.is_leaf(node):
        return [("score", tree.value(node))]
    return [*tree.game.terms(tree.state(node)).items(), ("evaluation", tree.value(node))]


def position_lines(tree: GameTree, node: int) -> list[str]:
    facts = ", ".join(f"{name} {value}" for name, value in terms(tree, node))
    lines = [line.rstrip() for line in board_lines(tree.board(node))]
    return [*lines, f"{standing(tree, node)}: {facts}."]


def win_remarks(tree: GameTree, outcome: Outcome) -> list[str]:
    """What it means that all wins score alike, or that they do not."""
    result = tree.result(outcome.line[-1]) if outcome.line else None
    if not result:
        return []
    winner, plies = tree.game.players[result < 0], counted(len(outcome.line), "ply", "plies")
    if tree.position.quick_wins:
        return [f"{winner} wins in {plies}, and each ply takes 1 off a win's {tree.game.win}."]
    if len(outcome.line) == 1:
        return [f"{winner} wins at once."]
    # With all wins alike, the line's length says nothing of how far off the win really is.
    catch = "neither side hurries or holds out"
    for child in tree.children(ROOT):
        if tree.result(child) == result:
            catch = f"it passes up {tree.move(child)}, which wins at once"
    return [f"{winner} wins. All wins score alike, so {catch} (see --quick-wins, or s)."]
