"""Brackets with each node's name before them, as in `S(X(3, 12, 8), Y(2, 4))`.

A node is written as these parts in order, and any of them may be left out:

    0.25:       its probability, which makes its parent a chance node
    min X       its kind and its name, in either order
    = 3         its value; or its wins and visits, if the root has those
    (...)       its children
"""

import re
from collections.abc import Sequence
from itertools import count

from tutor.core.linear import UnknownProbability
from tutor.core.naming import default_name
from tutor.core.stored_tree import Draft, drafts_in_level_order
from tutor.core.tree import CHANCE, MAX_LEVELS, TOO_MANY_LEVELS, Kind
from tutor.core.values import UNKNOWNS
from tutor.formats.checks import ambiguities, size
from tutor.formats.context import ReadingContext
from tutor.formats.document import Document
from tutor.formats.labels import empty_node_error, read_score
from tutor.formats.literal import CLOSERS, Atom, Item, LiteralParser, check_separators
from tutor.formats.lookahead import is_meant_as_number
from tutor.formats.parsing.kinds import kind_named
from tutor.formats.probabilities import read_probability
from tutor.formats.readers.brackets import start_parser
from tutor.system.errors import SourceError, TutorError
from tutor.system.text import quoted

_ROOT_WITH_COUNTS = r"[^()\[\]/]*[0-9]/[0-9]+\s*[(\[]"


def read(context: ReadingContext) -> Document:
    """Read a tree whose names, kinds and probabilities stand before their brackets."""
    parser = start_parser(context, size.count_brackets)
    has_counts = bool(re.compile(_ROOT_WITH_COUNTS).match(context.text, context.start))
    reader = _NodeReader(parser, has_counts)
    root = reader.read_node(depth=0)
    if parser.kind in ("comma", "word", "open"):
        problem = "The root's brackets close before this. Put all its children inside them."
        raise SourceError(problem, parser.offset)
    if parser.kind != "end":
        raise parser.unexpected_token_error()
    if root.probability is not None:
        raise SourceError("The root has no probability.", root.offset)
    reader.settle_lone_values(context)
    reader.replace_taken_names(root)
    if has_counts:
        context.add_note("Each node's wins are those of the player who moved into it.")
    else:
        ambiguities.check_fractional_leaves(context, root)
    return context.build_document(root)


def read_children(text: str, has_counts: bool) -> Sequence[Draft]:
    """Return the nodes in a text such as `3, 12, 8` or `(X(3, 5), 2)`, which lists some children.

    `has_counts` says that `3/5` is wins and visits. Raise SourceError if it cannot be read.
    """
    context = ReadingContext(f"({text})")
    parser = LiteralParser(context.text)
    reader = _NodeReader(parser, has_counts)
    parent = reader.read_node(depth=0)
    if parser.kind != "end":
        raise SourceError("Unbalanced brackets: one of them closes nothing.", parser.offset)
    reader.settle_lone_values(context)
    is_in_brackets = len(parent.children) == 1 and text.startswith(("(", "["))
    return parent.children[0].children if is_in_brackets else parent.children


def _kind_of(word: Atom) -> Kind | None:
    return CHANCE if word.text.lower() in ("avg", "average", "mean") else kind_named(word.text)


def _share_probabilities(parent: Draft) -> None:
    """Make a node chance if its children have probabilities. One that has none takes the rest."""
    given = [child.probability for child in parent.children if child.probability is not None]
    if not given:
        return
    parent.kind = parent.kind or CHANCE
    without = [child for child in parent.children if child.probability is None]
    if len(without) == 1:
        rest = 1 - sum(given[1:], given[0])
        if isinstance(rest, UnknownProbability) or rest > 0:
            without[0].probability = rest


