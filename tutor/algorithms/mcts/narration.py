"""Each step of a run in words."""

from tutor.algorithms.mcts.frame import MonteCarloFrame
from tutor.algorithms.mcts.journal import Iteration, Phase
from tutor.algorithms.mcts.open_tree import OpenEndedTree
from tutor.algorithms.mcts.playouts import LONGEST_PLAYOUT, replay
from tutor.algorithms.mcts.rewards import DRAW, MAX_SEAT, MAX_WINS, MIN_SEAT
from tutor.algorithms.mcts.scores import (
    Scoreboard,
    decimals_needed,
    owner_name,
    player_name,
    reward_text,
)
from tutor.core.presenter import Explanation
from tutor.core.steps import StepKind
from tutor.core.tree import CHANCE, ROOT
from tutor.core.values import show
from tutor.explain import phrases
from tutor.games.tree import GameTree
from tutor.system.text import capitalised, counted, listed

PHASE_NAMES: dict[StepKind, str] = {
    Phase.SELECT: "Select",
    Phase.EXPAND: "Expand",
    Phase.SIMULATE: "Simulate",
    Phase.BACK_UP: "Back up",
}

# How many of each are written out, at most.
_MOST_ADDED = 4
_MOST_MOVES = 10
_MOST_UPDATES = 5
_MOST_UPDATES_IN_A_GAME = 4  # whose nodes have longer names


def narrate(frame: MonteCarloFrame) -> Explanation:
    """Return what a step does, and why."""
    match frame.event:
        case Phase.START:
            return _explain_start(frame)
        case Phase.SELECT:
            return IterationNarrator(frame).explain_selection()
        case Phase.EXPAND:
            return IterationNarrator(frame).explain_expansion()
        case Phase.SIMULATE:
            return IterationNarrator(frame).explain_simulation()
        case Phase.BACK_UP:
            return IterationNarrator(frame).explain_back_up()
    return _explain_result(frame)


def summarise(frame: MonteCarloFrame) -> Explanation:
    """Return what a step does, with no word of scores or rewards."""
    working = narrate(frame).working
    if frame.is_done:
        return Explanation([] if frame.journal.only_selects else working[:1], "The search is over.")
    name = phrases.node_name(frame.tree, frame.current)
    match frame.event:
        case Phase.SELECT:
            return Explanation([], f"The search goes to {name}.")
        case Phase.EXPAND:
            return Explanation(working, f"The playout will start from {name}.")
        case Phase.SIMULATE:
            return Explanation(working, f"That is the playout from {name}.")
        case Phase.BACK_UP:
            return Explanation(working, "The result is counted, from there up to the root.")
    return Explanation([], "The search is about to begin.")


def _explain_start(frame: MonteCarloFrame) -> Explanation:
    journal = frame.journal
    to_go = counted(journal.planned_iterations, "iteration")
    return Explanation(
        ["one selection to go" if journal.only_selects else f"{to_go} to go"],
        "A node shows reward/visits, for the player who moved into it. "
        f"{journal.rewards.describe()}",
    )


def _explain_result(frame: MonteCarloFrame) -> Explanation:
    report = frame.trace.report
    working = [f"{label} {text}" for label, text in report.answer()[:2]]
    return Explanation(working, " ".join(report.remarks()))


