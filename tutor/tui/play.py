"""Playing a game against the search."""

from collections.abc import Iterable

from tutor.drawing.canvas import Box, Canvas, Ink, Target
from tutor.explain.games import standing
from tutor.model.tree import MAX, ROOT
from tutor.model.values import show
from tutor.session.match import Match
from tutor.session.workspace import Study
from tutor.tui import chrome, panel
from tutor.tui.board import draw_large
from tutor.tui.dialogs import Prompt
from tutor.tui.field import Field
from tutor.tui.help import show_help
from tutor.tui.page import Key, Page
from tutor.tui.shell import Shell
from tutor.tui.workbench import Workbench

# These letters begin no move in any of the games.
PLAY_KEYS = (
    Key("enter", "move", "play the move", "play"),
    Key("up", "previous", "the move before"),
    Key("down tab", "next", "the next move in the list"),
    Key("u", "take_back", "take your move back", "take back"),
    Key("s", "search", "step through its search", "its search"),
    Key("l", "depth", "set the depth limit", "depth"),
    Key("v", "values", "show or hide the values", "values"),
    Key("m", "swap_sides", "swap sides", "swap"),
    Key("w", "quick_wins", "quicker wins, or not"),
    Key("?", "help", "this help", "help"),
    Key("q", "close", "quit", "quit"),
)
_OVER_KEYS = (Key("enter", "restart", "play again", "again"), *PLAY_KEYS[3:])
_LIST_WIDTH = 45


class PlayPage(Page):
    uses_status_row = True

    def __init__(self, shell: Shell, match: Match) -> None:
        super().__init__(shell)
        self.match = match
        self._field = Field()
        self._shows_values = True
        self._is_waiting = True

    def keys(self) -> Iterable[Key]:
        return _OVER_KEYS if self.match.is_over else PLAY_KEYS

    def _labels(self) -> list[str]:
        tree = self.match.tree
        return [tree.move(child) or "" for child in tree.children(ROOT)]

    def press(self, key: str) -> None:
        if len(key) == 1 and self._field.text and self._field.text not in self._labels():
            self._field.press(key)
        else:
            super().press(key)

    def unbound(self, key: str) -> None:
        self._field.press(key)

    def click(self, target: Target) -> None:
        if target.kind == "move":
            self.match.play(str(target.value))
        else:
            super().click(target)

    def _choose(self, by: int) -> None:
        if labels := self._labels():
            now = labels.index(self._field.text) if self._field.text in labels else -(by > 0)
            self._field = Field(labels[(now + by) % len(labels)])

    def do_previous(self) -> None:
        self._choose(-1)

    def do_next(self) -> None:
        self._choose(1)

    def do_move(self) -> None:
        if typed := self._field.take():
            self.match.settle()  # a move typed ahead waits for the reply
            self.match.play(typed)

    def do_restart(self) -> None:
        self._field.take()
        self.match.restart()

    def do_take_back(self) -> None:
        self.match.take_back()

    def do_search(self) -> None:
        self.shell.open(Workbench(self.shell, Study(self.match.why())))
        self.shell.say("This is the search behind its last move. q goes back to the game.")

    def do_depth(self) -> None:
        self.shell.open(Prompt(self.shell, "Depth in plies, or none:", self.match.set_depth))

    def do_values(self) -> None:
        self._shows_values = not self._shows_values

    def do_swap_sides(self) -> None:
        self.match.swap_sides()

    def do_quick_wins(self) -> None:
        self.match.switch_quick_wins()

    def do_help(self) -> None:
        show_help(self.shell, {"Playing: type a move": PLAY_KEYS}, with_legend=False)

    def wake_after(self) -> float | None:
        return 0.1 if self._is_waiting else None

    def wake(self) -> None:
        self.match.take_reply()
        if self.match.notice:
            self.shell.say(self.match.notice)

    def draw(self, canvas: Canvas) -> None:
        match, tree = self.match, self.match.tree
        is_replying = not (match.is_your_turn or match.is_over or match.thinking.problem)
        self._is_waiting = match.thinking.is_running or is_replying
        you = f"you are {tree.game.players[match.you is not MAX]} ({match.you.name})"
        chrome.header(canvas, tree.game.title, match.settings.describe(), [you])
        chrome.rule(canvas, 1)
        box = Box(0, 2, canvas.width, canvas.height - 5)
        width = min(max(_LIST_WIDTH, box.width // 2), box.width - 25)
        heading = f"{match.position.mover}'s moves" if match.is_your_turn else "moves"
        left, right = panel.column(canvas, box, width, heading)
        self._draw_game(canvas, left)
        if match.is_your_turn:
            self._draw_moves(canvas, right)
        chrome.rule(canvas, box.bottom)
        canvas.put(1, box.bottom, f" {canvas.fit(tree.game.rules, canvas.width - 4)} ", Ink.FAINT)
        if match.thinking.problem:
            chrome.message(canvas, match.thinking.problem, Ink.ERROR, box.bottom)
        if not match.is_over:
            self._field.draw(canvas, canvas.height - 2, "Your move:")

    def _draw_game(self, canvas: Canvas, box: Box) -> None:
        match, tree = self.match, self.match.tree
        top = box.y + (box.height > 12)
        y = draw_large(canvas, Box(box.x, top, box.width, box.height - 7), tree) + 1
        is_thinking = self._is_waiting and not match.is_your_turn
        news = "The search is thinking…" if is_thinking else standing(tree, ROOT)
        canvas.centre(box, y, news, Ink.BEST if match.is_over else Ink.STRONG)
        wins = "Quicker wins score more." if match.position.quick_wins else "All wins score alike."
        history = canvas.wrap(" ".join(match.position.moves), box.width - 2)
        room = box.bottom - y - 3
        if room > 0:
            for row, line in enumerate(history[-room:], y + 2):
                canvas.put(1, row, line, Ink.FAINT)
            canvas.put(1, box.bottom - 1, wins, Ink.FAINT)

    def _draw_moves(self, canvas: Canvas, box: Box) -> None:
        match, labels = self.match, self._labels()
        children = match.tree.children(ROOT)
        values = dict(match.values) if self._shows_values else {}
        pick = max if match.you is MAX else min
        best = pick(values.values()) if len(values) == len(children) else None
        rows, pitch = box.height - 1, max(map(len, labels)) + len(str(match.tree.game.win)) + 5
        page = rows * max(1, (box.width - 1) // pitch)
        typed = labels.index(self._field.text) if self._field.text in labels else -1
        first = max(typed, 0) // page * page
        for number in range(first, min(first + page, len(labels))):
            column, row = divmod(number - first, rows)
            x, y, value = box.x + 1 + column * pitch, box.y + row, values.get(children[number])
            is_best = value is not None and value == best
            figure = "" if value is None else show(value) + " *"[is_best]
            text = labels[number] + figure.rjust(pitch - 2 - len(labels[number]))
            ink = Ink.CURRENT if number == typed else Ink.BEST if is_best else Ink.PLAIN
            canvas.targets.append(
                Target(y, range(x, canvas.put(x, y, text, ink)), "move", labels[number])
            )
        notes = ["Values are from MAX's side; * is best."] * self._shows_values
        note = "↓ reaches the rest." if len(labels) > page else "".join(notes)
        canvas.put(box.x + 1, box.bottom - 1, canvas.fit(note, box.width - 1), Ink.FAINT)
