"""A game against the search, line by line."""

from tutor.explain.games import board_lines, standing
from tutor.model.tree import MAX, ROOT
from tutor.model.values import show
from tutor.plain.console import Console
from tutor.plain.dialogue import Dialogue
from tutor.session.match import Match
from tutor.session.workspace import Study
from tutor.system.errors import TutorError

_HELP = (
    "Type a move; or u to take one back, s to step through its last search, m to swap sides, "
    "w to prefer quicker wins or not, depth N, or q to quit."
)


def run_match(console: Console, match: Match) -> None:
    you = match.tree.game.players[match.you is not MAX]
    console.say(f"{match.tree.game.title}, {match.settings.describe()}. You are {you}.")
    console.say(match.tree.game.rules, _HELP)
    actions = {"u": match.take_back, "m": match.swap_sides, "w": match.switch_quick_wins}
    _show(console, match)
    while (line := console.ask()) is not None and line.strip() not in ("q", "quit", "exit"):
        word, _, rest = line.strip().partition(" ")
        try:
            if word in ("?", "help", ""):
                console.say(_HELP)
                continue
            if word in actions:
                actions[word]()
            elif word == "s":
                Dialogue(console, Study(match.why())).run()
            elif word == "depth":
                match.set_depth(rest.strip())
            else:
                match.play(line.strip())
            _show(console, match)
        except TutorError as error:
            console.say(str(error))


def _show(console: Console, match: Match) -> None:
    before = match.position
    match.settle()
    if match.position is not before:
        console.say(f"{before.mover} plays {match.position.moves[-1]}.")
    match.thinking.wait()
    tree = match.tree
    console.say(*(line.rstrip() for line in board_lines(tree.board(ROOT))))
    console.say(f"{standing(tree, ROOT)}.", *filter(None, [match.thinking.problem, match.notice]))
    if match.values:
        values = ", ".join(f"{tree.move(n)} = {show(value)}" for n, value in match.values.items())
        console.say(f"Values, from MAX's side: {values}")
