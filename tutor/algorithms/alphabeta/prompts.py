"""The words of a question, of its hints, and of the reasoning behind its answer."""

from tutor.algorithms.alphabeta.answers import show_answer
from tutor.algorithms.alphabeta.cuts import chance_above
from tutor.algorithms.alphabeta.situation import Answer, Ask, Situation
from tutor.drawing.marks import Marks
from tutor.explain import phrases
from tutor.explain.phrases import role
from tutor.model.tree import CHANCE, MAX, NO_NODE
from tutor.model.values import show
from tutor.practice.protocol import Judgement, Verdict
from tutor.search.frame import Frame
from tutor.search.steps import Bound
from tutor.system.text import listed

_MOST_LISTED = 12


class Prompts:
    def __init__(self, s: Situation, answer: Answer, before: Frame, after: Frame) -> None:
        self.s, self._answer, self._before, self._after = s, answer, before, after
        self.words = role(s.player)
        self.here, self.child = phrases.name(s.tree, s.node), phrases.name(s.tree, s.child)
        self.place = f"{phrases.subject(s.tree, s.node)} ({s.player.name})"

    def _returns(self) -> str:
        tree, steps = self.s.tree, self._before.returned(self.s.node)
        facts = [
            f"{phrases.label(tree, step.node)} {'= ' * (step.bound is Bound.EXACT)}{step.claim}"
            for step in steps[:_MOST_LISTED]
        ]
        return listed(facts, len(steps))

    def _values(self) -> str:
        return ", ".join(show(child.value) for child in self.s.returned)

    def setting(self) -> str:
        s = self.s
        state = f"v = {show(s.v)}, {phrases.window(*s.window)}"
        match s.ask:
            case Ask.WINDOW:
                return f"{self.place} is about to search {self.child}."
            case Ask.V if len(s.returned) == 1:
                return f"{self.place} hears from its first child: {self._returns()}."
            case Ask.V:
                news = show(s.returned[-1].value)
                return f"{self.place} has v = {show(s.v)}, and now {self.child} returns {news}."
            case Ask.BOUNDS:
                return f"{self.place} has taken {self.child} into v. It has {state}."
            case Ask.CUT:
                count = f"{len(s.returned)} of {len(s.tree.children(s.node))}"
                return f"{self.place} has searched {self.child}, child {count}. It has {state}."
            case _:
                return f"{self.place} is finished. Its children gave {self._returns()}."

    def callers(self) -> str:
        s = self.s
        facts = [
            f"{phrases.label(s.tree, node)} ({s.tree.kinds[node].name}) has v = {show(v)}"
            for node, v in [*s.above, (s.node, s.v)]
        ]
        return f"{listed(facts)}."

    def unseen(self) -> str:
        return self.callers() if self.s.ask is Ask.WINDOW else ""

    def marks(self) -> Marks:
        node = self.s.node
        if self.s.ask is Ask.WINDOW:
            return Marks(asked=self.s.child, windowless=self._before.stack)
        if self.s.ask is Ask.RETURN:
            return Marks(asked=node, masked={node: "?"}, windowless=[node])
        return Marks(asked=node)

    def names(self) -> list[str]:
        tree = self.s.tree
        moves = tree.children(self.s.node) if self.s.ask is Ask.MOVE else ()
        return [word for node in moves for word in (tree.name(node), tree.move(node)) if word]

    def solution(self) -> Judgement:
        headline = f"The answer is {show_answer(self.s, self._answer)}."
        return Judgement(Verdict.SHOWN, headline, self.reasoning())

    def asking(self) -> str:
        return {
            Ask.WINDOW: f"Which α and β does {self.child} start with?",
            Ask.V: f"What is v at {self.here} now?",
            Ask.BOUNDS: f"What are α and β at {self.here} after the update?",
            Ask.CUT: f"Does {self.here} cut here, and skip any children?",
            Ask.RETURN: f"What value does {self.here} return?",
            Ask.MOVE: f"Which is {self.words.name}'s best move?",
        }[self.s.ask]

    def label(self) -> str:
        labels = {Ask.V: "v =", Ask.CUT: "y or n:", Ask.RETURN: "value:", Ask.MOVE: "move:"}
        return labels.get(self.s.ask, "α β (such as -inf 4):")

    def is_yes_or_no(self) -> bool:
        return self.s.ask is Ask.CUT

    def hints(self) -> tuple[str, str]:
        s, words = self.s, self.words
        if s.player is CHANCE:
            return self._chance_hints()
        sign = words.relation(s.settings.prune)
        match s.ask:
            case Ask.WINDOW:
                rule = "α is the largest v at any MAX node above; β is the smallest at any MIN."
                if (chance := chance_above(s.tree, s.node)) != NO_NODE:
                    rule = (
                        f"No bound passes {phrases.name(s.tree, chance)}, where chance decides. "
                        "Below it, α is the largest v at a MAX node on the way here, and β the "
                        "smallest at a MIN."
                    )
                return rule, self.callers()
            case Ask.V:
                rule = f"{words.name} keeps the {words.best} value so far, from {words.worst} on."
                return rule, f"v = {words.pick}({show(s.v)}, {show(s.returned[-1].value)})"
            case Ask.BOUNDS:
                rule = f"{words.name} changes only {words.own}, and only if v beats it."
                return rule, f"{words.own} = {words.pick}({show(s.own)}, {show(s.v)})"
            case Ask.CUT:
                rule = f"{words.name} cuts when v {sign} {words.other} and a child is left to skip."
                left = f"Children left: {len(s.remaining)}."
                return rule, f"Is {show(s.v)} {sign} {show(s.limit)}? {left}"
            case Ask.RETURN if s.fails_hard:
                rule = f"Fail-hard returns {words.other} if v {sign} {words.other}, or else "
                return f"{rule}{words.own}.", f"v = {show(s.v)}, {phrases.window(*s.window)}"
            case Ask.RETURN:
                rule = f"{words.name} returns the {words.best} value that its children returned."
                return rule, f"{words.pick}({self._values()})"
            case _:
                rule = (
                    f"{words.name} moves to the first child that returned the {words.best} value."
                )
                return rule, f"Which child first gave {words.pick}({self._values()})?"

    def _chance_hints(self) -> tuple[str, str]:
        if self.s.ask is Ask.WINDOW:
            return "An average needs exact values.", "No bound from above may be used below it."
        terms = [phrases.term(self.s.tree, child.node, child.value) for child in self.s.returned]
        return "A chance node returns its children's weighted average.", " + ".join(terms)

    def reasoning(self) -> str:
        after, s = self._after, self.s
        if s.ask is Ask.MOVE:
            best = phrases.subject(s.tree, after.step.best)
            most = "more" if s.player is MAX else "less"
            return f"{best} is worth {show(after.step.v)}, and no other move is worth {most}."
        if s.ask is Ask.RETURN and not s.fails_hard:
            told = after.words.inspection(s.node)
        else:
            told = after.words.narration()
        is_said = s.ask in (Ask.WINDOW, Ask.CUT)
        line = told.working[-1 if told.follows_on else 0]
        return told.why if is_said else f"{line}. {told.why}"
