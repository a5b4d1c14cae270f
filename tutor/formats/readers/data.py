"""Lists, tuples and dicts as a tree, whether they stand alone, in JSON or in a script."""

from collections.abc import Sequence

from tutor.core.stored_tree import Draft
from tutor.core.tree import MAX_LEVELS, TOO_MANY_LEVELS, Kind
from tutor.formats.graph import Graph
from tutor.formats.labels import read_kind
from tutor.formats.literal import Atom, Group, Item, Mapping, atom
from tutor.formats.players import player_named
from tutor.formats.probabilities import (
    is_probability_word,
    read_probability,
    refuse_misplaced_probabilities,
)
from tutor.formats.prose import weigh_mention_of_chance
from tutor.formats.readers import doubts
from tutor.formats.readers.edges import add_node, add_rows, add_table, as_rows, edge_rows, is_table
from tutor.formats.readers.fields import (
    PLAYER_FIELDS,
    field_of,
    is_node,
    read_player,
    weigh_unknown_key,
)
from tutor.formats.readers.nested import NestedReader
from tutor.formats.readers.records import Records, read_record
from tutor.formats.readers.unknowns import has_unknowns
from tutor.formats.shape import shaped
from tutor.formats.source import Source
from tutor.system.errors import SourceError
from tutor.system.jobs import tracked
from tutor.system.text import printable

Entry = tuple[Atom, Item]
_ROOT_KEYS = ("root", "start", "start_state", "initial")
_WRAPPED = ("tree", "game_tree", "gametree")
_TITLES = ("title", "name")


def is_network(item: Item) -> bool:
    """Whether its nodes name each other, rather than hold each other."""
    if isinstance(item, Mapping):
        return not is_node(item)
    return bool(edge_rows(item)) or is_table(item)


def read_data(source: Source, item: Item, is_leaves: bool = False) -> Draft:
    """Return the tree that an item holds. With `is_leaves`, a flat list is a binary tree's."""
    root = _read_by_its_shape(source, item, is_leaves)
    doubts.paired_probabilities(source, root)
    return root


def _read_by_its_shape(source: Source, item: Item, is_leaves: bool) -> Draft:
    if isinstance(item, Mapping) and (root := _wrapped(source, item)):
        return root
    if has_unknowns(source, item):
        doubts.utilities(source, item)
        return shaped(source, NestedReader(source, has_unknowns=True).root(item), is_leaves)
    if isinstance(item, Mapping) and _holds_its_children(item):
        doubts.utilities(source, item)
        root = NestedReader(source).by_names(item)
        refuse_misplaced_probabilities(source.text, root)
        return root.children[0] if len(root.children) == 1 else root
    if is_network(item):
        if isinstance(item, Mapping):
            doubts.utilities(source, item)
        return read_network(source, [], [item])
    records = Records(item) if isinstance(item, Group) else None
    if records and records.root and records.are_certain:
        refuse_misplaced_probabilities(source.text, records.root)
        return records.root
    root = NestedReader(source).root(item)
    if records and records.root and records.are_likely:
        doubts.inner_numbers(source, records.root)
    if isinstance(item, Group):
        doubts.several_trees(source, item, root)
        doubts.wrapped_leaves(source, root)
        doubts.values_written_first(source, root)
        doubts.numbered_nodes(source, root)
        doubts.utilities(source, item)
    elif not source.branching:
        return root
    return shaped(source, root, is_leaves)


def _holds_its_children(top: Mapping) -> bool:
    """Dicts within dicts, down to numbers, in which no name refers to an entry at the top."""
    if is_node(top) or not any(isinstance(item, Mapping) for _, item in top.pairs):
        return False
    entries, waiting = {key.text for key, _ in top.pairs}, [item for _, item in top.pairs]
    is_one_root = len(entries) == 1
    for item in waiting:
        if isinstance(item, Mapping):
            keys = [key.text for key, _ in item.pairs]
            if any(field_of(key) not in (None, "side") for key in keys if len(key) > 2):
                return False
            if not (is_one_root or entries.isdisjoint(keys) or entries == set(keys)):
                return False
            waiting += [part for _, part in item.pairs]
        elif isinstance(item, Group):
            waiting += item.items
        elif not (item.is_value or item.is_unknown) or item.text in entries:
            return False
    return True


