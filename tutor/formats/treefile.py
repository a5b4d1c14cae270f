"""Our own `.tree` form: a version line, `key: value` lines, then one indented line a node."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from tutor.formats.document import Document, game_document
from tutor.formats.literal import Atom, Group, Item, Parser, unquote
from tutor.formats.nested import PLAYERS, NestedReader, atom, childless, read_probability
from tutor.games import WINS
from tutor.games.position import Position, set_up
from tutor.games.tree import GameTree
from tutor.model.stored import Draft, StoredTree
from tutor.model.tree import MAX_LEVELS, ROOT, TOO_MANY_LEVELS, Kind, Tree
from tutor.model.values import spell
from tutor.search.catalogue import setting_keys
from tutor.search.settings import Settings
from tutor.system.errors import SourceError, TutorError
from tutor.system.jobs import tracked
from tutor.system.text import did_you_mean, printable, quoted

VERSION = 1
SIGNATURE = re.compile(r"\s*+minimax-tutor[^\S\n]+tree\b[^\S\n]*(?P<version>[^\s#]*).*", re.I)
_LINE = re.compile(r"^(?P<indent>[^\S\n]*+)(?!#|//)(?P<body>\S.*)", re.M)
_HEADER = re.compile(r"(?P<key>[A-Za-z_-]+)\s*:\s*(?P<value>.*)")
_TEXT_KEYS = ("title", "about", "credit")
_GAME_KEYS = ("game", "position", "moves", "wins")
_KEYS = (*_TEXT_KEYS, *setting_keys(), *_GAME_KEYS)
_PLAIN_WORD = re.compile(r"[^\W\d][\w.'+-]*")
_INLINE_LEAVES = 12
_RESERVED_INITIALS = "MmCcIiNn"  # of max, min, chance, inf, nan, none and null


def header_end(text: str, signature: re.Match[str]) -> int:
    header = re.compile(r"(?:\s*+(?:[A-Za-z_-]+\s*:|#|//).*)*+").match(text, signature.end())
    return (header or signature).end()


def read_treefile(text: str, signature: re.Match[str]) -> Document:
    if signature["version"] != str(VERSION):
        raise SourceError(
            f"This is version {quoted(signature['version'])} of the .tree form, and this program "
            f"reads version {VERSION}. A newer file needs a newer minimax-tutor.",
            signature.start("version"),
        )
    header: dict[str, Atom] = {}
    outline = _Outline(text)
    for line in tracked(_LINE.finditer(text, signature.end()), text.count("\n")):
        entry = _HEADER.fullmatch(text, line.start("body"), line.end())
        if entry and not outline.root:
            _take_header(header, entry)
        else:
            outline.add(line)
    words = {key: printable(header[key].text) for key in _TEXT_KEYS if key in header}
    if header.keys() & set(_GAME_KEYS):
        document = _game(header, outline.root)
    else:
        document = Document(StoredTree(outline.finish()))
    document = document._replace(settings=_settings(header, document.settings))
    return document._replace(**words)  # type: ignore[arg-type]


def _take_header(header: dict[str, Atom], entry: re.Match[str]) -> None:
    key, value = entry["key"].lower(), entry["value"].strip()
    if key not in _KEYS:
        problem = f"{quoted(key)} is not a setting of a .tree file.{did_you_mean(key, _KEYS)}"
        raise SourceError(problem, entry.start())
    if key in header:
        raise SourceError(f"{key} is given twice.", entry.start())
    if key not in _TEXT_KEYS:
        value = re.sub(r"\s#.*" if key == "moves" else "#.*", "", value)  # chess has Qh7#
        value = value.strip().strip("\"'“”‘’")
    elif re.fullmatch(r'"(?:[^"\\]|\\.)*"', value):
        value = unquote(value)
    header[key] = Atom(value, entry.start("value"))


def _game(header: dict[str, Atom], root: Draft | None) -> Document:
    at = next(header[key].offset for key in _GAME_KEYS if key in header)
    name, start, moves, wins = (header[key].text if key in header else "" for key in _GAME_KEYS)
    if root or not name:
        problem = "A file holds either nodes, or a game: with its position, moves and wins."
        raise SourceError(problem, root.offset if root else at)
    if wins.lower() not in ("", *WINS):
        raise SourceError("wins must be alike or quicker.", header["wins"].offset)
    try:
        return game_document(set_up(name.lower(), start, moves, wins.lower() == "quicker"))
    except TutorError as error:
        raise SourceError(str(error), at) from None


def _settings(header: dict[str, Atom], settings: Settings) -> Settings:
    for key in setting_keys():  # the convention comes before the switches that override it
        if key in header:
            choice: Any = header[key].value() if key == "depth" else header[key].text.lower()
            try:
                settings = settings.changed(**{key: choice})
            except TutorError as error:
                raise SourceError(str(error), header[key].offset) from None
    return settings


class _Outline:
    """Builds the tree from indented lines."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.root: Draft | None = None
        self._open: list[tuple[int, Draft, list[Draft] | None]] = []  # indent, node, its children
        self._lists = NestedReader([])

    def add(self, line: re.Match[str]) -> None:
        indent, at = len(line["indent"].expandtabs(4)), line.start("body")
        node, is_complete = self._node(Parser(self._text, at, line.end()))
        sibling_indent = self._close(indent)
        if self.root is None:
            self.root = node
        elif not self._open:
            raise SourceError("There are two roots. Indent this line under its parent.", at)
        elif sibling_indent not in (None, indent):
            raise SourceError("This line is not indented like any line above it.", at)
        elif (siblings := self._open[-1][2]) is None:
            problem = "The line above is a leaf or lists its children, so nothing can go under it."
            raise SourceError(f"{problem} An inner node's evaluation is written eval=3.", at)
        else:
            siblings.append(node)
        if len(self._open) > MAX_LEVELS:
            raise SourceError(TOO_MANY_LEVELS, at)
        self._open.append((indent, node, None if is_complete else []))

    def _close(self, indent: int) -> int | None:
        closed = None
        while self._open and self._open[-1][0] >= indent:
            closed, node, children = self._open.pop()
            if children == []:
                raise childless(node.name, node.offset or 0)
            node.children = children or node.children
        return closed

    def finish(self) -> Draft:
        self._close(0)
        if self.root is None:
            raise SourceError("The file has no nodes.", len(self._text.rstrip()))
        return self.root

    def _node(self, parser: Parser) -> tuple[Draft, bool]:
        """One line's node, and whether the line gives its value or children itself."""
        node, is_complete = Draft(offset=parser.offset), False
        while parser.kind != "end":
            item = parser.item()
            if isinstance(item, Atom) and parser.kind == "colon":
                parser.advance()
                _set_attribute(node, item, parser.item())
            elif isinstance(item, Group) and not is_complete:
                node.children, is_complete = self._lists.node(item, 0).children, True
            elif not isinstance(item, Atom):
                raise SourceError("These brackets are not expected here.", item.offset)
            elif not item.is_quoted and item.text.lower() in PLAYERS and node.kind is None:
                node.kind = PLAYERS[item.text.lower()]
            elif item.is_quoted and item.offset == node.offset:
                node.name = item.text
            elif item.is_value and not is_complete and node.value is None:
                node.value, is_complete = item.value(), True
            elif item.offset == node.offset and _PLAIN_WORD.fullmatch(item.text):
                node.name = item.text
            else:
                item.value()  # most often a mistyped number, and this says so
                problem = "A leaf has one value. List several leaves in brackets: [3, 5]."
                raise SourceError(problem, item.offset)
            parser.skip("comma")
        return node, is_complete


