"""Short questions on one look-up in a transposition table."""

from random import Random

from tutor.core.draft import Draft
from tutor.core.frame import Frame
from tutor.core.node_rules import player_rule
from tutor.core.run import record_trace, true_value
from tutor.core.settings import Settings
from tutor.core.steps import Bound, Event
from tutor.core.stored_tree import StoredTree
from tutor.core.trace import Trace
from tutor.core.tree import MAX, MIN
from tutor.core.values import show
from tutor.explain import phrases
from tutor.formats.document import Document
from tutor.learning.answers.numbers import NUMBER, YES_OR_NO
from tutor.learning.question import (
    Misconception,
    Question,
    QuestionSet,
    StepContext,
    fixed_explanation,
    fixed_predictions,
)
from tutor.learning.questions.short.building import alphabeta_settings, leaf_drafts, stepwise_set
from tutor.learning.questions.tree_spec import one_of, shuffled, weighted_one_of

TRUSTING_ANY_ENTRY = Misconception(
    "trusting any entry",
    "A bound ends a call only if it would cause a cut there.",
    "tables",
)
IGNORING_BOUNDS = Misconception(
    "using only exact entries",
    "A bound ends a call too, if it would cause a cut there.",
    "tables",
)

# The tree is A [B [D, E, F], C [G, E]], and E has a poor, a fair and a good leaf. Each case ranks
# those and the values of D, F and G, from the worst for the root's player to the best. D decides
# whether E is cut short when it is stored. F and G give the window in which it is looked up.
_EXACT = ("F", "poor", "G", "fair", "good", "D")
_ENOUGH = ("F", "G", "poor", "D", "fair", "good")
_NOT_ENOUGH = ("F", "poor", "D", "fair", "good", "G")
_CASE_WEIGHTS = {_EXACT: 1, _ENOUGH: 2, _NOT_ENOUGH: 3}  # so that yes is as likely as no
_SHARED_NAME = "E"
_TOP = 20  # the leaves lie between 0 and this

_BOUND_WORDS = {Bound.EXACT: "exactly", Bound.LOWER: "at least", Bound.UPPER: "at most"}
_RULES = {
    Bound.EXACT: "An exact entry ends the call, whatever α and β are.",
    Bound.LOWER: "A lower bound ends the call only if it is at least β.",
    Bound.UPPER: "An upper bound ends the call only if it is at most α.",
}


def table_questions(random: Random, settings: Settings) -> QuestionSet:
    """Return the questions of whether an entry ends a call, and of what the call returns."""
    settings = alphabeta_settings(settings).with_changes(table=True)
    tree = _random_tree_with_a_shared_node(random)
    trace = record_trace(tree, settings)
    look_up = _LookUp(trace)
    questions = [look_up.hit_question()]
    # Courses that fail hard differ on whether a bound from the table is kept within the window.
    if not (look_up.is_hit and look_up.is_a_bound and settings.fail == "hard"):
        questions.append(look_up.return_question())
    return stepwise_set(Document(tree, settings), trace, questions)


def _random_tree_with_a_shared_node(random: Random) -> StoredTree:
    """Return a tree in which one node is met twice, so that there is just one look-up."""
    player = one_of(random, (MAX, MIN))
    case = weighted_one_of(random, list(_CASE_WEIGHTS), _CASE_WEIGHTS.values())
    merit = dict(zip(case, sorted(shuffled(random, range(4, _TOP))[: len(case)]), strict=True))

    def node(merits: list[int], name: str | None = None) -> Draft:
        values = merits if player is MAX else [_TOP - number for number in merits]
        return Draft(leaf_drafts(values), name=name)

    def unshared(role: str) -> Draft:
        return node(shuffled(random, [merit[role], merit[role] - one_of(random, (1, 2, 3))]))

    shared = [merit["poor"], merit["fair"], merit["good"]]
    if case is _EXACT:
        shared = shuffled(random, shared)
    elif case is _NOT_ENOUGH:  # the best leaf may be anywhere after the one that causes the cut
        shared.insert(one_of(random, range(len(shared))), shared.pop(0))
    left = Draft([unshared("D"), node(shared, _SHARED_NAME), unshared("F")])
    right = Draft([unshared("G"), node(shared, _SHARED_NAME)])
    return StoredTree(Draft([left, right], kind=player))


