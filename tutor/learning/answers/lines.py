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
from tutor.learning.answers.entries import Entry, LineSplitter
from tutor.learning.answers.nodes import search_leaves
from tutor.learning.answers.numbers import (
    NODE_VALUE,
    number_list,
    split_named_bounds,
    split_trailing_pair,
)
from tutor.learning.answers.tables import as_entries
from tutor.learning.answers.tokens import Token, Tokens, normalize, texts, tokenize
from tutor.learning.question import ALPHA, BETA, NODE_SLOTS, SKIPPED_KEY, Key, QuestionSet
from tutor.render.terminal.highlights import VALUE
from tutor.system.errors import TutorError

LONGEST_LINE = 2_000
_MOST_REPEATS = 20  # of one label
_PART = re.compile(r"\s*(?:[Pp]art +)?(?:\(([a-z])\)|([a-z])\)|(?<=art )([a-z])\b)[.:]?(?!\s*=)\s*")
_NO_ANSWER = re.compile(r"(?i)[?.\s]*|(i )?(don'?t|do not) know|no idea|not sure")
_WORDS_FOR_SKIPPED = {"pruned", "skipped"}


@dataclass
class ParsedAnswers:
    responses: dict[Key, Response] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)  # text that was not understood
    # Text that was taken for a remark, but could hold an answer that is otherwise missing.
    passed_over: list[str] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)  # made where text has two meanings

    def doubts(self) -> list[str]:
        """Return each piece of text that was not understood, including those beside an answer."""
        beside = [r.text if r.problem else r.unread for r in self.responses.values()]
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
        reader.take(line)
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


def _goes_on_with(earlier: Sequence[Response], answer_type: AnswerType, tokens: Tokens) -> bool:
    """Return whether a line is more of a list, and nothing else. A sentence may name nodes too."""
    try:
        answer_type.grammar(tokens)
    except TutorError:
        return False
    return bool(earlier) and not earlier[-1].problem


