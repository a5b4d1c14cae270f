"""A game against the search, line by line."""

from tutor.core.tree import MAX
from tutor.explain.coaching import in_full
from tutor.explain.games import board_lines
from tutor.formats.document import Document
from tutor.games import NAMES
from tutor.games.analysis import best_first
from tutor.plain.console import Console
from tutor.plain.explore import Explorer
from tutor.plain.front import PlainFront
from tutor.session import commentary
from tutor.session.actions.table import GAME
from tutor.session.match import Match
from tutor.session.session import Session
from tutor.session.workspace import Workspace
from tutor.system.errors import TutorError
from tutor.system.text import did_you_mean, listed


def choose_game(console: Console) -> str:
    """A game's name, or nothing if none is given."""
    choices = listed([f"{number} {name}" for number, name in enumerate(NAMES, 1)], joiner="or")
    known = {str(number): name for number, name in enumerate(NAMES, 1)} | {n: n for n in NAMES}
    while (line := console.ask(f"Which game: {choices}?")) is not None:
        if (word := line.strip().lower()) in (*known, "q"):
            return known.get(word, "")
        console.say(f"Type a game's number or name, or q.{did_you_mean(word, NAMES)}")
    return ""


class Player(PlainFront):
    SECTIONS = GAME

    def __init__(self, console: Console, session: Session, match: Match) -> None:
        super().__init__(console, session)
        self.match = match
        session.matches.append(match)

    def run(self) -> None:
        match, game = self.match, self.match.position.game
        you = game.players[match.you is not MAX]
        self.say(f"{match.position.title}, {match.opponent.describe()}. You are {you}.")
        self.console.say(game.rules, "Type a move, ? for the commands, or q to quit.")
        self._show()
        while (line := self.ask()) is not None:
            turn, line = match.turn, line.strip() or "help"
            is_command = line not in turn.moves and self.action_for(line)
            try:
                (self.perform if is_command else match.play)(line)
            except TutorError as error:
                self.say(str(error))
            if match.turn is not turn:
                self._show(has_moved=not is_command)

    def _show(self, has_moved: bool = False) -> None:
        match, before = self.match, self.match.turn
        self.wait_for(match.thinking)
        match.take_reply()
        self.wait_for(match.thinking)
        turn, yours = match.turn, match.after_your_move
        words = [yours.review_for_you if yours and has_moved else ""]
        if turn is not before:
            words.append(commentary.last_reply(match).replace(" played ", " plays ", 1))
        words += [*board_lines(turn.board), f"{turn.standing}.", match.thinking.problem or ""]
        self.console.say(*filter(None, words), *commentary.outlook(match))
        if match.is_your_turn and turn.is_appraised:
            values = (f"{each.label} {in_full(each)}" for each in best_first(turn.appraised))
            self.say(f"For you, best first: {', '.join(values)}.")

    def _step_through(self, document: Document) -> None:
        Explorer(self.console, self.session, Workspace(document)).run()
        self._show()

    def do_search(self, _: str) -> None:
        self._step_through(commentary.its_search(self.match))

    def do_why(self, _: str) -> None:
        document, what = commentary.why(self.match)
        self.say(f"This is the search of {what}.")
        self._step_through(document)
