"""Reading lists, tuples and dicts as a tree, whether they stand alone, in JSON or in a script.

They are *nested* if each node holds its children, and a *network* if nodes refer to each other by
name, as in an adjacency dict, an edge list or a table of nodes.
"""

from collections.abc import Sequence

from tutor.core.draft import Draft
from tutor.core.tree import MAX_LEVELS, TOO_MANY_LEVELS, Kind
from tutor.formats.checks import ambiguities
from tutor.formats.checks.misplaced_probabilities import check_misplaced_probabilities
from tutor.formats.checks.prose import record_mention_of_chance
from tutor.formats.context import ReadingContext
from tutor.formats.labels import read_kind
from tutor.formats.literal import Atom, DictLiteral, Item, ListLiteral, require_atom
from tutor.formats.parsing.edges import (
    add_edge_rows,
    add_node,
    add_node_table,
    as_edge_rows,
    as_rows,
    is_node_table,
)
from tutor.formats.parsing.fields import (
    PLAYER_FIELDS,
    check_unknown_key,
    field_for_key,
    has_field,
    is_node_object,
    read_player,
)
from tutor.formats.parsing.graph import NodeGraph
from tutor.formats.parsing.names_or_letters import (
    are_rows_of_leaves,
    has_letters_for_leaves,
    has_unknown_leaves,
    note_possible_letters,
)
from tutor.formats.parsing.nested import NestedReader
from tutor.formats.parsing.node_tuples import NodeTuple, NodeTupleTree, read_node_tuple
from tutor.formats.parsing.rules import type_named
from tutor.formats.probabilities import is_probability_name, read_probability
from tutor.formats.shape import apply_branching
from tutor.system.errors import SourceError
from tutor.system.jobs import with_checkpoints
from tutor.system.text import printable

NamedItem = tuple[Atom, Item]  # a key or a variable, and what it holds

_ROOT_KEYS = ("root", "start", "start_state", "initial")
_TREE_KEYS = ("tree", "game_tree", "gametree")
_TITLE_KEYS = ("title", "name")
_SECTION_KEYS = ("nodes", "edges", "links", "vertices", "values", "v", "e")


def read_data(context: ReadingContext, item: Item, is_leaf_list: bool = False) -> Draft:
    """Return the tree that an item holds. With `is_leaf_list`, a flat list is a binary tree's."""
    if isinstance(item, DictLiteral):
        root = _read_dict(context, item, is_leaf_list)
    elif isinstance(item, ListLiteral):
        root = _read_list(context, item, is_leaf_list)
    else:
        root = item.to_leaf()
    ambiguities.check_fractional_leaves(context, root)
    return root


def is_network(item: Item) -> bool:
    """Return whether an item's nodes refer to each other by name, rather than hold each other."""
    if isinstance(item, DictLiteral):
        return not is_node_object(item)
    return bool(as_edge_rows(item)) or is_node_table(item)


def is_probability_table(name: Atom, item: Item) -> bool:
    """Return whether this is `probs = {"B": [0.5, 0.5]}` or `probs = {"D": 0.5, "E": 0.5}`."""
    if not isinstance(item, DictLiteral) or is_node_object(item):
        return False
    return is_probability_name(name.text)


def _read_list(context: ReadingContext, brackets: ListLiteral, is_leaf_list: bool) -> Draft:
    """Return the tree in a list: an edge list, a table, node tuples, or plain nested brackets."""
    if has_unknown_leaves(context, brackets) or are_rows_of_leaves(context, brackets):
        return _read_list_without_names(context, brackets, is_leaf_list)
    if is_network(brackets):
        return read_network(context, [], [brackets])
    as_tuples = NodeTupleTree(brackets)
    if as_tuples.root and as_tuples.is_certain:
        check_misplaced_probabilities(context.text, as_tuples.root)
        return as_tuples.root
    if has_letters_for_leaves(context, brackets):
        return _read_list_without_names(context, brackets, is_leaf_list)
    root = NestedReader(context).read_root(brackets)
    note_possible_letters(context, brackets, root)
    if as_tuples.root and as_tuples.is_likely:
        ambiguities.note_possible_node_tuples(context, as_tuples.root)
    ambiguities.note_possible_list_of_trees(context, brackets, root)
    ambiguities.note_wrapped_leaves(context, root)
    ambiguities.note_possible_inner_values(context, root)
    ambiguities.note_possible_numbered_nodes(context, root)
    ambiguities.note_possible_utilities(context, brackets)
    return apply_branching(context, root, binary_by_default=is_leaf_list)


