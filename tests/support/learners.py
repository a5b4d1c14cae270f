"""Simulated learners. Each reads the search as the screen has it, and makes one mistake throughout.

They share no code with the tutor's own models of the mistakes.
"""

from math import inf

from tutor.core.settings import Settings
from tutor.learning.practice.step_practice import StepPractice


def kind_of(question):
    """Return what an alpha-beta question asks, as a learner can tell from its words."""
    beginnings = {
        "Which α and β": "window",
        "What is v": "v",
        "What are α and β": "bounds",
        "Does": "cut",
        "What value": "return",
        "Which is": "move",
    }
    return next(kind for words, kind in beginnings.items() if question.prompt.startswith(words))


class Careful:
    def __init__(self, question):
        context = question.context()
        self.frame, self.tree = context.before, context.before.tree
        self.rules, self.ask, self.node = context.before.settings, kind_of(question), context.node
        self.now = self.frame.state(self.node)
        self.heard = self.frame.returned_children(self.node)
        self.is_max = self.player(self.node) == "max"

    def player(self, node):
        return self.tree.kinds[node].value

    def typed(self):
        answer = getattr(self, "give_" + self.ask)()
        if self.ask == "move":
            return self.tree.name(answer)
        if self.ask == "cut":
            return "y" if answer else "n"
        return " ".join(map(str, answer)) if isinstance(answer, tuple) else str(answer)

    def callers(self):
        return self.frame.stack[: self.frame.stack.index(self.node) + 1]

    def worths(self):
        return [step.v for step in self.heard]

    def passes(self):
        alpha, beta = self.give_window()
        gap = self.now.v - beta if self.is_max else alpha - self.now.v
        return gap > 0 or (gap == 0 and self.rules.prune == "equal")

    def give_window(self):
        found = [(self.player(node), self.frame.state(node).v) for node in self.callers()]
        return (
            max([-inf, *(v for player, v in found if player == "max")]),
            min([inf, *(v for player, v in found if player == "min")]),
        )

    def give_v(self):
        return max(self.worths()) if self.is_max else min(self.worths())

    def give_bounds(self):
        alpha, beta, v = self.now.alpha, self.now.beta, self.now.v
        return (max(alpha, v), beta) if self.is_max else (alpha, min(beta, v))

    def give_cut(self):
        return self.passes() and len(self.heard) < len(self.tree.children(self.node))

    def give_return(self):
        if self.rules.algorithm == "alphabeta" and self.rules.fail == "hard":
            first = self.frame.trace[self.frame.entry_index(self.node)]
            return max(first.alpha, min(first.beta, self.give_v()))
        return self.give_v()

    def give_move(self):
        return self.heard[self.worths().index(self.give_v())].node


class Swaps(Careful):
    mistake = "swapping MAX and MIN"

    def give_v(self):
        return min(self.worths()) if self.is_max else max(self.worths())


class ScoresForTheMover(Careful):
    mistake = "scoring from the mover's side"

    def worths(self):
        flips = [self.tree.is_leaf(step.node) and not self.is_max for step in self.heard]
        return [-step.v if flip else step.v for step, flip in zip(self.heard, flips, strict=True)]


class Chases(Careful):
    mistake = "chasing the best leaf"

    def worths(self):
        return [max(map(self.tree.value, self.tree.leaves(step.node))) for step in self.heard]

    def give_v(self):
        return max(self.worths())


class MissesDeepCuts(Careful):
    mistake = "missing a deep cut"

    def callers(self):
        return super().callers()[-2:]


class StartsAfresh(Careful):
    mistake = "a fresh window"

    def callers(self):
        return super().callers()[1:]


class CutsBackwards(Careful):
    mistake = "the wrong direction"

    def passes(self):
        now = self.now
        return now.v < now.beta < inf if self.is_max else now.v > now.alpha > -inf


class TrustsBounds(Careful):
    mistake = "a bound for an exact value"

    def give_move(self):
        return [step.node for step in self.heard if step.v == self.give_v()][-1]


class PassesUp(Careful):
    mistake = "passing α or β up"

    def give_bounds(self):
        self.now = self.now._replace(alpha=self.heard[-1].alpha, beta=self.heard[-1].beta)
        return super().give_bounds()


class UpdatesBetaAtMax(Careful):
    mistake = "updating the wrong one"

    def give_bounds(self):
        return self.now.alpha, min(self.now.beta, self.now.v)


class ForgetsToUpdate(Careful):
    mistake = "forgetting to update"

    def give_bounds(self):
        return self.now.alpha, self.now.beta


class WritesAlpha(Careful):
    mistake = "where the value belongs"

    def give_return(self):
        return self.now.alpha


class Hurries(Careful):
    mistake = "before the child has finished"

    def worths(self):
        return [(self.frame.returned_children(step.node) or [step])[0].v for step in self.heard]


class StartsAtZero(Careful):
    mistake = "starting v at 0"

    def give_v(self):
        return max(0, *self.worths()) if self.is_max else min(0, *self.worths())

    def give_move(self):
        return self.heard[self.worths().index(Careful.give_v(self))].node


class CutsNothing(Careful):
    mistake = "after the last child"

    def give_cut(self):
        return self.passes()


MISTAKEN = Careful.__subclasses__()


def generated(level, settings, seed):
    practice = StepPractice()
    practice.start_generated(level, settings, seed)
    return practice.round


def play(learner, seed, settings=None, level="everything"):
    game = generated(level, settings or Settings(), seed)
    while not game.is_over:
        game.answer(learner(game.question).typed())
    return game


def diagnosis_rate(learner, seeds):
    """The share of rounds whose summary puts the learner's own mistake first."""
    firsts = [play(learner, seed).summary()[0].split(". ")[0] for seed in seeds]
    return sum(learner.mistake in first for first in firsts) / len(firsts)
