"""What a whole tree's answers earn: on a worksheet, and in exam practice."""

from tutor.algorithms.alphabeta.marker import Marker
from tutor.algorithms.alphabeta.situation import Ask
from tutor.algorithms.alphabeta.solution import Solution
from tutor.drawing.marks import EDGE, VALUE
from tutor.formats.document import Document
from tutor.model.tree import ROOT
from tutor.practice.rounds import MOST_NODES
from tutor.practice.script import MOVE, Answers, Marking, Outcome
from tutor.search.run import record
from tutor.search.trace import Trace
from tutor.system.errors import TutorError
from tutor.worksheets.protocol import Result

_NOT_OWN_WORK = "most values are not from this tree"


def mark_exam(trace: Trace, answers: Answers) -> Marking:
    """One mark for each blank, cut and move on the way that the learner took."""

    def mark(key: Solution) -> Marking:
        marker = Marker(key, answers)
        caveat = [] if marker.is_own_work else [f"No slip is followed through: {_NOT_OWN_WORK}."]
        return Marking(marker.explained(), key.settings, caveat + marker.remarks)

    marking, convention = Solution(trace).fairest(mark, lambda each: len(each.slips))
    if convention:
        asked = trace.settings.describe()
        marking.remarks.insert(
            0, f"Marked under {convention}, as you worked. It was set as {asked}."
        )
    return marking


class AlphaBetaKey:
    """One mark for each inner node, one for each cut, and one for the best move."""

    def __init__(self, document: Document) -> None:
        tree, settings = self.tree, self.settings = document.tree, document.settings
        is_simple = not (tree.grows or tree.has_chance or tree.is_leaf(ROOT))
        if not is_simple or settings.depth is not None or len(tree) > MOST_NODES:
            raise TutorError(
                f"A key is a tree of 2 to {MOST_NODES:,} nodes, with no chance or depth limit."
            )
        self._solution = Solution(record(tree, settings))
        self._inner = {node for node in range(len(tree)) if not tree.is_leaf(node)}
        self.out_of = len(self._inner) + len(self._solution.cuts) + 1

    def mark(self, answers: Answers) -> Result:
        result, convention = self._solution.fairest(
            lambda key: self._result(Marker(key, answers)), lambda each: self.out_of - each.score
        )
        notes = convention and f"marked under {convention}", result.diagnosis
        return result._replace(diagnosis=" / ".join(filter(None, notes)))

    def _result(self, marker: Marker) -> Result:
        key, answers, tree = marker.key, marker.answers, self.tree
        wrong = [each for each in marker.findings if each.outcome is Outcome.WRONG]
        errors = [f"{label}: could not be read" for label in answers.unclear]
        errors += [each.brief for each in wrong if each.part != MOVE]
        bad_cuts = sum(each.part == EDGE for each in wrong)
        if not answers.says_what_is_skipped:
            bad_cuts = len(key.cuts)
            errors += ["skipped: none given"] if key.cuts else []
        elif marker.unexplained:
            bad_cuts += 1
            errors.append(f"{tree.name(min(marker.unexplained))}: no cut explains this leaf")
        bad_moves = [each.brief for each in wrong if each.part == MOVE]
        lost = len(self._inner - self._earned(marker)) + min(bad_cuts, len(key.cuts))
        first_error = "".join([*errors, *bad_moves][:1])
        return Result(self.out_of - lost - len(bad_moves), first_error, _diagnosis(marker))

    def _earned(self, marker: Marker) -> set[int]:
        """The nodes with an accepted value, and those that are rightly said to be skipped."""
        tree, key = self.tree, marker.key
        earned = {n for n in self._inner if marker.is_skipped(n) and not key.end.state(n)}
        for node, part, outcome, *_ in marker.findings:
            if outcome is not Outcome.WRONG and part == VALUE:
                earned.add(node)
            elif outcome is not Outcome.WRONG and part == EDGE and marker.is_skipped(node):
                earned |= {n for top in (node, *key.route.after(node)) for n in tree.walk(top)}
        return earned


def _diagnosis(marker: Marker) -> str:
    if not marker.is_own_work:
        return _NOT_OWN_WORK
    never_cuts = bool(marker.wrong_cuts()) and not marker.answers.skipped
    names = ["never cutting"] if never_cuts else []
    for _, (situation, _given), mistake in marker.diagnoses():
        if mistake and not (never_cuts and situation.ask is Ask.CUT):
            names.append(mistake.name)
    return " / ".join(dict.fromkeys(names))
