"""Edge lists, and tables with a row for each node, whatever they are written in."""

from collections import Counter
from collections.abc import Sequence

from tutor.formats.graph import Graph
from tutor.formats.literal import Atom, Group, Item, Mapping, atom
from tutor.formats.players import player_named
from tutor.formats.readers.fields import field_of, fill, has_field
from tutor.formats.refusals import Example, Refusal
from tutor.system.errors import SourceError
from tutor.system.jobs import tracked

Row = Sequence[Atom]
NO_COLUMNS = (
    "It is not clear what the columns of this table hold. Give one edge a row, under a header "
    "such as: parent,child,value"
)


def as_rows(item: Item) -> list[Row] | None:
    """`[("A", "B"), ("B", 3)]`"""
    if not isinstance(item, Group):
        return None
    rows: list[Row] = []
    for group in item.items:
        cells = group.items if isinstance(group, Group) else []
        if not 2 <= len(cells) <= 3 or not all(isinstance(cell, Atom) for cell in cells):
            return None
        rows.append([cell for cell in cells if isinstance(cell, Atom)])
    return rows


def edge_rows(item: Item) -> list[Row] | None:
    """The rows, if one has a name in second place, as no node in plain brackets does."""
    rows = as_rows(item)
    return rows if rows and any(not row[1].is_value for row in rows) else None


def add_rows(graph: Graph, rows: Sequence[Row]) -> None:
    """With no header: `A B`, `A B 3` (B's value), `D 3`, `A max`, or `A B C` (A's children)."""
    firsts = {row[0].text for row in rows}
    links = []
    for row in rows:
        if len(row) == 2 and row[1].text not in firsts and (kind := player_named(row[1].text)):
            graph.node(row[0]).kind = kind
        else:
            links.append(row)
    counts = Counter(row[0].text for row in links)
    is_edges = max(counts.values(), default=0) > 1
    for row in tracked(links, len(links)):
        parent, *rest = row
        is_only_number = len(rest) == 1 and counts[parent.text] == 1 and rest[0].is_value
        if is_only_number and rest[0].text not in firsts and not graph.node(parent).kind:
            graph.give_value(parent, rest[0])
        elif not is_edges or len(rest) == 1:
            for child in rest:
                graph.link(parent, child)
        elif len(rest) == 2:
            _add_edge_with(graph, parent, rest[0], rest[1], rest[0].text in counts)
        else:
            raise Refusal(NO_COLUMNS, parent.offset, Example.LEAVES)


def _add_edge_with(graph: Graph, parent: Atom, child: Atom, third: Atom, is_inner: bool) -> None:
    """Beside an inner node, any number but a filler might be a value or a probability."""
    is_filler = third.is_none or third.text == "0"
    if child.is_value or not (is_filler if is_inner else third.is_value or third.text[:1] == "#"):
        raise Refusal(NO_COLUMNS, third.offset, Example.LEAVES)
    graph.link(parent, child)
    if not is_inner:
        graph.give_value(child, third)


def is_table(item: Item) -> bool:
    """A list of objects that name each other, rather than hold each other."""
    if not isinstance(item, Group) or not all(isinstance(row, Mapping) for row in item.items):
        return False
    rows = [row for row in item.items if isinstance(row, Mapping)]
    names = {name.text for row in rows if (name := _name_in(row))}
    return any(
        field_of(key.text) == "parent"
        or (
            field_of(key.text) == "children"
            and isinstance(children, Group)
            and any(isinstance(child, Atom) and child.text in names for child in children.items)
        )
        for row in rows
        for key, children in row.pairs
    )


def _name_in(row: Mapping) -> Atom | None:
    given = {field_of(key.text): item for key, item in reversed(row.pairs)}
    name = given.get("child") or given.get("id") or given.get("name")
    return name if isinstance(name, Atom) else None


def add_node(graph: Graph, name: Atom, row: Mapping) -> None:
    """A node that is given by its fields, which may name its parent or its children."""
    own = [(key, item) for key, item in row.pairs if item is not name]
    parents = [atom(item, "parent") for key, item in own if field_of(key.text) == "parent"]
    own = [(key, item) for key, item in own if field_of(key.text) != "parent"]
    parents = [each for each in parents if each.text.strip("-") and not each.is_none]
    if parents and name.is_value and not own and has_field(row, "child"):
        graph.link(parents[0], name)  # a bare leaf's value, unless the number has a row too
        return
    node, fields = graph.node(name), Mapping(own, row.offset)
    earlier = node.value
    children, probabilities = fill(graph.source, node, fields)
    if children:
        graph.give_children(name, children)
    if probabilities:
        graph.give_probabilities(name, probabilities)
    if has_field(fields, "value"):
        if earlier not in (None, node.value):
            raise SourceError("This node is given two values.", row.offset)
        graph.valued.add(name.text)
    for parent in parents:
        graph.link(parent, name)


def add_table(graph: Graph, rows: Sequence[Item]) -> None:
    for row in tracked(rows, len(rows)):
        if not isinstance(row, Mapping) or (name := _name_in(row)) is None:
            raise SourceError("Each row of a table needs a name or an id.", row.offset)
        add_node(graph, name, row)
