"""Marking one form. An answer is right if it is the key's, or follows from earlier answers."""

from typing import NamedTuple

from tutor.classroom.form import Answers
from tutor.document import Document
from tutor.errors import TutorError
from tutor.search.frame import Frame
from tutor.search.run import record, true_values
from tutor.teaching.diagnosis import Diagnoser, convention_for
from tutor.teaching.imitation import imitate
from tutor.teaching.rounds import MOST_NODES
from tutor.teaching.situation import Answer, Ask, Situation
from tutor.tree import ROOT
from tutor.values import spell


class Result(NamedTuple):
    score: int
    first_error: str
    diagnosis: str


class Key:
    """One mark for each inner node, one for each cut, and one for the best move."""

    def __init__(self, document: Document) -> None:
        tree, settings = self.tree, self.settings = document.tree, document.settings
        is_simple = not (tree.grows or tree.has_chance or tree.is_leaf(ROOT))
        if not is_simple or settings.depth is not None or len(tree) > MOST_NODES:
            raise TutorError(
                f"A key is a tree of 2 to {MOST_NODES:,} nodes, with no chance or depth limit."
            )
        trace = record(tree, settings)
        self.end = Frame(trace, len(trace) - 1)
        self.cuts = {trace[index].child for index in trace.cut_steps}  # the child before each
        self.inner = [node for node in range(len(tree)) if not tree.is_leaf(node)]
        self.out_of = len(self.inner) + len(self.cuts) + 1

    def mark(self, answers: Answers) -> Result:
        return _Marker(self, answers).result()


class _Marker:
    def __init__(self, key: Key, answers: Answers) -> None:
        self.key, self.answers, self.tree = key, answers, key.tree
        self._diagnoser = Diagnoser()
        self._errors: list[str] = []
        self._wrong: list[tuple[Situation, Answer]] = []
        self._conventions: list[str] = []
        self._lost: set[int] = set()  # inner nodes that earn nothing
        self._bad_cuts = 0

    def result(self) -> Result:
        key, answers = self.key, self.answers
        walk = imitate(self.tree, key.settings, self._answer)
        assert walk.last is not None
        if strays := answers.skipped ^ (set(self.tree.leaves()) - set(walk.read)):
            self._bad_cuts += 1
            self._errors.append(f"{self.tree.name(min(strays))}: no cut explains this leaf")
        cuts = max(0, len(key.cuts) - self._bad_cuts) * answers.says_what_is_skipped
        best = self._mark_move(walk.last._replace(ask=Ask.MOVE))
        found = (self._diagnoser.diagnose(situation, given) for situation, given in self._wrong)
        names = [mistake.name for mistake in found if mistake]
        names += [f"right under {convention}" for convention in self._conventions]
        errors = [f"{label}: could not be read" for label in answers.unclear] + self._errors
        score = len(key.inner) - len(self._lost) + cuts + best
        return Result(score, "".join(errors[:1]), " / ".join(dict.fromkeys(names)))

    def _answer(self, situation: Situation) -> Answer:
        """What the student did here, marking it on the way."""
        if situation.ask is Ask.CUT:
            return self._mark_cut(situation)
        if situation.ask is Ask.RETURN:
            return self._mark_value(situation)
        return situation.by_the_rules()

    def _accepts(self, situation: Situation, given: Answer, keyed: Answer | None) -> bool:
        follows = situation.by_the_rules()
        if given in (follows, keyed):
            self._diagnoser.observe(situation, follows, follows)
            return True
        if convention := convention_for(situation, given):
            self._conventions.append(convention)
            return True
        self._diagnoser.observe(situation, follows, given)
        self._wrong.append((situation, given))
        return False

    def _mark_value(self, situation: Situation) -> Answer:
        node, follows = situation.node, situation.by_the_rules()
        given, state = self.answers.values.get(node), self.key.end.state(node)
        assert not isinstance(follows, tuple)
        if given is None or not self._accepts(situation, given, state.v if state else None):
            self._lost.add(node)
            wrote = "no value" if given is None else f"wrote {spell(given)}"
            self._errors.append(f"{self.tree.name(node)}: {wrote}, should be {spell(follows)}")
        return follows if given is None else given

    def _mark_cut(self, situation: Situation) -> bool:
        tree, end, following = self.tree, self.key.end, situation.remaining[0]
        cuts = set(tree.leaves(following)) <= self.answers.skipped
        keyed = situation.child in self.key.cuts if end.state(situation.child) else None
        if not self._accepts(situation, cuts, keyed):
            self._bad_cuts += 1
            verdict = "should not be skipped" if cuts else "should be skipped"
            self._errors.append(f"{tree.name(following)}: {verdict}")
            # Values that the key works out, and that the student never did, earn nothing.
            below = (node for top in situation.remaining for node in tree.walk(top))
            self._lost |= {n for n in below if cuts and not tree.is_leaf(n) and end.state(n)}
        return cuts

    def _mark_move(self, situation: Situation) -> bool:
        given, keyed = self.answers.best, self.key.end.best_line[0]
        truth = true_values(self.tree, self.key.settings)
        if given is not None and (
            truth(given) == truth(keyed) or self._accepts(situation, given, keyed)
        ):
            return True
        wrote = "none given" if given is None else f"wrote {self.tree.name(given)}"
        self._errors.append(f"best move: {wrote}, should be {self.tree.name(keyed)}")
        return False
