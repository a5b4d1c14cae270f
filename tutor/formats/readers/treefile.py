"""Our own `.tree` format: a version line, `key: value` lines, then an indented line a node."""

import re
from typing import Any

from tutor.core.catalogue import NAMED_RULES, setting_keys
from tutor.core.draft import Draft, RuleSpec
from tutor.core.options import LET
from tutor.core.settings import Settings
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import PlayoutCounts
from tutor.formats.checks import size
from tutor.formats.context import ReadingContext
from tutor.formats.document import Document
from tutor.formats.labels import read_rule, read_score, read_utilities
from tutor.formats.literal import (
    Atom,
    Item,
    ListLiteral,
    LiteralParser,
    require_atom,
    unquote,
    without_comments,
)
from tutor.formats.parsing.graph import check_unfolding
from tutor.formats.parsing.indentation import OutlineBuilder
from tutor.formats.parsing.kinds import KINDS_BY_NAME
from tutor.formats.parsing.linear_expressions import EXPRESSION, has_probability_letter
from tutor.formats.parsing.nested import NestedReader
from tutor.formats.parsing.rules import rule_named
from tutor.formats.probabilities import read_probability
from tutor.formats.treefile_game import GAME_KEYS, read_game
from tutor.system.errors import SourceError, TutorError
from tutor.system.jobs import with_checkpoints
from tutor.system.text import did_you_mean, printable, quoted

VERSION = 1
_SIGNATURE = re.compile(r"\s*+minimax-tutor[^\S\n]+tree\b[^\S\n]*(?P<version>[^\s#]*).*", re.I)
_LINE = re.compile(r"^(?P<indent>[^\S\n]*+)(?!#|//)(?P<body>\S.*)", re.M)
_HEADER_LINES = r"(?:\s*+(?:[A-Za-z_-]+\s*:|#|//).*)*+"
_HEADER_LINE = re.compile(r"(?P<key>[A-Za-z_-]+)\s*:\s*(?P<value>.*)")
_TEXT_KEYS = ("title", "about", "credit")
_KEYS = (*_TEXT_KEYS, "letters", *setting_keys(), *GAME_KEYS)
_SLASHED_COUNTS = r"(?<![^\s,])[-−]?[0-9.]+/[0-9]+(?![^\s,])"
PLAIN_WORD = re.compile(r"[^\W\d][\w.'+-]*")


def read(context: ReadingContext) -> Document:
    """Read a `.tree` file: its settings, and its nodes or its game."""
    text = context.text
    signature = _SIGNATURE.match(text, context.start)
    assert signature is not None, "the format is detected by it"
    header_lines = re.compile(_HEADER_LINES).match(text, signature.end())
    size.check_node_count(text, (header_lines or signature).end(), size.count_treefile)
    if signature["version"] != str(VERSION):
        raise SourceError(
            f"This is version {quoted(signature['version'])} of the .tree form, and this program "
            f"reads version {VERSION}. A newer file needs a newer minimax-tutor.",
            signature.start("version"),
        )
    header, outline = _read_lines(context, signature.end())
    if header.keys() & set(GAME_KEYS):
        document = read_game(header, outline.root, context.folder)
        context.settle_letters(Draft())  # a game has no leaf for a listed letter
    else:
        root = outline.finish(len(text.rstrip()))
        if outline.has_shared_nodes:
            check_unfolding([root])
        context.settle_letters(root)
        document = Document(StoredTree(root))
    settings = _apply_settings(header, document.settings)
    document = document.with_settings(settings, keep_algorithm="algorithm" in header)
    texts = {key: printable(header[key].text) for key in _TEXT_KEYS if key in header}
    return document._replace(**texts)  # type: ignore[arg-type]


