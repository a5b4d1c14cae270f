"""What is open: the tree, its settings, the step, the selection, and the way back."""

from bisect import bisect_left, bisect_right
from random import Random
from typing import Any, NamedTuple

from tutor.explain.inspection import inspect
from tutor.explain.narration import narrate
from tutor.explain.phrases import Explanation
from tutor.formats.document import Document
from tutor.formats.literal import Atom
from tutor.formats.nested import read_kind, read_probability
from tutor.formats.writing import dropped, write_text
from tutor.games import WINS
from tutor.games.tree import GameTree
from tutor.model import editing
from tutor.model.tree import NO_NODE, ROOT, Tree
from tutor.model.values import parse_value
from tutor.search.frame import BEFORE_START, Frame
from tutor.search.run import run
from tutor.search.settings import Settings
from tutor.search.steps import Event
from tutor.search.trace import NEVER, Trace
from tutor.system.errors import TutorError
from tutor.system.files import user_path, write_file
from tutor.system.jobs import Job, Pause
from tutor.system.text import listed

LAST_STEP = NEVER  # as a wanted step: the end, wherever that turns out to be
_MOST_REORDERED = 150_000
_SMALL_TREE = 5_000  # recorded on the spot; anything larger is recorded in the background


class _Change(NamedTuple):
    document: Document
    step: int
    selected: int
    what: str


