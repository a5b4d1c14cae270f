"""What one step of a depth-first search computes, and why. Each algorithm adds its own steps."""

from collections.abc import Sequence

from tutor.core.frame import Frame
from tutor.core.node_rules import CombiningRule, player_rule, rule_at
from tutor.core.presenter import Explanation
from tutor.core.steps import Bound, Event, Step
from tutor.core.tree import NO_NODE, ROOT
from tutor.core.values import Value, show
from tutor.explain import phrases
from tutor.explain.inspection import Inspector
from tutor.explain.phrasing import phrasing_for
from tutor.explain.report import pruned_facts


class Narrator:
    """Narrates the steps that all depth-first searches have, and lays out those of a cut."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.tree = frame.tree
        self.settings = frame.settings
        self.step = frame.step
        self.node = self.step.node
        self.kind = self.tree.kinds[self.node]
        self.phrasing = phrasing_for(frame.tree, frame)
        rule = rule_at(self.tree, self.node)
        # If nobody chooses at the node, `combining` is its rule. Otherwise `player` is.
        self.combining = rule if isinstance(rule, CombiningRule) else None
        self.player = player_rule(self.kind)
        self.has_running_v = rule.has_running_v
        self.is_limited = frame.move_order.is_limited(self.node)  # as by a fixed move

        # Words that most sentences need.
        self.player_name = self.phrasing.player_name(self.kind)
        self.opponent_name = self.phrasing.player_name(self.kind.opponent)
        self.here = self.name(self.node)
        self.subject = phrases.node_subject(self.tree, self.node)  # to begin a sentence
        self.v = show(self.step.v)

    def name(self, node: int) -> str:
        """Return a node's name for the middle of a sentence."""
        return phrases.node_name(self.tree, node)

    @property
    def before_child(self) -> Step:
        """The node's state as it called the child that has just returned."""
        return self.frame.caller_state(self.step.child)

    @property
    def child_value(self) -> Value:
        """The value of the child that has just returned."""
        return self.frame.final_state(self.step.child).v

    @property
    def remaining(self) -> Sequence[int]:
        """The children that come after the one that has just returned."""
        return self.frame.move_order.siblings_after(self.step.child)

    # The whole step

    def explanation(self) -> Explanation:
        """Return the step's working, and the reason for it."""
        event = self.step.event
        if event is Event.DONE:
            return self._result()
        return Explanation(self.working(), self.why(), continues_working=event is not Event.ENTER)

    def question(self) -> Explanation | None:
        """Return the step with its result left out, or None if it has no result to predict."""
        if self.step.event is Event.FOLD and self.has_running_v:
            child = phrases.node_subject(self.tree, self.step.child)
            prompt = f"{child} gave {show(self.child_value)}. What is v at {self.here} now?"
            return Explanation([f"{self.fold_formula()} = ?"], prompt)
        if self.step.event is Event.RETURN:
            prompt = f"What does {self.here} return"
            if self.frame.best_child(self.node) != NO_NODE and self.step.bound is Bound.EXACT:
                prompt += f", and where would {self.player_name} move"
            return Explanation(["return ?"], f"{prompt}?")
        return None

    def _result(self) -> Explanation:
        """Return the last step's account of the finished search."""
        trace = self.frame.trace
        report = trace.report
        lines = [f"{label} {text}" for label, text in [*report.answer(), *pruned_facts(trace)]]
        title = self.settings.implementation.title.capitalize()
        sentences = [
            *self.phrasing.best_play(trace.result),
            f"{title} {report.work_and_savings()}.",
            *report.remarks(),
        ]
        return Explanation(lines, " ".join(sentences))

    # The working

    def working(self) -> list[str]:
        """Return the lines of computation to show at this step."""
        return [self.line()]

    def line(self) -> str:
        """Return the line of computation that this step adds."""
        match self.step.event:
            case Event.ENTER if self.combining:
                return self.combining.code("")[0]
            case Event.ENTER:
                return f"v = {self.v}"
            case Event.LEAF:
                return f"{phrases.short_name(self.tree, self.node)} = {self.v}"
            case Event.FOLD if not self.has_running_v:
                return self.fold_formula()
            case Event.FOLD if self.combining:
                return f"{self.fold_formula()} = {phrases.exact_and_decimal(self.step.v)}"
            case Event.FOLD:
                return f"{self.fold_formula()} = {self.v}"
            case Event.TEST | Event.CUT:
                return f"{self.cut_test_text()}  {self._test_answer()}"
            case _ if not self.has_running_v:
                formula = Inspector(self.frame, self.node).formula(Inspector.most_terms)
                return f"return {formula} = {phrases.exact_and_decimal(self.step.v)}"
            case _ if self.combining:
                return f"return {phrases.exact_and_decimal(self.step.v)}"
            case _:
                return f"return v = {self.v}"

    def fold_formula(self) -> str:
        """Return how the child's value goes into v, without the result: `v = min(∞, -3)`."""
        old_v = self.before_child.v
        if self.combining:
            values = _ReturnedValues(self.frame, self.step.child)
            return self.combining.step_formula(self.tree, old_v, self.step.child, values)
        return f"v = {self.player.function}({show(old_v)}, {show(self.child_value)})"

    # The reason

    def why(self) -> str:
        """Return the sentences that explain this step."""
        match self.step.event:
            case Event.ENTER:
                return self.why_enter()
            case Event.LEAF:
                return self.why_leaf()
            case Event.FOLD:
                return self.why_fold()
            case Event.TEST:
                return self.why_test()
            case Event.CUT:
                return self.why_cut()
            case Event.RETURN:
                return self.why_return()
        raise ValueError(f"{type(self).__name__} has no words for {self.step.event}")

    def why_enter(self) -> str:
        if self.combining:
            return f"Nobody chooses at {self.here}: its value is {self.combining.definition}."
        if self.is_limited:
            return f"{self.tree.rules[self.node].premise(self.tree)} {self.starting_state()}"
        return f"{self.phrasing.whose_turn(self.node)} {self.starting_state()}"

    def starting_state(self) -> str:
        """Return a sentence on what a player's node begins with."""
        return f"v, the best so far, starts at {self.v}: no child can be worse."

    def why_leaf(self) -> str:
        return self.phrasing.value_read(self.step)

    def why_fold(self) -> str:
        step = self.step
        child = self.frame.final_state(step.child)
        fact = self.phrasing.proven_value(child)
        if self.combining:
            effect = self.combining.describe_child(self.tree, step.child, not self.remaining)
            return fact + effect
        if step.best == step.child:
            return fact + self._why_v_is_replaced(child)
        if child.v == step.v:
            return fact + self._why_an_equal_child_loses(child)
        if child.bound == self.player.partial_bound:
            return f"{fact}. v stays {self.v}."
        best = self.phrasing.value_text(step.v, self.kind)
        return f"{fact}, which does not beat {best} for {self.player_name}, so v stays."

    def _why_v_is_replaced(self, child: Step) -> str:
        """Return what follows "C is worth 3" when the child's value becomes v."""
        player = self.player_name
        before = self.before_child
        if not child.bound & self.player.partial_bound:
            return f", and perhaps worse for {player}. v becomes {self.v}, but that is no promise."
        if before.event is Event.ENTER and self.is_limited:
            return f". {player} has no choice but to take it."
        if before.event is Event.ENTER:
            return f". As the first child, it is {player}'s best so far."
        if before.children_bounded:
            old_best = self.phrasing.value_text(before.v, self.kind)
            return f", which beats {old_best}: it is {player}'s new best."
        return f", so v becomes {self.v}. An earlier child gave only a bound, and may be better."

    def _why_an_equal_child_loses(self, child: Step) -> str:
        """Return what follows "C is worth 3" when the child's value equals v."""
        if child.bound is not Bound.EXACT:
            name = self.name(child.node)
            return f". A bound need not be a tie, so v stays and {name} is not chosen."
        if self.frame.final_state(self.step.best).bound is Bound.EXACT:
            return ", the same as v. On a tie the earlier child keeps its place."
        earlier = self.name(self.step.best)
        return f", so v stays. The {self.v} from {earlier} was a bound, so this need not be a tie."

    def why_return(self) -> str:
        if self.node == ROOT:
            ending = f"It is the root, so the {phrases.search_or_pass(self.frame)} is over."
        else:
            ending = self.going_up(self.name(self.tree.parents[self.node]))
        return f"{self.return_sentence()} {ending}"

    def return_sentence(self) -> str:
        """Return a sentence on what the node is worth as it returns."""
        fact = self.phrasing.proven_value(self.step)
        if self.combining:
            values = _ReturnedValues(self.frame, self.step.child)
            return fact + self.combining.describe_return(values)
        if self.step.bound is Bound.NONE:
            return f"{fact}: moves that were skipped could make it more or less."
        if self.step.bound is not Bound.EXACT:
            return f"{fact}. That is a bound: {self.why_only_a_bound()}."
        if not self.is_limited and self.phrasing.is_unbeatable(self.step.v, self.kind.opponent):
            return f"{fact}, whatever {self.player_name} does."
        best_child = self.frame.best_child(self.node)
        if best_child != NO_NODE:
            return f"{fact}: {self.player_name} would {self.phrasing.move_to(best_child)}."
        return f"{fact}."

    def why_only_a_bound(self) -> str:
        """Return the clause that follows "That is a bound:" as a node returns."""
        return "moves that were skipped could change it"

    def going_up(self, parent: str) -> str:
        """Return a sentence on what goes up to the parent, which has this name."""
        return f"The value goes up to {parent}."

    # Cuts. A search that calls its recorder's `test` must override the first four.

    def cut_test_text(self) -> str:
        """Return the cut test, in letters and then in numbers: `v ≤ α ?  2 ≤ 3`."""
        raise NotImplementedError

    def passed_test(self) -> str:
        """Return a test that has passed as one statement, for the worked answer: `v = 2 ≤ 3`."""
        raise NotImplementedError

    def why_test(self) -> str:
        """Return the sentences that explain the outcome of the cut test."""
        raise NotImplementedError

    def why_cut(self) -> str:
        """Return the sentences that explain why the `remaining` children are skipped."""
        raise NotImplementedError

    def _test_answer(self) -> str:
        """Return `no`, `yes`, or `yes: cut` if there are children left to skip."""
        if not self.step.test_passed:
            return "no"
        return phrases.CUT_VERDICT if self.remaining else "yes"


class _ReturnedValues(Sequence[Value]):
    """The values of a child and its earlier siblings. Each is looked up only if it is read."""

    def __init__(self, frame: Frame, last_child: int) -> None:
        self._frame = frame
        siblings = frame.move_order.children(frame.tree.parents[last_child])
        self._children = siblings[: siblings.index(last_child) + 1]

    def __len__(self) -> int:
        return len(self._children)

    def __getitem__(self, index: int) -> Value:  # type: ignore[override]  # it takes no slices
        return self._frame.final_state(self._children[index]).v
