"""Writing a tree as `.tree`, a nested list or JSON, and saying what a form cannot hold."""

import json
import re
from collections.abc import Iterator

from tutor.core.settings import Settings
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import MAX, MAX_NODES, ROOT
from tutor.core.values import Value, parse_value, show_ascii, to_json
from tutor.formats.document import Document
from tutor.formats.treefile_writer import leaf_text, treefile_lines
from tutor.games.unfolding import unfolded
from tutor.system.jobs import tracked
from tutor.system.text_files import MAX_BYTES

_ENCODERS = {False: json.JSONEncoder(), True: json.JSONEncoder(separators=(",", ":"))}


def write_text(document: Document, form: str = "tree") -> str:
    if form == "tree":
        text = "\n".join(treefile_lines(document)) + "\n"
        if len(text) > MAX_BYTES:  # one space a level will do
            return re.sub(r"(?m)^( +)\1", r"\1", text)
        return text
    tree = unfolded(document.tree, document.settings, MAX_NODES, "This form")
    if form == "list":
        return _as_list(tree, ROOT) + "\n"
    # Laid out for people, a large tree would pass the size that we read.
    is_tight = 2 * sum(tree.depths) + 60 * len(tree) > MAX_BYTES // 2
    return "\n".join(tracked(_json_lines(tree, ROOT, "", is_tight), len(tree) * 3 // 2)) + "\n"


def too_large_to_read(text: str) -> str:
    """A warning, if text that we wrote cannot be opened again."""
    if len(text) <= MAX_BYTES // 4 or len(text.encode(errors="replace")) <= MAX_BYTES:
        return ""
    return f"It is larger than the {MAX_BYTES >> 20} MB that the tutor reads. A list is smaller."


def dropped(document: Document, form: str) -> list[str]:
    """What this form would lose."""
    if form == "tree":
        return []
    if document.tree.is_lazy:
        return [
            "the game and its boards",
            *(["moves", "who moves first"] if form == "list" else []),
        ]
    tree = document.tree.stored()
    inner = (node for node in range(len(tree)) if not tree.is_leaf(node))
    losses = {
        "the title and notes": document.title or document.about or document.credit,
        "the search settings": document.settings != Settings(),
        "the counts of wins and visits": tree.playout_counts,
    }
    if form == "list":
        losses |= {
            "names": tree.given_names,
            "moves": tree.given_moves,
            "who moves at each node": not tree.alternates or tree.kinds[ROOT] is not MAX,
            "probabilities": tree.given_probabilities,
            "evaluations": any(tree.value(node) is not None for node in inner),
        }
    return [what for what, is_lost in losses.items() if is_lost]


def _as_list(tree: StoredTree, node: int) -> str:
    if tree.is_leaf(node):
        return leaf_text(tree, node)
    return f"[{', '.join([_as_list(tree, child) for child in tree.children(node)])}]"


def _json_lines(tree: StoredTree, node: int, comma: str, is_tight: bool) -> Iterator[str]:
    children, value = tree.children(node), tree.value(node)
    entry: dict[str, object] = {"name": tree.name(node)}
    if children or node == ROOT:
        entry["type"] = tree.kinds[node].value
    if move := tree.move(node):
        entry["move"] = move
    if node in tree.given_probabilities:
        entry["probability"] = _exact_json(tree.probability(node))
    if node in tree.utilities:
        entry["value"] = [*map(_exact_json, tree.utilities[node])]
    elif node in tree.unknowns:
        entry["value"] = tree.unknowns[node]
    elif value is not None or not children:
        entry["value"] = None if value is None else _exact_json(value)
    indent, text = "" if is_tight else "  " * tree.depths[node], _ENCODERS[is_tight].encode(entry)
    if not children:
        yield indent + text + comma
        return
    yield indent + text[:-1] + (',"children":[' if is_tight else ', "children": [')
    for child in children:
        yield from _json_lines(tree, child, "" if child == children[-1] else ",", is_tight)
    yield f"{indent}]}}{comma}"


def _exact_json(value: Value) -> int | float | str:
    """A JSON number where that reads back the same, else the value in quotes."""
    number = to_json(value)
    is_short = len(str(number)) < 16 or isinstance(number, int)
    return number if is_short and parse_value(str(number)) == value else show_ascii(value)
