"""The questions on cuts.

At a step, a cut is a question of yes or no. On a sheet the learner lists the leaves that are
skipped, and that list is broken down into the same questions.
"""

from collections.abc import Callable, Collection, Iterator
from functools import cached_property

from tutor.algorithms.alphabeta.cuts import is_deep_cut
from tutor.core.frame import Frame
from tutor.core.steps import Event, Step
from tutor.core.tree import CHANCE, MAX, ROOT
from tutor.core.values import Value
from tutor.explain import phrases
from tutor.learning.answers.nodes import search_leaves, skipped_type
from tutor.learning.answers.numbers import YES_OR_NO
from tutor.learning.question import (
    PRUNED,
    Evidence,
    Misconception,
    Prediction,
    Question,
    fixed_explanation,
)
from tutor.learning.questions.depth_first import last_step_of, narration_text
from tutor.render.terminal.highlights import EDGE

MISSED_CUT = Misconception(
    "missing a cut",
    "After each child, MAX tests v against β and MIN tests v against α.",
    "cut",
    Evidence.PLAIN,
)
EARLY_CUT = Misconception(
    "cutting too soon",
    "A node cuts only once its v has reached the other player's bound.",
    "cut",
    Evidence.PLAIN,
)
NEVER_CUTTING = Misconception(
    "never cutting",
    "After each child, a node tests whether the rest can still matter.",
    "cut",
    Evidence.SHORTCUT,
)
CUT_MISCONCEPTIONS = (MISSED_CUT, EARLY_CUT, NEVER_CUTTING)

_SKIPPED_ALIASES = (
    *("pruned", "leaves skipped", "leaves pruned", "skipped leaves", "pruned leaves"),
    *("nodes skipped", "nodes pruned", "skipped nodes", "pruned nodes", "pruned edges"),
)

CutQuestionMaker = Callable[[Frame], Question]  # given the frame of a cut test


def cut_limit(frame: Frame) -> Value:
    """Return the bound that the current node's cut test compares v with."""
    return frame.step.beta if frame.tree.kinds[frame.current] is MAX else frame.step.alpha


def frame_after_test(test: Frame) -> Frame:
    """Return the frame of the cut that a test leads to, or else the test's own."""
    is_cut = test.trace[test.index + 1].event is Event.CUT
    return Frame.at(test.trace, test.index + 1) if is_cut else test


def cut_question(test: Frame) -> Question:
    """Return the question of whether the current node cuts at this test."""
    tree = test.tree
    child = test.step.child
    after = frame_after_test(test)
    remaining = test.move_order.siblings_after(child)
    is_a_tie = bool(remaining) and test.step.v == cut_limit(test)
    skill = "cuts"
    if is_deep_cut(after):
        skill = "deep cuts"
    elif is_a_tie:
        skill = "ties"
    node, slot = (remaining[0], EDGE) if remaining else (child, "last test")
    return Question(
        label=tree.name(node),
        answer_type=YES_OR_NO,
        answer=after.event is Event.CUT,
        node=node,
        slot=slot,
        part=PRUNED,
        skill=skill,
        prompt=f"Does {phrases.node_name(tree, test.current)} cut here, and skip any children?",
        step=after.index,
        is_a_tie=is_a_tie and tree.kinds[test.current] is not CHANCE,
        explain=lambda given: after.presenter.narration().why,
        predict=lambda: [
            Prediction(MISSED_CUT, False),
            Prediction(EARLY_CUT, True),
            Prediction(NEVER_CUTTING, False),
        ],
    )


def skipped_question(
    end: Frame, make_cut: CutQuestionMaker = cut_question, optional: Collection[int] = ()
) -> Question:
    """Return the question of which leaves are skipped. `optional` leaves may be listed or not."""
    skipped = frozenset(leaf for leaf in search_leaves(end.move_order) if end.state(leaf) is None)
    answer_type = skipped_type(end.move_order)

    def break_down(listed: frozenset[int]) -> Iterator[tuple[Question, bool]]:
        listed = listed.difference(optional) | skipped.intersection(optional)
        return _CutDecisions(end, make_cut, listed).decisions_under(ROOT)

    def explain(given: frozenset[int]) -> str:
        first_cut = end.trace.cut_steps[:1]
        reasons = [narration_text(end.trace, index) for index in first_cut]
        return " ".join([f"The search skips: {answer_type.show(skipped)}.", *reasons])

    return Question(
        label="skipped",
        answer_type=answer_type,
        answer=skipped,
        slot=EDGE,
        part=PRUNED,
        skill="cuts",
        aliases=_SKIPPED_ALIASES,
        step=next(iter(end.trace.cut_steps), None),
        explain=explain,
        break_down=break_down,
    )


