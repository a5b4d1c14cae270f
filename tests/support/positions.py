"""Seeded positions of each game, and a search of them that uses only the rules."""

from math import inf
from random import Random

from tutor.games.position import load_position

CHECKERS_ENDING = "B:WK22,K27,30:BK1,K10,7"
CHESS_ENDING = "8/5k2/4p2n/8/2P5/3P4/1K6/N7 w - - 0 1"
# A name, a start, the most plies that are played from it, and a depth limit.
GAMES = {
    "tictactoe": ("tictactoe", "", 5, None),
    "nim": ("nim", "2 3 4", 2, None),
    "limited nim": ("nim", "9, take at most 3, last stick loses", 1, None),
    "connect4": ("connect4", "", 24, 4),
    "checkers": ("checkers", "", 40, 4),
    "kings": ("checkers", CHECKERS_ENDING, 6, 5),
    "chess": ("chess", CHESS_ENDING, 10, 4),
}


def after_random_moves(name, start, plies, random):
    """Return the position after up to `plies` random moves, none of which ends the game."""
    position = load_position(name, start)
    for _ in range(plies):
        game = position.game
        state = position.state
        non_final_moves = [
            move for move in game.moves(state) if game.result(game.play(state, move)) is None
        ]
        if non_final_moves:
            position = position.played(random.choice(non_final_moves))
    return position


def generated(kind, count):
    """Yield `count` seeded positions of one of `GAMES`, each as options for `solve`."""
    name, start, max_plies, depth = GAMES[kind]
    for seed in range(count):
        random = Random(seed)
        moves = after_random_moves(
            name, start, random.randint(max_plies // 2, max_plies), random
        ).moves
        source = {"game": name, "position": start, "moves": " ".join(moves)}
        yield {**source, "depth": depth, "quick_wins": bool(seed % 2)}


def worth(game, state, depth=None, ply=0, cost=0, low=-inf, high=inf):
    """Return a state's value from the first player's side. A win loses `cost` for each ply."""
    if (result := game.result(state)) is not None:
        return result * (game.win - ply * cost)
    if depth == ply:
        return sum(game.terms(state).values())
    is_first = game.is_first_players_turn(state)
    for move in game.moves(state):
        value = worth(game, game.play(state, move), depth, ply + 1, cost, low, high)
        if is_first:
            low = max(low, value)
        else:
            high = min(high, value)
        if low >= high:
            break
    return low if is_first else high


def quiet_worth(position, state, depth, ply=0, low=-inf, high=inf):
    """Return the mover's value with quick wins, following every capture past the depth limit."""
    game = position.game
    sign = 1 if game.is_first_players_turn(state) else -1
    moves = game.moves(state)
    if not moves:
        return sign * game.result(state) * (game.win - ply)
    if ply >= depth:
        if position.name == "chess":
            captures = [move for move in moves if state.is_capture(move)]
            may_stand = not state.is_check()
        else:
            captures = [move for move in moves if "x" in game.label(state, move)]
            may_stand = not captures
        if may_stand:
            low = max(low, sign * sum(game.terms(state).values()))
            moves = captures
    for move in moves:
        if low >= high:
            break
        after = game.play(state, move)
        low = max(low, -quiet_worth(position, after, depth, ply + 1, -high, -low))
    return low


def settled(match):
    """Return a match once the opponent has replied and the coach has finished."""
    while match.is_replying or match.thinking.is_running:
        match.thinking.wait()
        match.take_reply()
    return match
