"""What the coach says of a match as it stands, and the searches that bear it out."""

from tutor.core.settings import Settings
from tutor.explain import coaching
from tutor.formats.document import Document
from tutor.games.analysis import LOSS, best_first
from tutor.games.tree import GameTree
from tutor.session.match import Match, Turn
from tutor.system.errors import TutorError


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
    if reply.search.is_on("deepen"):
        text += f", having reached depth {reply.search.depth}"
    return f"{text}. {reply.remark}".strip()


def advice(match: Match) -> list[str]:
    """Return the coach's advice for the user's move, and the line of play that it expects.

    Return nothing if it is not the user's turn, or if the coach has not finished.
    """
    turn = match.turn
    if not (match.is_your_turn and turn.is_appraised):
        return []
    return [coaching.outlook(turn.position, turn.appraised), coaching.expected_line(turn.appraised)]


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


def supporting_search(match: Match) -> tuple[Document, str]:
    """Return the document whose search bears the coach out, and a phrase for what it shows.

    The search starts after the user's move if that was a mistake, and otherwise from the current
    position. Raise TutorError if there is no move to explain.
    """
    after_move = _turn_after_decisive_move(match)
    before_move = after_move.before if after_move else None
    if after_move and before_move and after_move.was_a_mistake and after_move.moves:
        label = after_move.position.moves[-1]
        settings = coaching.appraisal_of(before_move.appraised, label).search
        if settings.depth:
            settings = settings._replace(depth=settings.depth - 1)
        return _search_document(after_move, settings), f"what follows your {label}"
    turn = before_move if match.is_over else match.turn
    if not turn:
        raise TutorError("There is no move to explain.")
    settings = best_first(turn.appraised)[0].search if turn.is_appraised else turn.coach
    return _search_document(turn, settings), "your choices"


def _turn_after_decisive_move(match: Match) -> Turn | None:
    """Return the turn after the user's last move; in a lost game, after the move that lost it."""
    turn = match.after_your_move
    while turn and turn.before and turn.before.is_appraised:
        if turn.was_a_mistake:
            return turn
        if any(appraisal.outcome != LOSS for appraisal in turn.before.appraised):
            break
        turn = turn.before.before
    return match.after_your_move


def _search_document(turn: Turn, settings: Settings) -> Document:
    """Return the document for stepping through a turn's search, with no needless speed-ups."""
    position = turn.position
    settings = settings.without_speedups()
    if settings.depth is None and position.game.needs_a_table:
        settings = settings.with_changes(table=True)
    return Document(GameTree(position), settings, position.title)
