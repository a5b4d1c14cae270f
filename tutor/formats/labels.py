"""Reading what people write on a node or an edge: `B (MIN)`, `Leaf 1: 5`, `p=1/6`."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from tutor.core.draft import Draft, RuleSpec
from tutor.core.linear import Probability
from tutor.core.tree import CHANCE, Kind, PlayoutCounts
from tutor.core.values import Utilities, is_finite, looks_numeric, parse_value
from tutor.formats.context import ReadingContext
from tutor.formats.document import LeafGroupNote
from tutor.formats.errors import ExampleTree, UnusableTextError
from tutor.formats.letters import is_short_letter
from tutor.formats.literal import STRING, Atom, ListLiteral, check_separators, require_atom, unquote
from tutor.formats.parsing.kinds import KINDS_BY_NAME, kind_named
from tutor.formats.parsing.linear_expressions import (
    EXPRESSION,
    as_unknown_probability,
    has_probability_letter,
)
from tutor.formats.parsing.rules import find_rules, keyword_pattern
from tutor.formats.probabilities import (
    as_proper_fraction,
    as_unknown_distribution,
    read_probability,
)
from tutor.system.errors import SourceError, TutorError
from tutor.system.text import quoted

# Types of node that say nothing about who moves.
NEUTRAL_TYPES = ("leaf", "terminal", "inner", "internal", "node", "root")
_VALUE_WORDS = ("value", "val", "v", "eval", "utility", "score")
_MAY_BE_ONE_NUMBER = r"\D?(?:[0-9]+,[0-9]+|[0-9]{1,3}(?:[,\s][0-9]{3})+(?:\.[0-9]+)?)"
_REMARK = r"(?i)\b(?:depth|level|ply)[ =:]*[0-9]+\b(?!\.)|\b(?:alpha|beta|α|β) *= *[^\s,;)\]]+"
_WORD = r"[△▲▽▼∇]|[^\s,;:=()\[\]{}|→△▲▽▼∇]+"
# Players who do not say which of them is MAX, as in `B (human)`.
_OTHER_PLAYER = r"(?i)\((player ?\w|p[12]|ai|agent|human|computer|opponent|me|you|white|black)\)"


def read_kind(word: Atom) -> Kind | None:
    """Return the kind of node that a word names, or None for a word such as `leaf`.

    Raise UnusableTextError for any other word.
    """
    text = word.text.strip().lower()
    kind = KINDS_BY_NAME.get(text) or kind_named(text)
    if kind is None and text not in NEUTRAL_TYPES:
        problem = f"{quoted(word.text)} is not max, min or chance."
        raise UnusableTextError(problem, word.offset, ExampleTree.PLAYERS)
    return kind


def read_rule(text: str) -> RuleSpec | None:
    """Return the rule in a text such as `median`, `rank=2` or `fixed E`, or None if it names none.

    The argument is not checked here: a tree does that when it is built with the rule.
    """
    pattern = rf"({keyword_pattern()})(?:\s*[=:]\s*|\s+|(?=[0-9])|$)(.*)"
    match = re.fullmatch(pattern, text.strip())
    if match is None:
        return None
    keyword, argument = match.groups()
    is_quoted = re.fullmatch(STRING, argument)
    return RuleSpec(keyword.lower(), unquote(argument) if is_quoted else argument)


def read_utilities(numbers: ListLiteral) -> Utilities:
    """Return a leaf's utility for each player. Raise SourceError unless there are two or more."""
    values = [require_atom(item, "A utility").to_value() for item in numbers.items]
    if len(values) < 2 or None in values:
        problem = "A leaf's utilities are a number for each player: (3, 5)."
        raise SourceError(problem, numbers.offset)
    return tuple(value or 0 for value in values)


def read_score(text: str) -> PlayoutCounts:
    """Return the counts in a text such as `27/35`, which is 27 wins in 35 visits.

    Raise TutorError if it has another form, or if the counts are impossible.
    """
    wins, _, visits = text.strip().rpartition("/")
    if not (wins and re.fullmatch("[0-9]{1,12}", visits.strip())):
        raise TutorError(f"{quoted(text)} is not wins and visits. Write them like 27/35.")
    counts = PlayoutCounts(parse_value(wins), int(visits))
    if not is_finite(counts.total) or (counts.total and not counts.visits):
        raise TutorError(
            f"In {quoted(text)}, the wins must be finite, and 0 if there are no visits."
        )
    return counts


