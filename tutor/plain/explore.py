"""Stepping, editing and explanations by typed commands."""

from collections.abc import Sequence

from tutor.core.panels import Ruler, find_panel
from tutor.core.tree import NO_NODE
from tutor.explain.transcript import log_line, step_lines
from tutor.formats.sources import read_pasted
from tutor.games.tree import GameTree
from tutor.plain.console import Console
from tutor.plain.front import PlainFront
from tutor.render.terminal.labels import leaf_text
from tutor.render.terminal.outline import outline
from tutor.session import changes, library
from tutor.session.actions import changing, filing, stepping
from tutor.session.actions.action import with_consent
from tutor.session.actions.table import PLAIN
from tutor.session.session import Session
from tutor.session.workspace import Workspace
from tutor.system.errors import TutorError

_MOST_PLAYED = 200
_LOGGED = 20


class Explorer(PlainFront):
    SECTIONS = PLAIN

    def __init__(self, console: Console, session: Session, workspace: Workspace) -> None:
        super().__init__(console, session)
        self.workspace = workspace
        self._takes_node_alone = False

    def run(self) -> None:
        self.say("Press Enter to step, type ? for the commands, or q to quit.")
        self.show_tree()
        while (line := self.ask()) is not None:
            self.handle(line)

    def handle(self, line: str) -> None:
        line, cursor = line.strip() or "next", self.workspace.cursor
        if line.partition(" ")[0].isdecimal():
            line = f"go {line.partition(' ')[0]}"
        place, action = (cursor.index, cursor.selected), self.action_for(line)
        self._takes_node_alone = action is not None and action.arguments == "NODE"
        try:
            self.perform(line)
        except TutorError as error:
            self.say(str(error))
        else:
            if self.workspace.cursor is not cursor:
                self.show_tree()
            elif (cursor.index, cursor.selected) != place or (action and action.name == "why"):
                self.show_step()
        self.session.note(self.workspace)

    def show_tree(self) -> None:
        workspace, cursor = self.workspace, self.workspace.cursor
        self.session.note(workspace)  # before a wait that may be cut short
        self.wait_for(cursor.recording)
        cursor.selected = NO_NODE
        heading = ", ".join(filter(None, [workspace.document.title, workspace.settings.describe()]))
        self.console.say(heading, *outline(cursor.frame))
        if workspace.tree.is_lazy:
            stepping.board(self, "")
        if find_panel(cursor.frame.presenter.panels(), Ruler):
            stepping.side_tables(self, "")
        if cursor.problem and cursor.frame.started:
            self.say(cursor.problem)
        self.show_step()

    def show_step(self) -> None:
        cursor, frame = self.workspace.cursor, self.workspace.cursor.frame
        if frame.started and cursor.selected == NO_NODE:
            self.console.say(*step_lines(frame))
        else:
            explanation = cursor.explanation(frame)
            self.console.say(*explanation.working, explanation.why)

    def open_nodes(self) -> Sequence[int] | None:
        return None

    async def take_node(self, text: str) -> tuple[int, str]:
        """Its name comes first, in quotes if it has a space."""
        if self._takes_node_alone:
            return await stepping.find(self, text), ""
        name, _, rest = text[1:].partition('" ') if text[0] == '"' else text.partition(" ")
        if not rest.strip():
            raise TutorError("This command needs a node and then one more thing. Type ? to see.")
        return await stepping.find(self, name), rest.strip()

    def do_play(self, count: str) -> None:
        cursor = self.workspace.cursor
        wanted = changing.whole_number(count) if count else _MOST_PLAYED
        for _ in range(min(wanted, len(cursor.trace) - 1 - cursor.index) - 1):
            cursor.step(1)
            self.show_step()
        stepping.forward(self, "")

    async def do_working(self, _: str) -> None:
        self.console.say(*await stepping.worked_lines(self))

    def do_log(self, count: str) -> None:
        """The last steps up to this one."""
        cursor = self.workspace.cursor
        wanted = changing.whole_number(count) if count else _LOGGED
        for index in range(max(0, cursor.index + 1 - wanted), cursor.index + 1):
            self.say(f"{index + 1} {log_line(cursor.trace, index)}")
        self.say("Type a step's number to go to it.")

    async def do_edit(self, values: str) -> None:
        if isinstance(game := self.workspace.tree, GameTree):
            if start := (values or self.ask("The position, as for --position:") or "").strip():
                changing.take_position(self, game.position.begun_at(start))
            return
        leaf: int | None = next(self.workspace.tree.leaves())
        if not values:
            self.say("Type each leaf's value, or several. An empty line keeps it; e stops.")
        while leaf is not None:
            tree = self.workspace.tree
            text = values or self.ask(f"{tree.name(leaf)} (now {leaf_text(tree, leaf)}) =")
            if text is None or text.strip() in ("e", "q"):
                return
            try:
                change = changes.with_values(self.workspace.document, leaf, text)
            except TutorError as error:
                if values:
                    raise
                self.say(str(error))
                continue
            self.workspace.apply(change)
            self.session.note(self.workspace)
            last = tree.node_at(change.select or [])
            leaf = None if values else changes.next_to_fill(change.document, last)

    async def do_paste(self, _: str) -> None:
        self.say("Paste the tree, then a line holding only a full stop.")
        lines = []
        while (line := self.ask("|")) is not None and line.strip() != ".":
            lines.append(line)
        filing.take(
            self, await with_consent(self, "Reading", lambda: read_pasted("\n".join(lines))), True
        )

    async def do_library(self, number: str) -> None:
        notices: list[str] = []
        self.session.save()
        entries = await self.work("Looking", lambda: library.entries(notices))
        if number.isdecimal() and 1 <= changing.whole_number(number) <= len(entries):
            await filing.open_entry(self, entries[int(number) - 1])
            return
        found = [
            f"{place} {entry.name}: {entry.about}"
            for place, entry in enumerate(entries, 1)
            if entry.matches(number)
        ]
        self.console.say(
            *notices, *found, "Type library and a number to open one, or a word to search."
        )

    def do_practice(self, level: str) -> None:
        from tutor.learning.practice.levels import level_for
        from tutor.learning.practice.step_practice import StepPractice
        from tutor.plain.practice import Quizzer

        practice, document = StepPractice(), self.workspace.document
        chosen = level_for(level or None, document.settings, document.tree)
        self.slowly("Setting the questions", lambda: practice.start(document, chosen))
        Quizzer(self.console, self.session, practice).run()

    def do_learn(self, name: str) -> None:
        from tutor.learning.lessons.loader import find_lesson
        from tutor.plain.lesson import take_lesson
        from tutor.session.lesson import LessonProgress, next_lesson

        take_lesson(self.console, self.session, LessonProgress(find_lesson(name or next_lesson())))

    def do_game(self, name: str) -> None:
        from tutor.plain.play import Player, choose_game
        from tutor.session.match import new_match

        if name := name or choose_game(self.console):
            Player(self.console, self.session, new_match(name)).run()

    async def do_compare(self, _: str) -> None:
        from tutor.explain.comparison_text import chart

        if lines := await stepping.contested(self):
            self.console.say(*lines)
            return
        found, ends, advice = await stepping.compared(self)
        self.console.say(*chart(found, self.workspace.document.title, ends), "", advice)
