"""Writing a tree as `.tree`, a nested list or JSON, and saying what a format cannot hold."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from tutor.core.settings import Settings
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import MAX, MAX_NODES, MIN, ROOT
from tutor.core.values import Value, parse_value, show_ascii, to_json
from tutor.formats.document import Document
from tutor.formats.literal import Atom
from tutor.formats.parsing.rules import rule_named
from tutor.formats.reading import read_text
from tutor.formats.treefile_writer import (
    has_only_automatic_names,
    leaf_text,
    letters_to_confirm,
    rule_text,
    treefile_lines,
)
from tutor.games.unfolding import unfolded
from tutor.system.errors import TutorError
from tutor.system.jobs import with_checkpoints
from tutor.system.text_files import MAX_BYTES

_SPACED_JSON = json.JSONEncoder()
_COMPACT_JSON = json.JSONEncoder(separators=(",", ":"))


def write_text(document: Document, format_name: str = "tree") -> str:
    """Return the document as text in one of the formats "tree", "list" and "json"."""
    if format_name == "tree":
        text = "\n".join(treefile_lines(document)) + "\n"
        if len(text) > MAX_BYTES:  # one space a level will do
            return re.sub(r"(?m)^( +)\1", r"\1", text)
        return text
    tree = unfolded(document.tree, document.settings, MAX_NODES, "This form")
    if format_name == "list":
        return _list_text(tree)
    # Laid out for people, a large tree would pass the size that we read.
    is_compact = 2 * sum(tree.depths) + 60 * len(tree) > MAX_BYTES // 2
    lines = _json_lines(tree, ROOT, "", is_compact, letters_to_confirm(tree))
    return "\n".join(with_checkpoints(lines, len(tree) * 3 // 2)) + "\n"


def too_large_to_read(text: str) -> str:
    """Return a warning if this text is too large to be opened again, or else ""."""
    if len(text) <= MAX_BYTES // 4 or len(text.encode(errors="replace")) <= MAX_BYTES:
        return ""
    megabytes = MAX_BYTES >> 20
    return f"It is larger than the {megabytes} MB that the tutor reads. A nested list is smaller."


def lost_parts(document: Document, format_name: str) -> list[str]:
    """Return a phrase for each part of the document that this format would lose."""
    if format_name == "tree":
        return []
    if document.tree.is_lazy:
        lost = ["the game and its boards"]
        if format_name == "list":
            lost += ["moves", "who moves first"]
        return lost
    tree = document.tree.stored()
    inner = (node for node in range(len(tree)) if not tree.is_leaf(node))
    features = {
        "the title and notes": document.title or document.about or document.credit,
        "the search settings": document.settings != Settings(),
        "the counts of wins and visits": tree.playout_counts,
    }
    if format_name == "list":
        features |= {
            "names": not has_only_automatic_names(tree),
            "moves": tree.given_moves,
            "who moves at each node": not _takes_turns_from_max(tree),
            "node rules": tree.rules,
            "letters that are also keywords": any(map(_is_keyword, tree.letters)),
            "probabilities": tree.given_probabilities,
            "evaluations": any(tree.value(node) is not None for node in inner),
        }
    return [feature for feature, is_present in features.items() if is_present]


def _is_keyword(letter: str) -> bool:
    """Return whether a letter, such as `chance` or `null`, means something else in a list."""
    return not Atom(letter, 0).can_be_letter or rule_named(letter) is not None


def _takes_turns_from_max(tree: StoredTree) -> bool:
    """Return whether MAX has the root, and the players take turns below it."""
    if not tree.rules:
        return tree.alternates and tree.kinds[ROOT] is MAX
    inner = (node for node in range(len(tree)) if not tree.is_leaf(node))
    return all(tree.turn_at(node) is (MIN if tree.depths[node] % 2 else MAX) for node in inner)


def _list_text(tree: StoredTree) -> str:
    """Return a nested list, under a line that lists its letters if they would be misread."""
    text = _as_list(tree, ROOT) + "\n"
    if not tree.unknowns:
        return text
    with suppress(TutorError):
        if read_text(text).tree.unknowns == tree.unknowns:
            return text
    return f"letters: {', '.join(dict.fromkeys(tree.unknowns.values()))}\n{text}"


def _as_list(tree: StoredTree, node: int) -> str:
    """Return a subtree as a nested list, such as `[[3, 5], 2]`."""
    if tree.is_leaf(node):
        return leaf_text(tree, node)
    return f"[{', '.join([_as_list(tree, child) for child in tree.children(node)])}]"


def _json_lines(
    tree: StoredTree, node: int, suffix: str, is_compact: bool, doubtful: set[str]
) -> Iterator[str]:
    """Yield a subtree as lines of JSON, with `suffix` (a comma or nothing) after the last.

    A leaf that holds one of the `doubtful` letters says that it is a letter.
    """
    children = tree.children(node)
    fields = _json_fields(tree, node, is_leaf=not children)
    if tree.unknowns.get(node) in doubtful:
        fields["is_letter"] = True
    indent = "" if is_compact else "  " * tree.depths[node]
    text = (_COMPACT_JSON if is_compact else _SPACED_JSON).encode(fields)
    if not children:
        yield indent + text + suffix
        return
    yield indent + text[:-1] + (',"children":[' if is_compact else ', "children": [')
    for child in children:
        comma = "" if child == children[-1] else ","
        yield from _json_lines(tree, child, comma, is_compact, doubtful)
    yield f"{indent}]}}{suffix}"


def _json_fields(tree: StoredTree, node: int, is_leaf: bool) -> dict[str, object]:
    """Return all of a node's JSON fields but its children."""
    fields: dict[str, object] = {"name": tree.identifier(node)}
    if not is_leaf or node == ROOT:
        fields["type"] = tree.turn_at(node).value
    if node in tree.rules:
        fields["rule"] = rule_text(tree, node)
    if move := tree.move(node):
        fields["move"] = move
    if node in tree.unknown_probabilities:
        fields["probability"] = tree.probability_text(node)
    elif node in tree.given_probabilities:
        fields["probability"] = _exact_json(tree.probability(node))
    value = tree.value(node)
    if node in tree.utilities:
        fields["value"] = [*map(_exact_json, tree.utilities[node])]
    elif node in tree.unknowns:
        fields["value"] = tree.unknowns[node]
    elif value is not None:
        fields["value"] = _exact_json(value)
    elif is_leaf:
        fields["value"] = None
    return fields


def _exact_json(value: Value) -> int | float | str:
    """Return a value as a JSON number if that reads back the same, or else as a string."""
    number = to_json(value)
    is_short = len(str(number)) < 16 or isinstance(number, int)
    return number if is_short and parse_value(str(number)) == value else show_ascii(value)