def _wrapped(source: Source, mapping: Mapping) -> Draft | None:
    """`{"tree": ..., "root": "min", "title": ...}`"""
    given = {key.text.strip().lower(): item for key, item in mapping.pairs}
    inner = next((key for key in _WRAPPED if key in given), None)
    if inner is None and isinstance(top := given.get("root"), Mapping) and is_node(top):
        is_table_of_nodes = sum(isinstance(item, Mapping) for item in given.values()) > 1
        inner = None if is_table_of_nodes else "root"
    if inner is None or is_node(mapping) or isinstance(tree := given[inner], Atom):
        return None
    if isinstance(tree, Group) and any(
        isinstance(child, Atom) and child.text.lower() in given for child in tree.items
    ):
        return None  # `tree` is just the name of a node
    if len(given) < len(mapping.pairs):
        raise SourceError("A key is given twice here.", mapping.offset)
    beside = [(key, item) for key, item in mapping.pairs if item is not tree]
    parts = [(key, item) for key, item in beside if isinstance(item, Mapping) and is_network(tree)]
    root = read_with_parts(source, tree, parts) if parts else read_data(source, tree)
    for key, item in beside:
        word, field = key.text.strip().lower(), str(field_of(key.text))
        if word == "root" and atom(item, "root").text != root.name:
            root.kind = read_kind(atom(item, "root"))
        elif word in _TITLES:
            source.title = source.title or printable(atom(item, "The title").text)
        elif field in PLAYER_FIELDS and (kind := read_player(field, item)):
            root.kind = kind
        elif word != "root" and not any(item is part for _, part in parts):
            weigh_unknown_key(source, root.offset, key, item)
            if isinstance(item, Atom):
                weigh_mention_of_chance(source, item)
    return root


def read_with_parts(source: Source, network: Item, parts: Sequence[Entry]) -> Draft:
    """Return a network's tree, with the values, players or probabilities that are named apart."""
    entries = [(name, item) for name, item in parts if is_probability_table(name, item)]
    others = [item for name, item in parts if not is_probability_table(name, item)]
    return read_network(source, entries, [network, *others])


def is_probability_table(name: Atom, item: Item) -> bool:
    """Return whether this is `probs = {"B": [0.5, 0.5]}` or `probs = {"D": 0.5, "E": 0.5}`."""
    if not isinstance(item, Mapping) or is_node(item):
        return False
    return is_probability_word(name.text)


def read_network(source: Source, entries: Sequence[Entry], parts: Sequence[Item] = ()) -> Draft:
    """One tree from `name: ...` entries, and from dicts, edge lists and tables, which add up."""
    network = _Network(source)
    for part in parts:
        network.take(part)
    network.entries += entries
    root = network.root()
    doubts.paired_probabilities(source, root)
    refuse_misplaced_probabilities(source.text, root)
    return root