def _set_attribute(node: Draft, key: Atom, item: Item) -> None:
    word = atom(item, key.text)
    match key.text.lower():
        case "move":
            node.move = word.text
        case "p":
            node.probability = read_probability(word)
        case "eval" if node.value is None:
            node.value = word.value()
        case _:
            problem = f"{quoted(key.text)} is not move=, p= or eval=. A leaf is written: name 3."
            raise SourceError(problem, key.offset)


def treefile_lines(document: Document) -> Iterator[str]:
    settings = document.settings
    lines = [f"minimax-tutor tree {VERSION}"]
    for key in _TEXT_KEYS:
        if text := printable(getattr(document, key)):
            needs_quotes = text != text.strip() or text.startswith('"')
            lines.append(f"{key}: {json.dumps(text, ensure_ascii=False) if needs_quotes else text}")
    rules = {"convention": settings.preset} if settings.preset else settings.switches
    lines += [f"{key}: {rule}" for key, rule in {"algorithm": settings.algorithm, **rules}.items()]
    if settings.order != "left":
        lines.append(f"order: {settings.order}")
    if settings.depth is not None:
        lines.append(f"depth: {settings.depth}")
    lines += [f"{key}: {choice}" for key, choice in settings.extras]
    yield from lines
    if isinstance(document.tree, GameTree):
        yield from _game_lines(document.tree.position, settings)
    else:
        yield ""
        yield from tracked(_node_lines(document.tree.stored()), len(document.tree) // 2)


def _game_lines(position: Position, settings: Settings) -> Iterator[str]:
    if settings.depth is None:  # or the game's own default would come back
        yield "depth: none"
    wins = "quicker" if position.quick_wins else ""
    facts = position.name, position.start, " ".join(position.moves), wins
    yield from (f"{key}: {fact}" for key, fact in zip(_GAME_KEYS, facts, strict=True) if fact)


def _node_lines(tree: StoredTree) -> Iterator[str]:
    """Written for speed: quitting waits for it, and a tree may have millions of nodes."""
    labelled = {*tree.given_names, *tree.given_moves, *tree.given_probabilities}
    children_of, value_of, is_leaf = tree.children, tree.value, tree.is_leaf
    players = {kind: kind.value for kind in Kind}
    spelled = cache(lambda value: "?" if value is None else spell(value))
    waiting = [ROOT]
    while waiting:
        node = waiting.pop()
        children, value = children_of(node), value_of(node)
        words = [_word(tree.name(node))] if children or node in tree.given_names else []
        if children or (node == ROOT and tree.kinds[node] is not Kind.MAX):
            words.append(players[tree.kinds[node]])
        if not children:
            words.append(spelled(value))
        elif value is not None:
            words.append(f"eval={spelled(value)}")
        if node in labelled:
            if move := tree.move(node):
                words.append(f"move={_word(move)}")
            if node in tree.given_probabilities:
                words.append(f"p={spell(tree.probability(node))}")
        is_short = 0 < len(children) <= _INLINE_LEAVES
        if is_short and all(map(is_leaf, children)) and labelled.isdisjoint(children):
            words.append(f"[{', '.join(map(spelled, map(value_of, children)))}]")
        else:
            waiting += reversed(children)
        yield "  " * tree.depths[node] + " ".join(words)


def leaf_text(tree: Tree, leaf: int) -> str:
    value = tree.value(leaf)
    return "?" if value is None else spell(value)


def _word(text: str) -> str:
    if text.isalpha() and text.isascii() and text[0] not in _RESERVED_INITIALS:
        return text
    is_plain = _PLAIN_WORD.fullmatch(text) and text.lower() not in PLAYERS
    if is_plain and not Atom(text, 0).is_value:
        return text
    return re.sub("[\ufeff\u200b\u2060\u00ad]", _escaped, json.dumps(text, ensure_ascii=False))


def _escaped(found: re.Match[str]) -> str:
    return f"\\u{ord(found[0]):04x}"
