"""A match against the computer, line by line."""

from collections.abc import Callable

from tutor.core.tree import MAX
from tutor.explain.coaching import in_full, unit_heading
from tutor.explain.games import board_lines
from tutor.formats.document import Document
from tutor.games import NAMES
from tutor.games.analysis import best_first
from tutor.plain.console import Console
from tutor.plain.dialogue import CommandHandler, Dialogue
from tutor.session import commentary
from tutor.session.actions.table import GAME
from tutor.session.match import Match
from tutor.session.session import Session
from tutor.system.text import did_you_mean, listed


def ask_for_game(console: Console) -> str:
    """Ask which bundled game to play, and return its name; or "" if the user quits instead."""
    by_number = {str(number): name for number, name in enumerate(NAMES, 1)}
    choices = listed([f"{number} {name}" for number, name in by_number.items()], joiner="or")
    while (line := console.ask(f"Which game: {choices}?")) is not None:
        word = line.strip().lower()
        if word == "q":
            break
        if word in NAMES:
            return word
        if word in by_number:
            return by_number[word]
        console.say(f"Type a game's number or name, or q.{did_you_mean(word, NAMES)}")
    return ""


class MatchDialogue(Dialogue):
    """The dialogue of a match. Each line is a move or a command."""

    def __init__(
        self, console: Console, session: Session, match: Match, explore: Callable[[Document], None]
    ) -> None:
        """Take over a match. `explore` lets the user step through a search until they quit."""
        super().__init__(console, session, GAME)
        self.match = match
        self._explore = explore
        session.matches.append(match)

    def handlers(self) -> dict[str, CommandHandler]:
        return super().handlers() | {
            "search": self._explore_full_search,
            "why": self._explore_small_tree,
        }

    def run(self) -> None:
        """Print the rules and the board, and take lines until the user quits or the input ends."""
        match = self.match
        game = match.position.game
        user_name = game.players[0 if match.you is MAX else 1]
        self.say(f"{match.position.title}, {match.opponent.describe()}. You are {user_name}.")
        self.console.say_nonempty(
            game.rules, game.letters_note, "Type a move, ? for the commands, or q to quit."
        )
        self._show_position()
        while (line := self.ask()) is not None:
            line = line.strip() or "help"
            turn_before = match.turn
            is_move = line in turn_before.moves or self.find_action(line) is None
            with self.printing_errors():
                if is_move:
                    match.play(line)
                else:
                    self.run_command(line)
            if match.turn is not turn_before:
                self._show_position(reviews_move=is_move)

    def _show_position(self, reviews_move: bool = False) -> None:
        """Wait for any reply and for the coach, and print the board with the coach's advice.

        With `reviews_move`, begin with what the coach thinks of the user's last move.
        """
        match = self.match
        turn_before_reply = match.turn
        self.wait_for(match.thinking)
        match.take_reply()
        self.wait_for(match.thinking)
        turn = match.turn
        if reviews_move and match.after_your_move:
            self.console.say_nonempty(match.after_your_move.review)
        if turn is not turn_before_reply:
            self.console.say_nonempty(
                commentary.last_reply(match, verb="plays"), commentary.turning_point(match)
            )
            if alternatives := commentary.alternatives(match):
                self.console.say(*alternatives.lines())
        self.console.say_nonempty(
            *board_lines(turn.board), f"{turn.standing}.", match.thinking.problem
        )
        self.console.say_nonempty(commentary.advice(match), *commentary.notes_on_advice(match))
        if match.is_your_turn and turn.is_appraised:
            values = [f"{move.label} {in_full(move)}" for move in best_first(turn.appraised)]
            unit = unit_heading(turn.position, turn.appraised)
            heading = f"Your moves, best first ({unit})" if unit else "Your moves, best first"
            self.say(f"{heading}: {', '.join(values)}.")

    def _explore_full_search(self, _: str) -> None:
        """Let the user step through the search behind the last move, or else behind the advice."""
        document, subject = commentary.full_search(self.match)
        self.say(f"This is the search {subject}.")
        self._explore(document)
        self._show_position()

    async def _explore_small_tree(self, _: str) -> None:
        """Let the user step through a small tree of the moves that the coach has listed."""
        document = await self.run_with_progress("The coach", commentary.small_tree_task(self.match))
        self._explore(document)
        self._show_position()
