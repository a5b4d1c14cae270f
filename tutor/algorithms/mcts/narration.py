"""Each phase of an iteration in words."""

from tutor.algorithms.mcts.frame import IterationFrame
from tutor.algorithms.mcts.given import OpenEnded
from tutor.algorithms.mcts.playouts import LONGEST, replayed
from tutor.algorithms.mcts.rewards import Result
from tutor.algorithms.mcts.scores import (
    amount,
    counts_text,
    owner,
    places_to_tell,
    player,
    rounded,
    terms,
)
from tutor.core.presenter import Explanation
from tutor.core.tree import CHANCE, ROOT
from tutor.core.values import show
from tutor.explain import phrases
from tutor.games.tree import GameTree
from tutor.system.text import capitalised, counted, listed

_MOST_MOVES = 10
_MOST_UPDATES = 5


def constant(frame: IterationFrame) -> str:
    return frame.settings.choice("exploration").replace("sqrt", "√")


def formula(frame: IterationFrame, node: int, iterations: int) -> str:
    """`60/79 + 1.4×√(ln 100 / 79)`"""
    journal = frame.journal
    visits, above = (
        journal.counts(each, iterations)[1] for each in (node, frame.tree.parents[node])
    )
    return f"{counts_text(journal, node, iterations)} + {constant(frame)}×√(ln {above} / {visits})"


def split(frame: IterationFrame, node: int, iterations: int, places: int = 2) -> str:
    """`0.76 + 0.34 ≈ 1.10`"""
    found = terms(frame.journal, frame.settings, node, iterations)
    return (
        f"≈ {rounded(found.mean, places)} + {rounded(found.bonus, places)} ≈ "
        f"{rounded(found.score, places)}"
    )