def _read_lines(context: ReadingContext, start: int) -> tuple[dict[str, Atom], OutlineBuilder]:
    """Read the lines below the version, and return the header's values by key, and the nodes."""
    text = context.text
    header: dict[str, Atom] = {}
    outline = OutlineBuilder(context.letters, shares_by_name=True)
    node_reader = _NodeLineReader(context)
    for line in with_checkpoints(_LINE.finditer(text, start), text.count("\n")):
        if not outline.root:
            if entry := _HEADER_LINE.fullmatch(text, line.start("body"), line.end()):
                _add_to_header(header, entry)
                if entry["key"].lower() == "letters":
                    context.letters.add_setting(header["letters"])
                continue
            # A root with lines under it can hold no value, so a fraction there is its counts.
            node_reader.fractions_are_counts = bool(
                _LINE.search(text, line.end())
                and re.search(_SLASHED_COUNTS, without_comments(line["body"]))
            )
        node, is_complete = node_reader.read(LiteralParser(text, line.start("body"), line.end()))
        outline.add(len(line["indent"].expandtabs(4)), node, is_complete)
    return header, outline


def _add_to_header(header: dict[str, Atom], entry: re.Match[str]) -> None:
    """Add a `key: value` line to the header. Raise SourceError for an unknown or repeated key."""
    key = entry["key"].lower().replace("-", "_")
    value = entry["value"].strip()
    if key not in _KEYS:
        problem = f"{quoted(key)} is not a setting of a .tree file.{did_you_mean(key, _KEYS)}"
        raise SourceError(problem, entry.start())
    if key in header:
        raise SourceError(f"{key} is given twice.", entry.start())
    if re.fullmatch(r'"(?:[^"\\]|\\.)*"', value):
        value = unquote(value)
    elif key not in _TEXT_KEYS:
        value = re.sub(r"\s#.*" if key == "moves" else "#.*", "", value)  # chess has Qh7#
        value = value.strip().strip("\"'“”‘’")
    header[key] = Atom(value, entry.start("value"))


def _apply_settings(header: dict[str, Atom], settings: Settings) -> Settings:
    """Return the settings with the changes that the header's lines make to them."""
    for key in setting_keys():  # the convention comes before the switches that override it
        if key in header:
            choice: Any = header[key].text.lower()
            if key == "depth":
                choice = header[key].to_value()
            elif key == LET:  # A and a may be two unknowns
                choice = header[key].text
            try:
                settings = settings.with_changes(**{key: choice})
            except TutorError as error:
                raise SourceError(str(error), header[key].offset) from None
    return settings


