"""What a move does on the board, in words: `wins a pawn`, `blocks three in a line`.

Every phrase is found by playing moves under the game's rules, so any game gets those that its
rules can support. Where there is nothing true to say, the phrase is empty.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from tutor.core.options import QUIET_LEAVES
from tutor.games.analysis import ESTIMATE, Appraisal
from tutor.games.game import GameRules, Piece
from tutor.games.position import Position
from tutor.system.text import listed


def move_effect(position: Position, move: Any, appraisal: Appraisal | None = None) -> str:
    """Return the most telling thing that a move does, as words to follow the move's name.

    With the move's appraisal, that may be what it wins or loses along the expected line of play.
    """
    game = position.game
    after = game.play(position.state, move)
    if game.result(after) is not None:
        return game.describe_ending(position.state, move)
    if _winning_moves(game, after):
        return f"allows {game.goal}"
    if _winning_moves(game, position.state):
        return f"misses {game.goal}"
    return (
        material_effect(position, move, appraisal)
        or _threat_effect(game, position.state, after)
        or game.describe_move(position.state, move)
    )


def effect_for_you(position: Position, appraisal: Appraisal) -> str:
    """Return a move's effect as it is told to its player, with how any material is lost."""
    exchange = _exchange_along(position, appraisal)
    if exchange is None or exchange.gain >= 0:
        return move_effect(position, appraisal.move, appraisal)
    loss = f"loses {exchange.describe_loss('your')}"
    after = position.played(appraisal.move)
    reply = appraisal.moves[1]
    taken_by_reply = Counter(position.game.captured_pieces(after.state, reply))
    if taken_by_reply == exchange.net_lost and not exchange.net_taken:
        pronoun = "it" if taken_by_reply.total() == 1 else "them"
        return f"{loss}: {position.game.capturer(after.state, reply)} takes {pronoun}"
    return f"{loss} after {' '.join(appraisal.line[1 : exchange.plies])}"


def capture_effect(position: Position, move: Any, article: str = "the") -> str:
    """Return `takes a pawn` or `takes the queen`, or nothing if the move is no capture."""
    taken = position.game.captured_pieces(position.state, move)
    return f"takes {_pieces_text(Counter(taken), article)}" if taken else ""


# Threats


def _winning_moves(game: GameRules[Any, Any], state: Any) -> list[Any]:
    """Return the moves with which the player to move wins at once."""
    win = 1 if game.is_first_players_turn(state) else -1
    return [move for move in game.moves(state) if game.result(game.play(state, move)) == win]


def _threat_effect(game: GameRules[Any, Any], before: Any, after: Any) -> str:
    """Return whether a move, which leaves the other player no win, stops a threat or makes one."""
    again = game.with_turn_passed(after)
    if again is None:  # after a check, a threat may only have been put off
        return ""
    unmoved = game.with_turn_passed(before)
    verbs = []
    if unmoved is not None and _winning_moves(game, unmoved):
        verbs.append(game.blocking_verb)
    threat_count = len(_winning_moves(game, again))
    if threat_count:
        verbs.append("threatens")
    if not verbs:
        return ""
    if threat_count > 1:
        return f"threatens {game.goal} in {threat_count} ways"
    return f"{listed(verbs)} {game.goal}"


# Material


class _Exchange(NamedTuple):
    """The pieces that a player takes and loses along a line of play."""

    taken: Counter[Piece]
    lost: Counter[Piece]
    plies: int  # up to and including the last capture

    @property
    def gain(self) -> int:
        return _worth(self.taken.elements()) - _worth(self.lost.elements())

    @property
    def net_taken(self) -> Counter[Piece]:
        """The pieces taken, less those for which one of the same kind was lost."""
        return self.taken - self.lost

    @property
    def net_lost(self) -> Counter[Piece]:
        """The pieces lost, less those for which one of the same kind was taken."""
        return self.lost - self.taken

    def describe_gain(self) -> str:
        """Return `the queen`, or `a rook for a knight`."""
        return _one_for_another(self.net_taken, self.net_lost, "the")

    def describe_loss(self, article: str = "the") -> str:
        """Return `your queen for a pawn`, with this article for a piece such as the queen."""
        return _one_for_another(self.net_lost, self.net_taken, article)


def material_effect(position: Position, move: Any, appraisal: Appraisal | None) -> str:
    """Return what a move wins, loses, trades or simply takes; or nothing if it does none."""
    capture = capture_effect(position, move)
    exchange = _exchange_along(position, appraisal) if appraisal else None
    if exchange is None:
        return capture
    if exchange.gain < 0:
        return f"loses {exchange.describe_loss()}"
    if position.follows_a_capture:  # what it takes may only make up for that
        return capture
    if exchange.gain > 0:
        return f"wins {exchange.describe_gain()}"
    if not capture:
        return ""
    if exchange.net_taken:
        return f"trades {exchange.describe_loss()}"
    if exchange.taken.total() == 1:
        (piece,) = exchange.taken
        return f"trades {piece.plural}"
    return "starts an even trade"


def _exchange_along(position: Position, appraisal: Appraisal) -> _Exchange | None:
    """Return the captures on a move's expected line, or None if they cannot be added up.

    They can if the line is best play to a quiet position, and no piece changes its kind on the way.
    """
    is_settled = appraisal.search.is_on(QUIET_LEAVES) and not appraisal.is_upper_bound
    if not is_settled or appraisal.outcome != ESTIMATE:
        return None
    game = position.game
    state = position.state
    captured_by: tuple[Counter[Piece], Counter[Piece]] = Counter(), Counter()  # mover, and other
    plies = 0
    for index, move in enumerate(appraisal.moves):
        if game.is_promotion(state, move):
            return None
        if pieces := game.captured_pieces(state, move):
            captured_by[index % 2].update(pieces)
            plies = index + 1
        state = game.play(state, move)
    if game.result(state) is not None:
        return None
    return _Exchange(*captured_by, plies=plies)


def _worth(pieces: Iterable[Piece]) -> int:
    return sum(piece.value for piece in pieces)


def _one_for_another(first: Counter[Piece], second: Counter[Piece], article: str) -> str:
    """Return `a rook for a knight`, or `a rook` if there is nothing in `second`."""
    text = _pieces_text(first, article)
    return f"{text} for {_pieces_text(second, 'the')}" if second else text


def _pieces_text(pieces: Counter[Piece], article: str) -> str:
    """Return `the queen and 2 pawns`. The article is for a piece of which each side has one."""
    names = []
    for piece in sorted(pieces, key=lambda piece: -piece.value):
        if pieces[piece] > 1:
            names.append(f"{pieces[piece]} {piece.plural}")
        else:
            names.append(f"{article if piece.is_unique else 'a'} {piece.name}")
    return listed(names)
