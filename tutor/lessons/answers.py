"""Whether what a learner typed answers a lesson's question."""

import re

from tutor.lessons.loader import Screen
from tutor.model.tree import MAX_NODES, ROOT
from tutor.model.values import looks_numeric, parse_values
from tutor.practice.answers import plain_text, read_nodes, read_value
from tutor.search.route import Route

_SHORT_FORMS = {"y": "yes", "n": "no"}


def is_right(screen: Screen, text: str) -> bool:
    right, tree = screen.answer, screen.start.document.tree
    wanted, given = read_nodes(tree, right), read_nodes(tree, text)
    if wanted is not None and given is not None:
        if screen.written_answer == "{pruned}":
            return _skips_the_same(Route(*screen.start.document[:2]), wanted, given)
        if screen.written_answer == "{line}" and [ROOT, *given] == wanted:
            return True
    if right.startswith("(") and "," in right:
        return parse_values(plain_text(text)) == parse_values(right)
    if re.fullmatch(r"[0-9.]+/[0-9]+", right) and tree.scores:  # 2/4 is not 1/2 here
        return right == plain_text(text).replace(" ", "")
    if looks_numeric(right):
        return read_value(text) == read_value(right)
    if plain_text(right) == _SHORT_FORMS.get(plain_text(text)):
        return True
    if wanted is not None and given is not None:
        return given == wanted  # in order, since the question may be about the order
    return plain_text(right) == plain_text(text)


def _skips_the_same(route: Route, tops: list[int], given: list[int]) -> bool:
    """A pruned subtree may be named by its top, by its leaves, or by all of its nodes."""

    def is_under(nodes: set[int], node: int) -> bool:
        return not nodes.isdisjoint(route.tree.lineage(node))

    ends = (
        node for level in route.levels(MAX_NODES) or [] for node in level if not route.drawn(node)
    )
    pruned, named = set(tops), set(given)
    return all(is_under(pruned, node) for node in named) and all(
        is_under(named, leaf) for leaf in ends if is_under(pruned, leaf)
    )
