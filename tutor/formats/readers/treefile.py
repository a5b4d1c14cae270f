"""Our own `.tree` form: a version line, `key: value` lines, then one indented line a node."""

import re
from typing import Any

from tutor.core.catalogue import setting_keys
from tutor.core.settings import Settings
from tutor.core.stored_tree import Draft, StoredTree
from tutor.core.tree import PlayoutCounts
from tutor.formats import size_check
from tutor.formats.document import Document
from tutor.formats.game_heading import GAME_KEYS, read_game
from tutor.formats.indentation import Indentation
from tutor.formats.labels import read_score, read_utilities
from tutor.formats.literal import Atom, Group, Item, Parser, atom, unquote, without_comments
from tutor.formats.players import PLAYERS
from tutor.formats.probabilities import read_probability
from tutor.formats.readers.nested import NestedReader
from tutor.formats.source import Source
from tutor.system.errors import SourceError, TutorError
from tutor.system.jobs import tracked
from tutor.system.text import did_you_mean, printable, quoted

VERSION = 1
_SIGNATURE = re.compile(r"\s*+minimax-tutor[^\S\n]+tree\b[^\S\n]*(?P<version>[^\s#]*).*", re.I)
_LINE = re.compile(r"^(?P<indent>[^\S\n]*+)(?!#|//)(?P<body>\S.*)", re.M)
_HEADER = re.compile(r"(?P<key>[A-Za-z_-]+)\s*:\s*(?P<value>.*)")
TEXT_KEYS = ("title", "about", "credit")
_KEYS = (*TEXT_KEYS, *setting_keys(), *GAME_KEYS)
_COUNTS = r"(?<![^\s,])[-−]?[0-9.]+/[0-9]+(?![^\s,])"
PLAIN_WORD = re.compile(r"[^\W\d][\w.'+-]*")


def read(source: Source) -> Document:
    text = source.text
    signature = _SIGNATURE.match(text, source.start)
    assert signature is not None, "the form is chosen by it"
    settings = re.compile(r"(?:\s*+(?:[A-Za-z_-]+\s*:|#|//).*)*+").match(text, signature.end())
    size_check.refuse_if_too_many(text, (settings or signature).end(), size_check.in_outline)
    if signature["version"] != str(VERSION):
        raise SourceError(
            f"This is version {quoted(signature['version'])} of the .tree form, and this program "
            f"reads version {VERSION}. A newer file needs a newer minimax-tutor.",
            signature.start("version"),
        )
    header: dict[str, Atom] = {}
    has_slashes = False
    outline, lists = Indentation(shares_by_name=True), NestedReader(source)
    for line in tracked(_LINE.finditer(text, signature.end()), text.count("\n")):
        entry = _HEADER.fullmatch(text, line.start("body"), line.end())
        if entry and not outline.root:
            _take_header(header, entry)
        else:
            parser = Parser(text, line.start("body"), line.end())
            if not outline.root:  # a root with lines under it can hold no value, so this is counts
                more = _LINE.search(text, line.end())
                has_slashes = bool(more and re.search(_COUNTS, without_comments(line["body"])))
            outline.add(len(line["indent"].expandtabs(4)), *_node(parser, lists, has_slashes))
    words = {key: printable(header[key].text) for key in TEXT_KEYS if key in header}
    if header.keys() & set(GAME_KEYS):
        document = read_game(header, outline.root, source.folder)
    else:
        root = outline.finish(len(text.rstrip()))
        if outline.has_shared:
            from tutor.formats.graph import unfolded_size

            unfolded_size(root, {}, [])
        document = Document(StoredTree(root))
    document = document.set_to(_settings(header, document.settings), "algorithm" in header)
    return document._replace(**words)  # type: ignore[arg-type]


def _take_header(header: dict[str, Atom], entry: re.Match[str]) -> None:
    key, value = entry["key"].lower().replace("-", "_"), entry["value"].strip()
    if key not in _KEYS:
        problem = f"{quoted(key)} is not a setting of a .tree file.{did_you_mean(key, _KEYS)}"
        raise SourceError(problem, entry.start())
    if key in header:
        raise SourceError(f"{key} is given twice.", entry.start())
    if re.fullmatch(r'"(?:[^"\\]|\\.)*"', value):
        value = unquote(value)
    elif key not in TEXT_KEYS:
        value = re.sub(r"\s#.*" if key == "moves" else "#.*", "", value)  # chess has Qh7#
        value = value.strip().strip("\"'“”‘’")
    header[key] = Atom(value, entry.start("value"))


def _settings(header: dict[str, Atom], settings: Settings) -> Settings:
    for key in setting_keys():  # the convention comes before the switches that override it
        if key in header:
            choice: Any = header[key].value() if key == "depth" else header[key].text.lower()
            try:
                settings = settings.with_changes(**{key: choice})
            except TutorError as error:
                raise SourceError(str(error), header[key].offset) from None
    return settings


def _node(parser: Parser, lists: NestedReader, has_slashes: bool) -> tuple[Draft, bool]:
    """One line's node, and whether the line gives its value or children itself."""
    node, is_complete = Draft(offset=parser.offset), False
    counts: dict[str, Atom] = {}
    while parser.kind != "end":
        item = parser.item()
        if isinstance(item, Atom) and parser.kind == "colon":
            parser.advance()
            key, given = item.text.lower(), parser.item()
            if key in ("wins", "visits") and key not in counts:
                counts[key] = atom(given, key)
            elif key == "utilities" and isinstance(given, Group) and not is_complete:
                node.extra, is_complete = read_utilities(given), True
            else:
                _set_attribute(node, item, given)
        elif (
            has_slashes
            and not counts
            and isinstance(item, Atom)
            and re.fullmatch(_COUNTS, item.text)
        ):
            wins, visits = (item._replace(text=half) for half in item.text.split("/"))
            counts = {"wins": wins, "visits": visits}
        elif isinstance(item, Group) and not is_complete:
            node.children, is_complete = lists.node(item, 0).children, True
        elif not isinstance(item, Atom):
            raise SourceError("These brackets are not expected here.", item.offset)
        elif not item.is_quoted and item.text.lower() in PLAYERS and node.kind is None:
            node.kind = PLAYERS[item.text.lower()]
        elif item.is_quoted and item.offset == node.offset:
            node.name = item.text
        elif item.is_value and not is_complete and node.value is None:
            node.value, is_complete = item.value(), True
        elif item.is_unknown and item.offset != node.offset and not is_complete:
            node.extra, is_complete = item.text.lower(), True
        elif item.offset == node.offset and PLAIN_WORD.fullmatch(item.text):
            node.name = item.text
        else:
            item.value()  # most often a mistyped number, and this says so
            problem = "A leaf has one value. List several leaves in brackets: [3, 5]."
            raise SourceError(problem, item.offset)
        parser.skip("comma")
    if counts:
        node.extra = _score(node, counts)
    return node, is_complete


def _score(node: Draft, counts: dict[str, Atom]) -> PlayoutCounts:
    offset = next(iter(counts.values())).offset
    if len(counts) < 2 or node.extra is not None:
        problem = "Counts are wins= and visits= together, at a node with no unknown or utilities."
        raise SourceError(problem, offset)
    try:
        return read_score(f"{counts['wins'].text}/{counts['visits'].text}")
    except TutorError as error:
        raise SourceError(str(error), offset) from None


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
            problem = (
                f"{quoted(key.text)} is not move=, p=, eval=, utilities=, wins= or visits=. "
                "A leaf is written: name 3."
            )
            raise SourceError(problem, key.offset)
