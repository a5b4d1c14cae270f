"""How sentences speak of the coach's small tree, whose leaves stand for deeper searches."""

from tutor.core.options import QUIET_LEAVES
from tutor.core.recorder import SearchResult
from tutor.core.steps import Bound, Step
from tutor.core.tree import MAX, MIN, ROOT, Kind
from tutor.core.values import Value, show
from tutor.explain.phrasing.game import GamePhrasing
from tutor.games.analysis import DRAW, ESTIMATE, Appraisal
from tutor.games.shortlist_tree import ShortlistTree
from tutor.system.text import counted

_MOST_MOVES_NAMED = 4  # of the line that is expected after a leaf


class ShortlistPhrasing(GamePhrasing):
    """Gives scores with their unit and their side, and says what each leaf stands for."""

    tree: ShortlistTree

    def scoring(self) -> str:
        """Return a sentence that says whose scores these are, and how they match the coach's."""
        first, second = self.tree.game.players
        if not self.tree.has_estimates:
            return super().scoring()
        sentence = f"Scores are in {self.tree.position.unit.plural} for {first}"
        if self.tree.kinds[ROOT] is MIN:
            return f"{sentence}, so the coach's scores for {second} change sign."
        return f"{sentence}."

    def value_read(self, step: Step) -> str:
        node = step.node
        if self.tree.result(node) is not None:
            return super().value_read(step)
        move = self.tree.appraisals[node]
        outcome = self._outcome_for(step, MAX)
        if move.outcome == DRAW:
            outcome = "it is a draw (0)"
        return f"{self._supposing(node)}, {outcome}. {_origin_of(move)}"

    def result_remarks(self, result: SearchResult, depth_limit: int | None) -> list[str]:
        return ["This tree holds only a few of the moves."]

    def _supposing(self, node: int) -> str:
        return "With the best of these moves" if node == ROOT else super()._supposing(node)

    def _outcome_for(self, step: Step, player: Kind) -> str:
        is_estimate = self.tree.winner(step.v) is None and not self._is_draw(step.v)
        if not is_estimate or step.bound is not Bound.EXACT:
            return super()._outcome_for(step, player)
        first, second = self.tree.game.players
        unit = self.tree.position.unit
        text = f"the score is {show(step.v)} {unit.noun_for(step.v)} for {first}"
        is_in_coachs_list = self.tree.depths[step.node] <= 1
        if is_in_coachs_list and self.tree.kinds[ROOT] is MIN and step.v:
            text += f" ({_signed(-step.v)} for {second})"
        return text


def _signed(value: Value) -> str:
    return f"+{show(value)}" if value > 0 else show(value)


def _origin_of(move: Appraisal) -> str:
    """Return a sentence on the search that a leaf stands for, with the line that it expects."""
    depth = move.search.depth
    reach = []
    if depth is None:
        reach.append("to the end")
    elif depth > 1:
        reach.append(counted(depth - 1, "more ply", "more plies"))
    if depth is not None and move.search.is_on(QUIET_LEAVES):
        reach.append("all captures")
    if not reach:
        return "The search stops here, so that is the evaluation: an estimate."
    preposition = "" if depth is None else "of "
    sentence = f"This leaf stands for a search {preposition}{' and '.join(reach)}"
    if move.outcome == ESTIMATE:
        sentence = f"That is an estimate. {sentence}"
    line = move.line[1:]
    if line:
        more = " and so on" if len(line) > _MOST_MOVES_NAMED else ""
        sentence += f", which expects {' '.join(line[:_MOST_MOVES_NAMED])}{more}"
    return f"{sentence}."