def _read_list_without_names(
    context: ReadingContext, brackets: ListLiteral, is_leaf_list: bool
) -> Draft:
    """Return the tree in nested brackets where every letter is a leaf, even the first in a list."""
    ambiguities.note_possible_utilities(context, brackets)
    root = NestedReader(context, has_unknowns=True).read_root(brackets)
    return apply_branching(context, root, binary_by_default=is_leaf_list)


def _read_dict(context: ReadingContext, mapping: DictLiteral, is_leaf_list: bool) -> Draft:
    """Return the tree in a dict: a wrapper, dicts keyed by name, a network, or a root's fields."""
    if tree := _find_wrapped_tree(mapping):
        return _read_wrapper(context, mapping, tree)
    if is_node_object(mapping):
        root = NestedReader(context).read_root(mapping)
        if not context.branching:
            return root
        return apply_branching(context, root, binary_by_default=is_leaf_list)
    ambiguities.note_possible_utilities(context, mapping)
    if not _is_nested_by_name(context, mapping):
        return read_network(context, [], [mapping])
    root = NestedReader(context).read_named_children(mapping)
    check_misplaced_probabilities(context.text, root)
    return root.children[0] if len(root.children) == 1 else root


def _is_nested_by_name(context: ReadingContext, outermost: DictLiteral) -> bool:
    """Return whether dicts hold dicts, down to numbers, and no name refers to an outermost key."""
    items = [item for _, item in outermost.pairs]
    if not any(isinstance(item, DictLiteral) for item in items):
        return False
    outer_keys = {key.text for key, _ in outermost.pairs}
    for item in items:  # the list grows as it is walked
        if isinstance(item, DictLiteral):
            if not _are_names_of_children({key.text for key, _ in item.pairs}, outer_keys):
                return False
            items += [value for _, value in item.pairs]
        elif isinstance(item, ListLiteral):
            items += item.items
        elif item.text in outer_keys or not _is_leaf_value(context, item):
            return False
    return True


def _is_leaf_value(context: ReadingContext, word: Atom) -> bool:
    """Return whether a word is a value or an unknown, where it could also name another node."""
    return word.is_value or word.is_unknown or word.text in context.letters.listed


def _are_names_of_children(keys: set[str], outer_keys: set[str]) -> bool:
    """Return whether an inner dict's keys are neither fields nor references to outermost keys."""
    if any(field_for_key(key) not in (None, "side") for key in keys if len(key) > 2):
        return False
    return len(outer_keys) == 1 or outer_keys.isdisjoint(keys) or outer_keys == keys


def _find_wrapped_tree(mapping: DictLiteral) -> ListLiteral | DictLiteral | None:
    """Return the tree in a dict such as `{"tree": ..., "root": "min"}`, or None for another dict.

    Raise SourceError if such a dict has a key twice.
    """
    items = {key.text.strip().lower(): item for key, item in mapping.pairs}
    tree = _item_under_tree_key(items)
    if tree is None or isinstance(tree, Atom) or is_node_object(mapping):
        return None
    if isinstance(tree, ListLiteral) and any(
        isinstance(child, Atom) and child.text.lower() in items for child in tree.items
    ):
        return None  # `tree` is just the name of a node
    if len(items) < len(mapping.pairs):
        raise SourceError("A key is given twice here.", mapping.offset)
    return tree


def _item_under_tree_key(items: dict[str, Item]) -> Item | None:
    """Return what a key such as `tree` holds; or what `root` holds, if that is the only node."""
    for key in _TREE_KEYS:
        if key in items:
            return items[key]
    root = items.get("root")
    if not (isinstance(root, DictLiteral) and is_node_object(root)):
        return None
    is_table_of_nodes = sum(isinstance(item, DictLiteral) for item in items.values()) > 1
    return None if is_table_of_nodes else root