class Study:
    def __init__(self, document: Document, step: int = 0) -> None:
        self.random = Random()
        self.is_edited = False  # whether the tree holds work that is in no file
        self.openings = 0  # how often another tree has taken the place of the one that was open
        self.selected = NO_NODE
        self.opened = NO_NODE
        self._undo: list[_Change] = []
        self._redo: list[_Change] = []
        self.recording = Job(lambda pause: None)
        self._open(document, step)

    def _open(self, document: Document, step: int) -> None:
        self.recording.cancel()
        self.document, self.wanted_step, self.opened = document, step, NO_NODE
        self.trace = trace = Trace(document.tree, document.settings)

        def work(pause: Pause) -> None:
            trace.pause = pause
            run(trace)

        self.recording = Job(work)
        if document.tree.grows or len(document.tree) > _SMALL_TREE:
            self.recording.start().wait(0.01)
        else:
            self.recording.run_here()

    @property
    def tree(self) -> Tree:
        return self.document.tree

    @property
    def settings(self) -> Settings:
        return self.document.settings

    @property
    def problem(self) -> str | None:
        """Why the search cannot start, or stopped early."""
        return self.recording.problem

    @property
    def index(self) -> int:
        """The step on show: the wanted one, or the last that has been recorded."""
        return min(self.wanted_step, len(self.trace) - 1)

    @property
    def frame(self) -> Frame:
        return Frame(self.trace, self.index)

    def explanation(self, frame: Frame) -> Explanation:
        """The selected node if there is one, or else the step."""
        if self.selected != NO_NODE:
            return inspect(frame, self.selected)
        if frame.started:
            return narrate(frame)
        if self.problem:
            return Explanation(["The search cannot start."], f"{self.problem} Press e to edit.")
        return Explanation([], "The search is starting.")

    def save(self, path: str) -> str:
        """Write the tree to a file, as JSON if its name says so; return what to tell the user."""
        form = "json" if path.lower().endswith(".json") else "tree"
        write_file(user_path(path), write_text(self.document, form))
        if lost := dropped(self.document, form):
            return f"Saved {path}, without {listed(lost)}."
        self.is_edited = False
        return f"Saved {path}."

    # Moving through the trace

    def go(self, index: int) -> None:
        if self.index == BEFORE_START and self.problem:
            raise TutorError(f"The search cannot start. {self.problem}")
        self.wanted_step = max(0, index)
        self.selected = self.opened = NO_NODE

    def step(self, by: int) -> None:
        self.go(min(self.index + by, len(self.trace) - 1))

    def go_to_number(self, text: str) -> None:
        """Go to a step as people count them, from 1."""
        digits = text.strip().replace(",", "")
        number = int(digits) if digits.isdecimal() and len(digits) < 10 else 0
        if not 1 <= number <= (NEVER if self.recording.is_running else max(len(self.trace), 1)):
            raise TutorError(f"The steps are numbered from 1 to {len(self.trace)}.")
        self.go(number - 1)

    def go_to_cut(self, direction: int) -> None:
        self.go(self.index)
        cuts = self.trace.cut_steps
        if not self.settings.prunes:
            raise TutorError("Minimax never cuts. Press a for alpha-beta.")
        at = bisect_right(cuts, self.index) if direction > 0 else bisect_left(cuts, self.index) - 1
        if not 0 <= at < len(cuts):
            so_far = " so far" if self.recording.is_running and direction > 0 else ""
            side = "after" if direction > 0 else "before"
            raise TutorError(f"There is no cut {side} this step{so_far}.")
        self.go(cuts[at])

    def step_over(self) -> None:
        """Finish the node that was just entered, or else the next one that will be."""
        index = self.index
        self.go(index)
        while 0 <= index < len(self.trace):
            step = self.trace[index]
            if step.event is Event.ENTER:
                self.go(self.trace.left(step.node))
                return
            if index > self.index and step.event in (Event.LEAF, Event.RETURN, Event.DONE):
                self.go(index)
                return
            index += 1

    # Selecting

    def select_next(self, direction: int, open_nodes: list[int] | None = None) -> None:
        """Move the selection in reading order, into the `open_nodes` alone if some are given."""
        tree, node = self.tree, self.selected

        def is_open(node: int) -> bool:
            return not tree.is_leaf(node) if open_nodes is None else node in open_nodes

        if node == NO_NODE:
            node = max(self.frame.current, ROOT)
        elif direction < 0:
            if node - 1 in tree.siblings(node):
                node -= 1
                while is_open(node):
                    node = tree.children(node)[-1]
            else:
                node = max(tree.parents[node], ROOT)
        elif is_open(node):
            node = tree.children(node)[0]
        else:
            later = (n + 1 for n in reversed(tree.lineage(node)) if n + 1 in tree.siblings(n))
            node = next(later, node)
        self.selected = node

    def select_leaf(self, direction: int) -> bool:
        """Select the next leaf to the right or the left, if there is one."""
        start = previous = self.selected
        self.select_next(direction)
        while self.selected != previous and not self.tree.is_leaf(self.selected):
            previous = self.selected
            self.select_next(direction)
        if not self.tree.is_leaf(self.selected):
            self.selected = start
        return self.selected != start

    # Changing things

    def change(self, document: Document, what: str) -> None:
        """Make an undoable change. Someone looking at the result keeps looking at the result."""
        self._undo.append(_Change(self.document, self.wanted_step, self.selected, what))
        self._redo.clear()
        is_at_end = self.frame.is_done or self.wanted_step == LAST_STEP
        self.is_edited |= document.tree is not self.tree
        self._open(document, LAST_STEP if is_at_end else 0)

    def open(self, document: Document, what: str, is_saved: bool = True) -> None:
        self.change(document, what)
        self.openings += 1
        self.wanted_step, self.selected, self.is_edited = 0, NO_NODE, not is_saved

    def edit(self, tree: Tree, what: str, select: list[int] | None = None) -> None:
        """Replace the tree, keeping the selection at its path or moving it to `select`."""
        if select is None and self.selected != NO_NODE:
            select = self.tree.path(self.selected)
        # The point that a file makes about its tree may not hold for the edited one.
        self.change(self.document._replace(tree=tree, about="", notes=()), what)
        self.selected = NO_NODE if select is None else tree.follow(select)

    def editable_tree(self) -> Tree:
        if self.tree.grows:
            raise TutorError("A game's tree follows from its rules, so it cannot be edited.")
        return self.tree

    def set_value(self, node: int, text: str) -> None:
        """Set a leaf's value or an inner node's evaluation; `_` blanks it."""
        tree = self.editable_tree()
        value = None if text.strip() in ("_", "?") else parse_value(text)
        if value != tree.value(node):
            self.edit(tree.with_values({node: value}), f"the value of {tree.name(node)}")

    def add_child(self, node: int) -> None:
        tree = self.editable_tree()
        place = [*tree.path(node), len(tree.children(node))]
        self.edit(editing.with_child(tree, node), "the new node", place)

    def delete(self, node: int) -> None:
        tree = self.editable_tree()
        changed, place = editing.without(tree, node), tree.path(node)
        place[-1] = min(place[-1], len(tree.siblings(node)) - 2)
        self.edit(changed, f"the deletion of {tree.name(node)}", place)

    def shift(self, node: int, by: int) -> None:
        tree = self.editable_tree()
        self.edit(editing.shifted(tree, node, by), "the change of order", tree.path(node + by))

    def rename(self, node: int, name: str) -> None:
        self.edit(editing.renamed(self.editable_tree(), node, name), "the new name")

    def set_move(self, node: int, move: str) -> None:
        label = "" if move == "_" else move
        self.edit(editing.with_move(self.editable_tree(), node, label), "the move's label")

    def set_kind(self, node: int, word: str) -> None:
        kind = read_kind(Atom(word, 0)) or self.tree.kinds[node]
        self.edit(editing.with_kind(self.editable_tree(), node, kind), "the change of player")

    def set_probability(self, node: int, text: str) -> None:
        share = read_probability(Atom(text, 0, is_quoted=True)) or 0
        self.edit(editing.with_probability(self.editable_tree(), node, share), "the probability")

    def set_settings(self, **changes: Any) -> None:
        settings = self.settings.changed(**changes)
        if settings != self.settings:
            self.change(self.document._replace(settings=settings), "the change of settings")
            self.selected = NO_NODE

    def switch_algorithm(self) -> None:
        self.set_settings(algorithm="minimax" if self.settings.prunes else "alphabeta")

    def randomize(self) -> None:
        self.edit(editing.randomized(self.editable_tree(), self.random), "the random leaves")
        self.wanted_step = 0

    def swap_players(self) -> None:
        tree = self.editable_tree()
        self.edit(tree.with_first_player(tree.first_player.opponent), "the swap of MAX and MIN")

    def reorder(self, best_first: bool) -> str:
        """Return what to tell the user."""
        tree = editing.unfolded(self.tree, self.settings, _MOST_REORDERED, "Reordering")
        was_game, order = self.tree.grows, "best" if best_first else "worst"
        self.selected = NO_NODE
        self.edit(editing.reordered(tree, self.settings, best_first), "the reordering")
        return f"Each player's {order} move now comes first." + (
            " The game has become an ordinary tree, without boards; u undoes that." * was_game
        )

    def set_wins(self, choice: str) -> None:
        """In a game: whether all wins score `alike`, or `quicker` ones more."""
        if not isinstance(self.tree, GameTree) or choice not in WINS:
            raise TutorError("Only a game has wins, and they are alike or quicker.")
        tree = GameTree(self.tree.position._replace(quick_wins=choice == "quicker"))
        self.selected = NO_NODE
        self.change(self.document._replace(tree=tree), "the scoring of wins")

    def new_tree(self, levels: int, branching: int, is_random: bool) -> None:
        tree = editing.blank_tree(levels, branching)
        if is_random:
            tree = editing.with_random_leaves(tree, self.random)
        document = Document(tree, self.settings._replace(depth=None), "New tree")
        self.open(document, "the new tree", is_saved=False)

    def undo(self) -> str:
        return f"Undid {self._travel(self._undo, self._redo, 'undo')}."

    def redo(self) -> str:
        return f"Redid {self._travel(self._redo, self._undo, 'redo')}."

    def _travel(self, source: list[_Change], other: list[_Change], verb: str) -> str:
        if not source:
            raise TutorError(f"There is nothing to {verb}.")
        change = source.pop()
        other.append(_Change(self.document, self.wanted_step, self.selected, change.what))
        self.is_edited |= change.document.tree is not self.tree
        self._open(change.document, change.step)
        self.selected = change.selected
        return change.what
