"""Simulated learners. Each reads the search as the screen has it, and makes one mistake throughout.

They share no code with the tutor's own models of the mistakes.
"""

from math import inf

from tutor.core.frame import Frame
from tutor.core.settings import Settings
from tutor.learning.practice.step_practice import StepPractice


def kind_of(question):
    """Return what an alpha-beta question asks, as its words tell; None for another kind."""
    beginnings = {
        "Which α and β": "window",
        "What is v": "v",
        "What are α and β": "bounds",
        "Does": "cut",
        "What value": "return",
        "Which is": "move",
    }
    kinds = (kind for words, kind in beginnings.items() if question.prompt.startswith(words))
    return next(kinds, None)


class Careful:
    """A learner who answers one step question rightly. Each subclass makes one mistake."""

    def __init__(self, question):
        context = question.context()
        self.frame = context.before
        if not self.frame.started:  # the best move is asked of a tree that they work out alone
            self.frame = Frame.at(self.frame.trace, context.after.index - 2)
        self.tree = context.before.tree
        self.rules = context.before.settings
        self.ask = kind_of(question)
        self.node = context.node
        self.state = self.frame.state(self.node)
        self.returned = self.frame.returned_children(self.node)
        self.is_max = self.player(self.node) == "max"

    def player(self, node):
        return self.tree.kinds[node].value

    def typed(self):
        """Return the answer, as the learner would type it."""
        answer = {
            "window": self.give_window,
            "v": self.give_v,
            "bounds": self.give_bounds,
            "cut": self.give_cut,
            "return": self.give_return,
            "move": self.give_move,
        }[self.ask]()
        if self.ask == "move":
            return self.tree.name(answer)
        if self.ask == "cut":
            return "y" if answer else "n"
        return " ".join(map(str, answer)) if isinstance(answer, tuple) else str(answer)

    def callers(self):
        return self.frame.stack[: self.frame.stack.index(self.node) + 1]

    def child_values(self):
        return [step.v for step in self.returned]

    def passes(self):
        alpha, beta = self.give_window()
        gap = self.state.v - beta if self.is_max else alpha - self.state.v
        return gap > 0 or (gap == 0 and self.rules.prune == "equal")

    def give_window(self):
        callers = [(self.player(node), self.frame.state(node).v) for node in self.callers()]
        return (
            max([-inf, *(v for player, v in callers if player == "max")]),
            min([inf, *(v for player, v in callers if player == "min")]),
        )

    def give_v(self):
        return max(self.child_values()) if self.is_max else min(self.child_values())

    def give_bounds(self):
        alpha = self.state.alpha
        beta = self.state.beta
        v = self.state.v
        return (max(alpha, v), beta) if self.is_max else (alpha, min(beta, v))

    def give_cut(self):
        return self.passes() and len(self.returned) < len(self.tree.children(self.node))

    def give_return(self):
        if self.rules.algorithm == "alphabeta" and self.rules.fail == "hard":
            first = self.frame.trace[self.frame.entry_index(self.node)]
            return max(first.alpha, min(first.beta, self.give_v()))
        return self.give_v()

    def give_move(self):
        return self.returned[self.child_values().index(self.give_v())].node


class Swaps(Careful):
    mistake = "swapping MAX and MIN"

    def give_v(self):
        return min(self.child_values()) if self.is_max else max(self.child_values())


class ScoresForTheMover(Careful):
    mistake = "scoring from the mover's side"

    def child_values(self):
        flips = [self.tree.is_leaf(step.node) and not self.is_max for step in self.returned]
        return [
            -step.v if flip else step.v for step, flip in zip(self.returned, flips, strict=True)
        ]


class Chases(Careful):
    mistake = "chasing the best leaf"

    def child_values(self):
        return [max(map(self.tree.value, self.tree.leaves(step.node))) for step in self.returned]

    def give_v(self):
        return max(self.child_values())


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
        state = self.state
        return state.v < state.beta < inf if self.is_max else state.v > state.alpha > -inf


class TrustsBounds(Careful):
    mistake = "a bound for an exact value"

    def give_move(self):
        return [step.node for step in self.returned if step.v == self.give_v()][-1]


class PassesUp(Careful):
    mistake = "passing α or β up"

    def give_bounds(self):
        self.state = self.state._replace(alpha=self.returned[-1].alpha, beta=self.returned[-1].beta)
        return super().give_bounds()


class UpdatesBetaAtMax(Careful):
    mistake = "updating the wrong one"

    def give_bounds(self):
        return self.state.alpha, min(self.state.beta, self.state.v)


class ForgetsToUpdate(Careful):
    mistake = "forgetting to update"

    def give_bounds(self):
        return self.state.alpha, self.state.beta


class WritesAlpha(Careful):
    mistake = "where the value belongs"

    def give_return(self):
        return self.state.alpha if self.rules.algorithm == "alphabeta" else super().give_return()


class Hurries(Careful):
    mistake = "before the child has finished"

    def child_values(self):
        return [(self.frame.returned_children(step.node) or [step])[0].v for step in self.returned]


class StartsAtZero(Careful):
    mistake = "starting v at 0"

    def give_v(self):
        return max(0, *self.child_values()) if self.is_max else min(0, *self.child_values())

    def give_move(self):
        return self.returned[self.child_values().index(Careful.give_v(self))].node


class CutsNothing(Careful):
    mistake = "after the last child"

    def give_cut(self):
        return self.passes()


MISTAKEN = Careful.__subclasses__()


def generated(level, settings, seed):
    """Return a round of step practice on the tree that this seed gives."""
    practice = StepPractice()
    practice.start_generated(level, settings, seed)
    return practice.round


def play(learner, seed, settings=None, level="everything"):
    """Return a finished round, in which this kind of learner gave every answer."""
    round_ = generated(level, settings or Settings(), seed)
    while not round_.is_over:
        round_.answer(learner(round_.question).typed())
    return round_


def diagnosis_rate(learner, seeds):
    """Return the share of rounds whose summary puts the learner's own mistake first."""
    firsts = [play(learner, seed).summary()[0].split(". ")[0] for seed in seeds]
    return sum(learner.mistake in first for first in firsts) / len(firsts)
