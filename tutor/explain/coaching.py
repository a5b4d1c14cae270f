"""A coach's words: what a position holds, and what a move changed."""

from tutor.explain.games import in_moves
from tutor.games.position import Position
from tutor.model.values import show
from tutor.search.appraisal import DRAW, ESTIMATE, LOSS, WIN, Appraisal, best_first
from tutor.system.text import counted, listed

_VERBS = {WIN: "wins", DRAW: "draws", LOSS: "loses"}
_LONGEST_LINE = 12  # moves


def in_a_word(move: Appraisal) -> str:
    """`wins`, `draws`, `loses` or `+3`"""
    return _VERBS.get(move.outcome) or f"{'+' if move.value > 0 else ''}{show(move.value)}"


def in_full(move: Appraisal) -> str:
    """`wins in 2`, counting the winner's moves."""
    if move.outcome == WIN and move.plies == 1:
        return "wins now"
    return in_a_word(move) + (f" in {(move.plies + 1) // 2}" if move.plies else "")


def _named(position: Position, move: Appraisal) -> str:
    """As the subject of a sentence: `the centre`, `column 4`, `taking 2 from A`."""
    words = position.game.spoken(position.state, move.move)
    is_amount = position.game.verb == "take" and words[0].isdigit()
    return f"taking {words}" if is_amount else words


def _ahead(depth: int | None) -> str:
    return f"{counted(depth or 0, 'ply', 'plies')} ahead"


def outlook(position: Position, found: list[Appraisal], depth: int | None) -> str:
    """For the player who is to move, once all the moves are known."""
    best, *others = best_first(found)
    game, losing = position.game, sum(each.outcome == LOSS for each in found)
    doing = f"{game.verb} {game.spoken(position.state, best.move)}"
    rest = " Every other move loses." if others and losing == len(others) else ""
    if best.outcome == WIN:
        when = "win now" if best.plies == 1 else f"force a win {in_moves(best.plies)}"
        return f"You can {when}: {doing}.{rest}"
    if best.outcome == LOSS:
        winner = game.players[position.is_first_players_turn]
        start = "Every move loses" if others else "Your only move loses"
        return f"{start}: with best play, {winner} wins {in_moves(best.plies)}."
    if all(each.outcome != ESTIMATE for each in found):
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
    return (
        f"Looking {_ahead(depth)} does not reach the end, so the numbers are estimates. "
        f"Best by those: {doing}.{rest}"
    )


def expected_line(found: list[Appraisal]) -> str:
    line = best_first(found)[0].line
    return f"Expected: {' '.join(line[:_LONGEST_LINE])}{' …' if line[_LONGEST_LINE:] else ''}"


def is_a_mistake(found: list[Appraisal], label: str) -> bool:
    """Whether another move had a better result, or a better estimate. A slower win is none."""
    best, made = best_first(found)[0], next(each for each in found if each.label == label)
    return made.value < best.value and (made.outcome != best.outcome or made.outcome == ESTIMATE)


def review(position: Position, found: list[Appraisal], label: str, depth: int | None) -> str:
    """What a move that was made from this position changed."""
    best, made = best_first(found)[0], next(each for each in found if each.label == label)
    better = _named(position, best)
    if len(found) == 1:
        return "That was the only move."
    if made.outcome == best.outcome == WIN:
        if made.plies > best.plies:
            return f"That still wins, but {better} was quicker."
        return "That wins." if made.plies == 1 else "That keeps the win."
    if best.outcome == LOSS:
        longer = f"; {better} held out longer" if made.plies < best.plies else ""
        return f"The game was already lost to best play{longer}."
    if made.value == best.value:
        is_sure = all(each.outcome != ESTIMATE for each in found)
        return "That holds the draw." if is_sure else "No move had a better estimate."
    if best.outcome == WIN and made.outcome == ESTIMATE:
        return f"That passed up a forced win: {better} won {in_moves(best.plies)}."
    if best.outcome == WIN:
        return f"That turned a win into a {made.outcome}; {better} won {in_moves(best.plies)}."
    if made.outcome == LOSS and best.outcome == DRAW:
        return f"That turned a draw into a loss; {better} held it."
    if made.outcome == LOSS:
        return f"That loses {in_moves(made.plies)}; {better} showed no loss {_ahead(depth)}."
    ours, theirs = ("a draw" if each.outcome == DRAW else in_a_word(each) for each in (made, best))
    return f"By the estimates, that is {ours}, and {better} was {theirs}."


def punishment(position: Position, found: list[Appraisal], label: str) -> str:
    """How the other player wins, if that move threw the game away."""
    made = next(each for each in found if each.label == label)
    if made.outcome != LOSS or not is_a_mistake(found, label) or not made.line[1:]:
        return ""
    after = position.played(made.move)
    game, reply = after.game, after.after(made.line[1]).last
    doing = f"{after.mover} can {game.verb} {game.spoken(after.state, reply)}"
    if made.plies <= 4:
        ending = "win at once" if made.plies == 2 else "then you cannot stop a win on the next move"
        return f"{doing}, and {ending}."
    return f"{doing}, and win {in_moves(made.plies)}."


def named_move(position: Position, label: str) -> str:
    """`5, the centre`"""
    spoken = position.game.spoken(position.state, position.after(label).last)
    return f"{label}, {spoken}" if spoken.startswith("the ") else label


def slip(position: Position, found: list[Appraisal], label: str, depth: int | None) -> str:
    return (
        f"{position.mover} slipped on purpose, with {label}. "
        f"{review(position, found, label, depth)} "
        "Minimax assumes the best reply, so a slip can only give you more than it promised."
    )
