"""Stepping through a search. Explore, its editor, the lessons and lectures all hold this view."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, Protocol

from textual import events
from textual.app import ComposeResult
from textual.widget import Widget

from tutor.core.frame import Frame
from tutor.core.panels import Counters, Ruler, find_panel
from tutor.core.presenter import Explanation
from tutor.core.tree import NO_NODE, ROOT
from tutor.explain.phrases import node_subject
from tutor.games.tree import GameTree
from tutor.render.terminal import bars, panel, panes, view
from tutor.render.terminal.buttons import Button
from tutor.render.terminal.canvas import Canvas, Style
from tutor.render.terminal.highlights import PANE, RANGE, STEP, TAB, Highlights
from tutor.render.terminal.layout import MOST_NODES
from tutor.session.actions import changing
from tutor.session.actions.action import Action, TreeFrontend, as_sentence
from tutor.session.actions.stepping import worked_lines
from tutor.session.actions.table import STEPPING
from tutor.session.workspace import Workspace
from tutor.system.errors import TutorError
from tutor.system.jobs import Job
from tutor.tui.host import MaybeAwaitable, host_of, layout_size
from tutor.tui.views.node_editing import DOUBLE_CLICK_OFFERS, NodeEditing
from tutor.tui.views.timers import Autoplay, PlayoutAnimation
from tutor.tui.views.tree_and_panel import TreeAndPanel
from tutor.tui.widgets.action_view import Handlers
from tutor.tui.widgets.canvas_view import CanvasView
from tutor.tui.widgets.place_bar import PlaceBar
from tutor.tui.widgets.timeline import Timeline
from tutor.tui.widgets.tree_view import TreeView

_USUAL_OTHER_ROWS = 4  # the places, the heading, the timeline or a field, and the footer
_NARROWEST_FOR_STATUS = 80  # columns, for the step's number to fit beside the places
_AUTOPLAY_ACTIONS = ("play", "faster", "slower")
_MOVING_ACTIONS = {action.name for action in STEPPING} - {"faster", "slower", "stop", "prune"}

_BACK = Button("◀ Back", "back")
_NEXT = Button("Next ▶", "next")
_AUTO = Button("Auto", "play")
_STOP = Button("Stop", "play", style=Style.CURRENT)  # as wide as Auto, so that no button moves
_RANDOM = Button("Random", "random")
_UNDO = Button("Undo", "undo")


class SteppingFrontend(TreeFrontend, Protocol):
    """The screen that holds a SteppingView."""

    def key_for(self, action_name: str) -> str:
        """Return the name of an action's first key."""

    def available_buttons(self, buttons: Iterable[Button]) -> list[Button]:
        """Return the buttons whose actions can be performed at present."""

    def perform_by_name(self, name: str) -> MaybeAwaitable:
        """Perform the action of this name, if there is one that applies at present."""


