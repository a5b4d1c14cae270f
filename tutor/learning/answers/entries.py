"""Splits one typed line into its entries, each a label and the answer after it.

line  = [bullet] [framing words] entry { entry }
entry = label [aside] ("=" | ":" | "->") answer  |  label ["-" | "is" | ","] short answer
"""

from collections.abc import Iterator
from typing import NamedTuple

from tutor.core.tree import ROOT
from tutor.learning.answers import prose
from tutor.learning.answers.numbers import NODE_VALUE
from tutor.learning.answers.tokens import (
    OPENING,
    RELATIONS,
    Phrases,
    Tokens,
    shared_phrases,
    source_of,
    spelling,
    text_at,
    texts,
)
from tutor.learning.question import MOVE, NODE_SLOTS, SKIPPED_KEY, Key, QuestionSet
from tutor.render.terminal.highlights import EDGE, VALUE

ROOT_LABELS = ("root", "the root", "root value", "value of root", "value of the root")

_NODE_LABELS = ("{}", "node {}", "v({})", "value({})", "value of {}", "value at {}", "{} value")
_SKIPPED_LABELS = ("skipped", "pruned", "prune", "skip")
_JOINING_SIGNS = ("=", ":", "->", "in", "∈")
_LOOSE_JOINS = ("-", "is", "are", "returns", ",", ";")
_BULLETS = ("-", "•", ">")
_PAUSES = (",", ";")
_MOST_WORDS_BEFORE = 5  # as in `so I think that the best move is B`


class LabelledAnswer(NamedTuple):
    """One answer on a line, with the key of the question that its label names."""

    key: Key
    answer: str
    is_joined: bool  # by a sign, so that it is surely meant as an answer


class _Label(NamedTuple):
    """The place of a question's label among a line's tokens."""

    key: Key
    start: int  # the index of its first token
    answer_start: int
    is_joined: bool


def labels_of(questions: QuestionSet) -> Phrases[Key]:
    """Return the key of each question, by everything that a learner might type for its label.

    A node's name is a label even where its value is not asked, since working may be shown.
    """
    tree = questions.document.tree
    keys: dict[str, Key] = {}
    if any(question.slot for question in questions.questions):
        keys |= dict.fromkeys(_SKIPPED_LABELS, SKIPPED_KEY)
        keys |= dict.fromkeys(ROOT_LABELS, (ROOT, VALUE))
        for node in reversed(range(len(tree))):
            if not tree.is_leaf(node):
                for name in (tree.identifier(node), tree.name(node)):
                    keys |= {form.format(name): (node, VALUE) for form in _NODE_LABELS}
    for question in reversed(questions.questions):
        keys |= dict.fromkeys(question.aliases, question.key)
    keys |= {question.label: question.key for question in reversed(questions.questions)}
    return shared_phrases(tuple(keys.items()))