class Narrator:
    def __init__(self, frame: IterationFrame) -> None:
        self.frame, self.tree, self.journal, self.node = (
            frame,
            frame.tree,
            frame.journal,
            frame.current,
        )
        self.here, self.subject = (
            phrases.node_name(self.tree, self.node),
            phrases.node_subject(self.tree, self.node),
        )
        self.before = frame.iteration - 1

    @property
    def selected(self) -> int:
        return self.journal.selected[self.before]

    @property
    def result(self) -> Result:
        return self.journal.results[self.before]

    def name(self, node: int) -> str:
        return phrases.node_name(self.tree, node)

    def explanation(self) -> Explanation:
        assert self.frame.event is not None
        told: Explanation = getattr(self, self.frame.event.name.lower())()
        return told

    def start(self) -> Explanation:
        return Explanation(
            [f"{counted(self.journal.planned, 'iteration')} to go"],
            "A node shows reward/visits, for the player who moved into it. "
            f"{self.journal.rewards.rule()}",
        )

    def done(self) -> Explanation:
        report = self.frame.trace.report
        return Explanation(
            [" ".join(fact) for fact in report.answer()[:2]], " ".join(report.remarks())
        )

    def select(self) -> Explanation:
        ending = f" {self._why_it_stops()}" if self.node == self.selected else ""
        if self.node == ROOT:
            return Explanation([f"select {phrases.short_name(self.tree, ROOT)}"], ending.strip())
        parent, label = self.tree.parents[self.node], phrases.short_name(self.tree, self.node)
        if self.tree.kinds[parent] is CHANCE:
            share = show(self.tree.probability(self.node))
            return Explanation(
                [f"draw {label}"],
                f"Nobody chooses at {self.name(parent)}: {self.here} is drawn, "
                f"with probability {share}.{ending}",
            )
        if not self.journal.counts(self.node, self.before)[1]:
            return Explanation(
                [f"{label} = ∞"],
                f"{self.subject} is the first child with no visit, "
                f"and such a child scores ∞.{ending}",
            )
        rivals = {
            each: terms(self.journal, self.frame.settings, each, self.before)
            for each in self.frame.move_order.children(parent)
        }
        own, mover = rivals[self.node], owner(self.tree, self.node)
        if len(rivals) == 1:
            why = f"{self.subject} is the only child."
        elif sum(each.score == own.score for each in rivals.values()) > 1:
            why = f"{self.subject} ties for {mover}'s top score, and comes first."
        elif own.mean < max(each.mean for each in rivals.values()):
            why = (
                f"{self.subject} is not {mover}'s best on average, "
                "but has fewer visits, so its bonus lifts it."
            )
        else:
            why = f"{self.subject} has {mover}'s best average, and the top score."
        places = places_to_tell([each.score for each in rivals.values()])
        working = [
            f"{label} = {formula(self.frame, self.node, self.before)}",
            split(self.frame, self.node, self.before, places),
        ]
        return Explanation(working, why + ending)

    def _why_it_stops(self) -> str:
        subject = self.subject if self.node == ROOT else "It"
        if self.tree.is_leaf(self.node):
            return f"{subject} ends the game, so selection stops."
        if self.journal.simulated[self.before] == self.node:
            return f"{subject} has had no playout yet, so selection stops."
        if self.tree.kinds[self.node] is CHANCE:
            return (
                f"Chance at {self.here} draws an outcome that is not in the tree, "
                "so selection stops."
            )
        return f"{subject} has an untried move, so selection stops."

    def expand(self) -> Explanation:
        if self.node == self.selected:
            if self.tree.is_leaf(self.node):
                return Explanation(
                    ["add nothing"],
                    f"The game is over at {self.here}, so there is no child to add.",
                )
            return Explanation(
                ["add nothing"],
                f"{self.subject} gets a playout of its own first. "
                "Its children are added on its second visit.",
            )
        parent = self.name(self.selected)
        added = [
            child
            for child in self.frame.move_order.children(self.selected)
            if self.journal.joined_at(child) == self.frame.iteration
        ]
        names = phrases.node_names(self.tree, added, 4)
        heading = [f"add {names.removeprefix('nodes ').removeprefix('node ')}"]
        if added[1:]:
            return Explanation(
                heading,
                f"All {len(added):,} untried children of {parent} join the tree, at 0/0. "
                "The playout starts from the first.",
            )
        if isinstance(self.tree, OpenEnded) and not self.tree.is_drawn(self.node):
            return Explanation(
                heading,
                f"No move after {parent} was given, so the new one is called {self.here}. "
                "It joins the tree at 0/0.",
            )
        which = (
            "the outcome that was drawn at"
            if self.tree.kinds[self.selected] is CHANCE
            else "the next untried child of"
        )
        return Explanation(
            heading, f"{self.subject} is {which} {parent}. It joins the tree at 0/0."
        )

    def verdict(self) -> str:
        """`X wins`"""
        result = self.result
        if result.winner is None:
            return f"{player(self.tree, 0)} gets {amount(self.journal, result.rewards[0])}"
        return f"{player(self.tree, result.winner < 0)} wins" if result.winner else "a draw"

    def gains(self) -> str:
        return listed(
            [
                f"{player(self.tree, side)} gets {amount(self.journal, each)}"
                for side, each in enumerate(self.result.rewards)
            ]
        )

    def moves(self, most: int = _MOST_MOVES) -> str:
        playout, tree = self.journal.playout(self.frame.iteration), self.tree
        if isinstance(tree, GameTree):
            names = [*replayed(tree, self.node, playout[:most])][-1].moves
        else:
            names = tuple(phrases.short_name(tree, node) for node in playout[:most])
        return " ".join([*names, *(["…"] if len(playout) > most else [])])

    def simulate(self) -> Explanation:
        playout, result, gains = (
            self.journal.playout(self.frame.iteration),
            self.result,
            capitalised(self.gains()),
        )
        if result.is_given:
            return Explanation(
                [f"given: {self.verdict()}"],
                "The question gives this playout's result. "
                f"{owner(self.tree, self.node)} moved into {self.here}. {gains}.",
            )
        end = playout[-1] if playout and not self.tree.is_lazy else self.node
        leaf = (
            ""
            if self.tree.is_lazy
            else f"{phrases.short_name(self.tree, end)} = {show(self.tree.value(end) or 0)}, so "
        )
        if not playout:
            return Explanation(
                [f"{leaf}{self.verdict()}"],
                f"The game is already over at {self.here}, so that is the result. {gains}.",
            )
        how = (
            "at random"
            if self.frame.settings.choice("rollout") == "random"
            else "by taking the first each time"
        )
        why = (
            f"From {self.here}, {counted(len(playout), 'move is', 'moves are')} played {how}, "
            "and not kept in the tree."
        )
        if result.is_cut_short:
            why += f" After {LONGEST:,} it counts as a draw."
        return Explanation([f"play {self.moves()}", f"{leaf}{self.verdict()}"], f"{why} {gains}.")

    def update(self, node: int) -> str:
        before, after = (
            counts_text(self.journal, node, n) for n in (self.before, self.frame.iteration)
        )
        return f"{phrases.short_name(self.tree, node)} {before} → {after}"

    def back_up(self) -> Explanation:
        path = self.frame.stack[::-1]
        shown = path if len(path) <= _MOST_UPDATES else [*path[: _MOST_UPDATES - 2], ROOT]
        working = [*map(self.update, shown)]
        if shown is not path:
            working.insert(-1, "…")
        return Explanation(
            [", ".join(working)],
            "Each node on the path gains a visit, "
            f"and the reward of the player who moved into it: {self.gains()}.",
        )
