"""What the coach says of a match as it stands, and the searches that bear it out."""

from tutor.core.settings import Settings
from tutor.explain import coaching
from tutor.formats.document import Document
from tutor.games.analysis import LOSS, best_first
from tutor.games.tree import GameTree
from tutor.session.match import Match
from tutor.session.turn import Turn
from tutor.system.errors import TutorError


def last_reply(match: Match) -> str:
    """Its move, if that was the last one."""
    turn = match.after_its_move
    if turn is not match.turn or not turn or not turn.before:
        return ""
    if turn.was_a_slip or not turn.search:
        return turn.review
    words = f"{turn.before.position.mover} played {turn.named}"
    if turn.search.is_on("deepen"):
        words += f", having reached depth {turn.search.depth}"
    return f"{words}. {turn.search_remark}".strip()


def outlook(match: Match) -> list[str]:
    turn = match.turn
    if not (match.is_your_turn and turn.is_appraised):
        return []
    words = coaching.outlook(turn.position, turn.appraised)
    return [words, coaching.expected_line(turn.appraised)]


def its_search(match: Match) -> Document:
    """Behind its last move."""
    turn = match.after_its_move
    if not turn or not turn.before or not turn.search:
        slipped = turn and turn.was_a_slip
        raise TutorError(
            "It slipped, and did not search."
            if slipped
            else "The search has made no move here yet."
        )
    return Document(GameTree(turn.before.position), turn.search, match.position.title)


def _your_telling_move(match: Match) -> Turn | None:
    """Your last; or while the game is lost, the one that lost it."""
    turn = last = match.after_your_move
    while turn and turn.before and turn.before.is_appraised and not turn.was_a_mistake:
        if any(each.outcome != LOSS for each in turn.before.appraised):
            break
        turn = turn.before.before
    return turn if turn and turn.was_a_mistake else last


def why(match: Match) -> tuple[Document, str]:
    """Return the search that bears the coach out, and a few words for what it shows.

    It starts after your move if that was a mistake, and otherwise from where you stand.
    """
    yours = _your_telling_move(match)
    if yours and yours.before and yours.was_a_mistake and yours.moves:
        label = yours.position.moves[-1]
        settings = coaching.appraisal_of(yours.before.appraised, label).search
        if settings.depth:
            settings = settings._replace(depth=settings.depth - 1)
        return _coachs_search(yours, settings), f"what follows your {label}"
    turn = match.turn if match.turn.moves else yours and yours.before
    if not turn:
        raise TutorError("There is no move to explain.")
    settings = best_first(turn.appraised)[0].search if turn.is_appraised else turn.coach
    return _coachs_search(turn, settings), "your choices"


def _coachs_search(turn: Turn, settings: Settings) -> Document:
    position, settings = turn.position, settings.without_speedups()
    if settings.depth is None and position.game.needs_a_table:
        settings = settings.with_changes(table=True)
    return Document(GameTree(position), settings, position.title)
