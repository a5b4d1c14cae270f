"""Writing our own `.tree` format."""

import json
import re
from collections.abc import Iterator
from functools import cache

from tutor.core.linear import UnknownProbability
from tutor.core.naming import has_letters_like_names
from tutor.core.settings import Settings
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import ROOT, Kind
from tutor.core.values import Value, show_ascii
from tutor.formats.document import Document
from tutor.formats.letters import doubtful_letters
from tutor.formats.literal import Atom
from tutor.formats.parsing.kinds import KINDS_BY_NAME
from tutor.formats.readers.treefile import PLAIN_WORD, VERSION
from tutor.formats.treefile_game import game_lines
from tutor.games.tree import GameTree
from tutor.games.unfolding import UnfoldedGame
from tutor.system.jobs import with_checkpoints
from tutor.system.text import printable

_MAX_INLINE_LEAVES = 12
_RESERVED_INITIALS = "MmCcIiNn"  # of max, min, chance, inf, nan, none and null


def treefile_lines(document: Document) -> Iterator[str]:
    """Yield the lines of the `.tree` file that holds the document."""
    yield f"minimax-tutor tree {VERSION}"
    yield from _description_lines(document)
    yield from _settings_lines(document.settings)
    tree = document.tree
    if isinstance(tree, UnfoldedGame) and not tree.position.runs_users_code:
        tree = tree.source
    if isinstance(tree, GameTree):
        if document.settings.depth is None:  # or the game's own default would come back
            yield "depth: none"
        yield from game_lines(tree)
    else:
        yield ""
        yield from with_checkpoints(_node_lines(document.tree.stored()), len(document.tree) // 2)


def _description_lines(document: Document) -> Iterator[str]:
    """Yield the `title`, `about` and `credit` lines, for those that the document has."""
    descriptions = {"title": document.title, "about": document.about, "credit": document.credit}
    for key, description in descriptions.items():
        if text := printable(description):
            needs_quotes = text != text.strip() or text.startswith('"')
            yield f"{key}: {json.dumps(text, ensure_ascii=False) if needs_quotes else text}"


def _settings_lines(settings: Settings) -> Iterator[str]:
    """Yield the lines of the algorithm and its convention, and of other settings that are set."""
    yield f"algorithm: {settings.algorithm}"
    rules = {"convention": settings.preset} if settings.preset else settings.convention_rules
    for key, rule in rules.items():
        yield f"{key}: {rule}"
    if settings.order != "left":
        yield f"order: {settings.order}"
    if settings.depth is not None:
        yield f"depth: {settings.depth}"
    for key, choice in settings.extras:
        yield f"{key.replace('_', '-')}: {choice}"


def _node_lines(tree: StoredTree) -> Iterator[str]:
    """Yield an indented line for each node. A few plain leaves are listed on their parent's line.

    This is written for speed: quitting waits for it, and a tree may have millions of nodes.
    """
    with_attributes = {ROOT, *tree.extras, *tree.given_moves, *tree.given_probabilities}
    with_attributes.update(tree.rules)
    doubtful = letters_to_confirm(tree)
    labelled = {*with_attributes, *tree.given_names}
    if has_only_automatic_names(tree) and tree.given_names:  # they come back by themselves
        plain_letters = {leaf for leaf, letter in tree.unknowns.items() if letter not in doubtful}
        labelled = with_attributes.difference(plain_letters)
        labelled.update(tree.given_moves, tree.given_probabilities)
    children_of = tree.children
    value_of = tree.value
    is_leaf = tree.is_leaf
    letter_of = tree.unknowns.get
    kind_names = {kind: kind.value for kind in Kind}
    value_text = cache(_value_text)
    stack = [ROOT]
    while stack:
        node = stack.pop()
        children = children_of(node)
        value = value_of(node)
        if node in with_attributes:
            words = _all_node_words(tree, node, bool(children), value_text(value), doubtful)
        elif children:
            words = [_quote_if_needed(tree.name(node)), kind_names[tree.kinds[node]]]
            if value is not None:
                words.append(f"eval={value_text(value)}")
        elif node in labelled:
            words = [_quote_if_needed(tree.name(node)), value_text(value)]
        else:
            words = [value_text(value)]
        is_short = 0 < len(children) <= _MAX_INLINE_LEAVES
        if is_short and all(map(is_leaf, children)) and labelled.isdisjoint(children):
            leaves = [letter_of(leaf) or value_text(value_of(leaf)) for leaf in children]
            words.append(f"[{', '.join(leaves)}]")
        else:
            stack += reversed(children)
        yield "  " * tree.depths[node] + " ".join(words)


def _value_text(value: Value | None) -> str:
    return "?" if value is None else show_ascii(value)


def has_only_automatic_names(tree: StoredTree) -> bool:
    """Return whether a tree's nodes would get the same names if it were read without them."""
    if not has_letters_like_names(tree.unknowns):
        return not tree.given_names
    return tree.given_names == tree.with_default_names().given_names


def letters_to_confirm(tree: StoredTree) -> set[str]:
    """Return those of a tree's letters that a file must call letters, or they would be misread."""
    if not tree.unknowns:
        return set()
    return doubtful_letters(set(tree.unknowns.values()), has_numbers=True)


def rule_text(tree: StoredTree, node: int) -> str:
    """Return a node's rule as a file holds it, such as `rank=2` or `fixed="go left"`."""
    rule = tree.rules[node]
    if not rule.argument_name:
        return rule.keyword
    argument = rule.argument(tree)
    is_number = re.fullmatch("[0-9]+", argument)
    return f"{rule.keyword}={argument if is_number else _quote_if_needed(argument)}"


def _all_node_words(
    tree: StoredTree, node: int, is_inner: bool, value_text: str, doubtful: set[str]
) -> list[str]:
    """Return all the words on a node's line. The `doubtful` letters are written `letter=O`."""
    words = []
    if is_inner or node in tree.extras or node in tree.given_names:
        words.append(_quote_if_needed(tree.name(node)))
    counts = tree.playout_counts.get(node)
    if is_inner or counts or (node == ROOT and tree.kinds[node] is not Kind.MAX):
        words.append(tree.turn_at(node).value)
    if node in tree.rules:
        words.append(rule_text(tree, node))
    if counts:
        words.append(f"wins={show_ascii(counts.total)} visits={counts.visits}")
    if tree.unknowns.get(node) in doubtful:
        words.append(f"letter={tree.unknowns[node]}")
    elif value_word := _value_word(tree, node, is_inner, value_text):
        words.append(value_word)
    if move := tree.move(node):
        words.append(f"move={_quote_if_needed(move)}")
    probability = tree.given_probabilities.get(node)
    if isinstance(probability, UnknownProbability):
        words.append(f"p={str(probability).replace(' ', '')}")
    elif probability is not None:
        words.append(f"p={show_ascii(probability)}")
    return words


def _value_word(tree: StoredTree, node: int, is_inner: bool, value_text: str) -> str:
    """Return a node's utilities, unknown, value or evaluation as it is written, or "" for none."""
    if node in tree.utilities:
        return f"utilities={leaf_text(tree, node)}"
    if node in tree.unknowns:
        return leaf_text(tree, node)
    if (is_inner or node in tree.playout_counts) and tree.value(node) is None:
        return ""
    return f"eval={value_text}" if is_inner else value_text


def leaf_text(tree: StoredTree, leaf: int) -> str:
    """Return a leaf's value, unknown or utilities in ASCII, as a file holds them."""
    return tree.leaf_text(leaf).replace("∞", "inf").replace(",", ", ")


def _quote_if_needed(text: str) -> str:
    """Return a name or move as it is, or in quotes if it could be read as something else."""
    if text.isalpha() and text.isascii() and text[0] not in _RESERVED_INITIALS:
        return text
    is_plain = PLAIN_WORD.fullmatch(text) and text.lower() not in KINDS_BY_NAME
    if is_plain and not Atom(text, 0).is_value:
        return text
    return re.sub(
        "[\ufeff\u200b\u2060\u00ad]", _escape_invisible, json.dumps(text, ensure_ascii=False)
    )


def _escape_invisible(match: re.Match[str]) -> str:
    """Return the JSON escape for an invisible character, which reading would otherwise remove."""
    return f"\\u{ord(match[0]):04x}"
