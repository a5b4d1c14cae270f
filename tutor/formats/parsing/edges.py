"""Reading edge lists, and tables with a row for each node, whatever they are written in."""

from collections import Counter
from collections.abc import Sequence

from tutor.formats.errors import ExampleTree, UnusableTextError
from tutor.formats.literal import Atom, DictLiteral, Item, ListLiteral, require_atom
from tutor.formats.parsing.fields import apply_fields, field_for_key, has_field
from tutor.formats.parsing.graph import NodeGraph
from tutor.formats.parsing.rules import type_named
from tutor.system.errors import SourceError
from tutor.system.jobs import with_checkpoints

Row = Sequence[Atom]
UNCLEAR_COLUMNS = (
    "It is not clear what the columns of this table hold. Give one edge a row, under a header "
    "such as: parent,child,value"
)


def as_rows(item: Item) -> list[Row] | None:
    """Return the rows of a list such as `[("A", "B"), ("B", 3)]`, or None for any other item.

    A row has two or three words or numbers.
    """
    if not isinstance(item, ListLiteral):
        return None
    rows: list[Row] = []
    for row in item.items:
        cells = row.items if isinstance(row, ListLiteral) else []
        if not 2 <= len(cells) <= 3 or not all(isinstance(cell, Atom) for cell in cells):
            return None
        rows.append([cell for cell in cells if isinstance(cell, Atom)])
    return rows


def as_edge_rows(item: Item) -> list[Row] | None:
    """Return an item's rows if it can only be an edge list, or else None.

    That is so if a row has a name in second place, as no node in plain brackets does.
    """
    rows = as_rows(item)
    return rows if rows and any(not row[1].is_value for row in rows) else None


def add_edge_rows(graph: NodeGraph, rows: Sequence[Row]) -> None:
    """Add rows that have no header to the graph.

    A row is `A B` (an edge), `A B 3` (with B's value), `D 3`, `A max`, or `A B C` (A's children).
    """
    first_cells = {row[0].text for row in rows}
    other_rows = []
    for row in rows:
        may_give_type = len(row) == 2 and row[1].text not in first_cells
        if may_give_type and (node_type := type_named(row[1].text)):
            node_type.apply_to(graph.ensure_node(row[0]))
        else:
            other_rows.append(row)
    row_counts = Counter(row[0].text for row in other_rows)
    for row in with_checkpoints(other_rows, len(other_rows)):
        _add_edge_row(graph, row, first_cells, row_counts, len(row_counts) < len(other_rows))


def _add_edge_row(
    graph: NodeGraph, row: Row, first_cells: set[str], row_counts: Counter[str], are_edges: bool
) -> None:
    """Add one row: a leaf's value, an edge, or all of a node's children.

    `are_edges` means that some node begins several rows, so that no row lists several children.
    """
    parent, *rest = row
    is_a_value = rest[0].is_value or rest[0].text in graph.context.letters.listed
    is_lone_number = len(rest) == 1 and row_counts[parent.text] == 1 and is_a_value
    if is_lone_number and rest[0].text not in first_cells and not graph.ensure_node(parent).kind:
        graph.set_value(parent, rest[0])
    elif not are_edges or len(rest) == 1:
        for child in rest:
            graph.add_edge(parent, child)
    elif len(rest) == 2:
        child, value = rest
        _add_edge_with_value(graph, parent, child, value, is_inner=child.text in row_counts)
    else:
        raise UnusableTextError(UNCLEAR_COLUMNS, parent.offset, ExampleTree.LEAVES)


def _add_edge_with_value(
    graph: NodeGraph, parent: Atom, child: Atom, value: Atom, is_inner: bool
) -> None:
    """Add an edge and its child's value. Raise UnusableTextError if that is not what the row is."""
    if is_inner:  # any number but a filler might be an evaluation or a probability
        is_clear = value.is_none or value.text == "0"
    else:
        is_clear = value.is_value or value.text.startswith("#")
        is_clear = is_clear or value.text in graph.context.letters.listed
    if child.is_value or not is_clear:
        raise UnusableTextError(UNCLEAR_COLUMNS, value.offset, ExampleTree.LEAVES)
    graph.add_edge(parent, child)
    if not is_inner:
        graph.set_value(child, value)


def is_node_table(item: Item) -> bool:
    """Return whether an item is a list of dicts that refer to each other by name."""
    if not isinstance(item, ListLiteral):
        return False
    if not all(isinstance(row, DictLiteral) for row in item.items):
        return False
    rows = [row for row in item.items if isinstance(row, DictLiteral)]
    names = {name.text for row in rows if (name := _name_in(row))}
    return any(_refers_to_a_row(key, value, names) for row in rows for key, value in row.pairs)


def _refers_to_a_row(key: Atom, value: Item, names: set[str]) -> bool:
    """Return whether an entry gives a parent, or lists one of these names as a child."""
    field = field_for_key(key.text)
    if field == "children" and isinstance(value, ListLiteral):
        return any(isinstance(child, Atom) and child.text in names for child in value.items)
    return field == "parent"


def _name_in(row: DictLiteral) -> Atom | None:
    """Return the name of the node that a row describes, if it has one."""
    items_by_field = {field_for_key(key.text): item for key, item in reversed(row.pairs)}
    name = items_by_field.get("child") or items_by_field.get("id") or items_by_field.get("name")
    return name if isinstance(name, Atom) else None


def add_node(graph: NodeGraph, name: Atom, row: DictLiteral) -> None:
    """Add a node that is given by its fields, which may name its parent or its children."""
    parents, fields = _split_off_parents(row, name)
    if parents and name.is_value and not fields.pairs and has_field(row, "child"):
        graph.add_edge(parents[0], name)  # a bare leaf's value, unless the number has a row too
        return
    node = graph.ensure_node(name)
    earlier_value = node.value
    children, probabilities = apply_fields(graph.context, node, fields)
    if children:
        graph.set_children(name, children)
    if probabilities:
        graph.set_probabilities(name, probabilities)
    if has_field(fields, "value"):
        if earlier_value not in (None, node.value):
            raise SourceError("This node is given two values.", row.offset)
        graph.names_with_values.add(name.text)
    for parent in parents:
        graph.add_edge(parent, name)


def _split_off_parents(row: DictLiteral, name: Atom) -> tuple[list[Atom], DictLiteral]:
    """Return the parents that a row names, and the row without those and the node's own name."""
    parents = []
    pairs = []
    for key, item in row.pairs:
        if item is name:
            continue
        if field_for_key(key.text) != "parent":
            pairs.append((key, item))
            continue
        parent = require_atom(item, "parent")
        if parent.text.strip("-") and not parent.is_none:
            parents.append(parent)
    return parents, DictLiteral(pairs, row.offset)


def add_node_table(graph: NodeGraph, rows: Sequence[Item]) -> None:
    """Add a node for each row, which must be a dict of fields with a name or an id."""
    for row in with_checkpoints(rows, len(rows)):
        if not isinstance(row, DictLiteral) or (name := _name_in(row)) is None:
            raise SourceError("Each row of a table needs a name or an id.", row.offset)
        add_node(graph, name, row)
