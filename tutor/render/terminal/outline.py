"""A tree in words, a node to a line, for someone who cannot see it drawn."""

from collections.abc import Iterator

from tutor.core.frame import Frame, Status
from tutor.core.tree import ROOT
from tutor.explain import phrases
from tutor.render.panel_lookup import call_variables
from tutor.render.terminal import labels
from tutor.system.text import counted, listed

_MOST_LINES = 80
_MOST_CHILDREN = 40
_UNSEEN = {
    Status.PRUNED: "pruned",
    Status.BEYOND: "below the limit",
    Status.RECALLED: "not searched, thanks to the table",
}


def outline(frame: Frame, top: int = ROOT) -> Iterator[str]:
    """Each inner node with its children."""
    tree, presenter, waiting = frame.tree, frame.presenter, [top]
    if tree.is_leaf(top):
        yield f"{_child(frame, top)}: a leaf."
        return
    for _ in range(_MOST_LINES):
        if not waiting:
            return
        node = waiting.pop()
        children = frame.move_order.children_from_left(node)
        shown = [_child(frame, child) for child in children[:_MOST_CHILDREN]]
        facts = [presenter.node_view(node).mover.name, phrases.evaluation_text(tree, node)]
        facts += [
            presenter.node_view(node).description or _UNSEEN.get(frame.status(node), ""),
            phrases.variables_text(presenter.node_view(node).variables),
        ]
        yield (
            f"{tree.name(node)}: {', '.join(filter(None, facts))}. "
            f"{counted(len(children), 'child', 'children')}: "
            f"{listed(shown, len(children)) or 'none yet'}."
        )
        below = (child for child in children if not tree.is_lazy or child in frame.stack)
        waiting += reversed(
            [
                child
                for child in below
                if not tree.is_leaf(child) and frame.move_order.children_from_left(child)
            ]
        )
    if waiting:
        yield "There is more. Name a node to list what lies under it."


def _child(frame: Frame, node: int) -> str:
    tree = frame.tree
    is_known = not tree.is_lazy or frame.state(node) is not None
    value = f" = {labels.leaf_text(tree, node)}" if is_known and tree.is_leaf(node) else ""
    notes = ["" if tree.is_lazy else labels.edge_text(tree, node)]
    if not call_variables(frame.presenter):  # with no calls, it has no line of its own to say so
        notes.append(frame.presenter.node_view(node).description)
    notes.append("pruned" if frame.status(node) is Status.PRUNED else "")
    return tree.name(node) + value + (f" ({', '.join(filter(None, notes))})" if any(notes) else "")
