"""A coach's words: what a position holds, and what a move changed."""

from tutor.core.options import QUIET_LEAVES
from tutor.core.values import show
from tutor.explain.games import in_moves, winners_moves
from tutor.games.analysis import DRAW, ESTIMATE, LOSS, WIN, Appraisal, best_first
from tutor.games.position import Position
from tutor.system.text import counted, listed

_VERBS = {WIN: "wins", DRAW: "draws", LOSS: "loses"}
_LONGEST_LINE = 12  # moves


def in_a_word(move: Appraisal) -> str:
    """Return `wins`, `draws`, `loses`, `+3` or `≤+3`."""
    if move.outcome in _VERBS:
        return _VERBS[move.outcome]
    at_most = "≤" if move.is_upper_bound else ""
    return f"{at_most}{'+' if move.value > 0 else ''}{show(move.value)}"


def in_full(move: Appraisal) -> str:
    """Return `wins now`, `loses in 2` or `+3`. The count is of the winner's own moves."""
    if move.outcome not in (WIN, LOSS):
        return in_a_word(move)
    if move.plies == 1:
        return f"{in_a_word(move)} now"
    at_most = "≤" if move.may_end_sooner else ""
    return f"{in_a_word(move)} in {at_most}{_winners_moves(move)}"


def _winners_moves(move: Appraisal) -> int:
    return winners_moves(move.plies, winner_moves_first=move.outcome == WIN)


def _how_soon(move: Appraisal) -> str:
    """Return `in 2 moves`, for a move that wins or loses."""
    if move.outcome == LOSS and move.plies == 1:
        return "at once"
    if move.may_end_sooner:
        return f"in at most {counted(_winners_moves(move), 'move')}"
    return in_moves(_winners_moves(move))


def appraisal_of(found: list[Appraisal], label: str) -> Appraisal:
    return next(move for move in found if move.label == label)


def _named(position: Position, move: Appraisal) -> str:
    """Return a move as the subject of a sentence: `the centre`, or `taking 2 from A`."""
    words = position.game.spoken(position.state, move.move)
    is_amount = position.game.verb == "take" and words[0].isdigit()
    return f"taking {words}" if is_amount else words


def _ahead(move: Appraisal) -> str:
    return f"{counted(move.search.depth or 0, 'ply', 'plies')} ahead"


def _why_estimates(position: Position, estimate: Appraisal) -> str:
    """Return a sentence that says how far the search behind an estimate looked."""
    looking = f"Looking {_ahead(estimate)}"
    if estimate.search.is_on(QUIET_LEAVES):
        return f"{looking}, then through all captures, gives only estimates."
    if position.game.has_captures:
        return f"{looking} gives only rough estimates: there are too many captures to follow."
    return f"{looking} does not reach the end, so the numbers are estimates."


def outlook(position: Position, found: list[Appraisal]) -> str:
    """Return advice for the player who is to move. `found` must hold every legal move."""
    best, *others = best_first(found)
    game, losing = position.game, sum(each.outcome == LOSS for each in found)
    doing = f"{game.verb} {game.spoken(position.state, best.move)}"
    rest = " Every other move loses." if others and losing == len(others) else ""
    if best.outcome == WIN:
        when = "win now" if best.plies == 1 else f"force a win {_how_soon(best)}"
        return f"You can {when}: {doing}.{rest}"
    if best.outcome == LOSS:
        winner = game.players[position.is_first_players_turn]
        start = "Every move loses" if others else "Your only move loses"
        if best.plies == 1:
            return f"{start} at once."
        return f"{start}: with best play, {winner} wins {_how_soon(best)}."
    estimates = [move for move in found if move.outcome == ESTIMATE]
    if not estimates:
        holding = [_named(position, each) for each in found if each.outcome == DRAW]
        if not losing:
            return "With best play this is a draw, whichever move you make."
        if holding[2:]:
            which = f"{len(holding)} of your {len(found)} moves hold"
        else:
            which = f"Only {listed(holding)} {'hold' if holding[1:] else 'holds'}"
        return f"With best play this is a draw. {which} it."
    if tied := sum(each.value == best.value for each in others):
        doing += f", level with {counted(tied, 'other move')}"
    rest = rest or (f" {counted(losing, 'move loses', 'moves lose')}." if losing else "")
    return f"{_why_estimates(position, estimates[0])} Best by those: {doing}.{rest}"


def expected_line(found: list[Appraisal]) -> str:
    line = best_first(found)[0].line
    return f"Expected: {' '.join(line[:_LONGEST_LINE])}{' …' if line[_LONGEST_LINE:] else ''}"


def is_a_mistake(found: list[Appraisal], label: str) -> bool:
    """Whether another move had a better result, or a better estimate. A slower win is none."""
    best, made = best_first(found)[0], appraisal_of(found, label)
    return made.value < best.value and (made.outcome != best.outcome or made.outcome == ESTIMATE)


def review(position: Position, found: list[Appraisal], label: str) -> str:
    """What a move that was made from this position changed."""
    best, made = best_first(found)[0], appraisal_of(found, label)
    better = _named(position, best)
    if len(found) == 1:
        return "That was the only move."
    if made.outcome == best.outcome == WIN:
        if made.plies > best.plies and not best.may_end_sooner:
            return f"That still wins, but {better} was quicker."
        return "That wins." if made.plies == 1 else "That keeps the win."
    if best.outcome == LOSS:
        if made.plies < best.plies and not (made.may_end_sooner or best.may_end_sooner):
            return f"The game was already lost to best play; {better} held out longer."
        return "The game was already lost to best play."
    if made.value == best.value:
        is_sure = all(each.outcome != ESTIMATE for each in found)
        return "That holds the draw." if is_sure else "No move had a better estimate."
    if best.outcome == WIN and made.outcome == ESTIMATE:
        return f"That shows no win {_ahead(made)}; {better} won {_how_soon(best)}."
    if best.outcome == WIN:
        return f"That turned a win into a {made.outcome}; {better} won {_how_soon(best)}."
    if made.outcome == LOSS and best.outcome == DRAW:
        return f"That turned a draw into a loss; {better} held it."
    if made.outcome == LOSS:
        return f"That loses {_how_soon(made)}; {better} showed no loss {_ahead(best)}."
    ours, theirs = ("a draw" if each.outcome == DRAW else in_a_word(each) for each in (made, best))
    return f"By the estimates, that is {ours}, and {better} was {theirs}."


def punishment(position: Position, found: list[Appraisal], label: str) -> str:
    """How the other player wins, if that move threw the game away."""
    made = appraisal_of(found, label)
    if made.outcome != LOSS or not is_a_mistake(found, label) or not made.line[1:]:
        return ""
    after = position.played(made.move)
    game, reply = after.game, after.after(made.line[1]).last
    doing = f"{after.mover} can {game.verb} {game.spoken(after.state, reply)}"
    if made.plies == 2:
        return f"{doing}, and win at once."
    if made.plies == 3:
        return f"{doing}, and then any move of yours loses at once."
    if made.plies == 4:
        return f"{doing}, and then you cannot stop a win on the next move."
    return f"{doing}, and win {_how_soon(made)}."


def named_move(position: Position, label: str) -> str:
    """`5, the centre`"""
    spoken = position.game.spoken(position.state, position.after(label).last)
    return f"{label}, {spoken}" if spoken.startswith("the ") else label


def slip(position: Position, found: list[Appraisal], label: str) -> str:
    return (
        f"{position.mover} slipped on purpose, with {label}. "
        f"{review(position, found, label)} "
        "Minimax assumes the best reply, so a slip can only give you more than it promised."
    )
