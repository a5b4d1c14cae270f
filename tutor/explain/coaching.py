"""What the coach says during a match: how a position stands, and what a move changed.

Throughout, `moves` holds the appraisal of every legal move in `position`, and `label` names the
move that was played. "In 2 moves" always counts the winner's own moves.
"""

from collections.abc import Sequence

from tutor.core.options import QUIET_LEAVES
from tutor.explain.games import in_moves, winners_moves
from tutor.explain.move_effects import effect_for_you, material_effect, move_effect
from tutor.games.analysis import DRAW, ESTIMATE, LOSS, WIN, Appraisal, best_first
from tutor.games.position import Position
from tutor.system.text import counted, listed

_OUTCOME_VERBS = {WIN: "wins", DRAW: "draws", LOSS: "loses"}
_MAX_LINE_MOVES = 12
_MAX_DRAWING_MOVES_NAMED = 2


def appraisal_word(move: Appraisal) -> str:
    """Return a move's worth in one word: `wins`, `draws`, `loses`, `+3` or `≤+0.20`."""
    if move.outcome in _OUTCOME_VERBS:
        return _OUTCOME_VERBS[move.outcome]
    at_most = "≤" if move.is_upper_bound else ""
    return f"{at_most}{move.unit.number(move.value)}"


def unit_heading(position: Position, moves: Sequence[Appraisal]) -> str:
    """Return `in pawns for White`, to go over these moves; or nothing if none has a number."""
    has_numbers = any(move.outcome == ESTIMATE for move in moves)
    return f"in {position.unit.plural} for {position.mover}" if has_numbers else ""


def _with_unit(move: Appraisal) -> str:
    """Return an estimate for a sentence: `-8.75 pawns`, `+1 point` or `at most +0.20 pawns`."""
    unit = move.unit
    noun = unit.noun_for(move.value) if unit.size == 1 else unit.plural
    at_most = "at most " if move.is_upper_bound else ""
    return f"{at_most}{unit.number(move.value)} {noun}"


def in_full(move: Appraisal) -> str:
    """Return a move's worth with how soon the game ends: `wins now`, `loses in 2` or `+3`."""
    if move.outcome not in (WIN, LOSS):
        return appraisal_word(move)
    if move.plies == 1:
        return f"{appraisal_word(move)} now"
    at_most = "≤" if move.may_end_sooner else ""
    return f"{appraisal_word(move)} in {at_most}{_count_winners_moves(move)}"


def _count_winners_moves(move: Appraisal) -> int:
    """Return how many moves the winner makes before the game ends, from this move on."""
    return winners_moves(move.plies, winner_moves_first=move.outcome == WIN)


def _how_soon(move: Appraisal) -> str:
    """Return a phrase such as `in 2 moves`, for a move that wins or loses."""
    if move.outcome == LOSS and move.plies == 1:
        return "at once"
    if move.may_end_sooner:
        return f"in at most {counted(_count_winners_moves(move), 'move')}"
    return in_moves(_count_winners_moves(move))


def _plies_ahead(move: Appraisal) -> str:
    """Return a phrase such as `3 plies ahead`, for how far the move's search looked."""
    return f"{counted(move.search.depth or 0, 'ply', 'plies')} ahead"


def _as_subject(position: Position, move: Appraisal) -> str:
    """Return a move as the subject of a sentence: `the centre`, or `taking 2 from A`."""
    return position.game.move_as_subject(position.state, move.move)


def _as_instruction(position: Position, move: object) -> str:
    """Return one of the game's moves with its verb: `take the centre`, or `play column 4`."""
    return f"{position.game.verb} {position.game.move_in_words(position.state, move)}"


def appraisal_of(moves: list[Appraisal], label: str) -> Appraisal:
    """Return the appraisal of the move with this label."""
    return next(move for move in moves if move.label == label)


def outlook(position: Position, moves: list[Appraisal]) -> str:
    """Return advice for the player who is to move: the result with best play, and how to get it."""
    best = best_first(moves)[0]
    if best.outcome == WIN:
        when = "win now" if best.plies == 1 else f"force a win {_how_soon(best)}"
        advice = f"You can {when}: {_as_instruction(position, best.move)}."
        return f"{advice} Every other move loses." if _do_all_others_lose(moves) else advice
    if best.outcome == LOSS:
        return _losing_outlook(position, best, is_only_move=len(moves) == 1)
    if any(move.outcome == ESTIMATE for move in moves):
        return _estimated_outlook(position, moves)
    return _drawn_outlook(position, moves)


