"""What a script holds besides its tree, where that would change the tree's value."""

import ast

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
from tutor.model.stored import Draft
from tutor.system.text import quoted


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
    classes = set()
    for draft in level_by_level(root) if class_names else []:
        if draft.children and draft.kind is None and draft.offset in class_names:
            classes.add(class_names[draft.offset])
            source.leftovers.add_sign(draft.offset, Atom(class_names[draft.offset], draft.offset))
    if len(classes) > 1 and not (root.kind or source.first_player):
        source.note(
            "These classes do not say who moves, so the players take turns. If MIN moves first, "
            "add --root min."
        )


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
