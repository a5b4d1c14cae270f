"""Stepping through a search and inspecting its nodes. Every page that steps builds on this."""

from tutor.drawing.canvas import Box, Canvas, Ink, Target
from tutor.drawing.folded import open_path
from tutor.drawing.layout import MOST_NODES
from tutor.drawing.painter import Marks
from tutor.explain.phrases import Explanation
from tutor.model.tree import NO_NODE, ROOT
from tutor.search.frame import Frame
from tutor.session.workspace import LAST_STEP, Study
from tutor.system.errors import TutorError
from tutor.tui import chrome, treeview
from tutor.tui.dialogs import Prompt
from tutor.tui.page import Key, Page
from tutor.tui.panel import draw_panel, read_in_full
from tutor.tui.shell import Shell

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 30)  # steps a second
_PROGRESS_SECONDS = 0.25

STEP_KEYS = (
    Key("left h", "previous", "previous step", "step"),
    Key("right l", "next", "next step", "step"),
    Key("space", "play", "play or pause", "play"),
    Key("+ =", "faster", "play faster"),
    Key("-", "slower", "play slower"),
    Key("g home", "first", "first step"),
    Key("G end", "last", "last step"),
    Key("c", "next_cut", "next cut"),
    Key("C", "previous_cut", "previous cut"),
    Key("o", "step_over", "step over this subtree"),
    Key(":", "go_to", "go to a step by number"),
    Key("X", "stop", "stop a long recording"),
)
LOOK_KEYS = (
    Key("down j", "select_next", "select the next node"),
    Key("up k", "select_previous", "select the previous node"),
    Key("enter", "fold", "open or close a fold"),
    Key("z", "zoom", "whole tree, or folded"),
    Key("i", "read", "read the panel in full"),
)


