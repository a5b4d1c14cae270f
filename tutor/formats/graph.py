"""Unfolding named nodes, which may share children, into a tree."""

from tutor.model.stored import Draft
from tutor.model.tree import MAX_LEVELS, MAX_NODES, TOO_MANY_LEVELS, TOO_MANY_NODES
from tutor.system.errors import SourceError
from tutor.system.text import listed, quoted, shorten


def only_root(nodes: list[Draft]) -> Draft:
    """The one node that is nobody's child."""
    below = {id(child) for node in nodes for child in node.children}
    roots = [node for node in nodes if id(node) not in below]
    if len(roots) > 1:
        names = listed([quoted(root.name or "") for root in roots[:4]], len(roots))
        count = "two" if len(roots) == 2 else len(roots)
        raise SourceError(
            f"There are {count} roots, {names}: every node but one must be some node's child.",
            roots[1].offset,
        )
    sizes: dict[int, int] = {}
    for node in [*roots, *nodes]:  # all of them, to find a cycle that the root does not reach
        unfolded_size(node, sizes, [])
    return roots[0]


def unfolded_size(node: Draft, sizes: dict[int, int], above: list[Draft]) -> int:
    """How many nodes this one unfolds to. Refuses cycles and trees past the limits."""
    if not node.children:
        return 1
    if sizes.get(id(node)) == 0:
        loop = [shorten(step.name or "…", 12) for step in [*above[above.index(node) :], node]]
        shown = loop if len(loop) < 9 else [*loop[:4], "…", *loop[-3:]]
        raise SourceError(f"There is a cycle: {' › '.join(shown)}.", above[-1].offset)
    if id(node) not in sizes:
        if len(above) >= MAX_LEVELS:
            raise SourceError(TOO_MANY_LEVELS, node.offset)
        sizes[id(node)] = 0  # being counted
        above.append(node)
        sizes[id(node)] = 1 + sum([unfolded_size(child, sizes, above) for child in node.children])
        above.pop()
        if sizes[id(node)] > MAX_NODES:
            raise SourceError(f"{TOO_MANY_NODES} A shared node counts each time.", node.offset)
    return sizes[id(node)]
