"""What all full screens share: the places above, the footer below, and the table of actions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from inspect import isawaitable
from typing import Any, ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widget import Widget

from tutor.core.presenter import Explanation
from tutor.render.terminal.buttons import Button
from tutor.render.terminal.canvas import Canvas
from tutor.session.actions.action import Action, key_name
from tutor.session.actions.table import Sections, actions_in
from tutor.session.session import Session
from tutor.system.errors import TutorError
from tutor.system.jobs import Job
from tutor.tui.host import MINIMUM_SIZE, HostApp, MaybeAwaitable, host_of, is_too_small
from tutor.tui.terminal.app import TerminalScreen
from tutor.tui.views.tree_and_panel import TreeAndPanel
from tutor.tui.widgets.action_view import ActionView, Handlers
from tutor.tui.widgets.canvas_view import ButtonClicked, CanvasView
from tutor.tui.widgets.key_footer import KeyFooter
from tutor.tui.widgets.notice import Notice
from tutor.tui.widgets.place_bar import PLACE_ACTIONS, PlaceBar

T = TypeVar("T")


class BaseScreen(TerminalScreen[None], inherit_bindings=False):
    """A full screen, whose keys, footer and help come from its sections of the table of actions.

    An action is performed by the function that `handlers` gives for its name, if there is one, and
    otherwise by the table's own handler, for which this screen is the `Frontend`.
    """

    AUTO_FOCUS = ""
    SECTIONS: ClassVar[Sections] = {}
    DIGITS_ARE_TYPED: ClassVar[bool] = False  # if so, no digit is a command
    HAS_PLACE_BAR: ClassVar[bool] = True
    WHEEL_ACTIONS: ClassVar[tuple[str, str] | None] = None  # for a notch up, and a notch down

    view: ActionView | None = None  # the main widget, if it has actions of its own

    def __init__(self, lab_sections: Sections | None = None) -> None:
        """Given the `lab_sections` that it has in a live lab, it leads to no other place."""
        super().__init__()
        self._sections = {
            title: tuple(map(self._without_typed_keys, actions))
            for title, actions in (lab_sections or self.SECTIONS).items()
        }
        self.actions = actions_in(self._sections)
        self.place_bar = PlaceBar() if self.HAS_PLACE_BAR and not lab_sections else None
        self._lab_bar = None
        if self.session.lab and self.place_bar is None:
            from tutor.tui.widgets.lab_bar import LabBar  # only a lab needs it

            self._lab_bar = LabBar(self.session.lab)
        self._heading = CanvasView(self.draw_heading, id="heading")
        self._notice = Notice("notice")
        self._warning = Notice("warning")
        self._too_small = Notice("too-small")
        self._footer_state: list[bool] | None = None
        self._has_been_left = True

    @property
    def host(self) -> HostApp:
        return host_of(self)

    # What each screen provides

    def compose_body(self) -> Iterable[Widget]:
        """Return the widgets between the heading and the footer. By default that is the view."""
        assert isinstance(self.view, Widget)
        return [self.view]

    def draw_heading(self, canvas: Canvas) -> None:
        """Draw the row under the places, which says what is open."""
        raise NotImplementedError

    def handlers(self) -> Handlers:
        """Return the function that performs each of this screen's own actions."""
        return {}

    def arrive(self) -> None:
        """React to being shown for the first time, or again after another full screen."""

    @property
    def closes_to_another_screen(self) -> bool:
        """Whether the footer should say that closing this screen goes back, and does not quit."""
        return not self.host.is_at_starting_place

    # What is shown

    def compose(self) -> ComposeResult:
        self.set_bindings(self._make_bindings())
        if self.place_bar is not None:
            yield self.place_bar
        if self._lab_bar is not None:
            yield self._lab_bar
        yield self._warning
        yield self._heading
        yield from self.compose_body()
        yield self._notice
        yield KeyFooter(self._footer_rank)
        yield self._too_small

    @property
    def background_job(self) -> Job[Any] | None:
        return None if self.view is None else self.view.background_job

    @property
    def bottom_panel(self) -> Widget | None:
        if isinstance(self.view, TreeAndPanel) and not self.view.is_panel_first:
            return self.view.panel
        return None

    def show_lab_bar(self) -> None:
        """Bring any lab's bar up to date, and tell the view how many rows that has taken."""
        if self._lab_bar is not None and isinstance(self.view, TreeAndPanel):
            self._lab_bar.show()
            rows_of_places = 1 if self.HAS_PLACE_BAR else 0  # the view has allowed for these
            self.view.borrowed_rows = self._lab_bar.rows - rows_of_places

    def update_view(self) -> None:
        """Bring the heading, the notices and the footer up to date."""
        app = self.host
        self._heading.redraw()
        self._notice.show(app.notice if self.is_active else "", app.is_error, self.bottom_panel)
        self._warning.show(app.session.warning)
        if is_too_small(self):
            self._too_small.show(
                f"This window is too small: {app.size.width}x{app.size.height}. Make it at least "
                f"{MINIMUM_SIZE.width}x{MINIMUM_SIZE.height}, or press Ctrl+C to quit."
            )
        else:
            self._too_small.show("")
        footer_state = self._current_footer_state()
        if self._footer_state is not None and footer_state != self._footer_state:
            self.refresh_bindings()
        self._footer_state = footer_state

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        if self.is_active and self._has_been_left:
            self._has_been_left = False
            self.arrive()

    def on_screen_suspend(self) -> None:
        if self.view is not None:
            self.view.pause()
        is_under_a_dialog = self in self.app.screen_stack and self.app.screen.is_modal
        if not self.is_active and not is_under_a_dialog:
            self._has_been_left = True

    # Keys and the footer

    def _without_typed_keys(self, action: Action) -> Action:
        """Return the action without its digit keys, if digits are typed on this screen."""
        if not self.DIGITS_ARE_TYPED:
            return action
        keys = [key for key in action.keys.split() if not key.isdigit()]
        return action._replace(keys=" ".join(keys))

    def _make_bindings(self) -> Iterator[Binding]:
        """Yield a binding for each action that has keys. It names the action by its index."""
        for index, action in enumerate(self.actions):
            if not action.keys:
                continue
            word = action.footer
            if word and action.name == "close" and self.closes_to_another_screen:
                word = "back"
            yield Binding(
                action.keys.replace(",", "comma").replace(" ", ","),
                _binding_action(index),
                word,
                show=bool(word),
                key_display=self._footer_key_name(action),
                priority=True,
            )

    def _footer_key_name(self, action: Action) -> str:
        """Return the short name of an action's first key, such as `^p` for Ctrl+P."""
        key = action.keys.split()[0]
        if key.startswith("ctrl+"):
            return "^" + key.removeprefix("ctrl+")
        return key_name(key, self.is_ascii)

    @cached_property
    def _index_by_binding(self) -> dict[str, int]:
        return {_binding_action(index): index for index in range(len(self.actions))}

    def _footer_rank(self, binding_action: str) -> int | None:
        """Return a binding's place in the footer's order, or None while it is not available."""
        index = self._index_by_binding[binding_action]
        return index if self._belongs_in_footer(self.actions[index]) else None

    def _current_footer_state(self) -> list[bool]:
        """Return whether each action that may come and go from the footer is there at present."""
        if self.DIGITS_ARE_TYPED or self.focused is not None:
            return [self._belongs_in_footer(action) for action in self.actions if action.footer]
        return [self._is_available(action) for action in self._conditional_footer_actions]

    @cached_property
    def _conditional_footer_actions(self) -> list[Action]:
        """The footer's actions that have conditions. Where nothing is typed, the others stay."""
        in_footer = (action for action in self.actions if action.footer)
        return [action for action in in_footer if action.when or action.why_not]

    def _belongs_in_footer(self, action: Action) -> bool:
        """Return whether the key that the footer names for an action would now perform it."""
        return self._is_available(action) and not self.takes_as_text(action.keys.partition(" ")[0])

    def takes_as_text(self, key: str) -> bool:
        """Return whether a key would now be typed, though it may be a command at other times."""
        field = self.focused
        return field is not None and field.check_consume_key(key, key if len(key) == 1 else None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Return whether a binding is in force. If not, Textual gives its key to the next one."""
        return action != "perform" or self.has(self.actions[int(str(parameters[0]))])

    def action_perform(self, index: int) -> None:
        """Perform the action that has this index, because its key was pressed."""
        self.host.attempt(lambda: self.perform(self.actions[index]))

    # The mouse

    def on_place_bar_chosen(self, message: PlaceBar.Chosen) -> None:
        self.host.attempt(lambda: self.perform(message.action))

    def on_button_clicked(self, message: ButtonClicked) -> None:
        self.host.attempt(lambda: self.press_button(message.action, message.number))

    def press_button(self, action_name: str, number: int) -> MaybeAwaitable:
        """Perform a button's action. A screen whose buttons have numbers overrides this."""
        return self.perform_by_name(action_name)

    def available_buttons(self, buttons: Iterable[Button]) -> list[Button]:
        """Return the buttons whose actions this screen has at present, and would not refuse."""
        return [
            button
            for button in buttons
            if any(map(self._is_available, self._actions_by_name.get(button.action, ())))
        ]

    def on_mouse_scroll_up(self) -> None:
        if self.WHEEL_ACTIONS:
            self.host.attempt(partial(self.perform_by_name, self.WHEEL_ACTIONS[0]))

    def on_mouse_scroll_down(self) -> None:
        if self.WHEEL_ACTIONS:
            self.host.attempt(partial(self.perform_by_name, self.WHEEL_ACTIONS[1]))

    # Performing actions

    @cached_property
    def _actions_by_name(self) -> dict[str, list[Action]]:
        by_name: dict[str, list[Action]] = {}
        for action in self.actions:
            by_name.setdefault(action.name, []).append(action)
        return by_name

    def find_action(self, name: str) -> Action:
        """Return this screen's first action that has this name."""
        return self._actions_by_name[name][0]

    def has(self, action: Action) -> bool:
        """Return whether an action applies at present. If not, its keys may mean something else."""
        return action.when is None or action.when(self)

    def _is_available(self, action: Action) -> bool:
        """Return whether an action applies at present and would not be refused."""
        return self.has(action) and not action.why_unavailable(self)

    def require_available(self, action: Action) -> None:
        """Raise TutorError with the reason, if there is one against this action at present."""
        if reason := action.why_unavailable(self):
            raise TutorError(reason)

    @cached_property
    def all_handlers(self) -> Handlers:
        """The handlers of every screen, of the view and of this screen; the later ones prevail."""
        return {
            **{action.name: partial(self._visit, place) for place, action in PLACE_ACTIONS.items()},
            "palette": self.host.open_palette,
            "theme": self._choose_theme,
            "help": self._open_help,
            "close": self.host.go_back,
            **({} if self.view is None else self.view.handlers()),
            **self.handlers(),
        }

    def perform(self, action: Action) -> MaybeAwaitable:
        """Perform an action, asking first for any text that it needs.

        Raise TutorError if it is not available, or if it fails.
        """
        if self.view is not None and not self.view.before_action(action):
            return None
        self.require_available(action)
        if handler := self.all_handlers.get(action.name):
            return handler()
        if action.question:
            return self.ask_and_start(action)
        return action.start(self, "")

    def perform_by_name(self, name: str) -> MaybeAwaitable:
        """Perform the action of this name that applies at present, if there is one."""
        action = next(filter(self.has, self._actions_by_name.get(name, ())), None)
        return None if action is None else self.perform(action)

    def ask_and_start(self, action: Action, suggestion: str = "") -> MaybeAwaitable:
        """Ask an action's question, and start the table's handler with the answer."""
        is_path = action.arguments in ("FILE", "TREE")
        return self.ask(action.question, partial(action.start, self), suggestion, is_path)

    async def ask(
        self,
        question: str,
        on_answer: Callable[[str], MaybeAwaitable],
        suggestion: str = "",
        is_path: bool = False,
    ) -> None:
        """Ask for a line of text, and pass it to `on_answer`, unless it is empty or cancelled.

        If `on_answer` raises TutorError, show the error and ask again with the same text.
        """
        from tutor.tui.dialogs.prompts import PromptDialog

        prompt = PromptDialog(question, suggestion, is_path=is_path, is_suggestion=True)
        while text := await self.app.push_screen_wait(prompt):
            try:
                if isawaitable(pending := on_answer(text)):
                    await pending
                return
            except TutorError as error:
                self.host.say(str(error), is_error=True)
            prompt = PromptDialog(question, text, is_path=is_path, is_suggestion=False)

    def _visit(self, place: str) -> None:
        """Go to a place as it was left; from within that place, go to its first screen."""
        if place == self.app.current_mode:
            self.host.go_to_start_of(place)
        else:
            self.host.go_to(place)

    async def _choose_theme(self) -> None:
        from tutor.tui.dialogs.theme_menu import ask_for_theme

        if name := await ask_for_theme(self.app):
            self.host.choose_theme(name)

    def _open_help(self) -> None:
        from tutor.tui.dialogs.help import help_dialog

        sections = {
            title: tuple(action for action in actions if not action.is_niche or self.has(action))
            for title, actions in self._sections.items()
        }
        shows_a_tree = isinstance(self.view, TreeAndPanel)
        self.app.push_screen(help_dialog(sections, self.host.glyphs, has_legend=shows_a_tree))

    def read_panel(self, explanation: Explanation) -> None:
        """Show the whole of a panel's text, which may not fit in the panel, in a dialog."""
        lines = [explanation.why]
        if explanation.working:
            lines = [*explanation.working, "", *lines]
        self.show_text("The panel in full", lines)

    def say_all(self, notices: list[str]) -> None:
        """Show some messages as one notice, if there are any."""
        if notices:
            self.say(" ".join(notices))

    def key_for(self, action_name: str) -> str:
        """Return the name of an action's first key."""
        return self.find_action(action_name).key_names(self.is_ascii)[0]

    # The Frontend protocol: what the table's handlers may ask

    @property
    def session(self) -> Session:
        return self.host.session

    @property
    def is_ascii(self) -> bool:
        return self.host.glyphs.is_ascii

    def say(self, text: str) -> None:
        """Show a notice until the next key."""
        self.host.say(text)

    def leave(self) -> None:
        """Quit the tutor."""
        self.host.exit()

    def offers(self, name: str) -> bool:
        """Return whether this screen has an action of this name."""
        return name in self._actions_by_name

    def how_to(self, name: str) -> str:
        """Return how to ask for an action here, such as `press a`."""
        return f"press {self.key_for(name)}"

    def show_text(self, title: str, lines: Sequence[str]) -> None:
        """Show a long text in a dialog that scrolls."""
        from tutor.tui.dialogs.reader import ReaderDialog, with_hanging_bullets

        rows = [self.host.glyphs.text(row) for row in "\n".join(lines).split("\n")]
        self.app.push_screen(ReaderDialog(title, partial(with_hanging_bullets, rows)))

    async def confirm(self, question: str) -> bool:
        """Ask a question, and return whether the answer is yes."""
        from tutor.tui.dialogs.prompts import ConfirmDialog

        return bool(await self.app.push_screen_wait(ConfirmDialog(question)))

    async def run_with_progress(self, label: str, task: Callable[[], T]) -> T:
        """Run a slow task, and return its result. Raise TutorError if the user cancels it."""
        return await self.host.run_job(label, task)


def _binding_action(index: int) -> str:
    """Return Textual's action string that performs the screen's action with this index."""
    return f"perform({index})"
