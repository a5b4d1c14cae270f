"""A tree in words, with a line for each inner node, for someone who cannot see it drawn."""

from collections.abc import Iterator, Sequence

from tutor.core.frame import Frame, Status
from tutor.core.node_rules import RULE_SEAT
from tutor.core.panels import CallStack, find_panel
from tutor.core.presenter import Mover
from tutor.core.tree import ROOT, Tree
from tutor.explain import phrases
from tutor.render.terminal import labels
from tutor.system.text import counted, listed

_MAX_LINES = 80
_MAX_CHILDREN = 40  # that are named on one line
_NEVER_PLAYED = "never played"
_UNVISITED_WORDS = {
    Status.PRUNED: "pruned",
    Status.BEYOND: "below the limit",
    Status.RECALLED: "not searched, thanks to the table",
}
_LEAF_NOTES_IN_FULL = {"never": "never pruned", "sometimes": "sometimes pruned"}


def outline(frame: Frame, top: int = ROOT) -> Iterator[str]:
    """Yield a line for each inner node from `top` down, which describes it and its children."""
    tree = frame.tree
    if tree.is_leaf(top):
        yield f"{_child_texts(frame, [top])[0]}: a leaf."
        return
    waiting = [top]
    for _ in range(_MAX_LINES):
        if not waiting:
            return
        node = waiting.pop()
        yield f"{node_text(frame, node)} {children_text(frame, node)}"
        children = frame.move_order.children_from_left(node)
        waiting += reversed([child for child in children if _has_own_line(frame, child)])
    if waiting:
        yield "There is more. Name a node to list what lies under it."


def _has_own_line(frame: Frame, node: int) -> bool:
    """Return whether a node's children are listed. In a game, only those of an open call are."""
    if frame.tree.is_lazy and node not in frame.stack:
        return False
    return not frame.tree.is_leaf(node) and bool(frame.move_order.children_from_left(node))


def node_text(frame: Frame, node: int) -> str:
    """Return a sentence on an inner node: who moves there, and what the search knows of it."""
    view = frame.presenter.node_view(node)
    facts = [
        _mover_text(frame.tree, node, view.mover),
        phrases.evaluation_text(frame.tree, node),
        view.description or _why_unvisited(frame, node),
        phrases.variables_text(view.variables),
    ]
    return f"{frame.tree.name(node)}: {', '.join(filter(None, facts))}."


def _mover_text(tree: Tree, node: int, mover: Mover) -> str:
    """Return who moves at a node, with its rule. A rule that combines children stands alone."""
    rule = labels.rule_text(tree, node)
    return rule if mover.seat == RULE_SEAT else f"{mover.name} {rule}".strip()


def _why_unvisited(frame: Frame, node: int) -> str:
    """Return why the search never comes to a node, or nothing if it may."""
    if labels.is_never_played(frame, node):
        return _NEVER_PLAYED
    return _UNVISITED_WORDS.get(frame.status(node), "")


def children_text(frame: Frame, node: int) -> str:
    """Return a sentence that lists a node's children."""
    children = frame.move_order.children_from_left(node)
    texts = _child_texts(frame, children[:_MAX_CHILDREN])
    count = counted(len(children), "child", "children")
    return f"{count}: {listed(texts, len(children)) or 'none yet'}."


def _child_texts(frame: Frame, children: Sequence[int]) -> list[str]:
    has_call_stack = find_panel(frame.presenter.panels(), CallStack) is not None
    has_leaf_notes = labels.has_leaf_notes(frame.tree)
    return [_child_text(frame, child, has_call_stack, has_leaf_notes) for child in children]


def _child_text(frame: Frame, node: int, has_call_stack: bool, has_leaf_notes: bool) -> str:
    """Return a child's name, its value if it is a leaf, and any notes in parentheses."""
    tree = frame.tree
    text = tree.name(node)
    is_generated = not tree.is_lazy or frame.state(node) is not None
    if labels.is_named_after_its_letter(tree, node):
        text = labels.leaf_text(tree, node)
    elif is_generated and tree.is_leaf(node):
        text += f" = {labels.leaf_text(tree, node)}"
    notes = []
    if not tree.is_lazy:  # in a game, a node is named after its move
        notes.append(labels.edge_text(tree, node))
    if not has_call_stack:  # it may have no line of its own
        notes.append(frame.presenter.node_view(node).description)
    if frame.status(node) is Status.PRUNED:
        notes.append(_UNVISITED_WORDS[Status.PRUNED])
    if labels.is_never_played(frame, node):
        notes.append(_NEVER_PLAYED)
    if has_leaf_notes and tree.is_leaf(node):
        note = frame.presenter.node_view(node).note
        notes.append(_LEAF_NOTES_IN_FULL.get(note, note))
    return f"{text} ({', '.join(filter(None, notes))})" if any(notes) else text
