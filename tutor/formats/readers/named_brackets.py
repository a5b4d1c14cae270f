"""Brackets with each node's name before them, as in `S(X(3, 12, 8), Y(2, 4))`.

A node is written as these parts in order, and any of them may be left out:

    0.25:       its probability, such as `1-p`, which makes its parent a chance node
    min X       its kind, its name and any rule such as `median`, in any order
    = 3         its value or letter; or its wins and visits, if the root has those
    (...)       its children
"""

import re
from collections.abc import Sequence
from itertools import count

from tutor.core.draft import Draft, drafts_in_level_order
from tutor.core.linear import UnknownProbability
from tutor.core.naming import default_name
from tutor.core.tree import CHANCE, MAX_LEVELS, TOO_MANY_LEVELS, Kind
from tutor.core.values import UNKNOWNS
from tutor.formats.checks import ambiguities, size
from tutor.formats.context import ReadingContext
from tutor.formats.document import Document
from tutor.formats.labels import empty_node_error, read_score
from tutor.formats.literal import CLOSERS, Atom, Item, LiteralParser, check_separators
from tutor.formats.lookahead import is_meant_as_number
from tutor.formats.parsing.kinds import kind_named
from tutor.formats.parsing.probability_prefixes import ProbabilityPrefixes
from tutor.formats.parsing.rules import FoundRule, find_rules
from tutor.formats.probabilities import read_probability
from tutor.formats.readers.brackets import start_parser
from tutor.system.errors import SourceError, TutorError
from tutor.system.text import quoted

_ROOT_WITH_COUNTS = r"[^()\[\]/]*[0-9]/[0-9]+\s*[(\[]"


def read(context: ReadingContext) -> Document:
    """Read a tree whose names, kinds and probabilities stand before their brackets."""
    parser = start_parser(context, size.count_brackets)
    has_counts = bool(re.compile(_ROOT_WITH_COUNTS).match(context.text, context.start))
    reader = _NodeReader(context, parser, has_counts)
    root = reader.read_node(depth=0)
    if parser.kind in ("comma", "word", "open"):
        problem = "The root's brackets close before this. Put all its children inside them."
        raise SourceError(problem, parser.offset)
    if parser.kind != "end":
        raise parser.unexpected_token_error()
    if root.probability is not None:
        raise SourceError("The root has no probability.", root.offset)
    reader.settle_bare_letters()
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
    reader = _NodeReader(context, parser, has_counts)
    parent = reader.read_node(depth=0)
    if parser.kind != "end":
        raise SourceError("Unbalanced brackets: one of them closes nothing.", parser.offset)
    reader.settle_lone_values(context)
    context.settle_letters(parent)
    for draft in drafts_in_level_order(parent):  # these names are not those of a whole tree
        draft.has_automatic_name = False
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
        try:
            rest = 1 - sum(given[1:], given[0])
        except TutorError as error:  # there are two letters
            raise SourceError(str(error), parent.offset) from None
        if isinstance(rest, UnknownProbability) or rest > 0:
            without[0].probability = rest


