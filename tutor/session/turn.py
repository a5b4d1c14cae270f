"""One position of a match, with all that is shown of it and all that is found out about it."""

from functools import cached_property

from tutor.core.settings import Settings
from tutor.core.tree import ROOT
from tutor.explain import coaching
from tutor.explain.games import standing
from tutor.games.analysis import Appraisal, appraisals
from tutor.games.position import Position
from tutor.games.tree import GameTree
from tutor.system.jobs import checkpoint


class Turn:
    def __init__(self, position: Position, coach: Settings, before: "Turn | None" = None) -> None:
        """A user's own game may fail, so its rules are asked here, before anything has changed."""
        game, tree = position.game, GameTree(position)
        self.position, self.coach, self.before = position, coach, before
        self.moves = {game.label(position.state, each): each for each in game.moves(position.state)}
        self.board, self.standing = tree.board(ROOT), standing(tree, ROOT)
        if before and not self.board.marked:
            self.board = self.board.changed_from(before.board)
        self.result = tree.result(ROOT)
        self.appraised: list[Appraisal] = []  # so far
        self.search: Settings | None = None  # that chose the move to this position
        self.search_remark = ""  # why that was not the opponent's usual search
        self.was_a_slip = False
        self.named = coaching.named_move(before.position, position.moves[-1]) if before else ""

    def after(self, position: Position) -> "Turn":
        return Turn(position, self.coach, self)

    @property
    def is_appraised(self) -> bool:
        return len(self.appraised) == len(self.moves) > 0

    def appraise(self) -> list[Appraisal]:
        """This may be slow."""
        if not self.is_appraised:
            checkpoint()  # a search that was stopped must not undo the work of the next
            found = self.appraised = []
            for each in appraisals(self.position, self.coach):
                found.append(each)  # one at a time, to be shown as they come
            self.appraised = found
        return self.appraised

    @property
    def review(self) -> str:
        """Of the move that led here, if the coach has seen the position before it."""
        if not (before := self.before) or not before.is_appraised:
            return ""
        word = coaching.slip if self.was_a_slip else coaching.review
        return word(before.position, before.appraised, self.position.moves[-1])

    @cached_property
    def _punishment(self) -> str:
        assert self.before
        before, label = self.before, self.position.moves[-1]
        return coaching.punishment(before.position, before.appraised, label)

    @property
    def review_for_you(self) -> str:
        if not self.review:
            return ""
        return f"You played {self.named}. {self.review} {self._punishment}".strip()

    @property
    def was_a_mistake(self) -> bool:
        before, moves = self.before, self.position.moves
        return bool(
            before and before.is_appraised and coaching.is_a_mistake(before.appraised, moves[-1])
        )
