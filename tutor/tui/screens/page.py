"""A full screen: the places above, the footer below, and keys from the table of actions."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from inspect import isawaitable
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from tutor.render.terminal.canvas import Canvas
from tutor.session.actions.action import Action, key_name
from tutor.session.actions.table import Sections, actions_in
from tutor.session.session import Session
from tutor.system.errors import TutorError
from tutor.tui import themes
from tutor.tui.host import SMALLEST, View, is_too_small
from tutor.tui.terminal.app import set_bindings
from tutor.tui.widgets.canvas_view import CanvasView
from tutor.tui.widgets.key_bar import KeyBar
from tutor.tui.widgets.notice import Notice
from tutor.tui.widgets.place_bar import PlaceBar

T = TypeVar("T")
MaybeAwaitable = Awaitable[None] | None

FIXED_ROWS = 4  # the places, the heading, the status row and the footer


def _share_a_place(action: Action, following: Action) -> bool:
    """Return whether two neighbours, such as left and right, have one word in the footer."""
    return (
        bool(action.footer) and action.footer == following.footer and action.name != following.name
    )


class Page(View[None], inherit_bindings=False):
    """An action's arguments are asked for by `ask_<name>`, if there is one, or else by a prompt."""

    SECTIONS: ClassVar[Sections] = {}
    AUTO_FOCUS = ""
    digits_are_typed = False
    has_legend = False

    def __init__(self) -> None:
        super().__init__()
        self._sections = {
            title: tuple(map(self._as_it_is_here, each)) for title, each in self.SECTIONS.items()
        }
        self.actions = actions_in(self._sections)
        self._in_footer: list[bool] = []
        self.place_bar = PlaceBar(self.digits_are_typed)
        self._heading = CanvasView(self.draw_heading, id="heading")
        self._notice, self._warning, self._too_small = map(
            Notice, ("notice", "warning", "too-small")
        )

    def _table_bindings(self) -> Iterator[Binding]:
        keyed = [(number, each) for number, each in enumerate(self.actions) if each.keys]
        names: list[str] = []
        for (number, action), following in zip(keyed, [*keyed[1:], None], strict=True):
            first = action.keys.split()[0]
            names.append(
                f"^{first[5:]}" if first.startswith("ctrl+") else key_name(first, self.is_ascii)
            )
            is_shared = following is not None and _share_a_place(action, following[1])
            shown = ("/" if names[0].isascii() else "").join(names)
            word = "back" if action.footer == "quit" and self.goes_back else action.footer
            keys = action.keys.replace(",", "comma").replace(" ", ",")
            is_shown = bool(word) and not is_shared
            yield Binding(keys, f"do({number})", word, is_shown, shown, priority=True)
            if not is_shared:
                names = []

    def _as_it_is_here(self, action: Action) -> Action:
        keys = [key for key in action.keys.split() if not (key.isdigit() and self.digits_are_typed)]
        return action._replace(keys=" ".join(keys))

    # What is shown

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def draw_heading(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        set_bindings(self, self._table_bindings())
        yield from (self.place_bar, self._warning, self._heading, *self.body(), self._notice)
        yield KeyBar(self._place_in_footer)
        yield self._too_small

    def _place_in_footer(self, binding: str) -> int | None:
        number = int(binding.removeprefix("do(").removesuffix(")"))
        return number if self._is_in_footer(self.actions[number]) else None

    def _is_in_footer(self, action: Action) -> bool:
        return self.has(action) and not action.reason_against(self)

    def update(self) -> None:
        app, (width, height) = self.tutor, self.app.size
        self._heading.redraw()
        self._notice.show(app.notice if self.is_active else "", app.is_error)
        self._warning.show(app.session.warning)
        self._too_small.show(
            f"This window is too small: {width}x{height}. "
            f"Make it at least {SMALLEST[0]}x{SMALLEST[1]}, or press Ctrl+C to quit."
            if is_too_small(self)
            else ""
        )
        in_footer = [self._is_in_footer(action) for action in self.actions if action.footer]
        if self._in_footer and in_footer != self._in_footer:
            self.refresh_bindings()
        self._in_footer = in_footer

    # Running actions

    def has(self, action: Action) -> bool:
        return action.when is None or action.when(self)

    def named(self, name: str) -> Action:
        return next(action for action in self.actions if action.name == name)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "do" or self.has(self.actions[int(str(parameters[0]))])

    def action_do(self, number: int) -> None:
        self.tutor.attempt(lambda: self.perform(self.actions[number]))

    def on_place_bar_chosen(self, message: PlaceBar.Chosen) -> None:
        self.tutor.attempt(lambda: self.perform(message.action))

    def perform(self, action: Action) -> MaybeAwaitable:
        if reason := action.reason_against(self):
            raise TutorError(reason)
        ask: Callable[[], MaybeAwaitable] | None = getattr(self, f"ask_{action.name}", None)
        if ask:
            return ask()
        if action.question:
            return self.ask_for(action)
        return action.start(self, "")

    def ask_for(self, action: Action, suggestion: str = "") -> MaybeAwaitable:
        is_path = action.arguments in ("FILE", "TREE")
        return self.ask(action.question, lambda text: action.start(self, text), suggestion, is_path)

    async def ask(
        self,
        question: str,
        take: Callable[[str], MaybeAwaitable],
        suggestion: str = "",
        is_path: bool = False,
    ) -> None:
        """An answer that is refused comes back, to be mended."""
        from tutor.tui.dialogs.asking import Prompt

        prompt = Prompt(question, suggestion, is_path, is_suggestion=True)
        while text := await self.app.push_screen_wait(prompt):
            try:
                if isawaitable(rest := take(text)):
                    await rest
                return
            except TutorError as error:
                self.tutor.say(str(error), is_error=True)
            prompt = Prompt(question, text, is_path, is_suggestion=False)

    # What handlers may ask of a front end

    @property
    def session(self) -> Session:
        return self.tutor.session

    @property
    def is_ascii(self) -> bool:
        return self.tutor.glyphs.is_ascii

    def say(self, text: str) -> None:
        self.tutor.say(text)

    def offers(self, name: str) -> bool:
        return any(action.name == name for action in self.actions)

    def how(self, name: str) -> str:
        return f"press {self.named(name).key_names(self.is_ascii)[0]}"

    def read(self, title: str, lines: Sequence[str]) -> None:
        from tutor.tui.dialogs.reader import Reader

        text = Content("\n".join(map(self.tutor.glyphs.text, "\n".join(lines).split("\n"))))
        self.app.push_screen(Reader(title, lambda width: text))

    async def confirm(self, question: str) -> bool:
        from tutor.tui.dialogs.asking import Confirm

        return bool(await self.app.push_screen_wait(Confirm(question)))

    async def work(self, label: str, task: Callable[[], T]) -> T:
        return await self.tutor.work(label, task)

    # The actions of every page

    @property
    def goes_back(self) -> bool:
        """Whether `q` leads to another screen, and not out of the app."""
        return not self.tutor.is_at_home

    def _visit(self, place: str) -> None:
        """From within a place, its key leads to its first screen."""
        is_here = place == self.app.current_mode
        (self.tutor.go_to_start_of if is_here else self.tutor.go_to)(place)

    def do_to_explore(self, _: str) -> None:
        self._visit("explore")

    def do_to_learn(self, _: str) -> None:
        self._visit("learn")

    def do_to_practise(self, _: str) -> None:
        self._visit("practise")

    def do_to_play(self, _: str) -> None:
        self._visit("play")

    def do_to_library(self, _: str) -> None:
        self._visit("library")

    def do_palette(self, _: str) -> None:
        from tutor.tui.dialogs.palette import Palette

        self.app.push_screen(Palette())

    async def do_theme(self, _: str) -> None:
        from tutor.tui.dialogs.menu import Menu

        choices = {name: themes.about(name) for name in themes.THEMES}
        if name := await self.app.push_screen_wait(Menu("Theme", choices, self.app.theme)):
            self.tutor.choose_theme(name)

    def do_help(self, _: str) -> None:
        from tutor.tui.dialogs.help import help_page

        sections = {
            title: tuple(each for each in actions if not each.is_niche or self.has(each))
            for title, actions in self._sections.items()
        }
        self.app.push_screen(help_page(sections, self.tutor.glyphs, self.has_legend))

    def do_close(self, _: str) -> None:
        self.tutor.leave()
