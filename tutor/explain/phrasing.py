"""How sentences speak of players, moves and values: as a textbook does, or in a game's words."""

from tutor.core.frame import Frame
from tutor.core.steps import Bound, Step
from tutor.core.tree import MAX, MIN, ROOT, Kind
from tutor.core.values import Value, show
from tutor.explain import games, phrases
from tutor.games.position_tree import PositionTree


class Phrasing:
    def __init__(self, frame: Frame) -> None:
        self.frame, self.tree = frame, frame.tree

    def player(self, kind: Kind) -> str:
        return kind.name

    def amount(self, value: Value, kind: Kind) -> str:
        """A value, as one of the players sees it."""
        return show(value)

    def is_unbeatable(self, value: Value, kind: Kind) -> bool:
        """Whether it is a game's best result for this player."""
        return False

    def sure_of(self, value: Value, kind: Kind, when: str = "") -> str:
        """`MAX is already sure of 4`; and with `now`, which way it may still go."""
        or_better = f" {phrases.player_words(kind).or_better}" if when == "now " else ""
        return f"{self.player(kind)} is {when}sure of {self.amount(value, kind)}{or_better}"

    def go(self, node: int) -> str:
        return f"move to {phrases.node_name(self.tree, node)}"

    def going(self, node: int) -> str:
        return f"moving to {phrases.node_name(self.tree, node)}"

    def fact(self, step: Step) -> str:
        """What a step proves of its node, to begin a sentence."""
        return (
            f"{phrases.node_subject(self.tree, step.node)} is worth {phrases.bound_in_words(step)}"
        )

    def turn(self, node: int) -> str:
        me, here = phrases.player_words(self.tree.kinds[node]), phrases.node_name(self.tree, node)
        return f"{me.name} moves at {here} and wants the {me.best} value."

    def holding(self, step: Step) -> str:
        """What a player has shown by the time that it cuts."""
        me, here = (
            phrases.player_words(self.tree.kinds[step.node]),
            phrases.node_name(self.tree, step.node),
        )
        verb = "push" if me.name == "MAX" else "hold"
        return f"{me.name} can {verb} {here} to {show(step.v)} {me.or_better}."

    def ending(self) -> list[str]:
        """What is said of a finished search."""
        report, title = self.frame.trace.report, self.frame.settings.implementation.title
        return [f"{title.capitalize()} {report.reading()}{report.savings()}.", *report.remarks()]

    def reading(self, step: Step) -> str:
        subject, v = phrases.node_subject(self.tree, step.node), show(step.v)
        if self.tree.is_leaf(step.node):
            return f"{subject} is a leaf, so its value is simply read: {v}, from MAX's side."
        return (
            f"{subject} is at the depth limit, so its evaluation, {v}, stands in for all that "
            "lies below it."
        )


