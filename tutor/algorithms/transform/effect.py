"""What a transform did to the move and to the cuts, and whether it could have done anything."""

from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from tutor.algorithms.transform.leaves import Transformed
from tutor.algorithms.transform.rounding import TOLERANCE
from tutor.core.node_rules import CombiningRule, rule_at
from tutor.core.options import NONE
from tutor.core.recorder import Recorder
from tutor.core.run import solve
from tutor.core.tree import NO_NODE
from tutor.core.values import Value, is_finite, show
from tutor.explain import phrases
from tutor.system.text import listed

_MOST_NAMED = 6  # pruned nodes


def note_original_search(recorder: Recorder) -> None:
    """Search the tree as it was before its transform, and keep the result with the recorder."""
    original = recorder.algorithm_state[Transformed].original
    before = solve(original, recorder.settings.with_changes(transform=NONE))
    recorder.algorithm_state[TransformEffect] = before


class TransformEffect:
    """Compares a finished search of a transformed tree with that of the original."""

    def __init__(self, after: Recorder) -> None:
        self.after = after
        self.before: Recorder = after.algorithm_state[TransformEffect]
        self.transformed: Transformed = after.algorithm_state[Transformed]
        self.tree = after.tree
        self.has_move = after.result.best_move != NO_NODE
        self.can_cut = not after.algorithm.no_cuts_reason(after.tree)
        self._pairs = sorted(self.transformed.new_values.items())  # old and new values

    # What happened

    @property
    def changed_move(self) -> bool:
        return self.before.result.best_move != self.after.result.best_move

    @property
    def changed_cuts(self) -> bool:
        return set(pruned_nodes(self.before)) != set(pruned_nodes(self.after))

    def move_sentence(self) -> str:
        """Return a sentence on whether the best move changed."""
        new = phrases.move_name(self.tree, self.after.result.best_move)
        if not self.changed_move:
            return f"The move is still {new}."
        old = phrases.move_name(self.tree, self.before.result.best_move)
        return f"The move changed from {old} to {new}."

    def cuts_sentence(self) -> str:
        """Return a sentence on whether the same nodes were pruned."""
        if not self.changed_cuts:
            return "The cuts are the same."
        old = self._pruned_text(self.before)
        return f"The cuts changed: it pruned {old}, and now prunes {self._pruned_text(self.after)}."

    def _pruned_text(self, search: Recorder) -> str:
        nodes = pruned_nodes(search)
        names = [phrases.short_name(self.tree, node) for node in nodes[:_MOST_NAMED]]
        return listed(names, len(nodes)) or "nothing"

    # What could have happened

    @cached_property
    def disorder(self) -> tuple[Value, Value] | None:
        """Two old values, the lower first, whose new ones are not in that order; or None."""
        for (low, new_low), (high, new_high) in pairwise(self._pairs):
            if new_low >= new_high:
                return low, high
        return None

    @property
    def lost_infinity(self) -> Value | None:
        """An infinite old value whose new one is different, or None."""
        return next((old for old, new in self._pairs if not is_finite(old) and new != old), None)

    @property
    def is_linear(self) -> bool:
        """Whether the finite values are changed by one multiplication and one addition."""
        unrounded = self.transformed.unrounded
        slopes = [
            Fraction(unrounded[high] - unrounded[low]) / Fraction(high - low)
            for low, high in pairwise(sorted(filter(is_finite, unrounded)))
        ]
        tolerance = TOLERANCE if self.transformed.expression.is_approximate else 0
        return not slopes or max(slopes) - min(slopes) <= tolerance

    @cached_property
    def averaging_node(self) -> int:
        """The first node that the search may reach at which values are averaged, or NO_NODE."""
        if not (self.tree.has_chance or self.tree.rules):
            return NO_NODE
        move_order = self.after.final_pass.move_order
        for node in move_order.postorder():
            rule = rule_at(self.tree, node)
            count = len(move_order.children(node))
            if count and isinstance(rule, CombiningRule) and rule.takes_an_average(count):
                return node
        return NO_NODE

    @property
    def is_safe(self) -> bool:
        """Whether the move and the cuts were bound to stay the same."""
        if self.disorder or self.lost_infinity is not None:
            return False
        return self.averaging_node == NO_NODE or self.is_linear

    def reason(self) -> str:
        """Return sentences on why the move and the cuts could change, or could not."""
        text = self.transformed.expression.text
        kept = "the move and the cuts" if self.can_cut else "the move"
        if not self.has_move:
            kept = "the cuts" if self.can_cut else "the choices"
        if self.disorder:
            low, high = self.disorder
            new_low, new_high = (self.transformed.new_values[old] for old in self.disorder)
            return (
                f"{text} does not keep the leaves in order: {show(low)} < {show(high)}, but they "
                f"become {show(new_low)} and {show(new_high)}. So {kept} need not stay the same."
            )
        if (infinity := self.lost_infinity) is not None:
            new = show(self.transformed.new_values[infinity])
            return (
                f"{text} keeps the leaves in order, but makes {show(infinity)} into {new}, which "
                "cut tests and averages treat otherwise. So the search need not stay the same."
            )
        if self.averaging_node == NO_NODE:
            return (
                f"{text} keeps these leaves in order, and the search only compares them. "
                f"So {kept} could not change."
            )
        where = phrases.node_name(self.tree, self.averaging_node)
        if self.is_linear:
            return (
                f"On these leaves, {text} is linear and increasing, so it keeps averages in order "
                f"too, as at {where}. So {kept} could not change."
            )
        return (
            f"{text} keeps these leaves in order, but it is not linear, and {where} takes an "
            f"average. Averages can change places, so {kept} need not stay the same."
        )


def pruned_nodes(search: Recorder) -> list[int]:
    """Return the top node of each subtree that a finished search's last pass skipped."""
    return list(search.pruned_in(search.final_pass))
