"""One question of a sheet as a tree to write on, with any lines that go under it."""

from collections.abc import Mapping, Set
from contextlib import suppress

from tutor.drawing.marks import EDGE, VALUE
from tutor.model.tree import NO_NODE, ROOT
from tutor.practice.blank_tree import Blank, BlankTree, in_symbols
from tutor.practice.script import MOVE
from tutor.search.route import Route
from tutor.system.errors import TutorError
from tutor.worksheets.items import PRUNED
from tutor.worksheets.sheet import Question
from tutor.worksheets.task import LINE, Item

_STRUCK = "x"


class SheetPaper(BlankTree):
    def __init__(self, question: Question, written: Mapping[str, str]) -> None:
        task = question.task
        super().__init__(question.document, task.blank_frame, Route(*question.document[:2]))
        self.question, self.items = question, {item.blank: item for item in task.items}
        for node in self.nodes:
            if slots := [each for each in ("α", "β", VALUE) if (node, each) in self.items]:
                self.parts[node] = tuple(slots)
        self.held = ("α", "β") if task.in_slot("α") else ()
        self.lines = [item.blank for item in task.in_slot(LINE)]
        self.moves = self.route.row(ROOT) if task.in_slot(MOVE) else ()
        self.asks_for_strokes = bool(task.in_slot(EDGE))
        self.can_strike = self.asks_for_strokes or bool(
            self.parts and PRUNED in question.setter.asks
        )
        self.says_nothing_is_skipped = False
        self.unplaced: dict[str, str] = {}  # what was typed in a file, and fits nowhere here
        for item in task.items:
            if item.label in written:
                try:
                    self.take(item, written[item.label])
                except TutorError:
                    if item.slot in (EDGE, MOVE):
                        self.unplaced[item.label] = written[item.label]
                    else:
                        self.written[item.blank] = written[item.label]

    def with_texts(self, texts: Mapping[str, str]) -> "SheetPaper":
        """Return a paper with these answers, by label. Unchanged ones stay as they were typed."""
        before = self.texts()
        if texts == before:
            return self
        paper = SheetPaper(self.question, texts)
        for blank, typed in self.written.items():
            label = self.items[blank].label
            if texts.get(label) == before.get(label):
                paper.written[blank] = typed
        return paper

    def blanks(self) -> list[Blank]:
        return super().blanks() + self.lines

    def called(self, blank: Blank) -> str:
        return f"the answer to '{blank[1]}'" if blank in self.lines else super().called(blank)

    def check_blank(self, blank: Blank) -> None:
        if blank not in self.items:
            raise TutorError(f"Nothing is to be written at {self.tree.name(blank[0])}.")
        if blank not in self.lines:
            super().check_blank(blank)

    def _text(self, blank: Blank) -> str:
        """Return a blank's text as the file holds it. In a node, `i` is enough for infinity."""
        text = self.written[blank]
        if blank not in self.lines:
            with suppress(TutorError):
                self.items[blank].form.read(text)
                return text
            text = in_symbols(text).replace("∞", "inf")
        return text

    def _would_read_as_a_stroke(self, blank: Blank) -> bool:
        """Return whether a file would take a node's text, such as a lone `-`, to mean "skipped"."""
        if blank in self.lines or not self.can_strike or blank[0] == ROOT:
            return False
        try:
            return self.items[blank].form.read(self._text(blank)) is None
        except TutorError:
            return False

    def _has_answer(self, blank: Blank) -> bool:
        """Return whether the blank holds text that goes into the file."""
        return blank in self.written and not self._would_read_as_a_stroke(blank)

    def check(self, blank: Blank) -> None:
        if blank not in self.written:
            return
        try:
            if self._would_read_as_a_stroke(blank):
                raise TutorError("Type a number, or strike the node out if it is skipped.")
            self.items[blank].form.read(self._text(blank))
        except TutorError as error:
            raise TutorError(f"For {self.called(blank)}: {error}") from None

    def unreadable(self) -> list[Blank]:
        found = []
        for blank in self.blanks():
            try:
                self.check(blank)
            except TutorError:
                found.append(blank)
        return found

    @property
    def why_no_strike(self) -> str:
        return "" if self.can_strike else "This question has nothing to strike out."

    def strike(self, node: int) -> None:
        if self.can_strike and not (self.asks_for_strokes or node in self.parts):
            raise TutorError("This question does not ask which leaves are skipped.")
        super().strike(node)

    @property
    def why_no_move(self) -> str:
        return "" if self.moves else "This question does not ask you to point at a move."

    def take(self, item: Item, text: str) -> None:
        """An answer as it is typed on the form."""
        answer = item.form.read(text)
        if item.slot == MOVE:
            self.choose(answer)
        elif item.slot == EDGE:
            self.says_nothing_is_skipped = not answer
            self.struck |= self._nodes_skipped_with(answer)
        elif answer is None and self.can_strike and item.node != ROOT:
            self.struck |= {item.node} - self.skipped
        else:
            self.written[item.blank] = text
        self.struck = {n for n in self.struck if self.struck.isdisjoint(self.tree.lineage(n)[:-1])}

    def _nodes_skipped_with(self, skipped: Set[int]) -> set[int]:
        """Return the nodes whose leaves are all skipped, except any that would hide an answer."""
        answered = set()
        for node, part in super().blanks():
            if self._has_answer((node, part)):
                answered.update(self.tree.lineage(node))
        return {
            node
            for node in self.nodes
            if node != ROOT and node not in answered and skipped >= set(self.tree.leaves(node))
        }

    @property
    def lacks_strokes(self) -> bool:
        return self.asks_for_strokes and not (self.struck or self.says_nothing_is_skipped)

    def gaps(self) -> str:
        """What has not been answered, in words."""
        return self.missing() or ("any pruning" if self.lacks_strokes else "")

    def texts(self) -> dict[str, str]:
        """Return the answers by label. Having no strokes does not yet mean `skipped = none`."""
        found = dict(self.unplaced)
        skipped = self.skipped
        if self.asks_for_strokes and skipped:
            skipped |= self._nodes_skipped_with(skipped)  # as they will be when the file is read
        for blank, item in self.items.items():
            if item.slot == MOVE and self.best != NO_NODE:
                found[item.label] = self.tree.name(self.best)
            elif item.slot == EDGE and not self.lacks_strokes:
                found[item.label] = item.form.show(skipped)
            elif item.slot != LINE and item.node in skipped:
                found[item.label] = _STRUCK
            elif self._has_answer(blank):
                found[item.label] = self._text(blank)
        return found
