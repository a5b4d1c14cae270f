"""A page that steps through a workspace's search. Explore, its editor and the lessons are such."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from textual import events

from tutor.core import catalogue
from tutor.core.frame import Frame
from tutor.core.panels import Counters, Ruler, find_panel
from tutor.core.presenter import Explanation
from tutor.core.tree import NO_NODE, ROOT
from tutor.explain.phrases import node_subject
from tutor.games.position_tree import PositionTree
from tutor.games.tree import GameTree
from tutor.render.terminal import chrome, panel, panes, view
from tutor.render.terminal.canvas import Canvas
from tutor.render.terminal.folded import open_path
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.layout import MOST_NODES
from tutor.render.terminal.ruler import RANGE
from tutor.render.terminal.working_pane import STEP
from tutor.session.actions import changing
from tutor.session.actions.action import Action, sentence
from tutor.session.actions.stepping import worked_lines
from tutor.session.workspace import Workspace
from tutor.system.errors import TutorError
from tutor.system.jobs import Job
from tutor.tui.autoplay import Autoplay
from tutor.tui.host import layout_size
from tutor.tui.playback import Playback
from tutor.tui.screens.page import MaybeAwaitable
from tutor.tui.screens.tree_page import TreePage
from tutor.tui.widgets.timeline import Timeline
from tutor.tui.widgets.tree_view import TreeView

if TYPE_CHECKING:
    from tutor.render.terminal.game_view import Arrangement

_PLACES_AND_COUNT = 80  # columns


def counters_of(frame: Frame) -> list[str]:
    counters = find_panel(frame.presenter.panels(), Counters)
    return counters.texts if counters else []


class SteppingPage(TreePage):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.frame = workspace, workspace.cursor.frame
        self.timeline = Timeline()
        self.autoplay = Autoplay(self, lambda: self.workspace.cursor)
        self._playback = Playback(self)
        self.wants_folds: bool | None = None
        self._boxes = panel.Panel()
        self._is_recording, self._work = False, workspace.work

    @property
    def background_job(self) -> Job[Any]:
        return self.workspace.cursor.recording

    @property
    def marks(self) -> Highlights:
        return Highlights(self.workspace.cursor.selected, self.workspace.cursor.opened)

    @property
    def is_folded(self) -> bool:
        return view.is_folded(self.workspace.tree, self.wants_folds)

    @property
    def heading(self) -> str:
        return self.workspace.document.title

    def frame_to_show(self) -> Frame:
        return self.workspace.cursor.frame

    def in_full(self) -> Explanation:
        cursor = self.workspace.cursor
        told = cursor.explanation(self.frame)
        is_stuck = cursor.problem and not self.frame.started and cursor.selected == NO_NODE
        if is_stuck and not self.frame.tree.is_lazy and self.offers("edit"):
            ways = f"{self.how('edit')} to edit, or {self.named('set').keys} for the settings"
            return told._replace(why=f"{told.why} {sentence(ways)}")
        return told

    def update(self) -> None:
        super().update()
        cursor = self.workspace.cursor
        if self.workspace.work is not self._work:  # a wish about one tree is not about the next
            self._work, self.wants_folds = self.workspace.work, None
        if cursor.index != self.frame.index:
            self._boxes.scrolls.clear()
        before, self._is_recording, self.frame = (
            self.frame,
            cursor.recording.is_running,
            self.frame_to_show(),
        )
        self._playback.follow(before, self.frame)
        self._boxes.played = self._playback.played
        self.place_bar.show(self.step_count if self._counts_beside_places else "")
        self.show_tree(
            self.frame, self.marks._replace(played=self._playback.played), self.is_folded
        )
        remark = f" playing, {self.autoplay.speed:g}/s" if self.autoplay.is_on else ""
        self.timeline.show(cursor, self.frame, remark)
        self.session.note(self.workspace)

    @property
    def step_count(self) -> str:
        return f"step {self.frame.index + 1}/{len(self.frame.trace)}{'+' * self._is_recording}"

    @property
    def _counts_beside_places(self) -> bool:
        return self.app.size.width >= _PLACES_AND_COUNT

    def draw_heading(self, canvas: Canvas) -> None:
        facts = [] if self._counts_beside_places else [self.step_count]
        facts, describe = facts + counters_of(self.frame), self.frame.settings.describe
        chrome.header(canvas, self.heading, describe(), facts, describe(is_brief=True))

    def draw_panel(self, canvas: Canvas) -> None:
        game = self._game_arrangement(self.frame)
        self._boxes.is_board_shown = game is not None and game.shows_the_board
        if self.frame.move_order.is_growing:
            from tutor.render.terminal.growing import side_of

            self._boxes.is_board_shown = side_of(self.frame, self.tree_room) > 0
        self._boxes.draw(canvas, self.frame, self.in_full(), self.workspace.cursor.selected)

    def open_nodes(self) -> Sequence[int] | None:
        frame = self.workspace.cursor.frame
        if frame.move_order.is_growing:  # its view opens wherever the selection goes
            return None
        if (game := self._game_arrangement(frame)) and game.whole:
            return [
                node
                for level in game.whole[0].levels
                for node in level
                if frame.move_order.drawn_children(node)
            ]
        return open_path(frame, self.marks) if self.is_folded or frame.tree.is_lazy else None

    def _game_arrangement(self, frame: Frame) -> "Arrangement | None":
        if not isinstance(frame.tree, PositionTree) or frame.move_order.is_growing:
            return None
        from tutor.render.terminal.game_view import arrange

        return arrange(frame, self.marks, self.is_folded, self.tree_room, self.tutor.glyphs)

    async def take_node(self, text: str) -> tuple[int, str]:
        return self.workspace.cursor.selected, text

    def perform(self, action: Action) -> MaybeAwaitable:
        if action.name not in ("play", "faster", "slower"):
            self.autoplay.stop()
        return super().perform(action)

    def on_screen_suspend(self) -> None:
        self.autoplay.stop()

    # The mouse

    def on_tree_view_node_clicked(self, message: TreeView.NodeClicked) -> None:
        self.autoplay.stop()
        if message.part != RANGE:
            self.tutor.attempt(lambda: self.click(message.node))
        elif ruler := find_panel(self.frame.presenter.panels(), Ruler):
            self.tutor.attempt(
                lambda: changing.put_unknown(self, ruler.letter, ruler.samples[message.node])
            )

    def click(self, node: int) -> MaybeAwaitable:
        if self.workspace.cursor.selected == node and not self.workspace.tree.is_leaf(node):
            self.do_fold("")
        self.workspace.cursor.selected = node
        return None

    def on_timeline_sought(self, message: Timeline.Sought) -> None:
        self.autoplay.stop()
        self.workspace.cursor.go(message.index)

    def wheel(self, direction: int) -> MaybeAwaitable:
        return self.perform(self.named("next" if direction > 0 else "back"))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        target = self.panel.target_at(event, panel.TAB, STEP)
        if target and target.part == panel.TAB:
            self._boxes.chosen = panes.panes_of(self.frame)[target.number]
        elif target:
            self.autoplay.stop()
            self.workspace.cursor.go(target.number)

    def _wheel_at(self, event: events.MouseEvent, direction: int) -> None:
        target = self.panel.target_at(event, panel.PANE)
        pane = panes.panes_of(self.frame)[target.number] if target else ""
        if pane in (panes.LOG, panes.WORKING):
            self._boxes.scrolls[pane] = self._boxes.scrolls.get(pane, 0) + direction
        else:
            self.tutor.attempt(lambda: self.wheel(direction))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel_at(event, 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel_at(event, -1)

    # Actions that are about how things are shown

    def do_play(self, _: str) -> None:
        self.autoplay.toggle()

    def _change_speed(self, by: int) -> None:
        self.autoplay.change_speed(by)
        if not self.autoplay.is_on:
            self.say(f"Speed: {self.autoplay.speed:g} a second. Press space to play.")

    def do_faster(self, _: str) -> None:
        self._change_speed(1)

    def do_slower(self, _: str) -> None:
        self._change_speed(-1)

    def do_fold(self, _: str) -> None:
        cursor, tree = self.workspace.cursor, self.workspace.tree
        if (node := cursor.selected) == NO_NODE or (shown := self.open_nodes()) is None:
            return
        if tree.is_leaf(node):
            raise TutorError(f"{node_subject(tree, node)} is a leaf: there is nothing to open.")
        cursor.opened = max(tree.parents[node], ROOT) if node in shown else node

    def do_zoom(self, _: str) -> None:
        if not view.can_unfold(self.workspace.tree):
            raise TutorError(f"A tree of over {MOST_NODES:,} nodes is always folded.")
        game = self._game_arrangement(self.frame)
        if game and self.frame.tree.is_lazy and not (game.whole or self.is_folded):
            raise TutorError("This game's tree is too large for the window, so it is folded.")
        self.wants_folds = not self.is_folded

    def do_side(self, _: str) -> None:
        self._boxes.turn(self.frame, self.app.size.width)

    async def do_log(self, _: str) -> None:
        from tutor.tui.dialogs.rows import Rows

        frame, glyphs = self.frame, self.tutor.glyphs
        if not frame.started:
            raise TutorError("There are no steps yet.")
        log = Rows(
            "Every step",
            len(frame.trace),
            partial(panes.log_row, frame, glyphs=glyphs),
            frame.index,
            frame.trace.cut_steps,
        )
        if (index := await self.app.push_screen_wait(log)) is not None:
            self.workspace.cursor.go(index)

    async def do_working(self, _: str) -> None:
        from tutor.tui.dialogs.rows import text_rows

        lines = await worked_lines(self)
        self.app.push_screen(
            text_rows("The worked answer", lines, layout_size(self).width, self.tutor.glyphs)
        )

    def editing_task(self) -> str:
        """What the learner has been asked to do, to keep in sight while they edit."""
        return ""

    def do_edit(self, _: str) -> None:
        from tutor.tui.screens.editor import Editor
        from tutor.tui.screens.set_up import SetUpScreen

        workspace = self.workspace
        if isinstance(workspace.tree, GameTree):
            take = partial(changing.take_position, self)
            self.app.push_screen(SetUpScreen(workspace.tree.position, take))
        else:
            self.app.push_screen(Editor(workspace, self.wants_folds, self.editing_task()))

    def ask_set(self) -> None:
        from tutor.tui.dialogs import forms

        self.app.push_screen(forms.Form("Settings", forms.setting_rows(self)))

    async def do_algorithms(self, _: str) -> None:
        from tutor.tui.dialogs.menu import Menu

        remarks = catalogue.options()["algorithm"].choice_help
        choices = {
            name: about.removeprefix(name).removeprefix(" is").strip()
            for name, about in remarks.items()
        }
        if name := await self.app.push_screen_wait(
            Menu("Algorithm", choices, self.workspace.settings.algorithm)
        ):
            changing.choose(self, "algorithm", name)

    def ask_depth(self) -> None:
        from tutor.tui.dialogs import forms

        if problem := self.workspace.settings.with_changes(depth=1).unused_option_message(
            ["depth"]
        ):
            raise TutorError(problem)
        if not self.workspace.tree.is_lazy and self.workspace.tree.is_leaf(ROOT):
            raise TutorError("This tree is a single leaf.")
        self.app.push_screen(forms.Form("Depth limit", [forms.depth_row(self)]))