def _count_losing(moves: list[Appraisal]) -> int:
    return sum(1 for move in moves if move.outcome == LOSS)


def _do_all_others_lose(moves: list[Appraisal]) -> bool:
    """Return whether there are several moves, and all but one of them lose."""
    return len(moves) > 1 and _count_losing(moves) == len(moves) - 1


def _losing_outlook(position: Position, best: Appraisal, is_only_move: bool) -> str:
    """Return the advice for a position in which every move loses."""
    winner = position.game.players[1 if position.is_first_players_turn else 0]
    opening = "Your only move loses" if is_only_move else "Every move loses"
    if best.plies == 1:
        return f"{opening} at once."
    return f"{opening}: with best play, {winner} wins {_how_soon(best)}."


def _drawn_outlook(position: Position, moves: list[Appraisal]) -> str:
    """Return the advice for a position that is a proved draw, with the moves that hold it."""
    if not _count_losing(moves):
        return "With best play this is a draw, whichever move you make."
    drawing = [_as_subject(position, move) for move in moves if move.outcome == DRAW]
    if len(drawing) > _MAX_DRAWING_MOVES_NAMED:
        which = f"{len(drawing)} of your {len(moves)} moves hold"
    else:
        which = f"Only {listed(drawing)} {'holds' if len(drawing) == 1 else 'hold'}"
    return f"With best play this is a draw. {which} it."


def _estimated_outlook(position: Position, moves: list[Appraisal]) -> str:
    """Return the advice for a position whose result the search could not prove."""
    best, *others = best_first(moves)
    choice = _as_instruction(position, best.move)
    tied = [move for move in others if move.value == best.value]
    if len(tied) == 1:
        choice += f" or {position.game.move_in_words(position.state, tied[0].move)}"
    elif tied:
        choice += f", but {len(tied)} other moves look as good"
    sentences = [f"It looks best to {choice}."]
    if _do_all_others_lose(moves):
        sentences.append("Every other move loses.")
    elif losing := _count_losing(moves):
        sentences.append(f"{counted(losing, 'move loses', 'moves lose')}.")
    return " ".join(sentences)


def explain_estimates(position: Position, moves: list[Appraisal]) -> str:
    """Return a sentence on how far the search behind the estimates looked, if there are any."""
    estimate = next((move for move in moves if move.outcome == ESTIMATE), None)
    if estimate is None:
        return ""
    looking = f"Looking {_plies_ahead(estimate)}"
    if estimate.search.is_on(QUIET_LEAVES):
        return f"{looking}, and then following all captures, gives only estimates."
    if position.game.has_captures:
        return f"{looking} gives only rough estimates: there are too many captures to follow."
    return f"{looking} does not reach the end, so the numbers are estimates."


def expected_line(moves: list[Appraisal]) -> str:
    """Return the start of the best line, as `Best play: 1 5 2`; if unproved, as `Likely play`."""
    best = best_first(moves)[0]
    rests_on_estimates = best.outcome != WIN and any(move.outcome == ESTIMATE for move in moves)
    heading = "Likely play" if rests_on_estimates or best.may_end_sooner else "Best play"
    line = best.line
    ellipsis = " …" if len(line) > _MAX_LINE_MOVES else ""
    return f"{heading}: {' '.join(line[:_MAX_LINE_MOVES])}{ellipsis}"


def is_a_mistake(moves: list[Appraisal], label: str) -> bool:
    """Return whether another move had a better result or estimate. A slower win is no mistake."""
    best = best_first(moves)[0]
    played = appraisal_of(moves, label)
    is_only_a_matter_of_speed = played.outcome == best.outcome and played.outcome != ESTIMATE
    return played.value < best.value and not is_only_a_matter_of_speed


