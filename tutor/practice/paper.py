"""One exam paper: a blank tree, what has been written on it, and its marks once it is handed in."""

import re

from tutor.drawing.marks import VALUE
from tutor.explain import phrases
from tutor.formats.document import Document
from tutor.model.tree import CHANCE, NO_NODE, ROOT
from tutor.model.values import Value
from tutor.practice.answers import plain_text, read_value
from tutor.practice.levels import exam_levels, levels
from tutor.practice.protocol import ExamCoach
from tutor.practice.rounds import set_at
from tutor.practice.script import MOVE, Answers, Finding, Marking, Outcome
from tutor.search.frame import BEFORE_START, Frame
from tutor.search.run import record
from tutor.search.steps import Bound
from tutor.system.errors import TutorError
from tutor.system.text import counted, listed

Blank = tuple[int, str]  # a node, and the part of it

_SIGNS = {Bound.UPPER: "<|=<|≤|⩽|at most", Bound.LOWER: ">|=>|≥|⩾|at least"}


def in_symbols(text: str) -> str:
    """`<=` is ≤, and any beginning of `infinity` is ∞."""
    text = re.sub(r"^<=?", "≤", re.sub(r"^>=?", "≥", text))
    return re.sub(
        r"(?i)[a-z]+$", lambda m: "∞" if "infinity".startswith(m[0].lower()) else m[0], text
    )


