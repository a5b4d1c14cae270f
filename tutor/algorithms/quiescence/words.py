"""What is said differently at and past the depth limit."""

from tutor.core.presenter import Explanation
from tutor.core.steps import Event
from tutor.core.tree import MIN, ROOT
from tutor.core.values import show
from tutor.explain import games, phrases
from tutor.explain.wrapping import WrappedWords
from tutor.games.position_tree import PositionTree


class QuiescenceWords(WrappedWords):
    tree: PositionTree

    def narration(self) -> Explanation:
        told, frame = self.inner.narration(), self.frame
        if frame.event is Event.ENTER and frame.move_order.is_past_the_limit(frame.current):
            return told._replace(why=self._why_it_goes_on(frame.current))
        if frame.event is Event.LEAF and not self.tree.is_leaf(frame.current):
            return told._replace(why=self._why_it_stops(frame.current))
        return told

    def inspection(self, node: int) -> Explanation:
        told, state = self.inner.inspection(node), self.frame.state(node)
        is_guess = state and state.event is Event.LEAF and not self.tree.is_leaf(node)
        return told._replace(why=self._why_it_stops(node)) if is_guess else told

    def _last_mover(self, node: int) -> str:
        return self.tree.game.players[self.tree.kinds[node] is not MIN]

    def _why_it_goes_on(self, node: int) -> str:
        tree, mover = self.tree, self.tree.game.players[self.tree.kinds[node] is MIN]
        last = (
            ""
            if node == ROOT
            else f"{self._last_mover(node)} {games.move_phrase(tree, node, 's')}. "
        )
        choice = f"{mover} may stand on the evaluation, or capture"
        if not tree.is_stand_pat(self.frame.move_order.children(node)[0]):
            choice = f"{mover}'s hand is forced, so the evaluation cannot stand"
        return f"{last}No depth is left, but the position is not quiet: {choice}."

    def _why_it_stops(self, node: int) -> str:
        tree, v = self.tree, show(self.frame.final_state(node).v)
        if tree.is_stand_pat(node):
            return (
                f"{self._last_mover(node)} need not capture, so the evaluation at "
                f"{phrases.node_name(tree, tree.parents[node])}, {v}, stands as the best so far."
            )
        after = f"After {tree.move(node)} the" if node != ROOT else "The"
        return (
            f"{after} position is quiet: no capture is left. Its evaluation, {v}, is an estimate."
        )