class _NodeReader:
    """Reads nodes from a parser's tokens. `has_counts` says that `3/5` is wins and visits."""

    def __init__(self, parser: LiteralParser, has_counts: bool) -> None:
        self._parser = parser
        self._has_counts = has_counts
        self._names: set[str] = set()
        self._bare_leaves: dict[int, Atom] = {}  # those that are only a value, by their drafts' ids
        self._with_lone_value: list[Draft] = []  # nodes such as `D(3)`

    def read_node(self, depth: int) -> Draft:
        """Read the next node, with all below it."""
        parser = self._parser
        node = Draft(offset=parser.offset)
        if depth > MAX_LEVELS:
            raise SourceError(TOO_MANY_LEVELS, node.offset)
        if self._is_at_value() and self._next_character() == ":":
            node.probability = read_probability(self._take_word())
            self._advance()
        self._read_kind_and_name(node)
        has_label = bool(node.name or node.kind)
        if has_label and parser.kind == "colon":
            self._advance()
        has_children = parser.kind == "open"
        if parser.kind == "word" and self._is_at_value():
            value = self._take_word()
            self._set_value(node, value)
            has_children = self._do_children_follow(node, value)
            if not (has_label or has_children):
                self._bare_leaves[id(node)] = value
        elif not (has_label or has_children):
            raise self._missing_node_error()
        if has_children:
            self._read_children(node, depth)
        elif node.kind and not self._has_counts:
            raise empty_node_error(node.name or node.kind.value, node.offset or 0)
        return node

    def settle_lone_values(self, context: ReadingContext) -> None:
        """Make each node such as `D(3)` a leaf, if every leaf is written so; or else add a note."""
        if len(self._with_lone_value) == len(self._bare_leaves):
            for node in self._with_lone_value:
                node.value = node.children[0].value
                node.extra = node.children[0].extra
                node.children = ()
        elif self._with_lone_value:
            node = self._with_lone_value[0]
            value = self._bare_leaves[id(node.children[0])].text
            context.add_note(
                f"{quoted(f'{node.name}({value})')} is read as a node with one child. "
                f"A leaf with a name is written {node.name}={value}."
            )

    def replace_taken_names(self, root: Draft) -> None:
        """If the text took a nameless node's letter, give all such nodes the free ones in order."""
        if not self._names:
            return
        drafts = drafts_in_level_order(root)
        nameless = [node for node, draft in enumerate(drafts) if draft.name is None]
        if self._names.isdisjoint(map(default_name, nameless)):
            return
        free_names = (name for name in map(default_name, count()) if name not in self._names)
        for node in nameless:
            drafts[node].name = next(free_names)
            drafts[node].has_automatic_name = True

    # The parts of a node

    def _read_kind_and_name(self, node: Draft) -> None:
        """Read at most one word of each sort. Raise SourceError if another node has the name."""
        while self._parser.kind == "word" and not self._is_at_value():
            kind = _kind_of(self._word)
            if (kind and node.kind) or (not kind and node.name):
                return  # the word begins the next node
            word = self._take_word()
            if kind:
                node.kind = kind
            elif word.text in self._names:
                raise SourceError(f"Two nodes are called {quoted(word.text)}.", word.offset)
            else:
                node.name = word.text
                self._names.add(word.text)

    def _set_value(self, node: Draft, value: Atom) -> None:
        if not (self._has_counts and "/" in value.text):
            value.assign_to(node)
            return
        try:
            node.extra = read_score(value.text)
        except TutorError as error:
            raise SourceError(str(error), value.offset) from None

    def _do_children_follow(self, node: Draft, value: Atom) -> bool:
        """Return whether a bracket after a node's value holds its children, and is no sibling.

        Raise SourceError if it could be either, as in `B=3 (4 5)`.
        """
        parser = self._parser
        if parser.kind != "open":
            return False
        if self._has_counts and "/" in value.text:
            return True
        if node.name is None:
            return False
        if parser.offset > value.offset + len(value.text):
            raise SourceError(
                f"If these are the children of {quoted(node.name)}, delete the space before the "
                "bracket. If they are another node's, put a comma there.",
                parser.offset,
            )
        return True

    def _read_children(self, node: Draft, depth: int) -> None:
        """Read from an opening bracket to the one that closes it."""
        parser = self._parser
        opener = self._take_word()
        children = []
        while parser.kind != "close":
            if parser.kind == "end":
                problem = f"Unbalanced brackets: this '{opener.text}' is never closed."
                raise SourceError(problem, opener.offset)
            children.append(self.read_node(depth + 1))
            if parser.kind == "comma":
                self._advance()
        closer = self._take_word()
        if closer.text != CLOSERS[opener.text]:
            problem = (
                f"Unbalanced brackets: '{CLOSERS[opener.text]}' is needed here, not "
                f"'{closer.text}'."
            )
            raise SourceError(problem, closer.offset)
        if not children:
            raise empty_node_error(node.name, node.offset or 0)
        node.children = children
        _share_probabilities(node)
        values: list[Item] = [
            self._bare_leaves[id(child)] for child in children if id(child) in self._bare_leaves
        ]
        if len(values) == len(children) and children[0].probability is None:
            check_separators(parser.text, values, parser.decimal_commas, is_bracketed=True)
            has_only_a_name = node.name and not (node.kind or node.extra) and node.value is None
            if len(values) == 1 and has_only_a_name and depth > 0:
                self._with_lone_value.append(node)

    def _missing_node_error(self) -> SourceError:
        if self._parser.kind in ("comma", "close"):
            return SourceError("A value is missing here. Write ? for a blank.", self._parser.offset)
        return self._parser.unexpected_token_error()

    # Tokens

    @property
    def _word(self) -> Atom:
        """The next token. The text must not be at its end."""
        assert self._parser.token
        return self._parser.to_atom(self._parser.token)

    def _take_word(self) -> Atom:
        word = self._word
        self._advance()
        return word

    def _advance(self) -> None:
        self._parser.advance()
        self._parser.skip("line")

    def _next_character(self) -> str:
        """Return the first character after the next token, other than a space."""
        assert self._parser.token
        match = re.compile(r"\s*+(.?)").match(self._parser.text, self._parser.token.end())
        return match[1] if match else ""

    def _is_at_value(self) -> bool:
        """Return whether the next token is a number, a blank or an unknown, and not a name."""
        if self._parser.kind != "word":
            return False
        text = self._word.text
        if text in UNKNOWNS:
            return self._next_character() not in ("(", "[", "=", ":")
        return is_meant_as_number(text) or not (text[0].isalpha() or kind_named(text))