def empty_node_error(name: str | None, offset: int, hint: str = "") -> UnusableTextError:
    """Return the error for a node that has neither children nor a value."""
    subject = f"The node {quoted(name)}" if name else "This node"
    problem = f"{subject} has no children and no value. Give it one or the other.{hint}"
    return UnusableTextError(problem, offset, ExampleTree.LEAVES)


def children_given_twice_error(label: Atom) -> UnusableTextError:
    """Return the error for a label that lists leaves, at a node that has other children too."""
    problem = (
        f"{quoted(label.text)} lists leaves and has nodes under it too. Keep only one of the two."
    )
    return UnusableTextError(problem, label.offset, ExampleTree.LEAVES)


class _LabelParts(NamedTuple):
    """A label taken apart. The offsets of its words are within `text`."""

    text: str  # without its attributes and remarks
    kind: Kind | None
    words: list[Atom]  # all but the one that names the kind
    numbers: list[Atom]  # the last of the words, where they are values
    name_words: list[str]
    has_value_word: bool  # whether a word such as `value` stands before the numbers


def read_label(context: ReadingContext, label: Atom, is_leaf: bool) -> Draft:
    """Return the node that a label describes: a name and a player in any order, then numbers.

    `is_leaf` means that the text gives the node no children elsewhere. Several numbers in such a
    label are its children. Raise SourceError if a number has no clear meaning, or a leaf has none.
    """
    node = Draft(offset=label.offset)
    if "(" in label.text and (player := re.search(_OTHER_PLAYER, label.text)):
        marker = Atom(player[1].lower(), label.offset)
        context.unused_text.add_marker(label.offset, marker, is_a_player=True)
    rest = _extract_attributes(node, label) if "=" in label.text else label
    letters = context.letters.listed if is_leaf else ()
    rest = _extract_rule(node, rest, is_leaf, letters)
    parts = _split_label(rest.text, is_leaf, letters)
    node.kind = parts.kind
    node.name = " ".join(parts.name_words) or None
    if parts.numbers:
        _apply_numbers(context, node, parts, rest, is_leaf)
    elif is_leaf:
        _make_unknown_leaf(context, node, parts)
    if is_leaf and len(parts.name_words) > 1 and not parts.has_value_word:
        _check_name_hides_no_number(label, parts)
    if _name_has_number(parts):
        context.add_note(f"In {quoted(rest.text)}, {quoted(node.name or '')} is read as a name.")
    return node


def _extract_attributes(node: Draft, label: Atom) -> Atom:
    """Give the node the label's `p=` and `move=`, and return the label without them."""
    probability_keys = "p|prob|probability"
    probability, rest = _extract_attribute(probability_keys, label, EXPRESSION)
    if probability and has_probability_letter(probability.text):
        label = rest
    else:
        probability, label = _extract_attribute(probability_keys, label)
    move, label = _extract_attribute("move", label)
    if probability:
        node.probability = read_probability(probability)
    if move:
        node.move = move.text
    return label


def _extract_rule(node: Draft, label: Atom, is_leaf: bool, letters: Collection[str]) -> Atom:
    """Give the node any rule that its label states, and return the label without it.

    A leaf has no rule, so `fixed=3` and `median: 3` are leaves with those names.
    """
    for rule, start, end in find_rules(label.text):
        if label.text.isalnum() and rule.argument:  # `rank2` alone may be one of `rank1`, ...
            continue
        before = label.text[:start]
        after = label.text[end:]
        if before.endswith("(") and after.startswith(")"):
            before = before[:-1]
            after = after[1:]
        rest = f"{before} {after}"
        if not is_leaf or len(_split_label(rest, is_leaf, letters).numbers) > 1:
            node.rule = rule
            return label._replace(text=rest)
    return label


def _extract_attribute(
    key_pattern: str, label: Atom, word_pattern: str = r'"[^"]*"|[^\s,;:)\]]+'
) -> tuple[Atom | None, Atom]:
    """Return the word after `key=`, if there is one, and the label without the two."""
    match = re.search(rf"\b(?:{key_pattern}) *= *({word_pattern})", label.text, re.I)
    if not match:
        return None, label
    rest = label.text[: match.start()] + label.text[match.end() :]
    if not re.search(_WORD, rest):  # alone, `p = 3` is a leaf called p
        return None, label
    return Atom(match[1].strip('"'), label.offset), label._replace(text=rest)