class _LineReader:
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
        self._last: Key | None = None  # of the latest entry
        self._found: dict[Key, list[Response]] = defaultdict(list)
        self._pairs: dict[int, tuple[str, Tokens]] = {}  # by node: its α and β, or an interval
        self._parsed = ParsedAnswers()

    def is_node(self, cell: str) -> bool:
        tokens = tokenize(cell)
        label = self._splitter.labels.match(tokens, 0)
        return label is not None and label.end == len(tokens) and label.meaning[1] == VALUE

    def _type_of(self, key: Key) -> AnswerType:
        return self._questions[key].answer_type if key in self._questions else NODE_VALUE

    # Taking each line

    def take(self, typed: str) -> None:
        if len(typed) > LONGEST_LINE:
            self._parsed.unread.append(typed.strip())
            return
        line = self._after_any_part_letter(normalize(typed).strip())
        tokens = tokenize(line)
        if prose.is_small_talk(tokens):
            return
        if tokens[0].text == "#":
            if self._could_go_on_with_a_list(tokens):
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
            remarks = self._parsed.passed_over if is_a_reason else self._parsed.unread
            if self._could_go_on_with_a_list(tokens):
                remarks = self._parsed.unread
            remarks.append(typed.strip())

    def _after_any_part_letter(self, line: str) -> str:
        found = _PART.match(line)
        letter = found[found.lastindex or 0] if found else ""
        if not found or letter not in self._parts:
            return line
        self._part_keys = self._parts[letter]
        self._last = None
        return line[found.end() :]

    def _are_answers(self, entries: Sequence[Entry]) -> bool:
        """Return False for a sentence that only begins like a label, such as `move on`."""
        first = entries[0]
        if first.is_joined or first.key[1] in NODE_SLOTS or not first.answer:
            return True
        return not self._type_of(first.key).read(first.answer).problem

    def _could_go_on_with_a_list(self, tokens: Tokens) -> bool:
        if self._last is None:
            return False
        answer_type = self._type_of(self._last)
        is_list = answer_type.join is not None
        return bool(prose.bearing_of_reason(tokens, answer_type.is_mention, is_list))

    def _take_without_a_label(self, tokens: Tokens, line: str) -> bool:
        """Take a line as an answer to the only question that it can be for, if there is one."""
        others, bounds = split_named_bounds(tokens)
        if bounds and not others and self._last and self._last[1] in NODE_SLOTS:
            self._add((self._last[0], VALUE), line)
            return True

        candidates = [self._last]
        if len(self._part_keys) == 1:
            candidates.append(self._part_keys[0])
        if _WORDS_FOR_SKIPPED & set(texts(tokens)) and SKIPPED_KEY in self._questions:
            candidates.insert(0, SKIPPED_KEY)
        for key in filter(None, candidates):
            answer_type = self._type_of(key)
            response = answer_type.read(line)
            earlier = self._found[key]
            if response.problem:
                continue
            if not earlier and not (response.unread and key[1] in NODE_SLOTS):
                earlier.append(response)
            elif answer_type.join and _goes_on_with(earlier, answer_type, tokens):
                earlier[-1] = earlier[-1]._replace(
                    text=f"{earlier[-1].text} {line}",
                    value=answer_type.join(earlier[-1].value, response.value),
                )
            else:
                continue
            self._last = key
            return True
        return False

    def _add(self, key: Key, text: str) -> None:
        self._last = key
        if text.startswith("#"):
            self._parsed.passed_over.append(text)
            return
        if key[1] in NODE_SLOTS and (key[0], ALPHA) in self._questions:
            text = self._take_bounds(key, text)
        if _NO_ANSWER.fullmatch(text):
            return
        if len(self._found[key]) < _MOST_REPEATS:
            self._found[key].append(self._type_of(key).read(text))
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
            self._found[node, name].append(NODE_VALUE.read(number.text))
        return " ".join(token.text if token.is_number else token.typed for token in others)

    def _unnamed_bounds(
        self, node: int, text: str, tokens: Tokens
    ) -> tuple[Tokens, list[tuple[str, Token]]]:
        """Split `3 [3, inf]` or `3 3 inf` into a value, α and β. A lone pair is kept for later."""
        others, pair = split_trailing_pair(tokens)
        if not pair:
            try:
                numbers = number_list(tokens)
            except NoMatch:
                return tokens, []
            if len(numbers) not in (2, 3):
                return tokens, []
            others, pair = numbers[:-2], numbers[-2:]
            if others:
                self._parsed.assumptions.append(f"'{text}' was read as a value, α and β")
        if not others:
            self._pairs[node] = text, pair
            return [], []
        return [t for t in others if t.text != ","], list(zip((ALPHA, BETA), pair, strict=True))

    # Putting the answers together

    def finish(self, is_complete: bool) -> ParsedAnswers:
        self._place_pairs()
        responses = self._parsed.responses
        for key, found in self._found.items():
            if not found:
                continue
            response = self._agreed(key, found)
            is_a_stroke = key[1] == VALUE and response.value is None and not response.problem
            if key in self._questions or (is_a_stroke and SKIPPED_KEY in self._questions):
                responses[key] = response
            else:
                self._parsed.passed_over.append(response.text)
        if is_complete and SKIPPED_KEY in self._questions:
            self._reconcile_skipped()
        return self._parsed

    def _place_pairs(self) -> None:
        """A pair is a node's α and β, unless those are given apart: then it bounds its value."""
        for node, (text, pair) in self._pairs.items():
            has_value = bool(self._found[node, VALUE])
            if self._found[node, ALPHA] and self._found[node, BETA] and not has_value:
                self._found[node, VALUE].append(NODE_VALUE.read(text))
                continue
            for slot, number in zip((ALPHA, BETA), pair, strict=True):
                self._found[node, slot].append(NODE_VALUE.read(number.text))
            if (node, VALUE) in self._questions and not has_value:
                self._parsed.assumptions.append(f"'{text}' was read as α and β, not as a value")

    def _agreed(self, key: Key, found: Sequence[Response]) -> Response:
        """Return the one answer that all of a label's entries give, or else the conflict."""
        first = found[0]
        if len(found) == 1:
            return first
        text = " or ".join(dict.fromkeys(response.text for response in found))
        unread = " ".join(response.unread for response in found).strip()
        if problem := next((response.problem for response in found if response.problem), ""):
            return Response(text, problem=problem)
        if all(response.value == first.value for response in found):
            return first._replace(unread=unread)
        if key != SKIPPED_KEY:
            return Response(text, problem="It has two different answers.")
        self._parsed.assumptions.append(f"the lists '{text}' were joined")
        return Response(text, frozenset().union(*(r.value for r in found)), unread=unread)

    def _reconcile_skipped(self) -> None:
        """Add the nodes marked x to the skipped leaves, and mark x the blank nodes above those."""
        responses = self._parsed.responses
        listed = responses.get(SKIPPED_KEY)
        if listed and listed.problem:
            return
        skipped = set(listed.value) if listed else set()
        valued = {n for (n, slot), r in responses.items() if slot == VALUE and r.value is not None}
        for (node, slot), response in list(responses.items()):
            if slot != VALUE or response.problem or response.value is not None:
                continue
            if not self._move_order.is_beyond(node):
                skipped.update(search_leaves(self._move_order, node))
            if valued.intersection(self._tree.walk(node)):
                name = self._tree.name(node)
                self._parsed.assumptions.append(f"{name} is struck out, but has values below it")
            if (node, VALUE) not in self._questions:
                del responses[node, VALUE]
        if listed:
            self._doubt_named_nodes(listed, valued)
        if listed is None and not skipped:
            return
        response = listed or Response("")
        responses[SKIPPED_KEY] = response._replace(value=frozenset(skipped))
        for node, slot in self._questions:
            is_blank = slot in NODE_SLOTS and (node, slot) not in responses
            if (
                is_blank
                and node != ROOT
                and skipped.issuperset(search_leaves(self._move_order, node))
            ):
                responses[node, slot] = Response("")  # it is implied, so it has no text

    def _doubt_named_nodes(self, listed: Response, valued: set[int]) -> None:
        """A node that is both listed as skipped and given a value may be where the cut was made."""
        words = set(listed.text.replace(",", " ").split())
        for node in sorted(valued):
            name = self._tree.name(node)
            if name in words and listed.value.issuperset(search_leaves(self._move_order, node)):
                self._parsed.assumptions.append(f"{name} is listed as skipped, but has a value")
