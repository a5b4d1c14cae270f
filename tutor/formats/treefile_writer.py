"""Writing our own `.tree` form."""

import json
import re
from collections.abc import Iterator
from functools import cache

from tutor.core.stored_tree import StoredTree
from tutor.core.tree import ROOT, Kind
from tutor.core.values import show_ascii
from tutor.formats.document import Document
from tutor.formats.game_heading import game_lines
from tutor.formats.literal import Atom
from tutor.formats.players import PLAYERS
from tutor.formats.readers.treefile import PLAIN_WORD, TEXT_KEYS, VERSION
from tutor.games.tree import GameTree
from tutor.games.unfolded import UnfoldedGame
from tutor.system.jobs import tracked
from tutor.system.text import printable

_INLINE_LEAVES = 12
_RESERVED_INITIALS = "MmCcIiNn"  # of max, min, chance, inf, nan, none and null


def treefile_lines(document: Document) -> Iterator[str]:
    settings = document.settings
    lines = [f"minimax-tutor tree {VERSION}"]
    for key in TEXT_KEYS:
        if text := printable(getattr(document, key)):
            needs_quotes = text != text.strip() or text.startswith('"')
            lines.append(f"{key}: {json.dumps(text, ensure_ascii=False) if needs_quotes else text}")
    rules = {"convention": settings.preset} if settings.preset else settings.convention_rules
    lines += [f"{key}: {rule}" for key, rule in {"algorithm": settings.algorithm, **rules}.items()]
    if settings.order != "left":
        lines.append(f"order: {settings.order}")
    if settings.depth is not None:
        lines.append(f"depth: {settings.depth}")
    lines += [f"{key.replace('_', '-')}: {choice}" for key, choice in settings.extras]
    yield from lines
    tree = document.tree
    if isinstance(tree, UnfoldedGame) and not tree.position.runs_users_code:
        tree = tree.source
    if isinstance(tree, GameTree):
        if settings.depth is None:  # or the game's own default would come back
            yield "depth: none"
        yield from game_lines(tree)
    else:
        yield ""
        yield from tracked(_node_lines(document.tree.stored()), len(document.tree) // 2)


def _node_lines(tree: StoredTree) -> Iterator[str]:
    """Written for speed: quitting waits for it, and a tree may have millions of nodes."""
    labelled = {*tree.extras, *tree.given_names, *tree.given_moves, *tree.given_probabilities}
    children_of, value_of, is_leaf = tree.children, tree.value, tree.is_leaf
    players = {kind: kind.value for kind in Kind}
    spelled = cache(lambda value: "?" if value is None else show_ascii(value))
    waiting = [ROOT]
    while waiting:
        node = waiting.pop()
        children, value = children_of(node), value_of(node)
        extra, score = tree.extras.get(node), tree.playout_counts.get(node)
        words = [_word(tree.name(node))] if children or extra or node in tree.given_names else []
        if children or score or (node == ROOT and tree.kinds[node] is not Kind.MAX):
            words.append(players[tree.kinds[node]])
        if score:
            words.append(f"wins={show_ascii(score.total)} visits={score.visits}")
        if extra and not score:
            words.append("utilities=" * (node in tree.utilities) + leaf_text(tree, node))
        elif not children:
            words += [] if score and value is None else [spelled(value)]
        elif value is not None:
            words.append(f"eval={spelled(value)}")
        if node in labelled:
            if move := tree.move(node):
                words.append(f"move={_word(move)}")
            if node in tree.given_probabilities:
                words.append(f"p={show_ascii(tree.probability(node))}")
        is_short = 0 < len(children) <= _INLINE_LEAVES
        if is_short and all(map(is_leaf, children)) and labelled.isdisjoint(children):
            words.append(f"[{', '.join(map(spelled, map(value_of, children)))}]")
        else:
            waiting += reversed(children)
        yield "  " * tree.depths[node] + " ".join(words)


def leaf_text(tree: StoredTree, leaf: int) -> str:
    return tree.leaf_text(leaf).replace("∞", "inf").replace(",", ", ")


def _word(text: str) -> str:
    if text.isalpha() and text.isascii() and text[0] not in _RESERVED_INITIALS:
        return text
    is_plain = PLAIN_WORD.fullmatch(text) and text.lower() not in PLAYERS
    if is_plain and not Atom(text, 0).is_value:
        return text
    return re.sub("[\ufeff\u200b\u2060\u00ad]", _escaped, json.dumps(text, ensure_ascii=False))


def _escaped(found: re.Match[str]) -> str:
    return f"\\u{ord(found[0]):04x}"
