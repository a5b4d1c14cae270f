"""What is said differently at and past the depth limit."""

from tutor.core.presenter import Explanation
from tutor.core.steps import Event, Step
from tutor.core.tree import ROOT
from tutor.core.values import show
from tutor.explain import games, phrases
from tutor.explain.phrasing import phrasing_for
from tutor.explain.wrapping import WrappedPresenter
from tutor.games.position_tree import PositionTree


class QuiescencePresenter(WrappedPresenter):
    """Explains why the search goes on past the depth limit, and why it stops where it does."""

    tree: PositionTree

    def narration(self) -> Explanation:
        frame = self.frame
        usual = self.inner.narration()
        if frame.event is Event.ENTER and frame.move_order.is_past_the_limit(frame.current):
            return usual._replace(why=self._why_it_goes_on(frame.current))
        if self._reads_an_evaluation(frame.step):
            return usual._replace(why=self._why_it_stops(frame.current))
        return usual

    def inspection(self, node: int) -> Explanation:
        usual = self.inner.inspection(node)
        state = self.frame.state(node)
        if state and self._reads_an_evaluation(state):
            return usual._replace(why=self._why_it_stops(node))
        return usual

    def _reads_an_evaluation(self, step: Step) -> bool:
        return step.event is Event.LEAF and not self.tree.is_leaf(step.node)

    def _last_mover(self, node: int) -> str:
        """Return the name of the player who moved into a node."""
        return phrasing_for(self.tree).player_name(self.tree.kinds[node].opponent)

    def _why_it_goes_on(self, node: int) -> str:
        tree = self.tree
        mover = phrasing_for(tree).player_name(tree.kinds[node])
        if tree.is_stand_pat(self.frame.move_order.children(node)[0]):
            choice = f"{mover} may stand on the evaluation, or capture"
        else:
            choice = f"{mover}'s hand is forced, so the evaluation cannot stand"
        why = f"No depth is left, but the position is not quiet: {choice}."
        if node == ROOT:
            return why
        return f"{self._last_mover(node)} {games.move_phrase(tree, node, games.VerbForm.S)}. {why}"

    def _why_it_stops(self, node: int) -> str:
        tree = self.tree
        v = show(self.frame.final_state(node).v)
        if tree.is_stand_pat(node):
            return (
                f"{self._last_mover(node)} need not capture, so the evaluation at "
                f"{phrases.node_name(tree, tree.parents[node])}, {v}, stands as the best so far."
            )
        subject = "The position" if node == ROOT else f"After {tree.move(node)} the position"
        return f"{subject} is quiet: no capture is left. Its evaluation, {v}, is an estimate."
