"""What the coach says of a match as it stands, and the searches that bear it out."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tutor.core.catalogue import EXHAUSTIVE
from tutor.core.settings import Settings
from tutor.explain import coaching
from tutor.explain.shortlist import SHORTLIST_LENGTH, Shortlist
from tutor.formats.document import Document
from tutor.games.analysis import ESTIMATE, Appraisal, best_first
from tutor.games.position import Position
from tutor.games.shortlist_tree import ShortlistTree
from tutor.games.tree import GameTree
from tutor.session.match import COACH_GAVE_UP, Match
from tutor.session.turn import Turn
from tutor.system.errors import TutorError
from tutor.system.jobs import Job
from tutor.system.text import ordinal

_WHY_SCORES_DISAGREE = (
    "The two lists score this position differently, because your list comes from a new search "
    "that starts a ply later."
)


def last_reply(match: Match, verb: str = "played") -> str:
    """Return sentences on the opponent's move, such as `O played 5, the centre.`

    Return "" unless the last move of the match is the opponent's.
    """
    turn = match.turn
    if turn is not match.after_opponents_move or not turn.before:
        return ""
    reply = turn.opponent_move
    if not reply or not reply.search:
        return turn.review
    text = f"{turn.before.position.mover} {verb} {turn.last_move_name}"
    sentences = [coaching.with_effect(text, turn.last_move_effect)]
    if reply.search.is_on("deepen"):
        sentences.append(f"It reached depth {reply.search.depth}.")
    return " ".join([*sentences, reply.remark]).strip()


def alternatives(match: Match) -> Shortlist | None:
    """Return the opponent's best moves, once the coach has found them."""
    turn = match.reply_to_explain
    if not (turn and turn.alternatives):
        return None
    if turn is match.turn:
        return turn.alternatives
    title = f"{turn.alternatives.title} then"
    return turn.alternatives._replace(title=title)


def turning_point(match: Match) -> str:
    """Return a sentence on the earlier move after which a finished game was seen to be lost."""
    turn = match.after_losing_move
    if not turn or turn is match.after_your_move:
        return ""
    number = ordinal((len(turn.position.moves) + 1) // 2)
    winner = turn.position.mover
    return f"After your {number} move, {turn.last_move_name}, {winner} could force a win."


def advice(match: Match) -> str:
    """Return the coach's advice for the user's move; "" unless it has valued the user's moves."""
    turn = match.turn
    if not (match.is_your_turn and turn.is_appraised):
        return ""
    return coaching.outlook(turn.position, turn.appraised)


def notes_on_advice(match: Match) -> list[str]:
    """Return the line of play that the advice expects, and how far to trust any estimates."""
    turn = match.turn
    if not (match.is_your_turn and turn.is_appraised):
        return []
    notes = [
        coaching.expected_line(turn.appraised),
        coaching.explain_estimates(turn.position, turn.appraised),
    ]
    if _scores_disagree(match):
        notes.insert(0, _WHY_SCORES_DISAGREE)
    return [note for note in notes if note]


def _scores_disagree(match: Match) -> bool:
    """Return whether the opponent's list and the user's own give one position different scores."""
    turn = match.turn
    if turn is not match.reply_to_explain or not turn.alternatives:
        return False
    your_best = best_first(turn.appraised)[0]
    return any(
        move.label == turn.position.moves[-1]
        and move.outcome == ESTIMATE
        and move.value != -your_best.value
        for move in turn.alternatives.appraisals
    )


def opponents_search(match: Match) -> Document:
    """Return the document whose search chose the opponent's last move.

    Raise TutorError if it has not moved, or if it moved without a search.
    """
    turn = match.after_opponents_move
    if turn and turn.was_a_deliberate_mistake:
        raise TutorError("The opponent made that mistake on purpose, without a search.")
    search = turn.opponent_move.search if turn and turn.opponent_move else None
    if not turn or not turn.before or not search:
        raise TutorError("There is no search to show until the opponent next moves.")
    return Document(GameTree(turn.before.position), search, match.position.title)


def full_search(match: Match) -> tuple[Document, str]:
    """Return the search behind the opponent's last move, and a phrase for what it shows.

    Before any such move, return the search behind the advice. Raise TutorError if there is none.
    """
    if match.after_opponents_move:
        return opponents_search(match), "behind its last move"
    turn = _turn_of_your_choice(match)
    settings = best_first(turn.appraised)[0].search if turn.is_appraised else turn.coach
    return _search_document(turn, settings), "of your choices"


def _turn_of_your_choice(match: Match) -> Turn:
    """Return the current turn; or if the game is over, the one at which the user last moved."""
    if not match.is_over:
        return match.turn
    after_move = match.after_your_move
    if not (after_move and after_move.before):
        raise TutorError("There is no move to explain.")
    return after_move.before


def small_tree_task(match: Match) -> Callable[[], Document]:
    """Return a slow task that makes the small tree of the coach's list of the opponent's moves.

    If there is no such list, the tree is of the user's own best moves. Raise TutorError if there
    is no move to explain.
    """
    if match.is_replying:
        raise TutorError("The opponent is still thinking.")
    after_reply = match.reply_to_explain
    if after_reply and after_reply.opponent_move:
        return partial(_tree_of_alternatives, after_reply, match.thinking)
    return partial(_tree_of_best_moves, _turn_of_your_choice(match), match.thinking)


def _tree_of_alternatives(after_reply: Turn, coach: Job[Any]) -> Document:
    coach.wait_until(lambda: after_reply.alternatives is not None)
    shortlist = after_reply.alternatives
    if not shortlist:
        raise TutorError(coach.problem or COACH_GAVE_UP)
    return _small_tree(shortlist.position, shortlist.appraisals, shortlist.title)


def _tree_of_best_moves(turn: Turn, coach: Job[Any]) -> Document:
    coach.wait_until(lambda: turn.is_appraised)
    if not turn.is_appraised:
        raise TutorError(coach.problem or COACH_GAVE_UP)
    moves = best_first(turn.appraised)[:SHORTLIST_LENGTH]
    exact = [move for move in moves if not move.is_upper_bound]
    return _small_tree(turn.position, exact, f"{turn.position.mover}'s best moves")


def _small_tree(position: Position, moves: list[Appraisal], title: str) -> Document:
    """Return the document of a small tree. Minimax searches it, so that no value is a bound."""
    return Document(ShortlistTree(position, moves), Settings(EXHAUSTIVE), title)


def _search_document(turn: Turn, settings: Settings) -> Document:
    """Return the document for stepping through a turn's search, with no needless speed-ups."""
    position = turn.position
    settings = settings.without_speedups()
    if settings.depth is None and position.game.needs_a_table:
        settings = settings.with_changes(table=True)
    return Document(GameTree(position), settings, position.title)
