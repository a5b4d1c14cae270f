"""How sentences speak of players, moves and values, in a game's own words."""

from tutor.core.node_rules import player_rule
from tutor.core.recorder import SearchResult
from tutor.core.steps import Bound, Step
from tutor.core.tree import MAX, MIN, ROOT, Kind
from tutor.core.values import Value, show
from tutor.explain import games, phrases
from tutor.explain.phrasing.textbook import Phrasing
from tutor.games.position_tree import PositionTree


def _seat(player: Kind) -> int:
    """Return a player's place in a game's `players`: 0 for MAX, and 1 for MIN."""
    return 1 if player is MIN else 0


class GamePhrasing(Phrasing):
    """Says `X wins` for a winning value, and `takes the centre` for a move."""

    tree: PositionTree

    def player_name(self, player: Kind) -> str:
        return self.tree.game.players[_seat(player)]

    def value_text(self, value: Value, player: Kind) -> str:
        winner = self.tree.winner(value)
        if winner is None:
            return "a draw (0)" if self._is_draw(value) else show(value)
        outcome = "a win"
        if winner != _seat(player):
            outcome += f" for {self.tree.game.players[winner]}"
        return f"{outcome}{self._at_ply(value)} ({show(value)})"

    def is_unbeatable(self, value: Value, player: Kind) -> bool:
        return not self.tree.position.quick_wins and self.tree.winner(value) == _seat(player)

    def sure_of(self, value: Value, player: Kind, adverb: str = "", is_floor: bool = False) -> str:
        winner = self.tree.winner(value)
        if winner == _seat(player.opponent):
            return (
                f"{self.player_name(player)} has so far found only {self.value_text(value, player)}"
            )
        is_estimate = winner is None and not self._is_draw(value)
        return super().sure_of(value, player, adverb, is_floor=is_floor and is_estimate)

    def move_to(self, node: int) -> str:
        return games.move_phrase(self.tree, node)

    def moving_to(self, node: int) -> str:
        return games.move_phrase(self.tree, node, games.VerbForm.ING)

    def proven_value(self, step: Step) -> str:
        last_mover = self.tree.kinds[step.node].opponent
        return f"{self._supposing(step.node)}, {self._outcome_for(step, last_mover)}"

    def whose_turn(self, node: int) -> str:
        player = self.tree.kinds[node]
        name = self.player_name(player)
        wish = f"wants the {player_rule(player).best} value."
        if node == ROOT:
            return f"{name} is {player.name} and {wish} {self.scoring()}"
        return f"{self._last_move(node)}. {name} {wish}"

    def scoring(self) -> str:
        """Return a sentence on what the numbers mean."""
        return games.describe_scoring(self.tree)

    def shown_by_cut(self, step: Step) -> str:
        """Return what the player who cuts has secured: `By taking the centre, X wins (≥100).`"""
        player = self.tree.kinds[step.node]
        floor = step._replace(bound=player_rule(player).partial_bound)
        return f"By {self.moving_to(step.best)}, {self._outcome_for(floor, player)}."

    def value_read(self, step: Step) -> str:
        node = step.node
        v = show(step.v)
        if self.tree.result(node) is None:
            start = "The game" if node == ROOT else f"{self._supposing(node)}, the game"
            return (
                f"{start} goes on, but the search stops here. Its evaluation, {v}, is an estimate."
            )
        start = "Here" if node == ROOT else f"{self._supposing(node)},"
        winner = self.tree.winner(step.v)
        outcome = "it is a draw" if winner is None else f"{self.tree.game.players[winner]} wins"
        return f"{start} {outcome}. The game is over, and scores {v}."

    def value_read_earlier(self, step: Step, step_number: int) -> str:
        return f"{self.value_read(step)} It was read at step {step_number:,}."

    def verdict(self, result: SearchResult) -> str:
        return games.verdict(self.tree, result)

    def line_text(self, line: list[int]) -> str:
        return " ".join(self.tree.move(node) or "" for node in line)

    def best_play(self, result: SearchResult) -> list[str]:
        tree = self.tree
        if not result.line or result.bound is not Bound.EXACT or games.is_lost(tree, result):
            return []
        if tree.winner(result.value) is not None:
            outcome = games.verdict(tree, result)
        elif games.rests_on_evaluations(tree, result):
            return []
        else:
            outcome = "it is a draw"
        return [f"{self._supposing(result.line[0])}, {outcome}."]

    def result_remarks(self, result: SearchResult, depth_limit: int | None) -> list[str]:
        return games.result_remarks(self.tree, result, depth_limit)

    def _is_draw(self, value: Value, node: int | None = None) -> bool:
        """Return whether a value is a real draw. If evaluations are read, 0 may be only a guess."""
        if value != 0:
            return False
        if self.frame is not None and games.sees_the_end(self.frame):
            return True
        return node is not None and self.tree.result(node) is not None

    def _at_ply(self, value: Value) -> str:
        """Return ` at ply 5` if a winning value tells when the win comes, or nothing."""
        ply = self.tree.winning_ply(value)
        return f" at ply {ply}" if ply else ""

    def _last_move(self, node: int) -> str:
        """Return the move that led to a node, as `X takes the centre`."""
        mover = self.player_name(self.tree.kinds[node].opponent)
        return f"{mover} {games.move_phrase(self.tree, node, games.VerbForm.S)}"

    def _supposing(self, node: int) -> str:
        """Return the start of a sentence about a node, as `If X takes the centre`."""
        return "With best play" if node == ROOT else f"If {self._last_move(node)}"

    def _outcome_for(self, step: Step, player: Kind) -> str:
        """Return what a step proves of the game's outcome, with any bound from a player's side."""
        if step.bound is Bound.NONE:
            return f"the score is {phrases.bound_in_words(step)}"
        is_exact = step.bound is Bound.EXACT
        is_floor = (step.bound is Bound.LOWER) == (player is MAX)
        winner = self.tree.winner(step.v)
        if winner is None:
            if not self._is_draw(step.v, step.node):
                return f"the score is {phrases.bound_in_words(step)}"
            if is_exact:
                return "it is a draw (0)"
            hedge = "at worst" if is_floor else "at best"
            return f"{self.player_name(player)} draws {hedge} ({step.bound_text})"

        winners_name = self.tree.game.players[winner]
        win = f"{winners_name} wins{self._at_ply(step.v)}"
        is_winners_floor = (winner == _seat(player)) == is_floor
        if is_exact or (is_winners_floor and not self.tree.position.quick_wins):
            return f"{win} ({step.bound_text})"
        if is_winners_floor:
            return f"{win} or sooner ({step.bound_text})"
        if ply := self.tree.winning_ply(step.v):
            return f"{winners_name} cannot win before ply {ply} ({step.bound_text})"
        return f"the result is left open ({step.bound_text})"
