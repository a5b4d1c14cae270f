"""How sentences speak of players, moves and values, in a textbook's words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.core.node_rules import player_rule
from tutor.core.recorder import SearchResult
from tutor.core.steps import Step
from tutor.core.tree import MAX, ROOT, Kind, Tree
from tutor.core.values import Value, show
from tutor.explain import phrases

if TYPE_CHECKING:
    from tutor.core.frame import Frame


class Phrasing:
    """The clauses that narration is built from. `GamePhrasing` has the same in a game's words."""

    def __init__(self, tree: Tree, frame: Frame | None = None) -> None:
        self.tree = tree
        self.frame = frame  # the step that is spoken of, or None for a result

    def player_name(self, player: Kind) -> str:
        return player.name

    def value_text(self, value: Value, player: Kind) -> str:
        """Return a value as one of the players sees it."""
        return show(value)

    def is_unbeatable(self, value: Value, player: Kind) -> bool:
        """Return whether a value is the best result that a game can give this player."""
        return False

    def sure_of(self, value: Value, player: Kind, adverb: str = "", is_floor: bool = False) -> str:
        """Return `MAX is sure of 4`, with an adverb such as `already` if one is given.

        With `is_floor`, it adds which way the value may still go: `4 or more`.
        """
        verb = f"is {adverb} sure of" if adverb else "is sure of"
        clause = f"{self.player_name(player)} {verb} {self.value_text(value, player)}"
        return f"{clause} {player_rule(player).or_better}" if is_floor else clause

    def move_to(self, node: int) -> str:
        """Return `move to B`."""
        return f"move to {phrases.node_name(self.tree, node)}"

    def moving_to(self, node: int) -> str:
        """Return `moving to B`."""
        return f"moving to {phrases.node_name(self.tree, node)}"

    def proven_value(self, step: Step) -> str:
        """Return what a step proves of its node, to begin a sentence: `B is worth at most 4`."""
        subject = phrases.node_subject(self.tree, step.node)
        return f"{subject} is worth {phrases.bound_in_words(step)}"

    def whose_turn(self, node: int) -> str:
        """Return a sentence on who moves at a node, and what that player wants."""
        rule = player_rule(self.tree.kinds[node])
        name = phrases.node_name(self.tree, node)
        return f"{rule.name} moves at {name} and wants the {rule.best} value."

    def shown_by_cut(self, step: Step) -> str:
        """Return a sentence on what a player has shown by the time that it cuts."""
        player = self.tree.kinds[step.node]
        rule = player_rule(player)
        verb = "push" if player is MAX else "hold"
        name = phrases.node_name(self.tree, step.node)
        return f"{rule.name} can {verb} {name} to {show(step.v)} {rule.or_better}."

    def value_read(self, step: Step) -> str:
        """Return a sentence on a value that is read, at a leaf or at the depth limit."""
        subject = phrases.node_subject(self.tree, step.node)
        v = show(step.v)
        if self.tree.is_leaf(step.node):
            return f"{subject} is a leaf, so its value is simply read: {v}, from MAX's side."
        return (
            f"{subject} is at the depth limit, so its evaluation, {v}, stands in for all that "
            "lies below it."
        )

    def value_read_earlier(self, step: Step, step_number: int) -> str:
        """Return sentences on a value that was read at an earlier step."""
        subject = phrases.node_subject(self.tree, step.node)
        if self.tree.is_leaf(step.node):
            return f"{subject} is a leaf. Its value was read at step {step_number:,}."
        return f"{subject} is at the depth limit. Its evaluation was read at step {step_number:,}."

    # A result

    def verdict(self, result: SearchResult) -> str:
        """Return what a result means for a game, as `X wins in 2 moves`; or nothing."""
        return ""

    def line_text(self, line: list[int]) -> str:
        """Return a line of play from the root."""
        return phrases.path_text(self.tree, [ROOT, *line])

    def best_play(self, result: SearchResult) -> list[str]:
        """Return any sentences on where the best move leads."""
        return []

    def result_remarks(self, result: SearchResult, depth_limit: int | None) -> list[str]:
        """Return any sentences on what a result does and does not tell."""
        return []
