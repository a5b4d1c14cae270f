"""A game against the search, line by line."""

from tutor.explain.games import board_lines, standing
from tutor.games import NAMES
from tutor.model.tree import MAX, ROOT
from tutor.model.values import show
from tutor.plain.console import Console
from tutor.plain.explore import Explorer
from tutor.plain.front import PlainFront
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
        match, game = self.match, self.match.tree.game
        you = game.players[match.you is not MAX]
        self.say(f"{match.position.title}, {match.settings.describe()}. You are {you}.")
        self.console.say(game.rules, "Type a move, ? for the commands, or q to quit.")
        self._show()
        while (line := self.ask()) is not None:
            tree, line = match.tree, line.strip() or "help"
            try:
                (self.perform if self.action_for(line) else match.play)(line)
            except TutorError as error:
                self.say(str(error))
            if match.tree is not tree:
                self._show()

    def _show(self) -> None:
        match, before = self.match, self.match.position
        self.wait_for(match.thinking)
        match.take_reply()
        if match.position is not before:
            self.say(f"{before.mover} plays {match.position.moves[-1]}.")
            self.wait_for(match.thinking)
        tree = match.tree
        self.console.say(*(line.rstrip() for line in board_lines(tree.board(ROOT))))
        self.console.say(f"{standing(tree, ROOT)}.", *filter(None, [match.thinking.problem]))
        if match.values:
            values = ", ".join(f"{tree.move(n)} = {show(v)}" for n, v in match.values.items())
            self.say(f"Values, from MAX's side: {values}")

    def do_search(self, _: str) -> None:
        Explorer(self.console, self.session, Workspace(self.match.why())).run()
        self._show()
