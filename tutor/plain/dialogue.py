"""Stepping, editing and explanations by typed commands. The letters are the screen's keys."""

import os
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from tutor.drawing.labels import leaf_text
from tutor.explain.chart import chart
from tutor.explain.games import position_lines
from tutor.explain.listing import listing
from tutor.explain.transcript import step_lines
from tutor.formats.sources import example_names, load, read_pasted
from tutor.games.tree import GameTree
from tutor.model.tree import NO_NODE, ROOT
from tutor.plain.console import Console
from tutor.plain.outline import outline
from tutor.search.comparison import compare
from tutor.search.settings import CHOICES
from tutor.session.workspace import LAST_STEP, Study
from tutor.system.errors import TutorError
from tutor.system.files import user_path, write_file
from tutor.system.text import did_you_mean, listed, quoted


class Command(NamedTuple):
    words: str  # the first names the method
    arguments: str
    help: str


COMMANDS = (
    Command("next l", "", "the next step; so does an empty line"),
    Command("back h previous prev", "", "the previous step"),
    Command("first g", "", "the first step"),
    Command("last G end", "", "the last step"),
    Command("cut c", "", "the next cut"),
    Command("lastcut C", "", "the previous cut"),
    Command("over o", "", "step over this subtree"),
    Command("go step :", "N", "go to a step by number"),
    Command("play", "[N]", "the next N steps, or up to 200"),
    Command("tree t", "[NODE]", "the tree as of this step"),
    Command("why i", "NODE", "where a node's value came from, or why it was pruned"),
    Command("down j", "", "explain the next node"),
    Command("up k", "", "explain the previous node"),
    Command("board", "", "a game's board, at the current or selected node"),
    Command("code", "", "the pseudo-code, with the current line marked"),
    Command("edit e", "[VALUES]", "type the leaves from left to right"),
    Command("value", "NODE VALUE", "set a leaf's value or a node's evaluation; _ for none"),
    Command("add", "NODE", "add a child"),
    Command("delete", "NODE", "delete a subtree"),
    Command("rename", "NODE NAME", "rename a node"),
    Command("move", "NODE LABEL", "label the move to a node"),
    Command("kind", "NODE KIND", "make a node max, min or chance"),
    Command("probability", "NODE P", "set an outcome's probability"),
    Command("shift", "NODE SIDE", "swap a node with its left or right sibling"),
    Command("random r", "", "random leaves and root player"),
    Command("root m", "", "swap MAX and MIN"),
    Command("algorithm a", "", "minimax or alpha-beta"),
    Command("set s", "[SETTING CHOICE]", "show or change the convention and settings"),
    Command("depth d", "PLIES", "set the depth limit, or none"),
    Command("new n", "DEPTH BRANCHING [blank]", "a new tree"),
    Command("reorder", "ORDER", "put each player's best or worst move first"),
    Command("compare", "", "compare the work of minimax and alpha-beta"),
    Command("undo u", "", "undo"),
    Command("redo U", "", "redo"),
    Command("practice p practise", "[LEVEL]", "practise on this tree: values, cuts or everything"),
    Command("open O", "TREE", "open a file, an example or inline text"),
    Command("paste v", "", "read a tree of several lines"),
    Command("save w", "FILE", "save the tree"),
    Command("export x", "FILE", "draw this step in a .svg, .tex, .dot or .txt file"),
    Command("help ?", "", "this list"),
    Command("quit q exit", "", "quit"),
)


def _whole(text: str) -> int:
    if not (text.isdecimal() and len(text) < 9):
        raise TutorError(f"{quoted(text)} is not a whole number.")
    return int(text)


