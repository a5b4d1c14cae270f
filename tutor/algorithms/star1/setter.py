"""What an assignment can ask on pruning under chance."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import ClassVar

from tutor.algorithms.alphabeta.cuts import cut_cause
from tutor.algorithms.star1.coach import LEFT_OUT, NEVER_CUTS, UNWEIGHTED
from tutor.algorithms.star1.narration import factor
from tutor.algorithms.star1.search import is_strict, with_the_rest
from tutor.explain import phrases
from tutor.formats.document import Document
from tutor.model.tree import CHANCE, NO_NODE
from tutor.model.values import Utilities, Value, show, spell
from tutor.practice.cards import Form
from tutor.search.frame import Frame
from tutor.search.route import Route
from tutor.search.run import true_values
from tutor.worksheets import items
from tutor.worksheets.items import BEST_MOVE, PRUNED, ROOT_VALUE
from tutor.worksheets.readings import read_numbers
from tutor.worksheets.task import Given, Item
from tutor.worksheets.trace_setter import WrappingSetter

INTERVALS = "intervals"
_INTERVAL = Form(
    partial(read_numbers, 2, "[-1, 2.5]"), lambda ends: "[{}, {}]".format(*map(spell, ends))
)


def _gambles(route: Route) -> list[int]:
    inner = items.inner_nodes(route)
    return [node for node in inner if route.tree.kinds[node] is CHANCE and route.children(node)[1:]]


def _skipped_at_a_bound(end: Frame) -> set[int]:
    """Return the leaves that are skipped only because the root's α and β start at the bounds.

    Many courses start them at -∞ and ∞, so these leaves cost no marks either way.
    """
    leaves: set[int] = set()
    for index in end.trace.cut_steps:
        cut = Frame.at(end.trace, index)
        if end.tree.kinds[cut.current] is CHANCE:
            continue
        cause = cut_cause(cut)
        if cause is not None and cause.node == NO_NODE:
            for child in end.route.after(cut.step.child):
                leaves.update(end.tree.leaves(child))
    return leaves


class Star1Setter(WrappingSetter):
    asks: ClassVar[Mapping[str, int]] = {INTERVALS: 3, PRUNED: 3, ROOT_VALUE: 1, BEST_MOVE: 1}
    lesson = "bounds"
    usual: ClassVar[Sequence[str]] = (*asks,)
    wording: ClassVar[Mapping[str, str]] = {
        INTERVALS: "Give the least and the most that each chance node can be worth, if only its "
        "first outcome is known, as in: [2, 7.5]."
    }
    shape: ClassVar[Sequence[int]] = (3, 3)
    needs_chance = True

    def offers(self, document: Document) -> list[str]:
        has_gambles = bool(_gambles(Route(*document[:2])))
        return [ask for ask in super().offers(document) if has_gambles or ask != INTERVALS]

    def rules(self, document: Document) -> list[str]:
        tree, settings = document[:2]
        reach = "below α or above β" if is_strict(settings) else "at most α or at least β"
        rules = [
            *settings.search.givens(settings),
            *super().rules(document),
            f"A chance node cuts as soon as its value is sure to be {reach}.",
        ]
        route = Route(tree, settings)
        if any(route.children(child) for node in _gambles(route) for child in tree.children(node)):
            rules.append(
                "It hands each outcome the α and β at which that would happen, kept within the "
                "bounds (Star1)."
            )
        return rules

    def items(self, end: Frame, ask: str) -> Iterable[Item]:
        if ask == INTERVALS:
            return [self._interval(end, node) for node in _gambles(end.route)]
        if ask != PRUNED:
            return super().items(end, ask)
        optional = _skipped_at_a_bound(end)
        item = items.pruned_item(end, lambda given: optional | self._excused(end, given))
        item.accepts = lambda skipped: skipped ^ item.right <= optional
        item.slips = [(NEVER_CUTS, set())] if end.tree.has_chance else item.slips
        return [item]

    def _interval(self, end: Frame, node: int) -> Item:
        tree, first, bounds = (
            end.tree,
            end.route.children(node)[0],
            (end.trace.lowest, end.trace.highest),
        )
        value, share = true_values(tree, end.settings)(first), tree.probability(first)
        known = with_the_rest(0, share, value)
        right = tuple(with_the_rest(known, 1 - share, each) for each in bounds)
        least, most = (
            f"{phrases.term(tree, first, value)} + {show(1 - share)}×{factor(each)} = {show(total)}"
            for each, total in zip(bounds, right, strict=True)
        )
        return Item(
            f"interval {tree.name(node)}",
            INTERVALS,
            _INTERVAL,
            right,
            node,
            prompt=f"Between which numbers does {phrases.name(tree, node)} lie, given "
            f"{phrases.name(tree, first)}?",
            aliases=[tree.name(node)] if node else [],
            why=lambda _: f"The least is {least}, and the most {most}.",
            step=items.step_for(end, first) + bool(end.state(first)),
            slips=[
                (LEFT_OUT, (known, known)),
                (UNWEIGHTED, tuple(with_the_rest(known, 1, each) for each in bounds)),
            ],
        )

    def _excused(self, end: Frame, given: Given) -> set[int]:
        """The later outcomes of each node where the student's own interval decides otherwise."""
        tree, found = end.tree, set[int]()

        def is_out(ends: Utilities, alpha: Value, beta: Value) -> bool:
            is_tied = ends[1] == alpha or ends[0] == beta
            return ends[1] < alpha or ends[0] > beta or (is_tied and not is_strict(end.settings))

        for node in filter(end.state, _gambles(end.route)):
            item, entry = self._interval(end, node), end.trace[end.entered(node)]
            own, window = given.get(item.label, item.right), (entry.alpha, entry.beta)
            if is_out(own, *window) != is_out(item.right, *window):
                found |= {leaf for c in end.route.children(node)[1:] for leaf in tree.leaves(c)}
        return found