def review(position: Position, moves: list[Appraisal], label: str) -> str:
    """Return a sentence that compares the move played from this position with the best one."""
    best = best_first(moves)[0]
    played = appraisal_of(moves, label)
    best_name = _as_subject(position, best)
    if len(moves) == 1:
        return "That was the only move."
    if played.outcome == WIN and best.outcome == WIN:
        return _review_winning_move(played, best, best_name)
    if best.outcome == LOSS:
        if played.plies < best.plies and not (played.may_end_sooner or best.may_end_sooner):
            return f"Against best play the game was already lost; {best_name} held out longer."
        return "Against best play the game was already lost."
    if played.value == best.value:
        is_proved = all(move.outcome != ESTIMATE for move in moves)
        return "That holds the draw." if is_proved else "No move had a better estimate."
    return _review_mistake(position, played, best, best_name)


def _review_winning_move(played: Appraisal, best: Appraisal, best_name: str) -> str:
    """Return the sentence for a move that wins, which says if another was surely quicker."""
    if played.plies > best.plies and not best.may_end_sooner:
        return f"That still wins, but {best_name} was quicker."
    return "That wins." if played.plies == 1 else "That keeps the win."


def _review_mistake(position: Position, played: Appraisal, best: Appraisal, best_name: str) -> str:
    """Return the sentence for a move that has a worse result or estimate than the best one."""
    if best.outcome == WIN and played.outcome == ESTIMATE:
        return (
            f"After that, no win is seen {_plies_ahead(played)}; {best_name} won {_how_soon(best)}."
        )
    if best.outcome == WIN:
        return f"That turned a win into a {played.outcome}; {best_name} won {_how_soon(best)}."
    if played.outcome == LOSS and best.outcome == DRAW:
        return f"That turned a draw into a loss; {best_name} held it."
    if played.outcome == LOSS:
        return (
            f"That loses {_how_soon(played)}; "
            f"after {best_name}, no loss was seen {_plies_ahead(best)}."
        )
    side = position.mover
    if played.outcome == DRAW:
        return f"That draws; {best_name} scored {_with_unit(best)} for {side}."
    score = f"It scores {_with_unit(played)} for {side}"
    if best.outcome == DRAW:
        return f"{score}; {best_name} held a draw."
    if effect := material_effect(position, best.move, best):
        best_name += f", which {effect},"
    return f"{score}; {best_name} scored {appraisal_word(best)}."


def with_effect(move_text: str, effect: str) -> str:
    """Return a sentence such as `O played 5, which blocks three in a line.`"""
    return f"{move_text}, which {effect}." if effect else f"{move_text}."


def review_for_you(position: Position, moves: list[Appraisal], label: str) -> str:
    """Return what the user's move does on the board, and then how it compares with the best."""
    effect = effect_for_you(position, appraisal_of(moves, label))
    sentences = [
        with_effect(f"You played {named_move(position, label)}", effect),
        punishment(position, moves, label),
        review(position, moves, label),
    ]
    return " ".join(filter(None, sentences))


def punishment(position: Position, moves: list[Appraisal], label: str) -> str:
    """Return a sentence on how the other player now wins, or "" unless the move threw the game."""
    played = appraisal_of(moves, label)
    if played.outcome != LOSS or not is_a_mistake(moves, label) or len(played.line) < 2:
        return ""
    next_position = position.played(played.move)
    reply = next_position.after(played.line[1]).last
    threat = f"{next_position.mover} can {_as_instruction(next_position, reply)}"
    if played.plies == 2:
        return f"{threat}, and win at once."
    if played.plies == 3:
        return f"{threat}, and then any move of yours loses at once."
    if played.plies == 4:
        return f"{threat}, and then you cannot stop a win on the next move."
    return f"{threat}, and win {_how_soon(played)}."


def named_move(position: Position, label: str) -> str:
    """Return a legal move's label, with its meaning where that is not plain: `5, the centre`."""
    return position.game.explained_label(position.state, position.after(label).last)


def slip(position: Position, moves: list[Appraisal], label: str) -> str:
    """Return the sentences that explain a move which the opponent got wrong on purpose."""
    played = appraisal_of(moves, label)
    effect = move_effect(position, played.move, played)
    return (
        f"{with_effect(f'{position.mover} slipped on purpose, with {label}', effect)} "
        f"{review(position, moves, label)} "
        "Minimax assumes the best reply, so a slip can never make your result worse."
    )