class Dialogue:
    def __init__(
        self, console: Console, study: Study, on_change: Callable[[], None] = lambda: None
    ) -> None:
        self.console, self.study, self._on_change = console, study, on_change
        self._is_over = False

    def run(self) -> None:
        self.console.say("Press Enter to step, type ? for the commands, or q to quit.")
        self.show_tree()
        while not self._is_over and (line := self.console.ask()) is not None:
            self.handle(line)
            self._on_change()

    def handle(self, line: str) -> None:
        word, _, rest = (line.strip() or "next").partition(" ")
        if word.isdecimal():
            word, rest = "go", word
        known = {name: command for command in COMMANDS for name in command.words.split()}
        command = known.get(word) or known.get(word.lower())
        try:
            if command is None:
                hint = did_you_mean(word, known)
                raise TutorError(f"{quoted(word)} is not a command.{hint} Type ? for the list.")
            if not rest.strip() and command.arguments[:1].isupper():
                raise TutorError(f"Type: {command.words.split()[0]} {command.arguments}")
            document, place = self.study.document, (self.study.wanted_step, self.study.selected)
            action = getattr(self, f"do_{command.words.split()[0]}")
            action(*[rest.strip()] * bool(command.arguments))
            if self.study.document is not document:
                self.show_tree()
            elif (self.study.wanted_step, self.study.selected) != place:
                self.show_step()
        except TutorError as error:
            self.console.say(str(error))

    def show_tree(self) -> None:
        study = self.study
        study.recording.wait()
        study.selected = NO_NODE
        heading = ", ".join(filter(None, [study.document.title, study.settings.describe()]))
        self.console.say(heading, *outline(study.frame))
        if study.tree.grows:
            self.do_board()
        if study.problem and study.frame.started:
            self.console.say(study.problem)
        self.show_step()

    def show_step(self) -> None:
        frame = self.study.frame
        if frame.started and self.study.selected == NO_NODE:
            self.console.say(*step_lines(frame))
        else:
            explanation = self.study.explanation(frame)
            self.console.say(*explanation.working, explanation.why)

    def node(self, name: str) -> int:
        """A node by name; in a game, where names repeat, the one nearest the current node."""
        tree, frame = self.study.tree, self.study.frame
        near = [child for node in reversed(frame.stack) for child in tree.children(node)]
        nodes = [*near, ROOT] if tree.grows else range(len(tree))
        for same in (str.__eq__, lambda one, other: one.lower() == other.lower()):
            for node in nodes:
                if same(tree.name(node), name.strip('"')):
                    return node
        raise TutorError(f"No node is called {quoted(name)}. Type tree to list them.")

    def _node_and(self, text: str, change: Callable[[int, str], None]) -> None:
        name, _, rest = text[1:].partition('" ') if text[0] == '"' else text.partition(" ")
        if not rest.strip():
            raise TutorError("This command needs a node and then one more thing. Type ? to see.")
        change(self.node(name), rest.strip())

    def _step(self, by: int) -> None:
        before = self.study.index
        self.study.step(by)
        if self.study.index == before:
            self.console.say(f"That was the {'last' if by > 0 else 'first'} step.")

    def do_next(self) -> None:
        self._step(1)

    def do_back(self) -> None:
        self._step(-1)

    def do_first(self) -> None:
        self.study.go(0)

    def do_last(self) -> None:
        self.study.go(LAST_STEP)

    def do_cut(self) -> None:
        self.study.go_to_cut(1)

    def do_lastcut(self) -> None:
        self.study.go_to_cut(-1)

    def do_over(self) -> None:
        self.study.step_over()

    def do_go(self, number: str) -> None:
        self.study.go_to_number(number)

    def do_play(self, count: str) -> None:
        study = self.study
        for _ in range(min(_whole(count or "200"), len(study.trace) - 1 - study.index) - 1):
            study.step(1)
            self.show_step()
        self._step(1)

    def do_tree(self, name: str) -> None:
        self.console.say(*outline(self.study.frame, self.node(name) if name else ROOT))

    def do_why(self, name: str) -> None:
        node = self.node(name)
        if node == self.study.selected:
            self.show_step()
        self.study.selected = node

    def do_down(self) -> None:
        self.study.select_next(1)

    def do_up(self) -> None:
        self.study.select_next(-1)

    def do_board(self) -> None:
        study = self.study
        if not isinstance(study.tree, GameTree):
            raise TutorError("Only a game has a board.")
        node = max(study.frame.current, ROOT) if study.selected == NO_NODE else study.selected
        self.console.say(*position_lines(study.tree, node))

    def do_reorder(self, order: str) -> None:
        if order not in ("best", "worst"):
            raise TutorError("The order is best or worst.")
        self.console.say(self.study.reorder(order == "best"))

    def do_compare(self) -> None:
        study = self.study
        lines = chart(compare(study.tree, study.settings), study.document.title)
        self.console.say(*(line.replace("█", " ").rstrip() for line in lines))

    def do_code(self) -> None:
        code = listing(self.study.frame)
        marks = ["  (now)" * (number == code.current) for number in range(len(code.lines))]
        self.console.say(code.heading, *map("  {}{}".format, code.lines, marks))

    def do_edit(self, values: str) -> None:
        study = self.study
        leaves = list(islice(study.editable_tree().leaves(), 10_000))
        typed = values.replace(", ", " ").split()
        if len(typed) > len(leaves):
            raise TutorError(f"That is {len(typed)} values, and there are {len(leaves)} leaves.")
        if not typed:
            self.console.say("Type each leaf's value. An empty line keeps it; e stops.")
        while leaves and (typed or not values):
            name, now = study.tree.name(leaves[0]), leaf_text(study.tree, leaves[0])
            text = typed.pop(0) if typed else self.console.ask(f"{name} (now {now}) =")
            if text is None or text.strip() in ("e", "q"):
                return
            try:
                if text.strip():
                    study.set_value(leaves[0], text)
                    self._on_change()
            except TutorError as error:
                self.console.say(f"{error} {name} keeps its value.")
                if not values:
                    continue
            del leaves[0]

    def do_value(self, text: str) -> None:
        self._node_and(text, self.study.set_value)

    def do_add(self, name: str) -> None:
        self.study.add_child(self.node(name))

    def do_delete(self, name: str) -> None:
        self.study.delete(self.node(name))

    def do_rename(self, text: str) -> None:
        self._node_and(text, self.study.rename)

    def do_move(self, text: str) -> None:
        self._node_and(text, self.study.set_move)

    def do_kind(self, text: str) -> None:
        self._node_and(text, self.study.set_kind)

    def do_probability(self, text: str) -> None:
        self._node_and(text, self.study.set_probability)

    def do_shift(self, text: str) -> None:
        def shift(node: int, side: str) -> None:
            if side not in ("left", "right"):
                raise TutorError("The side is left or right.")
            self.study.shift(node, -1 if side == "left" else 1)

        self._node_and(text, shift)

    def do_random(self) -> None:
        self.study.randomize()

    def do_root(self) -> None:
        self.study.swap_players()

    def do_algorithm(self) -> None:
        self.study.switch_algorithm()

    def do_set(self, text: str) -> None:
        key, _, choice = text.lower().partition(" ")
        if key == "depth":
            self.do_depth(choice)
        elif key == "wins":
            self.study.set_wins(choice.strip())
        elif key:
            self.study.set_settings(**{key: choice.strip()})
        else:
            for name, choices in CHOICES.items():
                now = getattr(self.study.settings, name)
                self.console.say(f"{name}: {now} (can be {listed(choices, joiner='or')})")

    def do_depth(self, plies: str) -> None:
        self.study.set_settings(depth=None if plies == "none" else _whole(plies))

    def do_new(self, text: str) -> None:
        words = text.split()
        if len(words) < 2 or words[2:] not in ([], ["blank"], ["random"]) or not _whole(words[1]):
            raise TutorError("Type: new DEPTH BRANCHING, and then blank if you want no values.")
        self.study.new_tree(_whole(words[0]), _whole(words[1]), words[2:] != ["blank"])

    def do_undo(self) -> None:
        self.console.say(self.study.undo())

    def do_redo(self) -> None:
        self.console.say(self.study.redo())

    def do_practice(self, level: str) -> None:
        from tutor.algorithms.alphabeta.questions import level_for
        from tutor.plain.practice import run_round
        from tutor.practice.progress import Practice

        practice = Practice()
        practice.start(self.study.document, level_for(level or None, self.study.settings))
        run_round(self.console, practice)

    def do_open(self, source: str) -> None:
        if source == "-":
            raise TutorError("Type paste to give a tree of several lines.")
        document = read_pasted(source) if "--branching" in source else load(source)
        is_saved = source in example_names() or os.path.exists(user_path(source))
        self.study.open(document, "the opening of a tree", is_saved)
        self.console.say(*document.notes)

    def do_paste(self) -> None:
        self.console.say("Paste the tree, then a line holding only a full stop.")
        lines = []
        while (line := self.console.ask("|")) is not None and line.strip() != ".":
            lines.append(line)
        document = read_pasted("\n".join(lines))
        self.study.open(document, "the opening of a tree", is_saved=False)
        self.console.say(*document.notes)

    def do_save(self, path: str) -> None:
        if self._may_write(path):
            self.console.say(self.study.save(path))

    def do_export(self, path: str) -> None:
        from tutor.export.forms import export, form_for

        text = export(self.study.document, form_for(path) or "text", self.study.index)
        if self._may_write(path):
            write_file(user_path(path), text)
            self.console.say(f"Exported {path}.")

    def _may_write(self, path: str) -> bool:
        if not os.path.isfile(user_path(path)):
            return True
        answer = self.console.ask(f"{path} exists. Overwrite it? (y/n)") or ""
        return answer.strip().lower() in ("y", "yes")

    def do_help(self) -> None:
        for command in COMMANDS:
            names = " or ".join(command.words.split()[:2])
            self.console.say(f"{names} {command.arguments}".strip() + f": {command.help}")

    def do_quit(self) -> None:
        self._is_over = True
