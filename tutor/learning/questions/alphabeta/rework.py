"""Works a tree with a learner's own answers, to find what follows from their earlier errors."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tutor.core.frame import Frame
from tutor.core.node_rules import player_rule, weighted_term
from tutor.core.options import WINDOW
from tutor.core.tree import CHANCE, MAX, ROOT
from tutor.core.values import Value, show
from tutor.explain import phrases
from tutor.learning.answers.nodes import search_leaves
from tutor.learning.answers.numbers import NODE_VALUE, YES_OR_NO, is_close
from tutor.learning.question import (
    ALPHA,
    BETA,
    MOVE_KEY,
    SKIPPED_KEY,
    WINDOWS,
    Answers,
    Evidence,
    Key,
    Prediction,
    Question,
    fixed_explanation,
)
from tutor.learning.questions.alphabeta.from_trace import (
    explain_bound,
    last_bounds,
    move_question,
)
from tutor.learning.questions.alphabeta.imitation import imitate
from tutor.learning.questions.alphabeta.misconceptions import (
    BACKWARDS,
    FORGOTTEN_UPDATE,
    cut_test,
    predictions,
)
from tutor.learning.questions.alphabeta.situation import Answer, Decision, Situation, Window
from tutor.render.terminal.highlights import EDGE, VALUE

_SLOTS = (ALPHA, BETA)  # in the order of a window
_MOST_TERMS = 8


def rework(end: Frame, parts: Sequence[str], answers: Answers) -> dict[Key, Question]:
    """Return each question with the answer that follows from the learner's earlier ones."""
    return _Reworking(end, answers, has_windows=WINDOWS in parts).questions


def _compare_with_key(reworked: Value, in_key: Value | None) -> str:
    """Return a sentence on how a reworked value differs from the key's; or "", if it does not."""
    if in_key is None:
        return " The search itself skips this node."
    if reworked == in_key:
        return ""
    return f" That follows from your earlier answers; the key has {show(in_key)}."


def _explain_value(situation: Situation, value: Value, in_key: Value | None) -> str:
    """Return how a node's value follows from the learner's own values for its children."""
    tree = situation.tree
    here = phrases.node_subject(situation.tree, situation.node)
    shown = situation.returned[:_MOST_TERMS]
    more = ["…"] if len(shown) < len(situation.returned) else []
    if situation.player is CHANCE:
        terms = [weighted_term(tree, child.node, child.value) for child in shown]
        reason = f"{here} is a chance node: {' + '.join(terms + more)} = {show(value)}."
    else:
        values = ", ".join([show(child.value) for child in shown] + more)
        choice = f"{player_rule(situation.player).function}({values})"
        reason = f"{here} is a {situation.player.name} node: {choice} = {show(situation.v)}."
    if value != situation.v:
        reason += f" Fail-hard keeps that within the window, and returns {show(value)}."
    return reason + _compare_with_key(value, in_key)


def _explain_cut(situation: Situation, is_cut_in_the_key: bool) -> str:
    """Return why a node cuts or goes on, by the learner's own numbers."""
    tree = situation.tree
    here = phrases.node_name(situation.tree, situation.node)
    result = f"{here} goes on"
    if situation.passes:
        result = f"{here} skips {phrases.node_names(tree, situation.remaining)}"
    searched = phrases.node_name(tree, situation.child)
    reason = f"After {searched} the test is {cut_test(situation)}, so {result}."
    if is_cut_in_the_key == situation.passes:
        return reason
    in_key = "a cut" if is_cut_in_the_key else "no cut"
    return f"{reason} That follows from your earlier answers; the key has {in_key} here."