class LineSplitter:
    """Finds the labelled answers in typed lines, for one set of questions."""

    def __init__(self, questions: QuestionSet) -> None:
        self.labels = labels_of(questions)
        tree = questions.document.tree
        self._name_words = {word for node in range(len(tree)) for word in spelling(tree.name(node))}

    def split(self, tokens: Tokens, line: str) -> list[LabelledAnswer]:
        """Return a line's entries; or none, if it does not begin with a label."""
        first = self._first_label(tokens)
        if first is None:
            return []
        labels = [first, *self._further_labels(tokens, first)]
        ends = [*(label.start for label in labels[1:]), len(tokens)]
        return [
            LabelledAnswer(
                label.key,
                source_of(tokens[label.answer_start : end], line).rstrip(" .,;"),
                label.is_joined,
            )
            for label, end in zip(labels, ends, strict=True)
        ]

    def count_labels(self, tokens: Tokens) -> int:
        """Return how many labels seem to have an answer after them, outside brackets."""
        count = 0
        index = 0
        while index < len(tokens):
            label = None if tokens[index].is_bracketed else self._match_joined_label(tokens, index)
            if label:
                may_be_a_bound = index > 0 and tokens[index].typed in ("a", "b")  # as in `a=3`
                is_in_a_path = text_at(tokens, label.answer_start) == ">" and (
                    text_at(tokens, label.answer_start + 1) in self._name_words
                )
                if not may_be_a_bound and not is_in_a_path:
                    count += 1
            index = label.answer_start if label else index + 1
        return count

    def _match_joined_label(self, tokens: Tokens, start: int) -> _Label | None:
        """Return the label at `start`, if a sign follows it: `B =`, `B (min):` or `B ≤ 4`."""
        match = self.labels.match(tokens, start)
        if not match:
            return None
        end = match.end
        has_brackets = text_at(tokens, end) == "(" and text_at(tokens, end + 2) == ")"
        if has_brackets and tokens[end + 1].is_word:
            end += 3
        sign = text_at(tokens, end)
        if sign in RELATIONS:
            return _Label(match.meaning, start, end, is_joined=True)
        is_english = sign == "in" and text_at(tokens, end + 1) not in OPENING
        if sign in _JOINING_SIGNS and not is_english:
            return _Label(match.meaning, start, end + 1, is_joined=True)
        return None

    def _match_unjoined_label(self, tokens: Tokens, start: int) -> _Label | None:
        """Return the label at `start`, if no `=` or `:` follows: `B 4` or `best move is B`."""
        match = self.labels.match(tokens, start)
        if not match:
            return None
        end = match.end
        is_minus = text_at(tokens, end) == "-" and end + 1 == len(tokens)
        if text_at(tokens, end) in _LOOSE_JOINS and not is_minus:
            end += 1
        if match.meaning[1] in NODE_SLOTS and not _begins_a_value(tokens[end:]):
            return None
        return _Label(match.meaning, start, end, is_joined=False)

    def _first_label(self, tokens: Tokens) -> _Label | None:
        """Return the label that opens a line, after any bullet and a few harmless words."""
        start = 0
        if len(tokens) > 2 and tokens[0].is_number and tokens[1].text in (".", ")"):
            start = 2
        elif text_at(tokens, 0) in _BULLETS:
            start = 1
        for index in range(start, min(len(tokens), start + _MOST_WORDS_BEFORE + 1)):
            label = self._match_joined_label(tokens, index) or self._match_unjoined_label(
                tokens, index
            )
            if label and prose.is_framing(tokens[start:index]):
                return label
        return None

    def _further_labels(self, tokens: Tokens, last: _Label) -> Iterator[_Label]:
        """Yield the labels that follow `last` on its line, except those inside a reason."""
        index = last.answer_start
        is_in_a_reason = False
        while index < len(tokens):
            token = tokens[index]
            label = None if token.is_bracketed else self._match_joined_label(tokens, index)
            if label and not is_in_a_reason and self._begins_an_entry(tokens, last, label):
                yield label
                last = label
                index = label.answer_start
                continue
            if token.typed in prose.REASONS and not token.is_bracketed:
                is_in_a_reason = index > last.answer_start or token.text == "#"
            index += 1

    def _begins_an_entry(self, tokens: Tokens, last: _Label, label: _Label) -> bool:
        """Return whether a label begins a new entry, and is no part of the answer to `last`."""
        if self._continues_an_answer(tokens, last, label):
            return False
        before = tokens[label.start - 1]
        is_set_apart = tokens[label.start].start > before.end + 1
        if before.text in _PAUSES or before.is_number or is_set_apart:
            return True
        if tokens[label.answer_start - 1].text not in ("=", ":"):
            return False
        if label.key[1] != VALUE:
            return before.text not in OPENING
        ends_an_answer = before.text in (*self._name_words, "x", "none", "pruned", "skipped", "and")
        return label.start > last.answer_start and (ends_an_answer or not before.is_word)

    def _continues_an_answer(self, tokens: Tokens, last: _Label, label: _Label) -> bool:
        """Return whether what looks like a label is part of the answer to `last`.

        That is so of A in `best move = A -> B`. It is also so of a and b in `C = 2, a=5, b=2`,
        where the nodes are written in capitals.
        """
        sign = tokens[label.answer_start - 1].text
        is_an_edge = sign == "->" and text_at(tokens, label.answer_start) in self._name_words
        if label.key[1] == VALUE and is_an_edge and last.key[1] in (EDGE, MOVE):
            return True
        may_be_a_bound = tokens[label.start].typed in ("a", "b") and last.key[1] in NODE_SLOTS
        has_capitals = tokens[last.start].typed != tokens[last.start].text
        return may_be_a_bound and has_capitals


def _begins_a_value(tokens: Tokens) -> bool:
    """Return whether a node's name before these tokens is a label, and not a sentence's subject."""
    if not tokens:
        return False
    first = tokens[0]
    if first.is_number or first.text in (*RELATIONS, *OPENING, "α", "β", "v", "value"):
        return True
    return not NODE_VALUE.read(" ".join(texts(tokens))).problem