class _Network:
    def __init__(self, source: Source) -> None:
        self._graph = Graph(source, lambda mapping: NestedReader(source).node(mapping, 0))
        self.entries: list[Entry] = []
        self._rows: list[Sequence[Atom]] = []
        self._names: set[str] = set()

    def take(self, part: Item) -> None:
        if isinstance(part, Mapping):
            self.entries += part.pairs
        elif rows := as_rows(part):
            self._rows += rows
        elif isinstance(part, Group) and all(isinstance(row, Mapping) for row in part.items):
            add_table(self._graph, part.items)
        elif isinstance(part, Group) and all(isinstance(name, Atom) for name in part.items):
            for name in part.items:
                self._graph.node(atom(name, "A name"))
        else:
            raise SourceError("This is not a list of edges, such as [(A, B), (B, 3)].", part.offset)

    def root(self) -> Draft:
        lists = [_is_a_list_of_its_own(key, item, self.entries) for key, item in self.entries]
        entries = [entry for entry, is_list in zip(self.entries, lists, strict=True) if not is_list]
        for (_, item), is_list in zip(list(self.entries), lists, strict=True):
            if is_list and isinstance(item, Mapping):
                entries += item.pairs
            elif is_list:
                self.take(item)
        add_rows(self._graph, self._rows)
        self._names = {*self._graph.nodes, *(key.text for key, _ in entries)}
        first = None
        for key, item in tracked(entries, len(entries)):
            word = item.text if isinstance(item, Atom) else ""
            is_pointer = key.text.lower() in _ROOT_KEYS
            if is_probability_table(key, item) and isinstance(item, Mapping):
                self._give_probabilities(item)
            elif isinstance(item, Atom) and is_pointer and word in self._names and word != key.text:
                self._graph.named_roots.append(item)
            elif word not in self._names and (kind := _first_player(key, item)):
                first = kind
            else:
                self._define(key, item, 0)
        root = self._graph.root()
        root.kind = first or root.kind
        return root

    def _give_probabilities(self, table: Mapping) -> None:
        for name, item in table.pairs:
            if isinstance(item, Group):
                self._graph.give_probabilities(name, item)
            else:
                self._graph.node(name).probability = read_probability(atom(item, "A probability"))

    def _define(self, name: Atom, item: Item, depth: int) -> None:
        graph = self._graph
        if depth > MAX_LEVELS:
            raise SourceError(TOO_MANY_LEVELS, name.offset)
        if isinstance(item, Atom):
            if item.is_value or (item.is_unknown and item.text not in self._names):
                graph.give_value(name, item)
            elif item.text not in self._names and (kind := player_named(item.text)):
                graph.node(name).kind = kind
            else:
                graph.give_children(name, [item])
        elif isinstance(item, Group):
            self._define_by_list(name, item)
        elif is_node(item) or any(field_of(key.text) == "parent" for key, _ in item.pairs):
            add_node(graph, name, item)
        elif all(isinstance(child, Atom) and not child.is_value for _, child in item.pairs):
            for move, child in item.pairs:  # {"a1": "B", "a2": "C"}
                graph.link(name, child, move)
        else:
            graph.give_children(name, [child for child, _ in item.pairs])
            for child, below in item.pairs:
                self._define(child, below, depth + 1)

    def _define_by_list(self, name: Atom, group: Group) -> None:
        """Its children; or a record, such as `(None, ["B", "C"])` or `(3, [])`."""
        graph, (*head, last) = self._graph, group.items or [group]
        if group.items and head and isinstance(last, Group):
            record = read_record(Group([*head, Group([], 0, "")], group.offset, ""))
            is_marked = record and (record.nones or record.node.kind or not last.items)
            is_named = all(
                isinstance(child, Atom) and child.text in self._names for child in last.items
            )
            if (
                record
                and record.node.name is None
                and not record.children
                and (is_marked or (is_named and group.bracket != last.bracket))
            ):
                graph.give_children(name, last.items)
                graph.node(name).kind, graph.node(name).value = record.node.kind, record.node.value
                if record.has_value:
                    graph.valued.add(name.text)
                return
        graph.give_children(name, group.items)


def _is_a_list_of_its_own(key: Atom, item: Item, entries: Sequence[Entry]) -> bool:
    """`edges: [...]` or `nodes: {...}` is a part of the network, not a node with that name."""
    if key.text.lower() not in ("nodes", "edges", "links", "vertices", "values", "v", "e"):
        return False
    if isinstance(item, Mapping):
        return len(key.text) > 1 and len(entries) < 6
    if not isinstance(item, Group) or len(entries) > 5:
        return False
    return any(edge_rows(other) or is_table(other) for _, other in entries)


def _first_player(key: Atom, item: Item) -> Kind | None:
    """`root: min` or `maximizing: false`, among the nodes."""
    field = "player" if key.text.lower() in _ROOT_KEYS else str(field_of(key.text))
    is_number = isinstance(item, Atom) and item.is_value
    return read_player(field, item) if field in PLAYER_FIELDS and not is_number else None