class _Reworking:
    """Answers each decision of `imitate` as the learner did, and notes what the rules give."""

    def __init__(self, end: Frame, answers: Answers, has_windows: bool) -> None:
        self._end = end
        self._answers = answers
        self._has_windows = has_windows
        self._skipped: frozenset[int] | None = answers.get(SKIPPED_KEY)
        self._handed_down: dict[int, Situation] = {}  # by the child that was handed a window
        self._updates: dict[int, list[Situation]] = {}  # by node
        self._rightly_skipped: list[int] = []  # by the learner's own numbers
        self.questions: dict[Key, Question] = {}

        root = imitate(end.tree, end.settings, self._answer).last
        if root and root.player is not CHANCE and MOVE_KEY in answers:
            self._add_move(root._replace(decision=Decision.MOVE))
        self._add_unvisited()

    def _answer(self, situation: Situation) -> Answer:
        """Return the learner's answer to one decision, and add the question that it answers."""
        match situation.decision:
            case Decision.WINDOW:
                self._handed_down[situation.child] = situation
                return self._window_received(situation)
            case Decision.BOUNDS:
                self._updates.setdefault(situation.node, []).append(situation)
            case Decision.CUT:
                is_cut = situation.passes
                if self._skipped is not None:
                    self._add_cut(situation)
                    is_cut = self._skipped.issuperset(
                        search_leaves(self._end.move_order, situation.remaining[0])
                    )
                if is_cut and situation.passes:
                    self._rightly_skipped += situation.remaining
                return is_cut
            case Decision.RETURN:
                value = self._add_value(situation)
                if self._has_windows and situation.has_window:
                    for slot in _SLOTS:
                        self._add_bound(situation, slot, value)
                return value
        return situation.right_answer()

    # Values, cuts and the move

    def _add_value(self, situation: Situation) -> Value:
        """Add the question on a node's value, and return the value that the learner used."""
        node = situation.node
        follows = situation.right_answer()
        state = self._end.state(situation.node)
        assert not isinstance(follows, tuple)
        in_key = state.v if state else None
        self.questions[node, VALUE] = Question(
            label="",
            answer_type=NODE_VALUE,
            answer=follows,
            explain=lambda given: _explain_value(situation, follows, in_key),
            predict=lambda: predictions(situation),
        )
        given: Value | None = self._answers.get((node, VALUE))
        if given is None:
            return follows
        for exact in (in_key, follows):  # a rounded average stands for the exact one
            if exact is not None and is_close(given, exact):
                return exact
        return given

    def _add_cut(self, situation: Situation) -> None:
        """Add the question of whether a node cuts, by the learner's own numbers."""
        following = situation.remaining[0]
        # A lost bound explains a missed cut only if other cuts were made, and it is not written.
        is_in_doubt = self._has_windows or not self._skipped

        def predict() -> Iterator[Prediction]:
            for prediction in predictions(situation):
                is_a_habit = prediction.misconception.evidence is Evidence.HABIT
                is_reversed = prediction.misconception is BACKWARDS.misconception
                if is_reversed or not (is_a_habit and is_in_doubt):
                    yield prediction

        self.questions[following, EDGE] = Question(
            label="",
            answer_type=YES_OR_NO,
            answer=situation.passes,
            explain=lambda given: _explain_cut(situation, self._end.state(following) is None),
            predict=predict,
        )

    def _add_move(self, situation: Situation) -> None:
        """Add the question of the best move, by the learner's own values."""
        in_key = move_question(self._end)
        best = situation.best_child()

        def explain(move: int) -> str:
            if best == in_key.answer:
                return in_key.explain(move)
            name = phrases.node_name(situation.tree, best)
            return f"By your own values the best move is {name}. In the key, {in_key.explain(move)}"

        self.questions[MOVE_KEY] = replace(
            in_key, answer=best, explain=explain, predict=lambda: predictions(situation)
        )

    def _add_unvisited(self) -> None:
        """Add the nodes that the key visits, but that follow a cut in the learner's own working."""
        tree = self._end.tree
        for top in self._rightly_skipped:
            for node in filter(self._end.state, tree.walk(top)):
                reason = f"Your own working skips {phrases.node_name(tree, node)}."
                for slot in (VALUE, *_SLOTS):
                    self.questions[node, slot] = Question(
                        label="",
                        answer_type=NODE_VALUE,
                        answer=None,
                        explain=fixed_explanation(reason),
                    )

    # α and β

    def _written(self, node: int, slot: str) -> Value | None:
        """Return what the learner wrote in one of a node's blanks, or None."""
        value: Value | None = self._answers.get((node, slot))
        return value

    def _window_received(self, situation: Situation) -> Window:
        """Return the window that a child starts with, in the learner's own working.

        A node never changes the other player's bound, so that one is taken as the learner wrote it.
        """
        window = situation.right_answer()
        assert isinstance(window, tuple)
        if situation.tree.kinds[situation.child] is MAX:
            beta = self._written(situation.child, BETA)
            return window if beta is None else (window[0], beta)
        alpha = self._written(situation.child, ALPHA)
        return window if alpha is None else (alpha, window[1])

    def _starting_bound(self, node: int, slot: str) -> Value:
        """Return the α or β that a node should be handed, by its parent's numbers."""
        if node == ROOT:
            return self._end.settings.option_range(WINDOW)[_SLOTS.index(slot)]
        window = self._handed_down[node].right_answer()
        assert isinstance(window, tuple)
        return window[_SLOTS.index(slot)]

    def _add_bound(self, situation: Situation, slot: str, value: Value) -> None:
        """Add the question of a node's last α or β. `value` is the node's, as it was written."""
        node = situation.node
        start = self._starting_bound(situation.node, slot)
        is_movers_bound = (slot == ALPHA) == (situation.player is MAX)
        follows = [situation.own_bound] if is_movers_bound else [start]
        if is_movers_bound and situation.passes:  # with the last update, or without it
            follows.append(self._updates[node][-1].own_bound)
            if situation.settings.update == "after":
                follows.reverse()
        accepted = [*follows, *self._copied_errors(situation, slot, is_movers_bound, value)]

        def explain(given: Value | None) -> str:
            in_key = last_bounds(self._end, node, slot)
            nearest = follows[0] if follows[0] in in_key else next(iter(in_key), None)
            reason = explain_bound(situation.tree, node, slot, start, follows[0])
            return reason + _compare_with_key(follows[0], nearest)

        self.questions[node, slot] = Question(
            label="",
            answer_type=NODE_VALUE,
            answer=follows[0],
            explain=explain,
            accepts=accepted.__contains__,
            predict=lambda: self._bound_predictions(node, slot, is_movers_bound),
        )

    def _copied_errors(
        self, situation: Situation, slot: str, is_movers_bound: bool, value: Value
    ) -> Iterator[Value]:
        """Yield wrong bounds that only repeat an error in the node's value, or its parent's bound.

        Such an error has cost its marks there, so it is accepted here.
        """
        node = situation.node
        if is_movers_bound and value != situation.right_answer():
            yield value
            yield situation.pick([self._starting_bound(node, slot), value])
        if node == ROOT:
            return
        parent = situation.tree.parents[node]
        inherited = self._written(parent, slot)
        if inherited is None or inherited in last_bounds(self._end, parent, slot):
            return
        # The copy must agree with the rest of what is written here. No window starts closed, and
        # a player's own bound is at least as good as the value that it found.
        alpha = self._written(node, ALPHA)
        beta = self._written(node, BETA)
        is_open = alpha is None or beta is None or alpha < beta
        if is_movers_bound:
            agrees = is_open and situation.pick([inherited, value]) == inherited
        else:
            agrees = is_open or value == (alpha if slot == BETA else beta)
        if agrees:
            yield inherited

    def _bound_predictions(
        self, node: int, slot: str, is_movers_bound: bool
    ) -> Iterator[Prediction]:
        """Yield what each misconception about whole windows gives for this one bound."""
        index = _SLOTS.index(slot)
        if not is_movers_bound:
            if node != ROOT:
                for prediction in predictions(self._handed_down[node]):
                    yield prediction._replace(answer=prediction.answer[index])
            return
        for update in self._updates[node]:
            yield Prediction(FORGOTTEN_UPDATE, update.own_bound)
        other = self._written(node, _SLOTS[1 - index])
        for prediction in predictions(self._updates[node][-1]):
            if other in (None, prediction.answer[1 - index]):
                yield prediction._replace(answer=prediction.answer[index])
