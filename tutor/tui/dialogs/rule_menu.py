"""The menu of node rules."""

from collections.abc import Sequence

from tutor.core.options import NONE
from tutor.core.stored_tree import StoredTree
from tutor.session.rules import rule_choices
from tutor.system.errors import TutorError
from tutor.tui.dialogs.menu import MenuDialog

TYPE_IT = "other…"  # the menu's result if the user wants to type the rule


def rule_menu(tree: StoredTree, nodes: Sequence[int], can_type: bool) -> MenuDialog:
    """Return a menu of the rules that suit these nodes, whose result is a rule's text or `none`.

    If the user `can_type` a rule, the result may be TYPE_IT. Raise TutorError for leaves.
    """
    if not nodes or tree.is_leaf(nodes[0]):
        raise TutorError(
            "A rule says how a node gets its value from its children, and a leaf has none."
        )
    choices = rule_choices(tree, nodes)
    first_rule = tree.rules.get(nodes[0])
    current = first_rule.text(tree) if first_rule else ""
    if any(node in tree.rules for node in nodes):
        choices[NONE] = "its player's best child, as usual"
    if can_type:
        choices[TYPE_IT] = "type a rule"
    subject = tree.name(nodes[0]) if len(nodes) == 1 else "Each node on this level"
    highlighted = current if current in choices else next(iter(choices))
    return MenuDialog(f"{subject} is worth", choices, highlighted)