def _split_label(label: str, is_leaf: bool, letters: Collection[str]) -> _LabelParts:
    """Split a label into its player, the words of its name, and its numbers or `letters`."""
    text = _without_remarks(re.sub(r"\s-+>\s", ":", label))
    if is_leaf:
        text = _with_value_last(text)
    words = [Atom(word[0], word.start()) for word in re.finditer(_WORD, text)]
    kind = None
    for word in words:
        if kind := kind_named(word.text):
            words.remove(word)
            break
    numbers = _trailing_numbers(text, words, is_leaf, letters)
    name_words = [word.text.strip("\"'“”‘’") for word in words[: len(words) - len(numbers)]]
    has_value_word = bool(numbers and name_words and name_words[-1].lower() in _VALUE_WORDS)
    if has_value_word and (len(name_words) > 1 or not is_leaf):
        name_words.pop()
    return _LabelParts(text, kind, words, numbers, name_words, has_value_word)


def _without_remarks(text: str) -> str:
    """Return a label without what a program prints beside a node, such as `depth=2`."""
    if "=" in text:
        text = re.sub(r"(?i)^\w*node(?=\(name)|\bname *=", "", text)
        text = re.sub(
            r"(?i)\b(?:is_?)?max\w* *= *(true|false)\b",
            lambda flag: "max" if flag[1].lower() == "true" else "min",
            text,
        )
    bare = re.sub(_REMARK, " ", text)
    if bare == text or not re.search(r"\w", bare):
        return text
    return bare.replace("( )", " ")


def _with_value_last(text: str) -> str:
    """Return a label such as `3 (leaf 1)` as `leaf 1: 3`, and any other as it is."""
    match = re.fullmatch(r"(\S+) +\(([^\W\d][\w ]*)\)", text.strip())
    if match and looks_numeric(match[1]) and not looks_numeric(match[2]):
        return f"{match[2]}: {match[1]}"
    return text


def _trailing_numbers(
    text: str, words: list[Atom], is_leaf: bool, letters: Collection[str]
) -> list[Atom]:
    """Return the numbers that end a label. In `Node 1` and `Leaf 1: 5`, the 1 is in the name."""
    for index in reversed(range(len(words))):
        if not (words[index].is_value or words[index].text in letters):
            return words[index + 1 :] if is_leaf else []
        if index > 0:
            since_previous = text[words[index - 1].offset : words[index].offset]
            if re.search(r"[:=(\[{|→\n]", since_previous):
                return words[index:]
    return words


def _apply_numbers(
    context: ReadingContext, node: Draft, parts: _LabelParts, label: Atom, is_leaf: bool
) -> None:
    """Make the numbers that end a label the node's value, or its leaves if there are several."""
    try:
        check_separators(parts.text, [*parts.numbers], decimal_commas=False, is_bracketed=True)
        leaves = [number._replace(offset=label.offset).to_leaf() for number in parts.numbers]
    except SourceError as error:
        raise SourceError(str(error), label.offset) from None
    if len(leaves) > 1 and not is_leaf:
        raise children_given_twice_error(label)
    if len(leaves) > 1 or (is_leaf and node.kind and parts.text.rstrip().endswith("]")):
        node.children = leaves
        if re.fullmatch(_MAY_BE_ONE_NUMBER, parts.text[parts.numbers[0].offset :].rstrip()):
            context.add_note(
                LeafGroupNote(
                    "Digits with a comma or a space between them, as in 2,5 or 1 200, are read as "
                    "separate leaves. If they are one number, write 2.5 or 1200."
                )
            )
        return
    node.value = leaves[0].value
    node.extra = leaves[0].extra
    if not is_leaf and node.value is not None:
        context.add_note(
            "A number at an inner node is read as its evaluation, which counts only at a "
            "depth limit. If it is a leaf, write it as a child of that node."
        )


