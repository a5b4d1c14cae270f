"""Stepping through a tree's search, editing the tree and asking about it, by typed commands."""

from collections.abc import Sequence

from tutor.core.panels import Ruler, find_panel
from tutor.core.tree import NO_NODE
from tutor.explain.transcript import log_line, step_lines
from tutor.formats.sources import read_pasted
from tutor.games.tree import GameTree
from tutor.plain.console import Console
from tutor.plain.dialogue import CommandHandler, Dialogue
from tutor.render.terminal.labels import leaf_text
from tutor.render.terminal.outline import outline
from tutor.session import changes, library, typed_values
from tutor.session.actions import changing, filing, stepping
from tutor.session.actions.action import Action, with_consent
from tutor.session.actions.table import PLAIN, Sections
from tutor.session.session import Session
from tutor.session.workspace import Workspace
from tutor.system.errors import TutorError

_DEFAULT_STEPS_PLAYED = 200
_DEFAULT_STEPS_LOGGED = 20


class TreeDialogue(Dialogue):
    """A dialogue about an open tree. It prints the tree or the step whenever either changes.

    `explore.py` adds the commands that start other dialogues.
    """

    def __init__(
        self, console: Console, session: Session, workspace: Workspace, sections: Sections = PLAIN
    ) -> None:
        super().__init__(console, session, sections)
        self.workspace = workspace
        self._running_action: Action | None = None

    def handlers(self) -> dict[str, CommandHandler]:
        return super().handlers() | {
            "play": self._play_steps,
            "working": self._show_worked_answer,
            "log": self._show_log,
            "compare": self._compare_orders,
            "edit": self._edit,
            "paste": self._paste_tree,
            "library": self._browse_library,
        }

    def run(self) -> None:
        """Print the tree, and take commands until the user quits or the input ends."""
        self.say("Press Enter to step, type ? for the commands, or q to quit.")
        self.show_tree()
        while (line := self.ask()) is not None:
            self.handle(line)

    def handle(self, line: str) -> None:
        """Run one line as a command, and print its error or whatever it changed.

        An empty line means the next step, and a number means the step with that number.
        """
        line = line.strip() or "next"
        first_word = line.partition(" ")[0]
        if first_word.isdecimal():
            line = f"go {first_word}"
        cursor = self.workspace.cursor
        place_before = (cursor.index, cursor.selected)
        action = self.find_action(line)
        self._running_action = action
        try:
            self.run_command(line)
        except TutorError as error:
            self.say(str(error))
        else:
            has_moved = (cursor.index, cursor.selected) != place_before
            if self.workspace.cursor is not cursor:
                self.show_tree()
            elif has_moved or (action and action.name == "why"):
                self.show_step()
        self.session.autosave(self.workspace)

    def show_tree(self, with_step: bool = True) -> None:
        """Wait for the search, and print the tree, any board or ranges, and the current step.

        Without `with_step`, the ranges and the step are left out.
        """
        workspace = self.workspace
        cursor = workspace.cursor
        self.session.autosave(workspace)  # before a wait that may be cut short
        self.wait_for(cursor.recording)
        cursor.selected = NO_NODE
        frame = cursor.frame
        heading = [workspace.document.title, frame.presenter.settings_text()]
        self.console.say_nonempty(", ".join(filter(None, heading)), *outline(frame))
        if workspace.tree.is_lazy:
            stepping.show_board(self, "")
        if with_step and find_panel(frame.presenter.panels(), Ruler):
            stepping.show_tables(self, "")
        if cursor.problem and frame.started:
            self.say(cursor.problem)
        if with_step:
            self.show_step()

    def show_step(self) -> None:
        """Print the explanation of the selected node, or else of the current step."""
        cursor = self.workspace.cursor
        frame = cursor.frame
        if frame.started and cursor.selected == NO_NODE:
            self.console.say(*step_lines(frame))
        else:
            explanation = cursor.explanation(frame)
            self.console.say(*explanation.working, explanation.why)

    # The methods of a front end with a tree

    def open_nodes(self) -> Sequence[int] | None:
        """Return None, since plain mode folds no node."""
        return None

    async def take_node(self, text: str) -> tuple[int, str]:
        """Return the node that the text names first, and the rest of the text.

        If more must follow the name, a name with a space is typed in quotes. Raise TutorError if
        there is no such node, or if the rest is missing.
        """
        if self._running_action and self._running_action.required_argument_count == 1:
            return await stepping.look_up_node(self, text), ""
        if text.startswith('"'):
            name, _, rest = text[1:].partition('" ')
        else:
            name, _, rest = text.partition(" ")
        if not rest.strip():
            raise TutorError("Something must follow the node's name. Type ? for the commands.")
        return await stepping.look_up_node(self, name), rest.strip()

    # Looking at the search

    def _play_steps(self, count: str) -> None:
        """Go on by the typed number of steps, printing each one."""
        cursor = self.workspace.cursor
        wanted = changing.parse_whole_number(count) if count else _DEFAULT_STEPS_PLAYED
        remaining = len(cursor.trace) - 1 - cursor.index
        for _ in range(min(wanted, remaining) - 1):
            cursor.step(1)
            self.show_step()
        stepping.next_step(self, "")  # the last is printed as after any other command

    async def _show_worked_answer(self, _: str) -> None:
        self.console.say(*await stepping.worked_lines(self))

    def _show_log(self, count: str) -> None:
        """Print a line for each of the latest steps, up to the current one."""
        cursor = self.workspace.cursor
        wanted = changing.parse_whole_number(count) if count else _DEFAULT_STEPS_LOGGED
        for index in range(max(0, cursor.index + 1 - wanted), cursor.index + 1):
            self.say(f"{index + 1} {log_line(cursor.trace, index)}")
        self.say("Type a step's number to go to it.")

    async def _compare_orders(self, _: str) -> None:
        """Print the work done under each order of moves; for MCTS, its games against alpha-beta."""
        from tutor.explain.comparison_text import chart  # not needed for the first prompt

        if lines := await stepping.play_contest(self):
            self.console.say(*lines)
            return
        comparison, last_frames, advice = await stepping.compare_move_orders(self)
        title = self.workspace.document.title
        self.console.say(*chart(comparison, title, last_frames), "", advice)

    # Changing the tree

    def _edit(self, text: str) -> None:
        """Set a game's position, or the leaves' values from the left. With no text, ask."""
        tree = self.workspace.tree
        if isinstance(tree, GameTree):
            position = (text or self.ask("The position, as for --position:") or "").strip()
            if position:
                changing.set_root_position(self, tree.position.with_start(position))
        elif text:
            self._set_values(next(tree.leaves()), text)
        else:
            self._ask_for_leaves(next(tree.leaves()))

    def _ask_for_leaves(self, first_leaf: int) -> None:
        """Ask for the value of each leaf in turn, until the last one or until the user stops."""
        self.say("Type each leaf's value, or several. An empty line keeps it; e stops.")
        leaf: int | None = first_leaf
        while leaf is not None:
            tree = self.workspace.tree
            text = self.ask(f"{tree.name(leaf)} (now {leaf_text(tree, leaf)}) =")
            if text is None or text.strip() in ("e", "q"):
                return
            with self.printing_errors():
                last_leaf = self._set_values(leaf, text)
                leaf = typed_values.next_to_fill(self.workspace.document, last_leaf)

    def _set_values(self, first_leaf: int, text: str) -> int:
        """Give the typed values to the leaves from this one on, and return the last that is set."""
        change = changes.with_values(self.workspace.document, first_leaf, text)
        self.workspace.apply(change)
        self.session.autosave(self.workspace)
        return self.workspace.tree.node_at(change.path_to_select or [])

    async def _paste_tree(self, _: str) -> None:
        """Read lines up to a lone full stop, and open them as a tree."""
        self.say("Paste the tree, then a line holding only a full stop.")
        lines = []
        while (line := self.ask("|")) is not None and line.strip() != ".":
            lines.append(line)
        document = await with_consent(self, "Reading", lambda: read_pasted("\n".join(lines)))
        filing.open_document(self, changes.with_a_title(document), is_edited=True)

    async def _browse_library(self, text: str) -> None:
        """Open the library's entry with the typed number, or list those that match the text."""
        notices: list[str] = []
        self.session.save()
        entries = await self.run_with_progress("Looking", lambda: library.entries(notices))
        if text.isdecimal() and 1 <= changing.parse_whole_number(text) <= len(entries):
            await filing.open_entry(self, entries[int(text) - 1])
            return
        lines = [
            f"{number} {entry.name}: {entry.about}"
            for number, entry in enumerate(entries, 1)
            if entry.matches(text)
        ]
        self.console.say(
            *notices, *lines, "Type `library NUMBER` to open one, or `library WORD` to search."
        )
