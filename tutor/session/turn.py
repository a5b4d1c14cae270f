"""One position of a match, and what the coach finds in it."""

from functools import cached_property
from typing import Any

from tutor.core.settings import Settings
from tutor.core.tree import ROOT
from tutor.explain import coaching
from tutor.explain.games import game_status
from tutor.explain.move_effects import capture_effect, move_effect
from tutor.explain.shortlist import SHORTLIST_LENGTH, Shortlist, make_shortlist
from tutor.games.analysis import Appraisal, affordable_best_moves, appraisals
from tutor.games.position import Position
from tutor.games.tree import GameTree
from tutor.session.opponent import OpponentMove
from tutor.system.errors import TutorError
from tutor.system.jobs import checkpoint


class Turn:
    """One position of a match, with all that is shown of it and what the coach finds in it.

    A user's own game may raise TutorError. So its rules are all asked in the constructor, before
    the match has changed.
    """

    def __init__(self, position: Position, coach: Settings, before: "Turn | None" = None) -> None:
        game = position.game
        tree = GameTree(position)
        self.position = position
        self.coach = coach  # the settings with which the coach values each move
        self.before = before  # the previous turn, if the match has one
        # The legal moves, by their labels.
        self.moves = {game.label(position.state, move): move for move in game.moves(position.state)}
        self.board = tree.board(ROOT)
        self.standing = game_status(tree, ROOT)  # in words, who is to move or who has won
        if before and not self.board.marked:
            self.board = self.board.changed_from(before.board)
        self.result = tree.result(ROOT)
        self.appraised: list[Appraisal] = []  # of the moves that the coach has valued so far
        self.opponent_move: OpponentMove | None = None  # if the opponent moved to this position
        self.alternatives: Shortlist | None = None  # the opponent's best moves, once they are found
        self.last_move_name = ""
        if before:
            self.last_move_name = coaching.named_move(before.position, position.moves[-1])

    def followed_by(self, position: Position) -> "Turn":
        """Return the next turn, which is at this position."""
        return Turn(position, self.coach, before=self)

    @property
    def is_appraised(self) -> bool:
        """Whether there are legal moves, and the coach has valued all of them."""
        return bool(self.moves) and len(self.appraised) == len(self.moves)

    def appraise(self) -> list[Appraisal]:
        """Have the coach value every legal move, and return the results. This may be slow."""
        if not self.is_appraised:
            checkpoint()  # a job that was cancelled must not undo the work of the next
            results: list[Appraisal] = []
            self.appraised = results
            for appraisal in appraisals(self.position, self.coach):
                results.append(appraisal)  # one at a time, to be shown as they come
            self.appraised = results
        return self.appraised

    def find_mistakes(self) -> list[Any]:
        """Return the legal moves that the coach finds worse than the best. This may be slow."""
        results = self.appraise()
        return [result.move for result in results if coaching.is_a_mistake(results, result.label)]

    @property
    def was_a_mistake(self) -> bool:
        """Whether the coach has found that the move to this position was a mistake."""
        if not self.before or not self.before.is_appraised:
            return False
        return coaching.is_a_mistake(self.before.appraised, self.position.moves[-1])

    @property
    def was_a_deliberate_mistake(self) -> bool:
        """Whether the opponent moved to this position, and erred on purpose."""
        return self.opponent_move is not None and self.opponent_move.is_deliberate_mistake

    # In words. These look a move or two further, where a user's own game may yet fail. The coach's
    # search reports that failure, so they just say less.

    @cached_property
    def last_move_effect(self) -> str:
        """What the move to this position did on the board, as it is told to the other player."""
        assert self.before
        position = self.before.position
        move = self.position.last
        try:
            capture = capture_effect(position, move, article="your") if self.moves else ""
            return capture or move_effect(position, move)
        except TutorError:
            return ""

    @property
    def review(self) -> str:
        """What the coach says of the move to this position; "" until it has valued that move."""
        return self._review if self.before and self.before.is_appraised else ""

    @cached_property
    def _review(self) -> str:
        before = self.before
        assert before
        describe = coaching.slip if self.was_a_deliberate_mistake else coaching.review_for_you
        try:
            return describe(before.position, before.appraised, self.position.moves[-1])
        except TutorError:
            return ""

    # The moves that the opponent chose between

    def find_alternatives(self) -> None:
        """Fill in `alternatives`, if the opponent moved to this position. This may be slow."""
        reply = self.opponent_move
        if self.alternatives or not (reply and self.before):
            return
        position = self.before.position
        settings = self._settings_to_explain(reply)
        most_tried = reply.most_tried[:SHORTLIST_LENGTH]
        counts = {position.game.label(position.state, move): text for move, text in most_tried}
        if counts:
            tried = [move for move, _ in most_tried]
            found = affordable_best_moves(position, settings, len(tried), tried, others=[])
            moves = sorted(found, key=lambda appraisal: tried.index(appraisal.move))
        else:
            moves = affordable_best_moves(position, settings, SHORTLIST_LENGTH, [reply.move])
        if moves:
            self.alternatives = make_shortlist(position, moves, counts, reply.search or self.coach)

    def _settings_to_explain(self, reply: OpponentMove) -> Settings:
        """Return the settings of the opponent's own search, or the coach's if those will not do.

        Playouts give no exact values. A search for a set time may go too deep to be repeated for
        several moves.
        """
        search = reply.search
        if search is None or not search.implementation.is_exact:
            return self.coach
        if search.is_on("deepen") and (self.coach.depth or 0) < (search.depth or 0):
            return self.coach
        return search