def _read_wrapper(context: ReadingContext, wrapper: DictLiteral, tree: Item) -> Draft:
    """Return the tree that a dict wraps, with what the dict's other keys say about it."""
    others = [(key, item) for key, item in wrapper.pairs if item is not tree]
    tables = [(key, item) for key, item in others if isinstance(item, DictLiteral)]
    if tables and is_network(tree):
        root = read_network_with_tables(context, tree, tables)
    else:
        tables = []
        root = read_data(context, tree)
    for key, item in others:
        is_used = _try_apply_wrapper_key(context, root, key, item)
        if not is_used and not any(item is table for _, table in tables):
            check_unknown_key(context, root.offset, key, item)
            if isinstance(item, Atom):
                record_mention_of_chance(context, item)
    return root


def _try_apply_wrapper_key(context: ReadingContext, root: Draft, key: Atom, item: Item) -> bool:
    """Use an entry that gives the title or who moves first, and return whether it was one."""
    spelling = key.text.strip().lower()
    field = field_for_key(key.text)
    if spelling == "root":
        word = require_atom(item, "root")
        if word.text != root.name:
            root.kind = read_kind(word)
    elif spelling in _TITLE_KEYS:
        context.title = context.title or printable(require_atom(item, "The title").text)
    elif field in PLAYER_FIELDS and (kind := read_player(field, item)):
        root.kind = kind
    else:
        return False
    return True


def read_network_with_tables(
    context: ReadingContext, network: Item, tables: Sequence[NamedItem]
) -> Draft:
    """Return a network's tree, with the values, players or probabilities in separate tables."""
    probabilities = [(name, table) for name, table in tables if is_probability_table(name, table)]
    others = [table for name, table in tables if not is_probability_table(name, table)]
    return read_network(context, probabilities, [network, *others])


def read_network(
    context: ReadingContext, entries: Sequence[NamedItem], parts: Sequence[Item] = ()
) -> Draft:
    """Return the one tree that `name: ...` entries, dicts, edge lists and tables together give."""
    reader = _NetworkReader(context)
    for part in parts:
        reader.add_part(part)
    reader.entries += entries
    root = reader.build()
    ambiguities.check_fractional_leaves(context, root)
    check_misplaced_probabilities(context.text, root)
    return root


