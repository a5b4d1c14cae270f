"""Reads the lines that a learner typed under one tree, and accounts for every one of them.

A line holds entries, goes on with the answer above it, is a remark, or is not understood. Nothing
is dropped in silence: what is not understood is returned, so that a person can look at it.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from string import ascii_lowercase

from tutor.core.move_order import MoveOrder
from tutor.core.tree import ROOT
from tutor.learning.answers import prose
from tutor.learning.answers.answer_type import AnswerType, NoMatch, Response
from tutor.learning.answers.entries import LabelledAnswer, LineSplitter
from tutor.learning.answers.nodes import search_leaves
from tutor.learning.answers.numbers import (
    NODE_VALUE,
    number_list,
    split_named_bounds,
    split_trailing_pair,
)
from tutor.learning.answers.tables import as_entries
from tutor.learning.answers.tokens import AnswerToken, Tokens, normalize, texts, tokenize
from tutor.learning.question import ALPHA, BETA, NODE_SLOTS, SKIPPED_KEY, Key, QuestionSet
from tutor.render.terminal.highlights import VALUE
from tutor.system.errors import TutorError

LONGEST_LINE = 2_000
_MOST_REPEATS = 20  # of one label
_PART = re.compile(r"\s*(?:[Pp]art +)?(?:\(([a-z])\)|([a-z])\)|(?<=art )([a-z])\b)[.:]?(?!\s*=)\s*")
_NO_ANSWER = re.compile(r"(?i)[?.\s]*|((i )?(don'?t|do not) know|no idea|not sure)(,? sorry)?")
_WORDS_FOR_SKIPPED = {"pruned", "skipped"}


@dataclass
class ParsedAnswers:
    """The answers that were read from some lines, and all the text that gave none."""

    responses: dict[Key, Response] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)  # text that was not understood
    # Text that was taken for a remark, but could hold an answer that is otherwise missing.
    passed_over: list[str] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)  # made where text has two meanings

    def doubts(self) -> list[str]:
        """Return each piece of text that was not understood, including those beside an answer."""
        beside = [
            response.text if response.problem else response.unread
            for response in self.responses.values()
        ]
        return list(dict.fromkeys(filter(None, [*beside, *self.unread])))


def read_lines(
    lines: Iterable[str], questions: QuestionSet, is_complete: bool = True
) -> ParsedAnswers:
    """Return the answers that the lines give to these questions.

    If the lines are all of a learner's answers, a node marked x and a list of skipped leaves each
    complete the other.
    """
    reader = _LineReader(questions)
    for line in as_entries(_with_working_joined(lines), reader.is_node):
        reader.read_line(line)
    return reader.finish(is_complete)


def _with_working_joined(lines: Iterable[str]) -> list[str]:
    """Join each line that begins with `=` to the one above it."""
    joined: list[str] = []
    for line in lines:
        if joined and re.match(r"\s*=[^=>]", line) and len(joined[-1]) < LONGEST_LINE:
            joined[-1] += f" {line}"
        elif line.strip():
            joined.append(line)
    return joined


def _continues_a_list(earlier: Sequence[Response], answer_type: AnswerType, tokens: Tokens) -> bool:
    """Return whether a line is more of a list, and nothing else. A sentence may name nodes too."""
    try:
        answer_type.grammar(tokens)
    except TutorError:
        return False
    return bool(earlier) and not earlier[-1].problem


class _LineReader:
    """Collects the answers to one set of questions, a line at a time."""

    def __init__(self, questions: QuestionSet) -> None:
        self._questions = questions.by_key
        self._tree = questions.document.tree
        self._move_order = MoveOrder(self._tree, questions.document.settings)
        self._splitter = LineSplitter(questions)
        self._parts = {
            letter: [question.key for question in questions.in_part(part)]
            for letter, part in zip(ascii_lowercase, questions.instructions, strict=False)
        }
        self._part_keys = list(self._questions)  # of the part that the lines are now under
        self._last_key: Key | None = None  # of the latest entry
        self._candidates: dict[Key, list[Response]] = defaultdict(list)
        self._pairs: dict[int, tuple[str, Tokens]] = {}  # by node: its α and β, or an interval
        self._parsed = ParsedAnswers()

    def is_node(self, cell: str) -> bool:
        """Return whether a table's cell holds the name of a node, and nothing else."""
        tokens = tokenize(cell)
        label = self._splitter.labels.match(tokens, 0)
        return label is not None and label.end == len(tokens) and label.meaning[1] == VALUE

    def _type_of(self, key: Key) -> AnswerType:
        """Return a question's answer type; or that of a value, for a node that is not asked."""
        return self._questions[key].answer_type if key in self._questions else NODE_VALUE

    # Taking each line

    def read_line(self, typed: str) -> None:
        """Take any answers from one line, or else note it as a remark or as not understood."""
        if len(typed) > LONGEST_LINE:
            self._parsed.unread.append(typed.strip())
            return
        line = self._enter_any_part(normalize(typed).strip())
        tokens = tokenize(line)
        if prose.is_only_a_remark(tokens):
            return
        if tokens[0].text == "#":
            if self._could_continue_a_list(tokens):
                self._parsed.unread.append(typed.strip())
            return
        entries = self._splitter.split(tokens, line)
        if entries and self._are_answers(entries):
            for entry in entries:
                self._add(entry.key, entry.answer)
            if self._splitter.count_labels(tokens) > len(entries):
                self._parsed.passed_over.append(line)
        elif not self._take_without_a_label(tokens, line):
            is_a_reason = tokens[0].text in prose.REASONS or "because" in texts(tokens[:4])
            if is_a_reason and not self._could_continue_a_list(tokens):
                self._parsed.passed_over.append(typed.strip())
            else:
                self._parsed.unread.append(typed.strip())

    def _enter_any_part(self, line: str) -> str:
        """If a line begins with a part's letter, such as `(b)`, move there. Return the rest."""
        match = _PART.match(line)
        if not match:
            return line
        letter = match[match.lastindex or 0]
        if letter not in self._parts:
            return line
        self._part_keys = self._parts[letter]
        self._last_key = None
        return line[match.end() :]

    def _are_answers(self, entries: Sequence[LabelledAnswer]) -> bool:
        """Return False for a sentence that only begins like a label, such as `move on`."""
        first = entries[0]
        if first.is_joined or first.key[1] in NODE_SLOTS or not first.answer:
            return True
        return not self._type_of(first.key).read(first.answer).problem

    def _could_continue_a_list(self, tokens: Tokens) -> bool:
        """Return whether a remark could add to the latest answer, or correct it."""
        if self._last_key is None:
            return False
        answer_type = self._type_of(self._last_key)
        is_list = answer_type.join is not None
        bearing = prose.bearing_of_reason(tokens, answer_type.is_mention, is_list)
        return bearing is not prose.Bearing.NONE

    def _take_without_a_label(self, tokens: Tokens, line: str) -> bool:
        """Take a line as the answer to the one question that it fits. Return whether one does."""
        others, bounds = split_named_bounds(tokens)
        if bounds and not others and self._last_key and self._last_key[1] in NODE_SLOTS:
            self._add((self._last_key[0], VALUE), line)
            return True

        keys = []
        if _WORDS_FOR_SKIPPED & set(texts(tokens)) and SKIPPED_KEY in self._questions:
            keys.append(SKIPPED_KEY)
        if self._last_key:
            keys.append(self._last_key)
        if len(self._part_keys) == 1:
            keys.append(self._part_keys[0])
        for key in keys:
            if self._take_as_answer_to(key, tokens, line):
                self._last_key = key
                return True
        return False

    def _take_as_answer_to(self, key: Key, tokens: Tokens, line: str) -> bool:
        """Take a line as a question's first answer, or more of its list. Return whether it fits."""
        answer_type = self._type_of(key)
        response = answer_type.read(line)
        earlier = self._candidates[key]
        if response.problem:
            return False
        if not earlier and not (response.unread and key[1] in NODE_SLOTS):
            earlier.append(response)
            return True
        if answer_type.join and _continues_a_list(earlier, answer_type, tokens):
            earlier[-1] = earlier[-1]._replace(
                text=f"{earlier[-1].text} {line}",
                value=answer_type.join(earlier[-1].value, response.value),
            )
            return True
        return False

    def _add(self, key: Key, text: str) -> None:
        """Record the text that was typed after a question's label."""
        self._last_key = key
        if text.startswith("#"):
            self._parsed.passed_over.append(text)
            return
        if key[1] in NODE_SLOTS and (key[0], ALPHA) in self._questions:
            text = self._take_bounds(key, text)
        if _NO_ANSWER.fullmatch(text):
            return
        if len(self._candidates[key]) < _MOST_REPEATS:
            self._candidates[key].append(self._type_of(key).read(text))
        else:
            self._parsed.unread.append(text)

    def _take_bounds(self, key: Key, text: str) -> str:
        """Take any α and β that are written beside a node's answer. Return the rest of it."""
        node, slot = key
        tokens = tokenize(text)
        if prose.REASONS & {token.typed for token in tokens[1:] if not token.is_bracketed}:
            return text  # the bounds in a reason need not be the node's last
        others: Tokens
        others, bounds = split_named_bounds(tokens)
        if not bounds and slot == VALUE:
            others, bounds = self._unnamed_bounds(node, text, tokens)
        if not bounds and others == tokens:
            return text
        for name, number in bounds:
            self._candidates[node, name].append(NODE_VALUE.read(number.text))
        return " ".join(token.text if token.is_number else token.typed for token in others)

    def _unnamed_bounds(
        self, node: int, text: str, tokens: Tokens
    ) -> tuple[Tokens, list[tuple[str, AnswerToken]]]:
        """Split `3 [3, inf]` or `3 3 inf` into a value, α and β. A lone pair is kept for later."""
        others, pair = split_trailing_pair(tokens)
        if not pair:
            try:
                numbers = number_list(tokens)
            except NoMatch:
                return tokens, []
            if len(numbers) not in (2, 3):
                return tokens, []
            others = numbers[:-2]
            pair = numbers[-2:]
            if others:
                self._parsed.assumptions.append(f"'{text}' was read as a value, α and β")
        if not others:
            self._pairs[node] = text, pair
            return [], []
        return [token for token in others if token.text != ","], list(
            zip((ALPHA, BETA), pair, strict=True)
        )

    # Putting the answers together

    def finish(self, is_complete: bool) -> ParsedAnswers:
        """Return one response for each question that was answered, and all other text."""
        self._place_pairs()
        responses = self._parsed.responses
        for key, candidates in self._candidates.items():
            if not candidates:
                continue
            response = self._merge_responses(key, candidates)
            is_a_stroke = key[1] == VALUE and response.value is None and not response.problem
            if key in self._questions or (is_a_stroke and SKIPPED_KEY in self._questions):
                responses[key] = response
            else:
                self._parsed.passed_over.append(response.text)
        if is_complete and SKIPPED_KEY in self._questions:
            self._reconcile_skipped()
        return self._parsed

    def _place_pairs(self) -> None:
        """Take each lone pair of numbers as its node's α and β.

        If those are given apart and the value is not, take the pair as bounds on the value.
        """
        for node, (text, pair) in self._pairs.items():
            has_value = bool(self._candidates[node, VALUE])
            if self._candidates[node, ALPHA] and self._candidates[node, BETA] and not has_value:
                self._candidates[node, VALUE].append(NODE_VALUE.read(text))
                continue
            for slot, number in zip((ALPHA, BETA), pair, strict=True):
                self._candidates[node, slot].append(NODE_VALUE.read(number.text))
            if (node, VALUE) in self._questions and not has_value:
                self._parsed.assumptions.append(f"'{text}' was read as α and β, not as a value")

    def _merge_responses(self, key: Key, candidates: Sequence[Response]) -> Response:
        """Return the one answer that all of a label's entries give, or else the conflict."""
        first = candidates[0]
        if len(candidates) == 1:
            return first
        text = " or ".join(dict.fromkeys(response.text for response in candidates))
        unread = " ".join(response.unread for response in candidates).strip()
        if problem := next((response.problem for response in candidates if response.problem), ""):
            return Response(text, problem=problem)
        if all(response.value == first.value for response in candidates):
            return first._replace(unread=unread)
        if key != SKIPPED_KEY:
            return Response(text, problem="It has two different answers.")
        self._parsed.assumptions.append(f"the lists '{text}' were joined")
        return Response(
            text, frozenset().union(*(response.value for response in candidates)), unread=unread
        )

    def _reconcile_skipped(self) -> None:
        """Add the nodes marked x to the skipped leaves, and mark x the blank nodes above those."""
        responses = self._parsed.responses
        listed = responses.get(SKIPPED_KEY)
        if listed and listed.problem:
            return
        nodes_with_values = {
            node
            for (node, slot), response in responses.items()
            if slot == VALUE and response.value is not None
        }
        skipped = self._take_nodes_marked_x(nodes_with_values)
        if listed:
            skipped.update(listed.value)
            self._note_skipped_nodes_with_values(listed, nodes_with_values)
        elif not skipped:
            return
        responses[SKIPPED_KEY] = (listed or Response(""))._replace(value=frozenset(skipped))
        self._mark_blanks_above(skipped)

    def _take_nodes_marked_x(self, nodes_with_values: set[int]) -> set[int]:
        """Return the leaves under the nodes marked x, and drop any such mark that is not asked."""
        responses = self._parsed.responses
        leaves: set[int] = set()
        for (node, slot), response in list(responses.items()):
            if slot != VALUE or response.problem or response.value is not None:
                continue
            if not self._move_order.is_beyond(node):
                leaves.update(search_leaves(self._move_order, node))
            if nodes_with_values.intersection(self._tree.walk(node)):
                name = self._tree.name(node)
                self._parsed.assumptions.append(f"{name} is struck out, but has values below it")
            if (node, VALUE) not in self._questions:
                del responses[node, VALUE]
        return leaves

    def _mark_blanks_above(self, skipped: set[int]) -> None:
        """Answer "not visited" in each empty blank of a node whose leaves are all skipped."""
        responses = self._parsed.responses
        for node, slot in self._questions:
            if slot not in NODE_SLOTS or (node, slot) in responses or node == ROOT:
                continue
            if skipped.issuperset(search_leaves(self._move_order, node)):
                responses[node, slot] = Response("")  # it is implied, so it has no text

    def _note_skipped_nodes_with_values(self, listed: Response, nodes: set[int]) -> None:
        """Note an assumption for each node that is listed as skipped, but is given a value.

        The learner may have meant that the cut was made there.
        """
        names = set(listed.text.replace(",", " ").split())
        for node in sorted(nodes):
            name = self._tree.name(node)
            if name in names and listed.value.issuperset(search_leaves(self._move_order, node)):
                self._parsed.assumptions.append(f"{name} is listed as skipped, but has a value")
