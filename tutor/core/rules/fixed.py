"""The rule `fixed=CHILD`."""

from collections.abc import Sequence

from tutor.core.node_rules import NamedRule
from tutor.core.tree import Kind, Tree
from tutor.core.values import show
from tutor.system.errors import TutorError
from tutor.system.text import listed, ordinal, quoted

_MOST_NAMED = 8  # children, in a message


class FixedRule(NamedRule):
    """The player's move is known, so the search visits that child alone. α and β pass down."""

    keyword = "fixed"
    argument_name = "CHILD"
    summary = "one child: a move that is known"

    def __init__(self, tree: Tree, node: int, player: Kind, argument: str) -> None:
        super().__init__(tree, node, player, argument)
        self.child = _child_called(tree, node, argument)
        name = tree.name(self.child)
        if [tree.name(child) for child in tree.children(node)].count(name) > 1:
            raise TutorError(f"{tree.name(node)} has two children called {name}. Rename one.")

    def argument(self, tree: Tree) -> str:
        return tree.name(self.child)

    def description(self, tree: Tree) -> str:
        place = tree.children(self.node).index(self.child) + 1
        return f"a known move, to the {ordinal(place)} child from the left"

    def permitted_children(self, children: Sequence[int]) -> Sequence[int]:
        return (self.child,)

    def premise(self, tree: Tree) -> str:
        return (
            f"{self.player.name}'s move at {tree.name(self.node)} is known: "
            f"it always goes to {tree.name(self.child)}."
        )


def _child_called(tree: Tree, node: int, text: str) -> int:
    """Return the child with this name, this move, or this place from the left, counted from 1.

    Raise TutorError if there is none, or if a number could also be another child's value.
    """
    children = tree.children(node)
    for label_of in (tree.name, tree.move):
        for child in children:
            if label_of(child) == text:
                return child
    by_place = {str(place): child for place, child in enumerate(children, start=1)}
    if text not in by_place:
        names = listed([tree.name(child) for child in children[:_MOST_NAMED]], len(children))
        raise TutorError(
            f"{tree.name(node)} has no child called {quoted(text)}. Its children are {names}."
        )
    for child in children:
        value = tree.value(child)
        if child != by_place[text] and value is not None and show(value) == text:
            raise TutorError(
                f"fixed={text} could mean the {ordinal(int(text))} child, or the one worth {text}. "
                f"Write fixed={tree.name(by_place[text])} or fixed={tree.name(child)}."
            )
    return by_place[text]


RULE = FixedRule