class _NodeReader:
    """Reads nodes from a parser's tokens. `has_counts` says that `3/5` is wins and visits."""

    def __init__(self, context: ReadingContext, parser: LiteralParser, has_counts: bool) -> None:
        self._context = context
        self._prefixes = ProbabilityPrefixes(parser.text)
        self._rules = {found.start: found for found in find_rules(parser.text)}
        self._bare_letters: list[Draft] = []  # leaves that are only a letter besides x, y and z
        self._parser = parser
        self._has_counts = has_counts
        self._names: set[str] = set()
        self._bare_leaves: dict[int, Atom] = {}  # those that are only a value, by their drafts' ids
        self._spaced_leaves: list[tuple[str, str]] = []  # the name and value in each like `D 3`
        self._with_lone_value: list[Draft] = []  # nodes such as `D(3)`

    def read_node(self, depth: int, may_be_an_outcome: bool = False) -> Draft:
        """Read the next node, with all below it. An outcome's parent may be a chance node."""
        parser = self._parser
        node = Draft(offset=parser.offset)
        if depth > MAX_LEVELS:
            raise SourceError(TOO_MANY_LEVELS, node.offset)
        self._read_probability(node, may_be_an_outcome)
        self._read_kind_and_name(node)
        has_label = bool(node.name or node.kind or node.rule)
        has_equals_sign = has_label and parser.kind == "colon"
        if has_equals_sign:
            self._advance()
        has_children = parser.kind == "open"
        if self._is_at_value(has_equals_sign):
            value = self._take_word()
            self._set_value(node, value)
            has_children = self._do_children_follow(node, value)
            if not (has_label or has_children):
                self._bare_leaves[id(node)] = value
                if isinstance(node.extra, str) and node.extra not in UNKNOWNS:
                    self._bare_letters.append(node)
            elif node.name and not (has_equals_sign or has_children):
                self._spaced_leaves.append((node.name, value.text))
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

    def settle_bare_letters(self) -> None:
        """Check the leaves that are only a letter. Raise SourceError if one is also a node's name.

        Among named nodes, X, Y and Z are the names of blank leaves unless there are other letters.
        """
        letters = [self._bare_leaves[id(leaf)] for leaf in self._bare_letters]
        for letter in letters:
            if letter.text in self._names:
                raise SourceError(f"Two nodes are called {quoted(letter.text)}.", letter.offset)
        only_xyz = bool(letters) and all(letter.is_unknown for letter in letters)
        if only_xyz and self._names and not self._context.letters.listed:
            for leaf, letter in zip(self._bare_letters, letters, strict=True):
                self._add_name(leaf, letter)
                leaf.extra = None
                del self._bare_leaves[id(leaf)]
            self._with_lone_value = [
                node for node in self._with_lone_value if id(node.children[0]) in self._bare_leaves
            ]
            self._bare_letters = []
        if self._bare_letters and self._spaced_leaves:
            name, value = self._spaced_leaves[0]
            self._context.add_note(
                f"{quoted(f'{name} {value}')} is read as one leaf with a name. If it is two "
                "leaves, put a comma between them."
            )

    def replace_taken_names(self, root: Draft) -> None:
        """If the text took a nameless node's letter, give all such nodes the free ones in order."""
        if not self._names or self._bare_letters:  # with letters, the tree itself does this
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

    def _read_probability(self, node: Draft, may_be_an_outcome: bool) -> None:
        """Read the probability and colon with which a node may begin."""
        parser = self._parser
        if prefix := self._prefixes.at(parser.offset, may_be_an_outcome):
            node.probability = read_probability(prefix)
            parser.skip_to(prefix.offset + len(prefix.text))
            self._advance()
        elif self._is_at_value() and self._next_character() == ":":
            node.probability = read_probability(self._take_word())
            self._advance()

    def _next_rule(self) -> FoundRule | None:
        """Return the rule that begins at the next token. In `S(fixed=3, 5)`, that is a leaf."""
        found = self._rules.get(self._parser.offset)
        if found and re.compile(r"\s*(?:[^\W\d][\w=]*+\s*){0,2}[(\[]").match(
            self._parser.text, found.end
        ):
            return found
        return None

    def _read_kind_and_name(self, node: Draft) -> None:
        """Read at most one word of each sort. Raise SourceError if another node has the name."""
        while self._parser.kind == "word" and not self._is_at_value():
            if found := self._next_rule():
                if node.rule:
                    raise SourceError("A node can have only one rule.", found.start)
                node.rule = found.rule
                self._parser.skip_to(found.end)
                self._parser.skip("line")
                continue
            kind = _kind_of(self._word)
            if (kind and node.kind) or (not kind and node.name):
                return  # the word begins the next node
            word = self._take_word()
            if kind:
                node.kind = kind
            else:
                self._add_name(node, word)

    def _add_name(self, node: Draft, word: Atom) -> None:
        """Give a node its name. Raise SourceError if another node has it."""
        if word.text in self._names:
            raise SourceError(f"Two nodes are called {quoted(word.text)}.", word.offset)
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
        may_be_chance = node.kind is CHANCE or not (node.kind or node.name or node.rule)
        while parser.kind != "close":
            if parser.kind == "end":
                problem = f"Unbalanced brackets: this '{opener.text}' is never closed."
                raise SourceError(problem, opener.offset)
            children.append(self.read_node(depth + 1, may_be_chance))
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
        if node.kind is CHANCE and children[0].probability is None:
            self._note_name_like_a_probability(children)
        values: list[Item] = [
            self._bare_leaves[id(child)] for child in children if id(child) in self._bare_leaves
        ]
        if len(values) == len(children) and children[0].probability is None:
            check_separators(parser.text, values, parser.decimal_commas, is_bracketed=True)
            has_type = node.kind or node.rule
            has_only_a_name = node.name and not (has_type or node.extra) and node.value is None
            if len(values) == 1 and has_only_a_name and depth > 0:
                self._with_lone_value.append(node)

    def _note_name_like_a_probability(self, outcomes: Sequence[Draft]) -> None:
        """Add a note if a chance node's first outcome is called `p`, or alone has a letter."""
        letter = outcomes[0].name or ""
        is_alone = not any(outcome.name for outcome in outcomes[1:])
        if letter == "p" or (is_alone and len(letter) == 1 and letter.islower()):
            self._context.add_note(
                f"{letter} is read as the name of an outcome. If it is a probability, write the "
                f"other outcome's too: ({letter}: 3, 1-{letter}: 5)."
            )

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

    def _is_at_name(self) -> bool:
        """Return whether a value, kind or rule follows the next token, as in `D 3` or `B min`."""
        assert self._parser.token
        following = re.compile(r"\s*+([^\s()\[\],;:=]+)").match(
            self._parser.text, self._parser.token.end()
        )
        if following is None:
            return False
        word = following[1]
        if word in UNKNOWNS or _kind_of(Atom(word, 0)) or following.start(1) in self._rules:
            return True
        return is_meant_as_number(word) or not word[0].isalpha()

    def _is_at_value(self, is_after_equals_sign: bool = False) -> bool:
        """Return whether the next token is a number, a blank or an unknown, and not a name."""
        if self._parser.kind != "word":
            return False
        text = self._word.text
        letters = self._context.letters
        if letters.is_certain(text) or (letters.is_possible(text) and not self._has_counts):
            if self._next_character() in ("(", "[", "=", ":"):
                return False
            return letters.is_certain(text) or is_after_equals_sign or not self._is_at_name()
        return is_meant_as_number(text) or not (text[0].isalpha() or kind_named(text))