class _NetworkReader:
    """Gathers a network's parts first, as a word's meaning depends on which nodes have names."""

    def __init__(self, context: ReadingContext) -> None:
        self.entries: list[NamedItem] = []
        self._graph = NodeGraph(context, lambda item: NestedReader(context).read_node(item, 0))
        self._rows: list[Sequence[Atom]] = []
        self._names: set[str] = set()

    def add_part(self, part: Item) -> None:
        """Add a dict of entries, an edge list, a table of nodes or a list of names."""
        if isinstance(part, DictLiteral):
            self.entries += part.pairs
        elif rows := as_rows(part):
            self._rows += rows
        elif isinstance(part, ListLiteral) and _are_all(part.items, DictLiteral):
            add_node_table(self._graph, part.items)
        elif isinstance(part, ListLiteral) and _are_all(part.items, Atom):
            for name in part.items:
                self._graph.ensure_node(require_atom(name, "A name"))
        else:
            raise SourceError("This is not a list of edges, such as [(A, B), (B, 3)].", part.offset)

    def build(self) -> Draft:
        """Return the root of the tree that all the parts and entries describe."""
        entries = self._expand_sections()
        add_edge_rows(self._graph, self._rows)
        self._names = {*self._graph.nodes, *(key.text for key, _ in entries)}
        first_player = None
        for key, item in with_checkpoints(entries, len(entries)):
            word = item.text if isinstance(item, Atom) else ""
            is_root_key = key.text.lower() in _ROOT_KEYS and word != key.text
            if isinstance(item, DictLiteral) and is_probability_table(key, item):
                self._add_probabilities(item)
            elif isinstance(item, Atom) and is_root_key and word in self._names:
                self._graph.declared_roots.append(item)
            elif word not in self._names and (kind := _read_first_player(key, item)):
                first_player = kind
            else:
                self._define_node(key, item, 0)
        root = self._graph.build()
        root.kind = first_player or root.kind
        return root

    def _expand_sections(self) -> list[NamedItem]:
        """Return the entries, with one such as `nodes: {...}` replaced by those that it holds.

        A section that is a list, such as `edges: [...]`, is added as a part.
        """
        entries = []
        sections = []
        for key, item in self.entries:
            if _is_section(key, item, self.entries):
                sections.append(item)
            else:
                entries.append((key, item))
        for section in sections:
            if isinstance(section, DictLiteral):
                entries += section.pairs
            else:
                self.add_part(section)
        return entries

    def _add_probabilities(self, table: DictLiteral) -> None:
        """Add a table that gives each chance node's list, or each child's own probability."""
        for name, item in table.pairs:
            if isinstance(item, ListLiteral):
                self._graph.set_probabilities(name, item)
            else:
                probability = read_probability(require_atom(item, "A probability"))
                self._graph.ensure_node(name).probability = probability

    def _define_node(self, name: Atom, item: Item, depth: int) -> None:
        """Add what the entry `name: item` says about that node."""
        if depth > MAX_LEVELS:
            raise SourceError(TOO_MANY_LEVELS, name.offset)
        if isinstance(item, Atom):
            self._define_by_word(name, item)
        elif isinstance(item, ListLiteral):
            self._define_by_list(name, item)
        elif is_node_object(item) or has_field(item, "parent"):
            add_node(self._graph, name, item)
        elif all(isinstance(child, Atom) and not child.is_value for _, child in item.pairs):
            for move, child in item.pairs:  # {"a1": "B", "a2": "C"}
                self._graph.add_edge(name, child, move)
        else:
            self._graph.set_children(name, [child for child, _ in item.pairs])
            for child, definition in item.pairs:
                self._define_node(child, definition, depth + 1)

    def _define_by_word(self, name: Atom, word: Atom) -> None:
        """Give a node its value, its kind or rule, or its only child, whichever the word is."""
        is_a_node = word.text in self._names
        if word.is_value or (_is_leaf_value(self._graph.context, word) and not is_a_node):
            self._graph.set_value(name, word)
        elif not is_a_node and (node_type := type_named(word.text)):
            node_type.apply_to(self._graph.ensure_node(name))
        elif not is_a_node and "=" in self._graph.context.text[name.offset : word.offset]:
            self._graph.leaf_for_undefined_name(word)  # this raises unless it can be a letter
            self._graph.set_value(name, word)
        else:
            self._graph.set_children(name, [word])

    def _define_by_list(self, name: Atom, brackets: ListLiteral) -> None:
        """Give a node its children, or all that a tuple such as `(3, ["B", "C"])` says of it."""
        fields = self._as_node_tuple(brackets)
        if fields is None:
            self._graph.set_children(name, brackets.items)
            return
        self._graph.set_children(name, fields.children)
        node = self._graph.ensure_node(name)
        node.kind = fields.node.kind
        node.value = fields.node.value
        if fields.has_value:
            self._graph.names_with_values.add(name.text)

    def _as_node_tuple(self, brackets: ListLiteral) -> NodeTuple | None:
        """Return the fields in `(None, ["B", "C"])` or `(3, [])`, or None for plain children."""
        if len(brackets.items) < 2:
            return None
        *words, children = brackets.items
        if not isinstance(children, ListLiteral):
            return None
        fields = read_node_tuple(ListLiteral([*words, ListLiteral([], 0, "")], brackets.offset, ""))
        if fields is None or fields.node.name is not None or fields.children:
            return None
        is_marked = fields.has_none or fields.node.kind or not children.items
        lists_names = all(
            isinstance(child, Atom) and child.text in self._names for child in children.items
        )
        if is_marked or (lists_names and brackets.bracket != children.bracket):
            return fields._replace(children=children.items)
        return None


def _are_all(items: list[Item], item_type: type) -> bool:
    return all(isinstance(item, item_type) for item in items)


def _is_section(key: Atom, item: Item, entries: Sequence[NamedItem]) -> bool:
    """Return whether `edges: [...]` or the like is a part of the network, and not a node."""
    if key.text.lower() not in _SECTION_KEYS or len(entries) > 5 or isinstance(item, Atom):
        return False
    if isinstance(item, DictLiteral):
        return len(key.text) > 1
    return any(as_edge_rows(other) or is_node_table(other) for _, other in entries)


def _read_first_player(key: Atom, item: Item) -> Kind | None:
    """Return who moves first, if this entry is like `root: min` or `maximizing: false`."""
    field = "player" if key.text.lower() in _ROOT_KEYS else field_for_key(key.text)
    if field not in PLAYER_FIELDS or (isinstance(item, Atom) and item.is_value):
        return None
    return read_player(field, item)
