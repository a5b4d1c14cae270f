"""What a script holds besides its tree, where that would change the tree's value."""

import ast
import re
from collections import defaultdict

from tutor.core.stored_tree import Draft
from tutor.formats.document import Document
from tutor.formats.leftovers import level_by_level
from tutor.formats.literal import Atom, Group
from tutor.formats.players import player_within
from tutor.formats.probabilities import is_distribution, is_probability_word
from tutor.formats.prose import weigh_list_of_players
from tutor.formats.readers.python_classes import called_name
from tutor.formats.readers.python_script import Built, Script
from tutor.formats.refusals import Example, Refusal
from tutor.formats.source import Source
from tutor.system.text import quoted

_PROPERTIES = r"depth|level|ply|alpha|beta|player|turn|agent|id|index|name|label|move|action"


def weigh_the_rest(source: Source, others: list[Built], root: Draft) -> None:
    """Refuse probabilities that stand apart from the tree, and record lists of players."""
    drafts = level_by_level(root) if others else []
    has_probabilities = any(draft.probability is not None for draft in drafts)
    by_name = {draft.name: draft for draft in drafts if draft.name}
    for built in others:
        value = built.value
        name = Atom(built.name, value.offset or 0)
        is_apart = isinstance(value, Group) and is_distribution(value)
        if (is_apart or is_probability_word(built.name)) and not has_probabilities:
            problem = "These seem to be probabilities, but it is not clear which nodes have them."
            raise Refusal(problem, value.offset, Example.PROBABILITIES)
        if not isinstance(value, Group):
            continue
        words = [item.text if isinstance(item, Atom) else "" for item in value.items]
        weigh_list_of_players(source, name, words)
        if kind := player_within(built.name):  # as in `chance_nodes = ["B", "C"]`
            for word in by_name.keys() & words:
                source.leftovers.add_claim(by_name[word].offset, name, kind)


def weigh_classes(source: Source, script: Script, root: Draft) -> None:
    """Record the classes of inner nodes, which may stand for players that they do not name."""
    class_names = script.values.class_names
    inner: dict[str, list[Draft]] = defaultdict(list)
    leaves: dict[str, list[Draft]] = defaultdict(list)
    for draft in level_by_level(root) if class_names else []:
        if draft.offset in class_names:
            (inner if draft.children else leaves)[class_names[draft.offset]].append(draft)
    _refuse_classes_that_are_not_nodes(inner, leaves)
    classes = set()
    for name, drafts in inner.items():
        for draft in drafts:
            if draft.kind is None:
                classes.add(name)
                source.leftovers.add_sign(draft.offset, Atom(name, draft.offset or 0))
    if len(classes) > 1 and not (root.kind or source.first_player):
        source.note(
            "These classes do not say who moves, so the players take turns. If MIN moves first, "
            "add --root min."
        )


def _refuse_classes_that_are_not_nodes(
    inner: dict[str, list[Draft]], leaves: dict[str, list[Draft]]
) -> None:
    """`Prob(0.6)` beside `Leaf(2)` is no leaf, and `Edge("a", child)` adds no level."""
    for name, drafts in leaves.items():
        if len(leaves) > 1 and (is_probability_word(name) or name.lower() == "p"):
            problem = f"{quoted(name)} seems to give a probability, but here it would be a leaf."
            raise Refusal(problem, drafts[0].offset, Example.PROBABILITIES)
        if len(leaves) > 1 and name not in inner and re.fullmatch(_PROPERTIES, name.lower()):
            problem = f"{quoted(name)} seems to describe its node, but here it would be a leaf."
            raise Refusal(problem, drafts[0].offset, Example.LEAVES)
    for name, drafts in inner.items():
        only_wraps = len(drafts) > 1 and all(len(draft.children) == 1 for draft in drafts)
        if only_wraps and name not in leaves and not name.lower().endswith("node"):
            problem = f"Each {quoted(name)} holds one node, so it may be an edge or a node."
            raise Refusal(problem, drafts[0].offset, Example.LEAVES)


def refuse_a_graph_built_by_calls(script: Script, has_a_list_of_edges: bool) -> None:
    """Only a list of edges is read from networkx, and calls may add to it or give it values."""
    for call in script.functions.outer_calls:
        name = called_name(call)
        gives_values = name in ("add_node", "add_nodes_from") and (
            call.keywords or any(isinstance(part, ast.Dict) for part in ast.walk(call))
        )
        if name == "add_edge" or (gives_values and has_a_list_of_edges):
            problem = "This graph is built call by call, as in networkx, and that cannot be read."
            raise Refusal(problem, script.values.offset(call), Example.LEAVES)


def refuse_an_averaging_search(script: Script, root: Draft, document: Document) -> None:
    """Refuse a tree whose chance nodes are known only to the function that searches it."""
    search = None if document.tree.has_chance else script.functions.averaging_search()
    if search and any(draft.children and not draft.kind for draft in level_by_level(root)):
        name = search.name if isinstance(search, ast.FunctionDef) else called_name(search)
        raise Refusal(
            f"{quoted(name)} averages some values, but the script is not run, and the tree itself "
            "does not say which nodes are chance nodes.",
            script.values.offset(search),
            Example.PROBABILITIES,
        )
