"""Marking one form. An answer is right if it is the key's, or follows from earlier answers."""

from tutor.algorithms.alphabeta.diagnosis import diagnoser, other_conventions
from tutor.algorithms.alphabeta.imitation import imitate
from tutor.algorithms.alphabeta.mistakes import BACKWARDS
from tutor.algorithms.alphabeta.situation import Answer, Ask, Situation
from tutor.formats.document import Document
from tutor.model.tree import ROOT
from tutor.model.values import spell
from tutor.practice.rounds import MOST_NODES
from tutor.search.frame import Frame
from tutor.search.run import record, true_values
from tutor.system.errors import TutorError
from tutor.worksheets.handed_in import Answers
from tutor.worksheets.protocol import Result

_SLIPS_ELSEWHERE = 2  # with more, a sheet cannot be said to keep to another convention


class AlphaBetaKey:
    """One mark for each inner node, one for each cut, and one for the best move."""

    def __init__(self, document: Document) -> None:
        tree, settings = self.tree, self.settings = document.tree, document.settings
        is_simple = not (tree.grows or tree.has_chance or tree.is_leaf(ROOT))
        if not is_simple or settings.depth is not None or len(tree) > MOST_NODES:
            raise TutorError(
                f"A key is a tree of 2 to {MOST_NODES:,} nodes, with no chance or depth limit."
            )
        trace = record(tree, settings)
        self.end = Frame.last(trace)
        self.cuts = {trace[index].child for index in trace.cut_steps}  # the child before each
        self.inner = [node for node in range(len(tree)) if not tree.is_leaf(node)]
        self.out_of = len(self.inner) + len(self.cuts) + 1

    def mark(self, answers: Answers) -> Result:
        """Another convention is allowed for only if the sheet as a whole keeps to it."""
        result = _Marker(self, answers).result()
        for words, settings in other_conventions(self.settings) if result.first_error else ():
            key = AlphaBetaKey(Document(self.tree, settings))
            score, first_error, diagnosis = _Marker(key, answers).result()
            score += self.out_of - key.out_of
            if score > result.score and self.out_of - score <= _SLIPS_ELSEWHERE:
                diagnosis = " / ".join(filter(None, [f"marked under {words}", diagnosis]))
                result = Result(score, first_error, diagnosis)
        return result


class _Marker:
    def __init__(self, key: AlphaBetaKey, answers: Answers) -> None:
        self.key, self.answers, self.tree = key, answers, key.tree
        self._diagnoser = diagnoser()
        self._errors = [f"{label}: could not be read" for label in answers.unclear]
        self._wrong: list[tuple[Situation, Answer]] = []
        self._follows_through = self._is_own_work()
        # Inner nodes that earn their mark. To begin with, those rightly said to be skipped.
        self._earned = {n for n in key.inner if self._is_skipped(n) and not key.end.state(n)}
        self._bad_cuts = 0

    def _is_skipped(self, node: int) -> bool:
        return set(self.tree.leaves(node)) <= self.answers.skipped

    def _is_own_work(self) -> bool:
        """Made-up or copied numbers are consistent too, but have nothing to do with the leaves."""
        tree, strays, count = self.tree, 0, 0
        for node, value in self.answers.values.items():
            if all(map(tree.is_leaf, tree.children(node))):
                state, count = self.key.end.state(node), count + 1
                strays += value not in (state and state.v, *map(tree.value, tree.children(node)))
        return strays <= max(1, count // 2)

    def result(self) -> Result:
        key, answers = self.key, self.answers
        walk = imitate(self.tree, key.settings, self._answer)
        assert walk.last is not None
        strays = answers.skipped ^ (set(self.tree.leaves()) - set(walk.read))
        if not answers.says_what_is_skipped:
            self._bad_cuts = len(key.cuts)
            self._errors += ["skipped: none given"] if key.cuts else []
        elif strays:
            self._bad_cuts += 1
            self._errors.append(f"{self.tree.name(min(strays))}: no cut explains this leaf")
        best = self._mark_move(walk.last._replace(ask=Ask.MOVE))
        score = len(self._earned) + max(0, len(key.cuts) - self._bad_cuts) + best
        return Result(score, "".join(self._errors[:1]), self._diagnosis())

    def _diagnosis(self) -> str:
        if not self._follows_through:
            return "most values are not from this tree"
        cuts = [given for situation, given in self._wrong if situation.ask is Ask.CUT]
        never_cuts = bool(cuts) and not self.answers.skipped
        names = ["never cutting"] if never_cuts else []
        for situation, given in self._wrong:
            if situation.ask is not Ask.CUT:
                mistake = self._diagnoser.diagnose(situation, given)
            elif never_cuts:
                continue
            else:  # a wrong yes or no fits many mistakes, so the other cuts must bear one out
                mistake = self._diagnoser.diagnose(situation, given, least=1)
            # A reversed test both misses cuts and makes false ones.
            if mistake and (mistake is not BACKWARDS or set(cuts) == {True, False}):
                names.append(mistake.name)
        return " / ".join(dict.fromkeys(names))

    def _answer(self, situation: Situation) -> Answer:
        """What the student did here, marking it on the way."""
        if situation.ask is Ask.CUT and self.answers.says_what_is_skipped:
            return self._mark_cut(situation)
        if situation.ask is Ask.RETURN:
            return self._mark_value(situation)
        return situation.by_the_rules()

    def _accepts(self, situation: Situation, given: Answer, keyed: Answer | None) -> bool:
        follows = situation.by_the_rules()
        is_right = given == keyed or (given == follows and self._follows_through)
        self._diagnoser.observe(situation, follows, follows if is_right else given)
        self._wrong += [] if is_right or given == follows else [(situation, given)]
        return is_right

    def _mark_value(self, situation: Situation) -> Answer:
        node, follows = situation.node, situation.by_the_rules()
        given, state = self.answers.values.get(node), self.key.end.state(node)
        assert not isinstance(follows, tuple)
        if given is not None and self._accepts(situation, given, state.v if state else None):
            self._earned.add(node)
        else:
            wrote = "no value" if given is None else f"wrote {spell(given)}"
            right = follows if self._follows_through or not state else state.v
            self._errors.append(f"{self.tree.name(node)}: {wrote}, should be {spell(right)}")
        return follows if given is None else given

    def _mark_cut(self, situation: Situation) -> bool:
        tree, following = self.tree, situation.remaining[0]
        cuts = self._is_skipped(following)
        keyed = situation.child in self.key.cuts if self.key.end.state(situation.child) else None
        if not self._accepts(situation, cuts, keyed):
            self._bad_cuts += 1
            verdict = "should not be skipped" if cuts else "should be skipped"
            self._errors.append(f"{tree.name(following)}: {verdict}")
        elif cuts:
            below = (node for top in situation.remaining for node in tree.walk(top))
            self._earned |= {node for node in below if not tree.is_leaf(node)}
        return cuts

    def _mark_move(self, situation: Situation) -> bool:
        given, keyed = self.answers.best, self.key.end.best_line[0]
        if given == keyed:
            return True
        truth = true_values(self.tree, self.key.settings)
        if given is not None and (
            truth(given) == truth(keyed) or self._accepts(situation, given, keyed)
        ):
            return True
        wrote = "none given" if given is None else f"wrote {self.tree.name(given)}"
        self._errors.append(f"best move: {wrote}, should be {self.tree.name(keyed)}")
        return False