class _CutDecisions:
    """Finds the decisions that lie behind a list of skipped leaves.

    Each of the search's cuts has a weight of 1. A false cut takes the weight of those that it
    hides, and going on where there is no cut has none.
    """

    def __init__(self, end: Frame, make_cut: CutQuestionMaker, listed: frozenset[int]) -> None:
        self._end = end
        self._make_cut = make_cut
        self._listed = listed

    def _test_after(self, child: int) -> Frame | None:
        """Return the frame of the test that follows a child's return, if there is one."""
        trace = self._end.trace
        parent = self._end.tree.parents[child]
        for index in range(self._end.return_index(child) + 1, len(trace)):
            step = trace[index]
            if step.event is Event.TEST and step.child == child:
                return Frame.at(trace, index)
            if step.node not in (child, parent):
                break
        return None

    @cached_property
    def _cuts(self) -> list[Step]:
        """The steps at which the search cuts."""
        return [self._end.trace[index] for index in self._end.trace.cut_steps]

    def _is_struck(self, node: int) -> bool:
        """Return whether the learner listed every leaf under a node as skipped."""
        children = self._end.move_order.children(node)
        return all(map(self._is_struck, children)) if children else node in self._listed

    def _cuts_hidden_by(self, tops: Collection[int]) -> int:
        """Return how many of the search's cuts are made at or below these nodes."""
        lineage = self._end.tree.lineage
        return sum(any(node in tops for node in lineage(cut.child)) for cut in self._cuts)

    def decisions_under(self, node: int) -> Iterator[tuple[Question, bool]]:
        """Yield a question for each decision at or below a node, and whether a cut was made."""
        children = self._end.move_order.children(node)
        for position, child in enumerate(children):
            is_struck = self._is_struck(child)
            rest = children[position:]
            follows_a_search = position > 0 and not self._is_struck(children[0])
            if self._end.state(child) is None:
                yield self._question(children[position - 1], child, weight=1), is_struck
                left_out = [later for later in rest if not self._is_struck(later)]
                if is_struck and left_out:
                    yield (
                        self._untested_edge_question(left_out[0], is_skipped=True, weight=0),
                        False,
                    )
                return
            if not is_struck:
                if position > 0:
                    yield self._question(children[position - 1], child, weight=0), False
                yield from self.decisions_under(child)
            elif follows_a_search and all(map(self._is_struck, rest)):
                weight = self._cuts_hidden_by(rest)
                yield self._question(children[position - 1], child, weight), True
                return
            else:
                weight = self._cuts_hidden_by([child])
                yield self._untested_edge_question(child, is_skipped=False, weight=weight), True

    def _question(self, searched: int, following: int, weight: int) -> Question:
        """Return the question of whether the search cuts between a child and the next."""
        test = self._test_after(searched)
        if test is None:
            return self._untested_edge_question(following, is_skipped=False, weight=weight)
        question = self._make_cut(test)
        question.weight = weight
        return question

    def _untested_edge_question(self, node: int, is_skipped: bool, weight: int) -> Question:
        """Return the question on an edge whose fate is not decided by a test just before it."""
        end = self._end
        tree = self._end.tree
        parent = tree.parents[node]
        here = phrases.node_name(tree, parent)
        if is_skipped or node != end.move_order.children(parent)[0]:
            reason = f"A cut at {here} skips all of its later children, and not only the next."
        else:
            reason = f"Until one child has been searched, {here} has no v to test. "
            reason += "The first is never cut."
        if tree.kinds[parent] is CHANCE and not any(cut.node == parent for cut in self._cuts):
            reason = f"The average at {here} needs every outcome, so none is skipped."
        return Question(
            label=tree.name(node),
            answer_type=YES_OR_NO,
            answer=is_skipped,
            node=node,
            slot=EDGE,
            part=PRUNED,
            skill="cuts",
            step=last_step_of(end, node) if is_skipped else end.entry_index(node),
            weight=weight,
            explain=fixed_explanation(reason),
            is_reworkable=False,
        )