class IterationNarrator:
    """Explains a step that is part of an iteration."""

    def __init__(self, frame: MonteCarloFrame) -> None:
        self.frame = frame
        self.tree = frame.tree
        self.journal = frame.journal
        self.selected = frame.journal.selected_in(frame.iteration)
        self.before = Scoreboard(frame.journal, frame.iteration - 1)
        self.after = Scoreboard(frame.journal, frame.iteration)
        self.node = frame.current
        self.label = phrases.short_name(self.tree, self.node)
        self.name = phrases.node_name(self.tree, self.node)
        self.subject = phrases.node_subject(self.tree, self.node)

    @property
    def iteration(self) -> Iteration:
        """What the iteration did. A run that only selects has nothing of the kind."""
        return self.journal.iteration(self.frame.iteration)

    # Selection

    def explain_selection(self) -> Explanation:
        if self.node == ROOT:
            return Explanation([f"select {self.label}"], self._why_selection_stops())
        choice = self._explain_choice()
        if self.node != self.selected:
            return choice
        return choice._replace(why=f"{choice.why} {self._why_selection_stops()}")

    def _explain_choice(self) -> Explanation:
        """Return why selection goes from the node's parent to this node."""
        parent = self.tree.parents[self.node]
        if self.tree.kinds[parent] is CHANCE:
            return Explanation(
                [f"draw {self.label}"],
                f"Nobody chooses at {phrases.node_name(self.tree, parent)}: {self.name} is drawn, "
                f"with probability {show(self.tree.probability(self.node))}.",
            )
        if not self.before.visits(self.node):
            return Explanation(
                [f"{self.label} = ∞"],
                f"{self.subject} is the first child with no visit, and such a child scores ∞.",
            )
        return self._explain_top_score(parent)

    def _explain_top_score(self, parent: int) -> Explanation:
        """Return the node's score, and how it comes to beat its siblings'."""
        before = self.before
        siblings = self.frame.move_order.children(parent)
        scores = [before.score(sibling) for sibling in siblings]
        mover = owner_name(self.tree, self.node)
        if len(siblings) == 1:
            why = f"{self.subject} is the only child."
        elif scores.count(before.score(self.node)) > 1:
            why = f"{self.subject} ties for {mover}'s top score, and comes first."
        elif before.mean(self.node) < max(map(before.mean, siblings)):
            why = (
                f"{self.subject} is not {mover}'s best on average, "
                "but has fewer visits, so its bonus lifts it."
            )
        else:
            why = f"{self.subject} has {mover}'s best average, and the top score."
        working = [
            f"{self.label} = {before.score_formula(self.node)}",
            before.score_sum(self.node, decimals_needed(scores)),
        ]
        return Explanation(working, why)

    def _why_selection_stops(self) -> str:
        subject = self.subject if self.node == ROOT else "It"
        expands_late = self.frame.settings.choice("expand") == "second-visit"
        awaits_own_playout = expands_late and not self.before.visits(self.node)
        if self.tree.is_leaf(self.node):
            reason = f"{subject} ends the game"
        elif awaits_own_playout:
            reason = f"{subject} has had no playout yet"
        elif self.tree.kinds[self.node] is CHANCE:
            reason = f"Chance at {self.name} draws an outcome that is not in the tree"
        elif isinstance(self.tree, OpenEndedTree) and not self.frame.move_order.children(self.node):
            reason = f"{subject} has no children in the tree yet"
        else:
            reason = f"{subject} has an untried move"
        return f"{reason}, so selection stops."

    # Expansion

    def explain_expansion(self) -> Explanation:
        selected = self.selected
        if self.node == selected:
            return Explanation(["add nothing"], self._why_nothing_is_added())
        added = [
            child
            for child in self.frame.move_order.children(selected)
            if self.journal.joined_in(child) == self.frame.iteration
        ]
        named = added if len(added) <= _MOST_ADDED else added[: _MOST_ADDED - 1]
        names = listed([phrases.short_name(self.tree, child) for child in named], len(added))
        return Explanation([f"add {names}"], self._describe_addition(len(added)))

    def _why_nothing_is_added(self) -> str:
        if self.tree.is_leaf(self.node):
            return f"The game is over at {self.name}, so there is no child to add."
        return (
            f"{self.subject} gets a playout of its own first. "
            "Its children are added on its second visit."
        )

    def _describe_addition(self, count: int) -> str:
        """Return sentences on the `count` children that join the tree."""
        selected = self.selected
        parent = phrases.node_name(self.tree, selected)
        if count > 1:
            return (
                f"All {count:,} untried children of {parent} join the tree, at 0/0. "
                "The playout starts from the first."
            )
        if isinstance(self.tree, OpenEndedTree) and not self.tree.is_original(self.node):
            origin = f"No move after {parent} was given, so the new one is called {self.name}."
        elif self.tree.kinds[selected] is CHANCE:
            origin = f"{self.subject} is the outcome that was drawn at {parent}."
        else:
            origin = f"{self.subject} is the next untried child of {parent}."
        return f"{origin} It joins the tree at 0/0."

    # Simulation

    def explain_simulation(self) -> Explanation:
        result = self.iteration.result
        length = len(self.journal.playout(self.frame.iteration))
        if result.is_given:
            working = [f"given: {self.result_text()}"]
            mover = owner_name(self.tree, self.node)
            why = f"The question gives this playout's result. {mover} moved into {self.name}."
        elif length == 0:
            working = [self._ending()]
            why = f"The game is already over at {self.name}, so that is the result."
        else:
            working = [f"play {self._first_moves()}", self._ending()]
            is_random = self.frame.settings.choice("rollout") == "random"
            policy = "at random" if is_random else "by taking the first each time"
            why = (
                f"From {self.name}, {counted(length, 'move is', 'moves are')} played {policy}, "
                "and not kept in the tree."
            )
            if result.is_cut_short:
                why += f" After {LONGEST_PLAYOUT:,} it counts as a draw."
        return Explanation(working, f"{why} {capitalised(self.rewards_text())}.")

    def _first_moves(self) -> str:
        """Return the names of the playout's moves, cut short with `…` if there are many."""
        playout = self.journal.playout(self.frame.iteration)
        shown = playout[:_MOST_MOVES]
        if isinstance(self.tree, GameTree):
            names = list(replay(self.tree, self.node, shown).moves)
        else:
            names = [phrases.short_name(self.tree, node) for node in shown]
        if len(playout) > _MOST_MOVES:
            names.append("…")
        return " ".join(names)

    def _ending(self) -> str:
        """Return how the playout ends: `X wins`, or on a stored tree `G = 9, so MAX wins`."""
        if self.tree.is_lazy:
            return self.result_text()
        playout = self.journal.playout(self.frame.iteration)
        leaf = playout[-1] if playout else self.node
        value = show(self.tree.value(leaf) or 0)
        return f"{phrases.short_name(self.tree, leaf)} = {value}, so {self.result_text()}"

    def result_text(self) -> str:
        """Return the playout's result: `X wins`, `a draw`, or else `MAX gets 0.25`."""
        winner = self.iteration.result.winner
        if winner is None:
            return self._reward_text(MAX_SEAT)
        if winner == DRAW:
            return "a draw"
        return f"{player_name(self.tree, MAX_SEAT if winner == MAX_WINS else MIN_SEAT)} wins"

    def rewards_text(self) -> str:
        """Return both players' rewards, as `X gets 1 and O gets 0`."""
        return f"{self._reward_text(MAX_SEAT)} and {self._reward_text(MIN_SEAT)}"

    def _reward_text(self, seat: int) -> str:
        reward = reward_text(self.journal.rewards, self.iteration.result.rewards[seat])
        return f"{player_name(self.tree, seat)} gets {reward}"

    # Back-up

    def explain_back_up(self) -> Explanation:
        path = self.frame.stack[::-1]
        most = _MOST_UPDATES_IN_A_GAME if self.tree.is_game else _MOST_UPDATES
        if len(path) <= most:
            updates = [self.update_text(node) for node in path]
        else:
            lowest = path[: most - 2]
            updates = [*map(self.update_text, lowest), "…", self.update_text(ROOT)]
        return Explanation(
            [", ".join(updates)],
            "Each node on the path gains a visit, "
            f"and the reward of the player who moved into it: {self.rewards_text()}.",
        )

    def update_text(self, node: int) -> str:
        """Return how this iteration changes a node's counts, as `B 60/79 → 61/80`."""
        name = phrases.short_name(self.tree, node)
        return f"{name} {self.before.counts_text(node)} → {self.after.counts_text(node)}"