class SteppingView(TreeAndPanel):
    """The tree, the panel and the timeline of a workspace's search, at its cursor."""

    def __init__(
        self,
        frontend: SteppingFrontend,
        workspace: Workspace,
        panel_view: CanvasView,
        *,
        get_highlights: Callable[[], Highlights] | None = None,
        strip: Widget | None = None,
        has_timeline: bool = True,
    ) -> None:
        """Make the view.

        `frontend` is its screen, which the session's handlers act on. `get_highlights` replaces
        the cursor's own highlights, and `strip` goes between the tree and the panel.
        """
        super().__init__(panel_view, _USUAL_OTHER_ROWS)
        self.frontend = frontend
        self.workspace = workspace
        self.frame = workspace.cursor.frame  # the one on show
        self.timeline = Timeline() if has_timeline else None
        self.autoplay = Autoplay(self, lambda: self.workspace.cursor)
        self.wants_folds: bool | None = None  # None leaves that to the tree's size
        self.click_selects = True
        self.timeline_seeks = True
        self._get_highlights = get_highlights or self.cursor_highlights
        self._strip = strip
        self._playout = PlayoutAnimation(self)
        self._node_editing = NodeEditing(self.tree_view, frontend)
        self._panel_state = panel.StepPanel()
        self._shown_work = workspace.work
        self._is_recording = False
        self._is_step_count_in_heading = True

    def compose(self) -> ComposeResult:
        widgets = self.tree_view, self._strip, self.panel, self.timeline
        return [widget for widget in widgets if widget is not None]

    @property
    def background_job(self) -> Job[Any]:
        return self.workspace.cursor.recording

    def handlers(self) -> Handlers:
        return {
            **super().handlers(),
            **self._node_editing.handlers(),
            "play": self.autoplay.toggle,
            "faster": partial(self._change_speed, 1),
            "slower": partial(self._change_speed, -1),
            "fold": self._toggle_fold,
            "zoom": self._toggle_folding,
            "side": self._show_next_pane,
            "log": self._open_log,
            "working": self._open_worked_answer,
            "random_min": self._ask_about_random_min,
            "edit": self.open_editor,
            "set": self._open_settings,
            "algorithms": self._choose_algorithm,
            "depth": self._open_depth_form,
        }

    def before_action(self, action: Action) -> bool:
        """Stop the autoplay, unless the action is about it.

        Instead of a step that must wait for blank leaves, say what is wanted.
        """
        if action.name not in _AUTOPLAY_ACTIONS:
            self.autoplay.stop()
        if self._is_asking_for_blanks and action.name in _MOVING_ACTIONS:
            self.workspace.cursor.selected = NO_NODE  # so that the panel offers to fill them
            wanted = self._node_editing.describe_blanks()
            self.frontend.say(f"First, {wanted}. Press Enter to type, or r to roll the dice.")
            return False
        return True

    def pause(self) -> None:
        self.autoplay.stop()

    # What is shown

    def cursor_highlights(self) -> Highlights:
        """Return the highlights for the cursor's selected node and its open fold."""
        cursor = self.workspace.cursor
        return Highlights(cursor.selected, cursor.opened, awaited=cursor.awaited_leaves)

    @property
    def _is_asking_for_blanks(self) -> bool:
        """Whether the search is waiting for blank leaves, on a screen that can fill them."""
        return bool(self.workspace.cursor.awaited_leaves) and self.frontend.offers("fill")

    @property
    def _is_folded(self) -> bool:
        return view.is_folded(self.workspace.tree, self.wants_folds)

    @property
    def step_count(self) -> str:
        """Text such as `step 3/37`, with a plus sign while more steps are being recorded."""
        if not len(self.frame.trace) and not self._is_recording:
            return "no steps yet"
        more = "+" if self._is_recording else ""
        return f"step {self.frame.index + 1}/{len(self.frame.trace)}{more}"

    def show_step(self, place_bar: PlaceBar | None, frame: Frame | None = None) -> None:
        """Show the cursor's frame, or the one given, and have the session save the workspace.

        The step's number goes in the place bar if there is room, and otherwise in the heading.
        """
        cursor = self.workspace.cursor
        if self.workspace.work is not self._shown_work:  # a wish for folds is about one tree only
            self._shown_work = self.workspace.work
            self.wants_folds = None
        if cursor.index != self.frame.index:
            self._panel_state.scrolls.clear()
        previous_frame = self.frame
        self._is_recording = cursor.recording.is_running
        self.frame = frame or cursor.frame
        self._playout.follow(previous_frame, self.frame)
        self._panel_state.played = self._playout.moves_shown
        self._show_step_count(place_bar)
        highlights = self._get_highlights()._replace(played=self._playout.moves_shown)
        self.show_tree(self.frame, highlights, self._is_folded)
        if self.timeline is not None:
            speed = self.autoplay.speed if self.autoplay.is_playing else None
            self.timeline.show(cursor, self.frame, self._timeline_buttons(), speed)
        self.frontend.session.autosave(self.workspace)

    def show_no_step(self, place_bar: PlaceBar | None) -> None:
        """Hide the tree and the step's number, and give the panel the tree's rows."""
        self.autoplay.stop()
        if place_bar is not None:
            place_bar.show_status("")
        self.show_only_panel()

    def _timeline_buttons(self) -> list[Button]:
        """Return the buttons beside the timeline that apply on this screen at present."""
        buttons = [_BACK, _NEXT, _STOP if self.autoplay.is_playing else _AUTO, _RANDOM]
        if self.workspace.can_undo and not self.autoplay.is_playing:
            buttons.append(_UNDO)
        return self.frontend.available_buttons(buttons)

    def _show_step_count(self, place_bar: PlaceBar | None) -> None:
        self._is_step_count_in_heading = True
        if place_bar is not None:
            has_room = place_bar.display and self.app.size.width >= _NARROWEST_FOR_STATUS
            self._is_step_count_in_heading = not has_room
            place_bar.show_status(self.step_count if has_room else "")

    def draw_heading(self, canvas: Canvas, title: str, facts: Sequence[str] | None = None) -> None:
        """Draw a title, the settings, some facts and the search's counters.

        Without any `facts`, the step's number is shown here unless the place bar has it.
        """
        if facts is None:
            facts = [self.step_count] if self._is_step_count_in_heading else []
        presenter = self.frame.presenter
        if counters := find_panel(presenter.panels(), Counters):
            facts = [*facts, *counters.texts]
        brief_settings = presenter.settings_text(is_brief=True)
        bars.draw_heading(canvas, title, presenter.settings_text(), list(facts), brief_settings)

    def explanation(self) -> Explanation:
        """Return the text on the step or the selected node; or why the search cannot start."""
        if self._is_asking_for_blanks:
            return self._node_editing.explain_blanks()
        cursor = self.workspace.cursor
        explanation = cursor.explanation(self.frame)
        cannot_start = cursor.problem and not self.frame.started and cursor.selected == NO_NODE
        if cannot_start and not self.frame.tree.is_lazy and self.frontend.offers("edit"):
            settings_key = self.frontend.key_for("set")
            advice = f"{self.frontend.how_to('edit')} to edit, or {settings_key} for the settings"
            return explanation._replace(why=f"{explanation.why} {as_sentence(advice)}")
        return explanation

    def draw_panel(self, canvas: Canvas, explanation: Explanation) -> None:
        """Draw the usual panel: an explanation and its offers, with the code or another pane."""
        self._panel_state.is_board_shown = self._is_board_shown()
        offers = self.frontend.available_buttons(self._node_editing.offers())
        selected = self.workspace.cursor.selected
        self._panel_state.draw(canvas, self.frame, explanation, selected, offers)

    # Questions about the way in which the tree is drawn

    def _is_board_shown(self) -> bool:
        """Return whether the tree's picture includes the board, so that the panel need not."""
        highlights = self._get_highlights()
        glyphs = host_of(self).glyphs
        return view.shows_board(self.frame, highlights, self._is_folded, self.tree_size, glyphs)

    def open_nodes(self) -> Sequence[int] | None:
        """Return the nodes whose children are on show, or None if the tree has no folds."""
        frame = self.workspace.cursor.frame
        glyphs = host_of(self).glyphs
        return view.open_nodes(
            frame, self._get_highlights(), self._is_folded, self.tree_size, glyphs
        )

    def _is_game_too_large_to_unfold(self) -> bool:
        """Return whether a game's tree is drawn folded only because the window is too small."""
        return not self._is_folded and view.is_too_large_to_unfold(
            self.frame, self._get_highlights(), self.tree_size, host_of(self).glyphs
        )

    # The mouse

    def on_tree_view_node_clicked(self, message: TreeView.NodeClicked) -> None:
        """Select the node, or set the unknown leaf to the range of its ruler that was clicked."""
        self.autoplay.stop()
        if message.part == RANGE:
            message.stop()
            host_of(self).attempt(lambda: self._choose_range(message.node))
        elif self.click_selects:
            host_of(self).attempt(lambda: self._click_node(message.node, message.is_double))

    def _click_node(self, node: int, is_double: bool) -> MaybeAwaitable:
        """Select a node. After a double click, swap the players at the root, or change a value."""
        if is_double:
            self.workspace.cursor.selected = node
            if offers := self.frontend.available_buttons(DOUBLE_CLICK_OFFERS):
                return self.frontend.perform_by_name(offers[0].action)
        self._select_or_fold(node)
        return None

    def _choose_range(self, index: int) -> None:
        """Give the unknown leaf a value in one of its ruler's ranges."""
        from tutor.session.actions.letters import set_unknown

        if ruler := find_panel(self.frame.presenter.panels(), Ruler):
            set_unknown(self.frontend, ruler.letter, ruler.samples[index])

    def _select_or_fold(self, node: int) -> None:
        """Select a node. If it is an inner node that is selected already, open or close it."""
        cursor = self.workspace.cursor
        if cursor.selected == node and not self.workspace.tree.is_leaf(node):
            self._toggle_fold()
        cursor.selected = node

    def on_timeline_step_chosen(self, message: Timeline.StepChosen) -> None:
        if self.timeline_seeks:
            self._go_to_step(message.index)

    def _go_to_step(self, index: int) -> None:
        self.autoplay.stop()
        self.workspace.cursor.go(index)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Show the pane whose tab was clicked, or go to the step whose row was clicked."""
        target = self.panel.target_at(event, TAB, STEP)
        if target is None:
            return
        if target.part == TAB:
            self._panel_state.chosen = panes.Panes(self.frame).names[target.number]
        else:
            self._go_to_step(target.number)

    def _scroll_pane(self, event: events.MouseEvent, direction: int) -> None:
        """Scroll the pane under the mouse. If it does not scroll, leave the event to the screen."""
        target = self.panel.target_at(event, PANE)
        if target is None:
            return
        pane = panes.Panes(self.frame).names[target.number]
        if pane in (panes.LOG, panes.WORKING):
            event.stop()
            scrolls = self._panel_state.scrolls
            scrolls[pane] = scrolls.get(pane, 0) + direction

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._scroll_pane(event, 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._scroll_pane(event, -1)

    # Actions

    def _change_speed(self, direction: int) -> None:
        """Make the autoplay faster (1) or slower (-1)."""
        self.autoplay.change_speed(direction)
        if not self.autoplay.is_playing:
            self.frontend.say(f"Speed: {self.autoplay.speed:g} a second. Press space to play.")

    def _toggle_fold(self) -> None:
        """Open or close the fold at the selected node. Raise TutorError if that is a leaf."""
        cursor = self.workspace.cursor
        tree = self.workspace.tree
        node = cursor.selected
        if node == NO_NODE:
            return
        open_nodes = self.open_nodes()
        if open_nodes is None:
            return
        if tree.is_leaf(node):
            raise TutorError(f"{node_subject(tree, node)} is a leaf: there is nothing to open.")
        cursor.opened = max(tree.parents[node], ROOT) if node in open_nodes else node

    def _toggle_folding(self) -> None:
        """Switch between the whole tree and the folded one. Raise TutorError if it is too large."""
        if not view.can_unfold(self.workspace.tree):
            raise TutorError(f"A tree of over {MOST_NODES:,} nodes is always folded.")
        if self._is_game_too_large_to_unfold():
            raise TutorError("This game's tree is too large for the window, so it is folded.")
        self.wants_folds = not self._is_folded

    def _show_next_pane(self) -> None:
        self._panel_state.next_tab(self.frame, self.app.size.width)

    async def _open_log(self) -> None:
        """List every step, and go to the one that is chosen. Raise TutorError if there is none."""
        from tutor.tui.dialogs.pager import PagerDialog

        frame = self.frame
        if not frame.started:
            raise TutorError("There are no steps yet.")
        log = PagerDialog(
            "Every step",
            row_count=len(frame.trace),
            make_row=partial(panes.log_row, frame, glyphs=host_of(self).glyphs),
            cursor=frame.index,
            cut_rows=frame.trace.cut_steps,
        )
        index = await self.app.push_screen_wait(log)
        if index is not None:
            self.workspace.cursor.go(index)

    async def _open_worked_answer(self) -> None:
        from tutor.tui.dialogs.pager import text_pager

        lines = await worked_lines(self.frontend)
        width = layout_size(self).width
        self.app.push_screen(text_pager("The worked answer", lines, width, host_of(self).glyphs))

    async def _ask_about_random_min(self) -> None:
        """Show the results against both opponents, and offer to step through the random one."""
        from tutor.explain.random_opponent import QUESTION
        from tutor.session.actions import random_opponent
        from tutor.tui.dialogs.pager import text_pager

        lines = await random_opponent.answer_lines(self.frontend)
        lines += ["", "Press Enter to step through the tree with a random MIN, or q to go back."]
        width = layout_size(self).width
        pager = text_pager(QUESTION, lines, width, host_of(self).glyphs, has_offer=True)
        if await self.app.push_screen_wait(pager) is not None:
            await random_opponent.open_random_tree(self.frontend, "")

    def open_editor(self, lesson_task: str = "") -> None:
        """Open the tree's editor, which keeps any task in sight; or set up a game's position."""
        tree = self.workspace.tree
        if isinstance(tree, GameTree):
            host_of(self).open_set_up(
                tree.position, partial(changing.set_root_position, self.frontend)
            )
        else:
            host_of(self).open_editor(self.workspace, self.wants_folds, lesson_task)

    def _open_settings(self) -> None:
        from tutor.tui.dialogs.search_settings import settings_form

        self.app.push_screen(settings_form(self.frontend))

    def _open_depth_form(self) -> None:
        from tutor.tui.dialogs.search_settings import depth_form

        self.app.push_screen(depth_form(self.frontend))

    async def _choose_algorithm(self) -> None:
        from tutor.tui.dialogs.search_settings import algorithm_menu

        menu = algorithm_menu(self.workspace.settings.algorithm)
        if name := await self.app.push_screen_wait(menu):
            changing.change_setting(self.frontend, "algorithm", name)