class Stepper(Page):
    def __init__(self, shell: Shell, study: Study) -> None:
        super().__init__(shell)
        self.study = study
        self.is_playing = False
        self.speed = 1.0
        self.wants_folds: bool | None = None
        self._shows_recording = False

    @property
    def title(self) -> str:
        return self.study.document.title

    @property
    def task(self) -> str:
        """What the learner has been asked to do, to keep in sight while they edit."""
        return ""

    @property
    def marks(self) -> Marks:
        return Marks(self.study.selected, self.study.opened)

    @property
    def is_folded(self) -> bool:
        return treeview.is_folded(self.study.tree, self.wants_folds)

    def press(self, key: str) -> None:
        if key not in ("space", "+", "=", "-"):
            self.is_playing = False
        super().press(key)

    def scroll(self, direction: int) -> None:
        self.press("right" if direction > 0 else "left")

    def click(self, target: Target) -> None:
        if target.kind == "key":
            super().click(target)
            return
        self.is_playing = False
        if target.kind == "step":
            self.study.go(round(target.share * int(target.value)))
        elif self.study.selected == target.value and self.is_folded:
            self.do_fold()
        else:
            self.study.selected = int(target.value)

    def do_next(self) -> None:
        if self.study.frame.is_done and self.study.selected == NO_NODE:
            self.shell.say("That was the last step. Press g to go back to the first.")
        self.study.step(1)

    def do_previous(self) -> None:
        self.study.step(-1)

    def do_first(self) -> None:
        self.study.go(0)

    def do_last(self) -> None:
        self.study.go(LAST_STEP)

    def do_next_cut(self) -> None:
        self.study.go_to_cut(1)

    def do_previous_cut(self) -> None:
        self.study.go_to_cut(-1)

    def do_step_over(self) -> None:
        self.study.step_over()

    def do_go_to(self) -> None:
        self.shell.open(Prompt(self.shell, "Go to step:", self.study.go_to_number))

    def do_stop(self) -> None:
        if not self.study.recording.is_running:
            raise TutorError("Nothing is being recorded.")
        self.study.recording.cancel()
        self.study.recording.wait()

    def do_play(self) -> None:
        if not self.is_playing:
            self.study.go(0 if self.study.frame.is_done else self.study.index)
        self.is_playing = not self.is_playing

    def do_faster(self) -> None:
        self._change_speed(1)

    def do_slower(self) -> None:
        self._change_speed(-1)

    def _change_speed(self, by: int) -> None:
        self.speed = SPEEDS[max(0, min(SPEEDS.index(self.speed) + by, len(SPEEDS) - 1))]
        if not self.is_playing:
            self.shell.say(f"Speed: {self.speed:g} a second. Press space to play.")

    def wake_after(self) -> float | None:
        if self.is_playing:
            return 1 / self.speed
        return _PROGRESS_SECONDS if self._shows_recording else None

    def wake(self) -> None:
        if self.is_playing:
            self.study.step(1)
            has_more = self.study.index < len(self.study.trace) - 1
            self.is_playing = has_more or self.study.recording.is_running

    def _select(self, direction: int) -> None:
        study = self.study
        study.select_next(direction, open_path(study.frame, self.marks) if self.is_folded else None)

    def do_select_next(self) -> None:
        self._select(1)

    def do_select_previous(self) -> None:
        self._select(-1)

    def do_fold(self) -> None:
        study, node = self.study, self.study.selected
        if not self.is_folded or node == NO_NODE:
            return
        if study.tree.is_leaf(node):
            raise TutorError(f"{study.tree.name(node)} is a leaf: there is nothing to open.")
        is_open = node in open_path(study.frame, self.marks)
        study.opened = max(study.tree.parents[node], ROOT) if is_open else node

    def do_zoom(self) -> None:
        if not treeview.can_unfold(self.study.tree):
            raise TutorError(f"A game, or a tree of over {MOST_NODES:,} nodes, is always folded.")
        self.wants_folds = not self.is_folded

    def do_undo(self) -> None:
        self.shell.say(self.study.undo())

    def do_redo(self) -> None:
        self.shell.say(self.study.redo())

    def do_randomize(self) -> None:
        self.study.randomize()

    def do_swap_players(self) -> None:
        self.study.swap_players()

    def do_read(self) -> None:
        read_in_full(self.shell, self.explanation(self.study.frame))

    def explanation(self, frame: Frame) -> Explanation:
        return self.study.explanation(frame)

    def draw(self, canvas: Canvas) -> None:
        # Read before the frame, so that the last picture of a recording is a complete one.
        self._shows_recording = self.study.recording.is_running
        frame = self.study.frame
        self.draw_header(canvas, frame)
        self.draw_body(canvas, frame)
        self.draw_status(canvas, frame)

    def draw_header(self, canvas: Canvas, frame: Frame) -> None:
        study = self.study
        counts, total = study.trace.counts(frame.index), study.tree.leaf_count(study.settings.depth)
        facts = [
            f"step {frame.index + 1}/{len(study.trace)}" + "+" * self._shows_recording,
            f"leaves {counts.evaluated}" + ("" if total is None else f"/{total}"),
            f"cuts {counts.cuts}" if study.settings.prunes else f"nodes {counts.visited}",
        ]
        chrome.header(canvas, self.title, study.settings.describe(), facts)

    def draw_body(self, canvas: Canvas, frame: Frame) -> None:
        box = treeview.draw_tree(canvas, frame, self.marks, self.is_folded)
        draw_panel(canvas, box, frame, self.explanation(frame), self.study.selected)

    def draw_status(self, canvas: Canvas, frame: Frame) -> None:
        study, y = self.study, canvas.height - 2
        last = len(study.trace) - 1
        if self._shows_recording:
            share = Frame(study.trace, last).progress()
            x = canvas.put(1, y, f"Recording, about {share:.0%} (X stops) ")
            chrome.bar(canvas, Box(x, y, canvas.width - 1 - x, 1), share)
        elif study.problem and frame.started:
            chrome.message(canvas, study.problem, Ink.ERROR, y)
        elif frame.started:
            speed = f" playing, {self.speed:g}/s" if self.is_playing else ""
            width = canvas.width - 2 - len(speed)
            chrome.bar(canvas, Box(1, y, width, 1), frame.index / max(last, 1))
            canvas.put(1 + width, y, speed)
            canvas.targets.append(Target(y, range(1, width + 1), "step", last))