class ExamPaper:
    def __init__(self, document: Document, level: str) -> None:
        if not isinstance(coach := levels()[level].coach, ExamCoach):
            others = listed([*exam_levels()], joiner="or")
            raise TutorError(
                f"The level {level} is practised step by step. An exam's level is {others}."
            )
        self.document = set_at(level, document)
        self.tree, self._coach = self.document.tree, coach
        self.frame = Frame.at(record(self.tree, self.document.settings), BEFORE_START)
        self.route = self.frame.route
        if not self.route.children(ROOT):
            raise TutorError("The search reads one value and stops, so there is nothing to ask.")
        self.can_strike, self.held = self._coach.can_skip(level), self._coach.held(level)
        self.moves = () if self.tree.kinds[ROOT] is CHANCE else self.route.row(ROOT)
        self.nodes = list(self.route.reached())
        self.parts = {
            node: (*(() if self.tree.kinds[node] is CHANCE else self.held), VALUE)
            for node in self.nodes
            if self.route.children(node)
        }
        self.written: dict[Blank, str] = {}
        self.struck: set[int] = set()
        self.best = NO_NODE
        self.marking: Marking | None = None

    @property
    def skipped(self) -> set[int]:
        return {node for top in self.struck for node in self.tree.walk(top)}

    def blanks(self) -> list[Blank]:
        """Those that are not struck out, in the order in which a search fills them."""
        skipped = self.skipped
        return [(n, part) for n, parts in self.parts.items() if n not in skipped for part in parts]

    def task(self) -> str:
        asked = f"value, and its last {listed([*self.held])}" if self.held else "value"
        deeds = [f"Give each node's {asked}"]
        deeds += ["strike out the edges that are pruned"] * self.can_strike
        deeds += ["name the best move"] * bool(self.moves)
        settings = self.document.settings
        rules = []
        if self.can_strike:
            returns = (
                "the bound that it reached" if settings.fail == "hard" else "the v that it had"
            )
            rules = [f"Search from the {settings.order}.", f"A node that cuts returns {returns}."]
        return " ".join(["; ".join(deeds) + ".", *rules])

    def called(self, blank: Blank) -> str:
        node, part = blank
        return (
            f"{'the value of' if part == VALUE else f'{part} at'} {phrases.name(self.tree, node)}"
        )

    def check_blank(self, blank: Blank) -> None:
        node, part = blank
        name = phrases.subject(self.tree, node)
        if part not in self.parts.get(node, ()):
            if node in self.parts:
                raise TutorError(f"{name} is asked only for its value.")
            raise TutorError(f"{name} has its value already.")
        if node in self.skipped:
            raise TutorError(f"{name} is struck out, so it needs nothing written.")

    def write(self, blank: Blank, text: str) -> None:
        self.check_blank(blank)
        self.written[blank] = text
        if not text:
            del self.written[blank]

    def value_in(self, blank: Blank) -> Value | None:
        """Raises TutorError where something is written that is no number."""
        if blank not in self.written:
            return None
        try:
            return read_value(in_symbols(self.written[blank]))
        except TutorError as error:
            raise TutorError(f"For {self.called(blank)}: {error}") from None

    @property
    def why_no_strike(self) -> str:
        return (
            "" if self.can_strike else f"Nothing is pruned in {self.document.settings.describe()}."
        )

    def strike(self, node: int) -> None:
        """The edge down to a node; a second time takes the stroke back."""
        name = phrases.subject(self.tree, node)
        if self.why_no_strike:
            raise TutorError(self.why_no_strike)
        if node == ROOT or node not in self.nodes:
            reason = "has no edge above it" if node == ROOT else "is below the depth limit"
            raise TutorError(f"{name} {reason}.")
        if node not in self.struck and node in self.skipped:
            raise TutorError(f"{name} is under an edge that is struck out already.")
        self.struck ^= {node}

    def choose(self, node: int) -> None:
        if not self.moves:
            raise TutorError("Chance decides at the root, so there is no move to name.")
        if node not in self.moves:
            moves = [self.tree.name(each) for each in self.moves[:9]]
            raise TutorError(f"The best move is {listed(moves, len(self.moves), 'or')}.")
        self.best = node

    def missing(self) -> str:
        """What has not been answered, in words."""
        empty = sum(blank not in self.written for blank in self.blanks())
        parts = [counted(empty, "blank")] * bool(empty)
        return listed(parts + ["the best move"] * (bool(self.moves) and self.best == NO_NODE))

    def hand_in(self) -> None:
        values: dict[int, Value] = {}
        held: dict[int, dict[str, Value]] = {}
        signs: dict[int, Bound] = {}
        for node, part in self.blanks():
            if (value := self.value_in((node, part))) is None:
                continue
            if part != VALUE:
                held.setdefault(node, {})[part] = value
                continue
            values[node], text = value, plain_text(self.written[node, part])
            for bound, sign in _SIGNS.items():
                if re.match(sign, text):
                    signs[node] = bound
        skipped = {leaf for top in self.struck for leaf in self.tree.leaves(top)}
        best = None if self.best == NO_NODE else self.best
        answers = Answers(values, skipped, True, best, [], held if self.held else None, signs)
        self.marking = self._coach.mark(self.frame.trace, answers)

    def lines_on(self, finding: Finding) -> list[str]:
        """Its headline, and why."""
        headline = (
            finding.brief[0].upper() + finding.brief[1:] if finding.part == MOVE else finding.brief
        )
        verdicts = {
            Outcome.RIGHT: ". Right",
            Outcome.CARRIED: ". It follows from an earlier slip, at no cost",
        }
        mistake, why = finding.mistake, finding.why
        if mistake and mistake.name not in why:
            why = f"This is {mistake.name}. {why}"
        return [f"{headline}{verdicts.get(finding.outcome, '')}.", why]

    def explaining(self, finding: Finding | None, node: int) -> tuple[Document, int]:
        """The search that it was marked by, and the step for a finding, or else for a node."""
        assert self.marking is not None
        document = self.document._replace(settings=self.marking.settings)
        if finding:
            return document, finding.step
        end = Frame.last(record(self.tree, document.settings))
        return document, end.entered(node) if end.state(node) else end.cut_above(node) or 0

    def report(self) -> list[str]:
        """Every slip, under the score."""
        assert self.marking is not None
        slips = self.marking.slips
        lines = [*self.marking.remarks, *(line for each in slips for line in self.lines_on(each))]
        if carried := sum(each.outcome is Outcome.CARRIED for each in self.marking.findings):
            lines.append(f"Followed through, at no cost: {counted(carried, 'answer')}.")
        mistakes = dict.fromkeys(each.mistake for each in slips if each.mistake)
        lines += [f"Remember: {each.rule} See `learn {each.lesson}`." for each in mistakes]
        return lines if slips else [*lines, "No marks are lost." if lines else "No mistakes."]