class _LookUp:
    """The one step of a search at which the table holds an entry for the node that is called."""

    def __init__(self, trace: Trace) -> None:
        index = next(step for step in trace.entries if trace[step].event is not Event.TABLE_STORE)
        self._trace = trace
        self._frame = Frame.at(trace, index)
        self._entry = trace.entries[index]
        self._node = self._frame.current
        self._name = phrases.node_name(trace.tree, self._node)
        self._claim = f"{_BOUND_WORDS[self._entry.bound]} {show(self._entry.v)}"
        self.is_hit = self._frame.event is Event.TABLE_HIT
        self.is_a_bound = self._entry.bound is not Bound.EXACT

    def hit_question(self) -> Question:
        """Return the question of whether the entry ends the call."""
        return Question(
            label="hit",
            answer_type=YES_OR_NO,
            answer=self.is_hit,
            node=self._node,
            skill="tables",
            prompt="Can this entry end the call?",
            explain=fixed_explanation(self._verdict()),
            predict=fixed_predictions(
                (TRUSTING_ANY_ENTRY, True), (IGNORING_BOUNDS, self.is_hit and not self.is_a_bound)
            ),
            context=lambda: self._context(self._frame),
        )

    def return_question(self) -> Question:
        """Return the question of what the call returns, from the table or by a new search."""
        tree = self._trace.tree
        returned = Frame.at(self._trace, self._frame.return_index(self._node))
        value = returned.step.v
        working = show(value)
        wrong = [(TRUSTING_ANY_ENTRY, self._entry.v)]
        if not self.is_hit:
            leaves = ", ".join(show(step.v) for step in returned.returned_children(self._node))
            working = f"{player_rule(tree.kinds[self._node]).function}({leaves}) = {working}"
        elif self.is_a_bound:  # it may be searched again with cuts, or without them
            no_table = self._trace.settings.without_speedups()
            searched = Frame.last(record_trace(tree, no_table)).final_state(self._node)
            wrong.append((IGNORING_BOUNDS, searched.v))
            wrong.append((IGNORING_BOUNDS, true_value(tree, no_table, self._node)))
        return Question(
            label="value",
            answer_type=NUMBER,
            answer=value,
            node=self._node,
            skill="tables",
            prompt=f"What does this call of {self._name} return?",
            explain=fixed_explanation(f"{self._verdict()} It returns {working}."),
            predict=fixed_predictions(*wrong),
            context=lambda: self._context(returned),
        )

    def _verdict(self) -> str:
        """Return a sentence on whether the entry is enough here, and why."""
        step = self._frame.step
        if self._entry.bound is Bound.LOWER:
            relation = "reaches" if self.is_hit else "is short of"
            reason = f"The entry says {self._claim}, which {relation} β = {show(step.beta)}"
        elif self._entry.bound is Bound.UPPER:
            relation = "cannot beat" if self.is_hit else "is above"
            reason = f"The entry says {self._claim}, which {relation} α = {show(step.alpha)}"
        else:
            reason = "The entry is exact"
        return f"{reason}, so {self._name} is {'not ' if self.is_hit else ''}searched again."

    def _second_hint(self) -> str:
        """Return the hint that puts this look-up's numbers into the rule."""
        step = self._frame.step
        value = show(self._entry.v)
        if not self.is_a_bound:
            return f"The entry gives {self._name}'s true value, {value}."
        if self._entry.bound is Bound.LOWER:
            test = f"{value} ≥ {show(step.beta)}"
        else:
            test = f"{value} ≤ {show(step.alpha)}"
        return f"Is {test}? If so, return {value}. If not, search {self._name} again."

    def _context(self, after: Frame) -> StepContext:
        """Return what is shown just before the look-up, with this frame for the feedback."""
        tree = self._trace.tree
        step = self._frame.step
        caller = phrases.node_name(tree, tree.parents[self._node])
        first_caller = phrases.node_name(tree, tree.parents[self._entry.node])
        return StepContext(
            node=self._node,
            before=Frame.at(self._trace, self._frame.index - 1),
            after=after,
            situation=(
                f"{self._name} was searched under {first_caller}, and its entry in the table says "
                f"{self._claim}. Now {caller} calls it with "
                f"{phrases.window_text(step.alpha, step.beta)}."
            ),
            hints=(_RULES[self._entry.bound], self._second_hint()),
        )