def _make_unknown_leaf(context: ReadingContext, node: Draft, parts: _LabelParts) -> None:
    """Make a leaf with no number the unknown that ends its label, or else raise SourceError."""
    offset = node.offset or 0
    *name_words, last_word = parts.name_words or [""]
    letters = context.letters
    is_given_as_value = name_words and re.search(rf"[:=] *{re.escape(last_word)} *$", parts.text)
    if letters.is_certain(last_word) or (is_given_as_value and letters.is_possible(last_word)):
        if len(name_words) > 1 and name_words[-1].lower() in _VALUE_WORDS:
            name_words.pop()
        node.name = " ".join(name_words) or None
        node.extra = last_word
        return
    if not name_words and re.match("[#0-9]", last_word):
        Atom(last_word, offset).to_value()  # this raises the error for a mistyped number
    hint = ""
    if name_words and is_short_letter(last_word):
        hint = f" If {last_word} is an unknown leaf, add --letters {last_word}."
    letters.take_undefined_name(node, empty_node_error(node.name, offset, hint))


def _name_has_number(parts: _LabelParts) -> bool:
    """Return whether a label's name holds a number that its writer may have meant as a value."""
    if any(word.is_value for word in parts.words[: -len(parts.numbers) - 1]):
        return True
    return bool(parts.numbers) and len(parts.name_words) == 1 and looks_numeric(parts.name_words[0])


def _check_name_hides_no_number(label: Atom, parts: _LabelParts) -> None:
    """Raise UnusableTextError if a number would be lost in a leaf's name, as in `a: 3 (0.5)`.

    In `Leaf 1: 5`, the 1 is a part of the name.
    """
    text = parts.text
    value_count = len(parts.numbers) or 1  # an unknown leaf ends in its letter
    name = parts.words[:-value_count]
    value = parts.words[-value_count]
    numbers = [word for word in name if word.is_value]
    if not numbers:
        return
    gap = text[name[-1].offset + len(name[-1].text) : value.offset]
    if re.search(r"[:→\n]|\s=", gap) and len(re.findall("[:=]", text[: value.offset])) < 2:
        return  # one separator plainly ends the name
    is_another_field = gap == "=" and not name[-1].is_value  # as in `3 weight=0.4`
    is_set_apart = bool(re.search(r"[:=(\[{|]", gap)) and not is_another_field
    for number in numbers:
        if not is_set_apart or text[: number.offset].rstrip().endswith((":", "=", "(", "[")):
            problem = (
                f"In {quoted(label.text)}, it is not clear what {number.text} is. A leaf has one "
                "value, and a probability is written with p=."
            )
            raise UnusableTextError(problem, label.offset, ExampleTree.PROBABILITIES)


def apply_edge_labels(
    context: ReadingContext, parent: Draft, labels: Sequence[Atom | None]
) -> None:
    """Put what is written on each edge on the child below it: a move, a probability, or both.

    A parent with no kind becomes a chance node if the labels are probabilities that sum to 1.
    """
    texts = [re.sub(r"^p *= *", "", label.text.strip()) if label else "" for label in labels]
    fractions = list(map(as_proper_fraction, texts))
    sum_to_one = all(fractions) and sum(filter(None, fractions)) == 1
    has_letter = _have_unknown_probability(texts)
    if parent.kind is None and (sum_to_one or as_unknown_distribution(texts)):
        parent.kind = CHANCE
        context.add_note("A node whose edges hold numbers that sum to 1 is read as a chance node.")
    for child, label, text in zip(parent.children, labels, texts, strict=True):
        if label is None:
            continue
        probability = _probability_on_edge(Atom(text, label.offset), has_letter)
        if parent.kind is CHANCE and probability is not None:
            child.probability = probability
        elif both := re.fullmatch(rf"(.*?) *\bp *= *({EXPRESSION}|\S+)", label.text, re.S):
            child.move = both[1] or None
            child.probability = read_probability(Atom(both[2], label.offset))
        else:
            child.move = label.text or None


def _have_unknown_probability(texts: Sequence[str]) -> bool:
    """Return whether a chance node's edge labels are like `p` and `1-p`, not `L` and `R`."""
    if as_unknown_distribution(texts):
        return True
    letters = {unknown.letter for text in texts if (unknown := as_unknown_probability(text))}
    subtracts_letter = any(re.match(r"\(?[0-9.]+ ?[-−]", text) for text in texts)
    return letters == {"p"} or (bool(letters) and subtracts_letter)


def _probability_on_edge(label: Atom, may_have_letter: bool) -> Probability | None:
    """Return the probability in a label such as `0.25`, `25%` or `1-p`, or None for any other."""
    if looks_numeric(label.text.rstrip("%")):
        return read_probability(label)
    return as_unknown_probability(label.text) if may_have_letter else None
