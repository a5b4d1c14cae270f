"""Checks on what a script holds besides its tree, where that would change the tree's value."""

import ast
import re
from collections import defaultdict

from tutor.core.draft import Draft, drafts_in_level_order
from tutor.formats.checks.prose import record_list_of_players
from tutor.formats.context import ReadingContext
from tutor.formats.document import Document
from tutor.formats.errors import ExampleTree, UnusableTextError
from tutor.formats.literal import Atom, ListLiteral
from tutor.formats.parsing.kinds import kind_mentioned_in
from tutor.formats.probabilities import is_distribution, is_probability_name
from tutor.formats.readers.python.classes import called_name
from tutor.formats.readers.python.statements import ScriptAnalysis, TreeCandidate
from tutor.system.text import quoted

_PROPERTIES = r"depth|level|ply|alpha|beta|player|turn|agent|id|index|name|label|move|action"


def check_other_values(context: ReadingContext, others: list[TreeCandidate], root: Draft) -> None:
    """Record lists of players among the values that are not the tree.

    Raise UnusableTextError for probabilities among them, unless the tree has its own.
    """
    if not others:
        return
    drafts = drafts_in_level_order(root)
    has_probabilities = any(draft.probability is not None for draft in drafts)
    drafts_by_name = {draft.name: draft for draft in drafts if draft.name}
    for other in others:
        value = other.value
        sums_to_one = isinstance(value, ListLiteral) and is_distribution(value)
        if (sums_to_one or is_probability_name(other.name)) and not has_probabilities:
            problem = "These seem to be probabilities, but it is not clear which nodes have them."
            raise UnusableTextError(problem, value.offset, ExampleTree.PROBABILITIES)
        if isinstance(value, ListLiteral):
            _record_list(context, Atom(other.name, value.offset), value, drafts_by_name)


def _record_list(
    context: ReadingContext, variable: Atom, value: ListLiteral, drafts_by_name: dict[str, Draft]
) -> None:
    """Record a list such as `levels = ["max", "min"]` or `chance_nodes = ["B", "C"]`."""
    words = [item.text if isinstance(item, Atom) else "" for item in value.items]
    record_list_of_players(context, variable, words)
    if kind := kind_mentioned_in(variable.text):
        for name in drafts_by_name.keys() & words:
            context.unused_text.add_kind_hint(drafts_by_name[name].offset, variable, kind)


def check_node_classes(context: ReadingContext, script: ScriptAnalysis, root: Draft) -> None:
    """Record the classes of inner nodes, which may stand for players that they do not name."""
    class_names = script.evaluator.class_names
    inner: dict[str, list[Draft]] = defaultdict(list)
    leaves: dict[str, list[Draft]] = defaultdict(list)
    if not class_names:
        return
    for draft in drafts_in_level_order(root):
        if draft.offset in class_names:
            drafts_by_class = inner if draft.children else leaves
            drafts_by_class[class_names[draft.offset]].append(draft)
    _check_classes_are_nodes(inner, leaves)
    classes = set()
    for name, drafts in inner.items():
        for draft in drafts:
            if draft.kind is None:
                classes.add(name)
                context.unused_text.add_marker(draft.offset, Atom(name, draft.offset or 0))
    if len(classes) > 1 and not (root.kind or context.first_player):
        context.add_note(
            "These classes do not say who moves, so the players take turns. If MIN moves first, "
            "add --root min."
        )


def _check_classes_are_nodes(inner: dict[str, list[Draft]], leaves: dict[str, list[Draft]]) -> None:
    """Raise UnusableTextError for a class whose calls were read as nodes, but seem not to be.

    `Prob(0.6)` beside `Leaf(2)` is no leaf, and `Edge("a", child)` adds no level.
    """
    for name, drafts in leaves.items():
        if len(leaves) > 1 and (is_probability_name(name) or name.lower() == "p"):
            problem = f"{quoted(name)} seems to give a probability, but here it would be a leaf."
            raise UnusableTextError(problem, drafts[0].offset, ExampleTree.PROBABILITIES)
        if len(leaves) > 1 and name not in inner and re.fullmatch(_PROPERTIES, name.lower()):
            problem = f"{quoted(name)} seems to describe its node, but here it would be a leaf."
            raise UnusableTextError(problem, drafts[0].offset, ExampleTree.LEAVES)
    for name, drafts in inner.items():
        only_wraps = len(drafts) > 1 and all(len(draft.children) == 1 for draft in drafts)
        if only_wraps and name not in leaves and not name.lower().endswith("node"):
            problem = f"Each {quoted(name)} holds one node, so it may be an edge or a node."
            raise UnusableTextError(problem, drafts[0].offset, ExampleTree.LEAVES)


def check_no_graph_calls(script: ScriptAnalysis, has_edge_list: bool) -> None:
    """Raise UnusableTextError if networkx's calls add edges one by one, or give nodes values.

    Only a whole list of edges can be read from such a script.
    """
    for call in script.functions.outer_calls:
        name = called_name(call)
        gives_values = name in ("add_node", "add_nodes_from") and (
            call.keywords or any(isinstance(part, ast.Dict) for part in ast.walk(call))
        )
        if name == "add_edge" or (gives_values and has_edge_list):
            problem = "This graph is built call by call, as in networkx, and that cannot be read."
            raise UnusableTextError(problem, script.evaluator.offset(call), ExampleTree.LEAVES)


def check_search_does_not_average(script: ScriptAnalysis, root: Draft, document: Document) -> None:
    """Raise UnusableTextError if only the script's search knows which nodes are chance nodes."""
    search = None if document.tree.has_chance else script.functions.averaging_search()
    if search and any(draft.children and not draft.kind for draft in drafts_in_level_order(root)):
        name = search.name if isinstance(search, ast.FunctionDef) else called_name(search)
        raise UnusableTextError(
            f"{quoted(name)} averages some values, but the script is not run, and the tree itself "
            "does not say which nodes are chance nodes.",
            script.evaluator.offset(search),
            ExampleTree.PROBABILITIES,
        )
