"""Writing a game out as a stored tree."""

from tutor.model.stored import Draft, StoredTree
from tutor.model.tree import ROOT, Tree
from tutor.model.values import Value
from tutor.search.route import Route
from tutor.search.settings import Settings
from tutor.system.errors import TutorError
from tutor.system.jobs import checkpoint


def unfolded(tree: Tree, settings: Settings, most: int, purpose: str) -> StoredTree:
    """A stored tree of at most `most` nodes. A game's is written out to the depth limit."""
    too_large = f"{purpose} takes a tree of up to {most:,} nodes."
    if not tree.grows:
        if len(tree) > most:
            raise TutorError(f"{too_large} Use a smaller one.")
        return tree.stored()
    route, made = Route(tree, settings._replace(order="left")), 0
    keeps_evaluations = settings.search.reads_every_level
    wins: set[Value | None] = set()

    def draft(node: int) -> Draft:
        nonlocal made
        made += 1
        if made > most:
            raise TutorError(f"{too_large} Lower the depth, or play some moves first.")
        if not made % 64:
            checkpoint(lambda: max(route.share_before(node), made / most))
        within = route.children(node)
        value = tree.value(node) if keeps_evaluations or not within else None
        if not within and tree.is_win(node):
            wins.add(value)
        name, move = tree.name(node), tree.move(node)
        return Draft([draft(child) for child in within], value, name, tree.kinds[node], move)

    stored = StoredTree(draft(ROOT))
    stored.winning_values = frozenset(wins)
    return stored