class GamePhrasing(Phrasing):
    tree: PositionTree

    def player(self, kind: Kind) -> str:
        return self.tree.game.players[kind is MIN]

    def _is_draw(self, value: Value, node: int | None = None) -> bool:
        """Where a search rests on evaluations, 0 may be only a guess."""
        return value == 0 and (
            games.sees_the_end(self.frame)
            or (node is not None and self.tree.result(node) is not None)
        )

    def _when(self, value: Value) -> str:
        ply = self.tree.winning_ply(value)
        return f" at ply {ply}" if ply else ""

    def amount(self, value: Value, kind: Kind) -> str:
        if (winner := self.tree.winner(value)) is not None:
            is_own = winner == (kind is MIN)
            outcome = "a win" if is_own else f"a win for {self.tree.game.players[winner]}"
            return f"{outcome}{self._when(value)} ({show(value)})"
        return "a draw (0)" if self._is_draw(value) else show(value)

    def is_unbeatable(self, value: Value, kind: Kind) -> bool:
        return not self.tree.position.quick_wins and self.tree.winner(value) == (kind is MIN)

    def sure_of(self, value: Value, kind: Kind, when: str = "") -> str:
        player, amount = self.player(kind), self.amount(value, kind)
        if amount == show(value):
            return super().sure_of(value, kind, when)
        if self.tree.winner(value) == (kind is MAX):
            return f"{player} has so far found only {amount}"
        return f"{player} is {when}sure of {amount}"

    def go(self, node: int) -> str:
        return games.move_phrase(self.tree, node)

    def going(self, node: int) -> str:
        return games.move_phrase(self.tree, node, "ing")

    def _supposing(self, node: int) -> str:
        if node == ROOT:
            return "With best play"
        mover = self.player(self.tree.kinds[node].opponent)
        return f"If {mover} {games.move_phrase(self.tree, node, 's')}"

    def _outcome(self, step: Step, kind: Kind) -> str:
        """Any bound is put from this player's side."""
        v, winner, player = step.v, self.tree.winner(step.v), self.player(kind)
        is_floor = (step.bound is Bound.LOWER) == (kind is MAX)
        hedge = "" if step.bound is Bound.EXACT else " at worst" if is_floor else " at best"
        if winner is None:
            if not self._is_draw(v, step.node):
                return f"the score is {phrases.bound_in_words(step)}"
            return f"{player} draws{hedge} ({step.bound_text})" if hedge else "it is a draw (0)"
        is_own = winner == (kind is MIN)
        if not hedge or (is_own == is_floor and not self.tree.position.quick_wins):
            return f"{self.tree.game.players[winner]} wins{self._when(v)} ({step.bound_text})"
        if is_own == is_floor:
            return f"{self.tree.game.players[winner]} wins{self._when(v)} or sooner ({step.bound_text})"
        if ply := self.tree.winning_ply(v):
            return (
                f"{self.tree.game.players[winner]} cannot win before ply {ply} ({step.bound_text})"
            )
        return f"the result is left open ({step.bound_text})"

    def fact(self, step: Step) -> str:
        mover = self.tree.kinds[step.node].opponent
        return f"{self._supposing(step.node)}, {self._outcome(step, mover)}"

    def turn(self, node: int) -> str:
        tree, kind = self.tree, self.tree.kinds[node]
        wish = f"wants the {phrases.player_words(kind).best} value."
        if node == ROOT:
            return f"{self.player(kind)} is {kind.name} and {wish} {games.scoring(tree)}"
        last = f"{self.player(kind.opponent)} {games.move_phrase(tree, node, 's')}"
        return f"{last}. {self.player(kind)} {wish}"

    def holding(self, step: Step) -> str:
        kind = self.tree.kinds[step.node]
        floor = step._replace(bound=Bound.LOWER if kind is MAX else Bound.UPPER)
        return f"By {self.going(step.best)}, {self._outcome(floor, kind)}."

    def ending(self) -> list[str]:
        outcome, said = self.frame.trace.result, super().ending()
        verdict = games.verdict(self.tree, outcome)
        if (
            not outcome.line
            or verdict in (games.ESTIMATE, games.BOUND)
            or games.is_lost(self.tree, outcome)
        ):
            return said
        verdict = "it is a draw" if verdict == games.DRAW else verdict
        return [f"{self._supposing(outcome.line[0])}, {verdict}.", *said]

    def reading(self, step: Step) -> str:
        node, v = step.node, show(step.v)
        if self.tree.result(node) is not None:
            start = "Here" if node == ROOT else f"{self._supposing(node)},"
            winner = self.tree.winner(step.v)
            end = "it is a draw" if winner is None else f"{self.tree.game.players[winner]} wins"
            return f"{start} {end}. The game is over, and scores {v}."
        start = "The game" if node == ROOT else f"{self._supposing(node)}, the game"
        return f"{start} goes on, but the search stops here. Its evaluation, {v}, is an estimate."


def phrasing_for(frame: Frame) -> Phrasing:
    return (GamePhrasing if isinstance(frame.tree, PositionTree) else Phrasing)(frame)
