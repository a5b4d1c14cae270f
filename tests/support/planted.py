"""Right programs of each family (the hosts), and the mistakes that can be planted in each.

A row has words from the mistake's name in a report, and then pairs of old and new text.
"""

from pathlib import Path
from typing import NamedTuple

HOSTS = Path(__file__).parents[1] / "codecheck" / "hosts"

_STARTING_VALUES = [
    ("starting v at 0", "best = -math.inf", "best = 0"),
    ("starting v at 0", "best = math.inf", "best = 0"),
    ("starting v at a number", "best = -math.inf", "best = -1"),
]
_CUTS = [
    ("never cutting", "break  # max", "pass", "break  # min", "pass"),
    ("never cutting for one", "alpha = max(alpha, best)", "pass"),
    ("never cutting for one", "beta = min(beta, best)", "beta = max(beta, best)"),
    ("updating the wrong one", "alpha = max(alpha, best)", "beta = min(beta, best)"),
    (
        "swapping α and β",
        ", alpha, beta)\n            if value",
        ", beta, alpha)\n            if value",
    ),
]
_MISSED_LINES = [
    ("misses the diagonals", " + DIAGONALS", ""),
    ("misses the columns", " + COLUMNS", ""),
    ("misses the line 3-5-7", " + DIAGONALS", " + DIAGONALS[:1]"),
    ("misses the line 7-8-9", "in ROWS +", "in ROWS[:2] +"),
]
_MISTAKES_BY_HOST = {
    "nodes": [
        *_STARTING_VALUES,
        *_CUTS,
        ("wrong direction", "best <= alpha", "best >= alpha"),
        ("first child", "if best >= beta", "if True"),
        ("swapping MAX and MIN", "if is_max", "if not is_max", "False", "1", "True", "0"),
        ("mover's side", "node.evaluate()", "node.evaluate() * (1 if is_max else -1)"),
        ("chasing the best leaf", "False", "is_max", "True", "is_max"),
        ("ignoring the depth limit", "depth == 0 or ", ""),
        ("off by one", "depth == 0", "depth <= 1"),
        ("whether the game is over", " or node.is_terminal()", ""),
        ("bound for an exact value", "value > best", "value >= best", "value < best", "value <= best"),
        ("last move", "best, move = value, child\n            alpha", "best = value\n            move = child\n            alpha", "best, move = value, child\n        beta", "best = value\n        move = child\n        beta"),
        ("last child's value", "if value > best", "if True"),
        ("deep cut", "best = -math.inf", "best = alpha = -math.inf", "best = math.inf", "best = beta = math.inf"),
        ("never cutting", "depth - 1, alpha, beta", "depth - 1"),
        ("skipping some children", "node.children()", "node.children()[:2]"),
        ("never ends", "(child, False, depth - 1", "(node, True, depth"),
        ("returns nothing", "# min\n    return best, move", ""),
    ],
    "lists": [
        ("starting v at 0", "-999 if maximizing else 999", "0"),
        ("chasing the best leaf", "not maximizing", "maximizing"),
        ("swapping MAX and MIN", "-999 if maximizing", "-999 if not maximizing", "value) if maximizing", "value) if not maximizing"),
        ("first child", "    return best", "        return best"),
        ("last child's value", "max(best, value) if maximizing else min(best, value)", "value"),
    ],
    "negamax": [
        ("not negating", "-negamax(", "negamax("),
        ("wrong window", "-beta, -alpha", "alpha, beta"),
        ("wrong window", "-beta, -alpha", "-alpha, -beta"),
        ("wrong window", "-beta, -alpha", "beta, alpha"),
        ("mover's side", "color * node.value", "node.value"),
        ("mover's side", "-color)", "color)"),
        ("starting v at 0", 'float("-inf")', "0"),
        ("never cutting", "alpha = max(alpha, best)", "pass"),
        ("ignoring the depth limit", "depth - 1", "depth"),
    ],
    "expectimax": [
        ("without weighting", "child.probability * value", "0 * child.probability + value"),
        ("ignoring the probabilities", "child.probability * value", "0 * child.probability + value / len(values)"),
        ("minimum at a chance node", "sum(child.probability * value", "min(value"),
        ("starting v at 0", "max(values)", "max(0, *values)"),
    ],
    "row": [
        ("starting v at 0", "best = LOW", "best = 0"),
        ("starting v at 0", "best = HIGH", "best = 0"),
        *_CUTS[:-1],
        ("swapping α and β", "values, alpha, beta))", "values, beta, alpha))"),
        ("wrong direction", "best <= alpha", "best >= alpha"),
        ("first child", "range(2)", "range(1)"),
        ("swapping MAX and MIN", "if maximizingPlayer", "if not maximizingPlayer", "False", "1", "side, True", "side, 0"),
        ("chasing the best leaf", "False", "maximizingPlayer", "side, True", "side, maximizingPlayer"),
        ("deep cut", "depth == 3", "depth == 4", "best = LOW", "best = alpha = LOW", "best = HIGH", "best = beta = HIGH"),
        ("child's index", "nodeIndex * 2 + side", "nodeIndex + side"),
        ("where the value belongs", "return best", "return alpha"),
    ],
    "berkeley": [
        *_STARTING_VALUES,
        *_CUTS,
        ("wrong direction", "best < alpha", "best > alpha"),
        ("swapping MAX and MIN", "if agent == 0", "if agent != 0"),
        ("chasing the best leaf", "if agent == 0", "if True"),
        ("not in rounds", "depth + 1 if following == 0 else depth", "depth + 1"),
        ("not in rounds", "if following == 0 else", "if agent else"),
        ("off by one", "depth == self.depth", "depth > self.depth"),
        ("off by one", "if following == 0 else", "if following == 1 else"),
        ("ignoring the depth limit", " or depth == self.depth", ""),
        ("whether the game is over", "state.isWin() or state.isLose() or ", ""),
        ("one ghost", "state.getNumAgents()", "2"),
        ("wrong agent", "generateSuccessor(agent", "generateSuccessor(0"),
        ("value, not the move", ")[1]", ")[0]"),
        ("last move", "best, move = value, action\n                if best > beta", "best = value\n                move = action\n                if best > beta"),
        ("bound for an exact value", "value > best", "value >= best", "best < alpha", "best <= alpha", "best > beta", "best >= beta"),
        ("deep cut", "best = -math.inf", "best = alpha = -math.inf", "best = math.inf", "best = beta = math.inf"),
    ],
    "berkeley_chance": [
        ("without weighting", " / len(values)", ""),
        ("dividing with //", " / len", " // len"),
        ("minimum at a chance node", "sum(values) / len(values)", "min(values)"),
        ("maximum at a chance node", "sum(values) / len(values)", "max(values)"),
        ("worst move", "max(actions", "min(actions"),
        ("whether the game is over", " or state.isWin() or state.isLose()", ""),
    ],
    "aima": [
        *_STARTING_VALUES,
        *_CUTS[:-1],
        ("swapping α and β", "move), alpha, beta))", "move), beta, alpha))"),
        ("wrong direction", "best <= alpha", "best >= alpha"),
        ("fresh window", "top, math.inf", "-math.inf, math.inf"),
        ("bound for an exact value", "value > top", "value >= top"),
        ("two moves in a row", "value = low(", "value = high("),
        ("mover's side", "utility(state, me)", "utility(state, game.to_move(state))"),
        ("value, not the move", "return choice", "return top"),
        ("last move", "return choice", "return move"),
        ("first child", "if best <= alpha", "if True"),
        ("whether the game is over", "if game.terminal_test(state):\n            return game.utility(state, me)\n        best = math.inf", "best = math.inf"),
    ],
    "cs50": [
        *_STARTING_VALUES[:2],
        *_MISSED_LINES,
        ("swapping MAX and MIN", "X: 1, O: -1", "X: -1, O: 1"),
        ("swapping MAX and MIN", "if player(board) == X", "if player(board) == O"),
        ("choose for both", "if player(board) == X", "if True"),
        ("whether the game is over", "winner(board) is not None or ", ""),
        ("not taking a move back", "[row[:] for row in board]", "board[:]"),
        ("row and column", "return search(board, -math.inf, math.inf)[1]", "return search(board, -math.inf, math.inf)[1][::-1]"),
        ("bound for an exact value", "value > best", "value >= best", "value < best", "value <= best"),
        ("first move", "if best >= beta", "if True"),
        ("draw before a win", "return {X: 1", "return 0 if not actions(board) else {X: 1"),
        ("draw as a win", "None: 0", "None: -1"),
        ("wrong player", "X if len(actions(board)) % 2 else O", "O if len(actions(board)) % 2 else X"),
    ],
    "nine_cells": [
        *_MISSED_LINES,
        ("starting v at 0", "-math.inf if is_max else math.inf", "0"),
        ("swapping MAX and MIN", "10 - depth", "depth  - 10", "depth - 10", "10 - depth"),
        ("not changing player", "not is_max", "is_max"),
        ("not changing player", '"O" if is_max else "X"', '"O"'),
        ("choose for both", "max(best, value) if is_max else min(best, value)", "max(best, value)", "-math.inf if is_max else math.inf", "-math.inf"),
        ("not taking a move back", '            board[cell] = " "\n', ""),
        ("first move", "    return best", "            return best"),
        ("last move", "max(best, value) if is_max else min(best, value)", "value"),
        ("draw as a win", '    if " " not in board:\n        return 0\n', ""),
        ("draw before a win", '    if has_won(board, "O")', '    if " " not in board:\n        return 0\n    if has_won(board, "O")'),
        ("not noticing X's wins", '    if has_won(board, "X"):\n        return depth - 10\n', ""),
        ("depth limit", '" " not in board', '" " not in board or depth == 2'),
        ("depth outweigh", "10 - depth", "1 - depth", "depth - 10", "depth - 1"),
    ],
}  # fmt: skip


class PlantedProgram(NamedTuple):
    """A host with one mistake planted in it."""

    host: str
    mistake: str  # words from its name
    source: str


def host(name):
    """Return the text of a right program in `tests/codecheck/hosts`."""
    return (HOSTS / f"{name}.txt").read_text()


def changed(source, *pairs):
    """Return the source with each old text, which must be in it, replaced by the new one."""
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source


PLANTED = [
    PlantedProgram(host_name, mistake, changed(host(host_name), *pairs))
    for host_name, rows in _MISTAKES_BY_HOST.items()
    for mistake, *pairs in rows
]
