"""A blank tree with lines under it, and what a learner has written there.

An exam is one such sheet, and so is each question of an assignment that has a tree.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Set

from tutor.core.move_order import MoveOrder
from tutor.core.tree import NO_NODE, ROOT
from tutor.explain import phrases
from tutor.learning.answers.answer_type import Response
from tutor.learning.answers.nodes import search_leaves
from tutor.learning.answers.numbers import NOT_VISITED
from tutor.learning.question import (
    ALPHA,
    BETA,
    MOVE,
    MOVE_KEY,
    NODE_SLOTS,
    SKIPPED_KEY,
    Key,
    Question,
    QuestionSet,
)
from tutor.render.terminal.highlights import EDGE, VALUE
from tutor.system.errors import TutorError
from tutor.system.text import capitalised, counted, listed, quoted

_LONGEST_KEPT = len("<= -10")  # of a text in a node; a longer one gives way to its value
_MOST_LISTED = 9


def with_symbols(text: str) -> str:
    """Return the text with `<=` as ≤, and with `i`, `inf` or the like as ∞."""
    text = re.sub(r"^<=?", "≤", re.sub(r"^>=?", "≥", text))
    return re.sub(
        r"(?i)[a-z]+$",
        lambda word: "∞" if "infinity".startswith(word[0].lower()) else word[0],
        text,
    )


def texts_by_label(questions: QuestionSet, responses: Mapping[Key, Response]) -> dict[str, str]:
    """Return each answer as it would stand in its blank. In a node, long working is left out."""
    texts = {}
    for question in questions.questions:
        response = responses.get(question.key)
        if response is None or (not response.text and question.slot != EDGE):
            continue
        is_too_long = question.slot and len(response.text) > _LONGEST_KEPT
        if not response.problem and (is_too_long or question.slot in (EDGE, MOVE)):
            texts[question.label] = question.answer_type.show(response.value)
        else:
            texts[question.label] = response.text
    return texts


class AnswerSheet:
    """The blanks, struck-out edges and best move that a learner fills in on one tree."""

    def __init__(self, questions: QuestionSet, texts: Mapping[str, str] | None = None) -> None:
        """Make a sheet that is blank, but for any `texts`, which are by label."""
        self.questions = questions
        self.document = questions.document
        self.tree = self.document.tree
        self.move_order = MoveOrder(self.tree, self.document.settings)
        self.nodes = list(self.move_order.postorder())

        self.slots: dict[int, tuple[str, ...]] = {}  # each node's blanks
        for node in self.nodes:
            if slots := tuple(slot for slot in NODE_SLOTS if (node, slot) in questions.by_key):
                self.slots[node] = slots
        self.has_windows = bool(questions.in_slots(ALPHA, BETA))
        self.lines = [question.key for question in questions.lines]
        self.moves = (
            self.move_order.children_from_left(ROOT) if MOVE_KEY in questions.by_key else ()
        )
        self.asks_for_strokes = SKIPPED_KEY in questions.by_key
        self.can_strike = self.asks_for_strokes or (bool(self.slots) and questions.can_prune)
        self.is_drawn_on = bool(self.slots or self.can_strike or self.moves)

        self.written: dict[Key, str] = {}
        self.struck: set[int] = set()  # the nodes whose edges are struck out
        self.best = NO_NODE  # the child of the root that is named as the best move
        self.says_nothing_is_skipped = False
        self.unplaced: dict[str, str] = {}  # by label: typed in a file, but it fits nowhere here
        for question in questions.questions:
            if texts and question.label in texts:
                self._take_or_keep(question, texts[question.label])

    def _take_or_keep(self, question: Question, text: str) -> None:
        """Enter an answer from a file. Text that is no answer is kept as it is, so none is lost."""
        try:
            self.enter_answer(question, text)
        except TutorError:
            if question.slot in (EDGE, MOVE):
                self.unplaced[question.label] = text
            else:
                self.written[question.key] = text

    def with_texts(self, texts: Mapping[str, str]) -> AnswerSheet:
        """Return a sheet with these answers, by label. Unchanged ones stay as they were typed."""
        before = self.texts()
        if texts == before:
            return self
        sheet = AnswerSheet(self.questions, texts)
        for key, typed in self.written.items():
            label = self.questions.by_key[key].label
            if texts.get(label) == before.get(label):
                sheet.written[key] = typed
        return sheet

    # The blanks

    @property
    def skipped(self) -> set[int]:
        """The nodes that are struck out, and all below them."""
        return {node for top in self.struck for node in self.tree.walk(top)}

    def _node_blanks(self) -> list[Key]:
        """Return the blanks in the nodes that are not struck out."""
        skipped = self.skipped
        return [
            (node, slot)
            for node, slots in self.slots.items()
            if node not in skipped
            for slot in slots
        ]

    def blanks(self) -> list[Key]:
        """Return the blanks that are not struck out, in the order in which a search fills them."""
        return self._node_blanks() + self.lines

    def name_of(self, key: Key) -> str:
        """Return a blank's name for a sentence, such as `the value of B`."""
        node, slot = key
        if key in self.lines:
            return f"the answer to '{slot}'"
        place = "the value of" if slot == VALUE else f"{slot} at"
        return f"{place} {phrases.node_name(self.tree, node)}"

    def subject_of(self, key: Key) -> str:
        """Return a blank's name for the start of a sentence. α and β have no capitals there."""
        name = self.name_of(key)
        return name if key[1] in (ALPHA, BETA) else capitalised(name)

    def require_blank(self, key: Key) -> None:
        """Raise TutorError, with the reason, unless something can be written in this blank."""
        if key in self.lines:
            return
        node, slot = key
        name = phrases.node_subject(self.tree, node)
        if node not in self.slots:
            if self.move_order.children(node) or node in self.tree.unknowns:
                raise TutorError(f"{name} has no blank to fill.")
            raise TutorError(f"{name} has its value already.")
        if slot not in self.slots[node]:
            raise TutorError(f"{name} is asked only for its {listed(self.slots[node])}.")
        if node in self.skipped:
            raise TutorError(f"{name} is struck out, so it needs nothing written.")

    # Writing

    def write(self, key: Key, text: str) -> None:
        """Put text in a blank, or empty it. Raise TutorError if there is no such blank."""
        self.require_blank(key)
        if text:
            self.written[key] = text
        else:
            self.written.pop(key, None)

    @property
    def why_no_strike(self) -> str:
        """The reason why no edge can be struck out on this sheet; empty if one can."""
        if self.can_strike:
            return ""
        if self.questions.can_prune or not self.slots:
            return "This question has nothing to strike out."
        return f"Nothing is pruned in {self.document.settings.describe()}."

    def strike(self, node: int) -> None:
        """Strike out the edge down to a node; or take the stroke back, if it has one."""
        name = phrases.node_subject(self.tree, node)
        if self.why_no_strike:
            raise TutorError(self.why_no_strike)
        if not (self.asks_for_strokes or node in self.slots):
            raise TutorError("This question does not ask which leaves are skipped.")
        if node == ROOT or node not in self.nodes:
            reason = "has no edge above it" if node == ROOT else "is below the depth limit"
            raise TutorError(f"{name} {reason}.")
        if node not in self.struck and node in self.skipped:
            raise TutorError(f"{name} is under an edge that is struck out already.")
        self.struck ^= {node}

    @property
    def why_no_move(self) -> str:
        """The reason why no best move can be chosen on this sheet; empty if one can."""
        return "" if self.moves else "This question does not ask you to choose a move on the tree."

    def choose(self, node: int) -> None:
        """Name a node as the best move. Raise TutorError if it is not one of the root's moves."""
        if self.why_no_move:
            raise TutorError(self.why_no_move)
        if node not in self.moves:
            raise TutorError(f"Choose one of the root's moves: {self.move_names()}.")
        self.best = node

    def move_names(self) -> str:
        """Return the names of the root's moves, as in `B, C or D`; or their labels, if shorter."""
        moves = self.moves[:_MOST_LISTED]
        names = [self.tree.name(move) for move in moves]
        labels = [self.tree.move(move) or self.tree.name(move) for move in moves]
        if len("".join(labels)) < len("".join(names)):
            names = labels
        return listed(names, len(self.moves), "or")

    def find_nodes(self, text: str) -> list[int]:
        """Return the node with this name, or those with the names in a list such as `K, N`.

        Raise TutorError unless each name belongs to just one node.
        """
        names = [text] if self._nodes_called(text) else text.replace(",", " ").split()
        found = []
        for name in names or [text]:
            nodes = self._nodes_called(name)
            if not nodes:
                raise TutorError(f"No node is called {quoted(name)}.")
            if len(nodes) > 1:
                raise TutorError(
                    f"Several nodes are called {quoted(name)}. Go to the one you mean."
                )
            found += nodes
        return list(dict.fromkeys(found))

    def _nodes_called(self, name: str) -> list[int]:
        """Return the nodes with this name. If there are none, ignore its case."""
        names = {node: self.tree.name(node) for node in self.tree.walk()}
        exact = [node for node in names if names[node] == name]
        return exact or [node for node in names if names[node].casefold() == name.casefold()]

    def enter_answer(self, question: Question, text: str) -> None:
        """Enter an answer as it is typed after its label. Raise TutorError if it is no answer."""
        answer = question.answer_type.parse(text)
        if question.slot == MOVE:
            self.choose(answer)
        elif question.slot == EDGE:
            self.says_nothing_is_skipped = not answer
            self.struck |= self._nodes_skipped_with(answer)
        elif answer is None and self.can_strike and question.node != ROOT:
            self.struck |= {question.node} - self.skipped
        else:
            self.written[question.key] = text
            return
        lineage = self.tree.lineage
        self.struck = {node for node in self.struck if self.struck.isdisjoint(lineage(node)[:-1])}

    def _nodes_skipped_with(self, leaves: Set[int]) -> set[int]:
        """Return the nodes whose leaves are all skipped, except any that would hide an answer."""
        if not leaves:
            return set()
        answered = set()
        for key in self._node_blanks():
            if self._has_answer(key):
                answered.update(self.tree.lineage(key[0]))
        return {
            node
            for node in self.nodes
            if node != ROOT
            and node not in answered
            and leaves >= {*search_leaves(self.move_order, node)}
        }

    # Reading what is written

    def _response(self, key: Key) -> Response:
        """Parse the text in a blank. In a node, `i` is enough for infinity."""
        answer_type = self.questions.by_key[key].answer_type
        text = self.written[key]
        response = answer_type.read(text)
        if key in self.lines or not (response.problem or response.unread):
            return response
        return answer_type.read(with_symbols(text).replace("∞", "inf"))

    def _reads_as_a_stroke(self, key: Key) -> bool:
        """Return whether a node's text, such as a lone `-`, would be taken to mean "skipped"."""
        response = self._response(key)
        return response.value is None and not response.problem

    def _has_answer(self, key: Key) -> bool:
        """Return whether a blank holds text, other than text that only means "skipped"."""
        if key not in self.written:
            return False
        return not (self.can_strike and key[0] != ROOT and self._reads_as_a_stroke(key))

    def validate(self, key: Key, names_it: bool = True) -> None:
        """Raise TutorError if the text in a blank could not be marked.

        If `names_it`, the message begins with the blank's name.
        """
        if key not in self.written:
            return
        try:
            if self._reads_as_a_stroke(key):
                advice = ", or strike the node out if it is skipped" if self.can_strike else ""
                raise TutorError(f"Type a number{advice}.")
            self.questions.by_key[key].answer_type.parse(self._response(key).text)
        except TutorError as error:
            place = f"For {self.name_of(key)}: " if names_it else ""
            raise TutorError(f"{place}{error}") from None

    def is_readable(self, key: Key) -> bool:
        """Return whether a blank is empty, or holds text that could be marked."""
        try:
            self.validate(key)
        except TutorError:
            return False
        return True

    def unreadable(self) -> list[Key]:
        """Return the blanks whose text could not be marked."""
        return [key for key in self.blanks() if not self.is_readable(key)]

    def count_empty(self) -> int:
        """Return how many blanks are neither filled in nor struck out."""
        return sum(key not in self.written for key in self.blanks())

    @property
    def lacks_a_move(self) -> bool:
        """Whether the best move is asked for, and has not been named."""
        return bool(self.moves) and self.best == NO_NODE

    @property
    def lacks_pruning(self) -> bool:
        """Whether pruning is asked for, and neither a stroke nor "none" is given."""
        return self.asks_for_strokes and not (self.struck or self.says_nothing_is_skipped)

    def missing(self) -> str:
        """Return, in words, the blanks and the move that are not yet given."""
        missing = []
        if empty := self.count_empty():
            missing.append(counted(empty, "answer"))
        if self.lacks_a_move:
            missing.append("the best move")
        return listed(missing)

    def gaps(self) -> str:
        """Return, in words, all that has not been answered, including the pruning."""
        return self.missing() or ("an answer on pruning" if self.lacks_pruning else "")

    @property
    def lacks_only_pruning(self) -> bool:
        """Whether all else is given, so that having no strokes may mean that nothing is pruned."""
        return self.lacks_pruning and not (self.missing() or self.unplaced)

    def responses(self) -> dict[Key, Response]:
        """Return the answers by key, for grading.

        A sheet with no edge struck out has not yet answered that nothing is pruned.
        """
        skipped = self.skipped
        leaves = frozenset(skipped.intersection(search_leaves(self.move_order)))
        if self.asks_for_strokes:
            skipped |= self._nodes_skipped_with(leaves)  # as they will be when a file is read
        responses = {}
        for key, question in self.questions.by_key.items():
            if key == MOVE_KEY and self.best != NO_NODE:
                responses[key] = Response(self.tree.name(self.best), self.best)
            elif key == SKIPPED_KEY and not self.lacks_pruning:
                responses[key] = Response(question.answer_type.show(leaves), leaves)
            elif question.slot in NODE_SLOTS and question.node in skipped:
                responses[key] = Response(NOT_VISITED)
            elif self._has_answer(key):
                responses[key] = self._response(key)
        return responses

    def texts(self) -> dict[str, str]:
        """Return the answers by label, as a file holds them."""
        questions = self.questions.by_key
        return self.unplaced | {
            questions[key].label: response.text for key, response in self.responses().items()
        }