class _NodeLineReader:
    """Reads the lines that describe nodes, such as `B min eval=4 [3, 5]`, one at a time."""

    def __init__(self, context: ReadingContext) -> None:
        self.fractions_are_counts = False  # whether `3/5` is wins and visits
        self._letters = context.letters
        self._nested_reader = NestedReader(context)
        # These two belong to the line that is being read.
        self._is_complete = False
        self._counts: dict[str, Atom] = {}

    def read(self, parser: LiteralParser) -> tuple[Draft, bool]:
        """Return a line's node, and whether the line itself gives its value or its children."""
        node = Draft(offset=parser.offset)
        begins_with_string = parser.kind == "string"
        self._is_complete = False
        self._counts = {}
        while parser.kind != "end":
            item = parser.read_item()
            if not isinstance(item, Atom):
                self._apply_children(node, item)
            elif parser.kind == "colon":
                parser.advance()
                self._apply_attribute(node, item, _read_attribute_value(parser, item))
            elif self.fractions_are_counts and self._is_slashed_counts(item):
                wins, visits = (item._replace(text=half) for half in item.text.split("/"))
                self._counts = {"wins": wins, "visits": visits}
            else:
                self._apply_word(node, item)
            parser.skip("comma")
        if self._counts:
            node.extra = _read_counts(node, self._counts)
        if not begins_with_string:
            self._take_name_as_rule(node)
        return node, self._is_complete

    def _take_name_as_rule(self, node: Draft) -> None:
        """Give a line such as `median [2, 9, 4]` that rule. In `median max` it is only a name."""
        name = node.name or ""
        is_leaf = self._is_complete and not node.children
        if is_leaf or node.kind or node.rule or node.extra:
            return
        if name.lower() in NAMED_RULES and (rule := rule_named(name)):
            node.rule = rule
            node.name = None

    def _is_slashed_counts(self, word: Atom) -> bool:
        """Return whether a word is like `3/5`, on a line that has given no counts yet."""
        return not self._counts and bool(re.fullmatch(_SLASHED_COUNTS, word.text))

    def _apply_children(self, node: Draft, brackets: Item) -> None:
        """Give the node the children that its line lists in brackets, or raise SourceError."""
        if self._is_complete or not isinstance(brackets, ListLiteral):
            raise SourceError("These brackets are not expected here.", brackets.offset)
        listed = self._nested_reader.read_node(brackets, 0)
        node.children = listed.children
        node.rule = node.rule or listed.rule
        self._is_complete = True

    def _apply_attribute(self, node: Draft, key: Atom, item: Item) -> None:
        """Give the node what `key=item` says. Raise SourceError for an unknown or repeated key."""
        name = key.text.lower()
        if name in ("wins", "visits") and name not in self._counts:
            self._counts[name] = require_atom(item, name)
            return
        if name == "utilities" and isinstance(item, ListLiteral) and not self._is_complete:
            node.extra = read_utilities(item)
            self._is_complete = True
            return
        word = require_atom(item, key.text)
        if name == "move":
            node.move = word.text
        elif name == "p":
            node.probability = read_probability(word)
        elif name == "eval" and node.value is None:
            node.value = word.to_value()
        elif name == "letter" and not self._is_complete:
            self._letters.confirm(word)
            node.extra = word.text
            self._is_complete = True
        elif name in NAMED_RULES:
            _set_rule(node, RuleSpec(name, word.text), key)
        else:
            problem = (
                f"{quoted(key.text)} is not move=, p=, eval=, utilities=, wins= or visits=, "
                f"nor a rule.{did_you_mean(name, NAMED_RULES)} A leaf is written: name 3."
            )
            raise SourceError(problem, key.offset)

    def _apply_word(self, node: Draft, word: Atom) -> None:
        """Make a word the node's kind, rule, name, value or unknown, or else raise SourceError."""
        is_first = word.offset == node.offset
        if not word.is_quoted and word.text.lower() in KINDS_BY_NAME and node.kind is None:
            node.kind = KINDS_BY_NAME[word.text.lower()]
        elif word.is_quoted and is_first:
            node.name = word.text
        elif word.is_value and not self._is_complete and node.value is None:
            node.value = word.to_value()
            self._is_complete = True
        elif not (is_first or word.is_quoted) and (rule := read_rule(word.text)):
            _set_rule(node, rule, word)
        elif self._letters.is_possible(word.text) and not (is_first or self._is_complete):
            node.extra = word.text
            self._is_complete = True
        elif is_first and PLAIN_WORD.fullmatch(word.text):
            node.name = word.text
        elif hint := did_you_mean(word.text, NAMED_RULES):
            raise SourceError(f"{quoted(word.text)} is not a number or a rule.{hint}", word.offset)
        else:
            word.to_value()  # this raises the error for a mistyped number, which is most likely
            problem = "A leaf has one value. List several leaves in brackets: [3, 5]."
            raise SourceError(problem, word.offset)


def _read_attribute_value(parser: LiteralParser, key: Atom) -> Item:
    """Read what follows `key=`. After `p=`, that may be several tokens, as in `(1 - p)/2`."""
    if key.text.lower() == "p" and parser.token:
        expression = re.compile(EXPRESSION).match(parser.text, parser.offset)
        if expression and has_probability_letter(expression[0]):
            parser.skip_to(expression.end())
            return Atom(expression[0], expression.start())
    return parser.read_item()


def _set_rule(node: Draft, rule: RuleSpec, word: Atom) -> None:
    """Give a node the rule that a word states. Raise SourceError if it already has one."""
    if node.rule:
        raise SourceError("A node can have only one rule.", word.offset)
    node.rule = rule


def _read_counts(node: Draft, counts: dict[str, Atom]) -> PlayoutCounts:
    """Return the playout counts that a node's `wins` and `visits` give."""
    offset = next(iter(counts.values())).offset
    if len(counts) < 2 or node.extra is not None:
        problem = "Counts are wins= and visits= together, at a node with no unknown or utilities."
        raise SourceError(problem, offset)
    try:
        return read_score(f"{counts['wins'].text}/{counts['visits'].text}")
    except TutorError as error:
        raise SourceError(str(error), offset) from None
