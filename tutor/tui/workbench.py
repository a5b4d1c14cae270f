"""The main page: stepping, and every command that changes what is open."""

from collections.abc import Iterable

from tutor.drawing.canvas import Target
from tutor.model.tree import ROOT
from tutor.tui import filing, forms
from tutor.tui.compare import ComparePage
from tutor.tui.editor import EDIT_KEYS, Editor
from tutor.tui.exporting import export_form
from tutor.tui.help import show_help
from tutor.tui.page import Key
from tutor.tui.stepper import LOOK_KEYS, STEP_KEYS, Stepper

CHANGE_KEYS = (
    Key("e", "edit", "edit leaves and nodes", "edit"),
    Key("r", "randomize", "random leaves and root", "random"),
    Key("m", "swap_players", "root is MAX or MIN", "root"),
    Key("a", "algorithm", "minimax or alpha-beta", "algorithm"),
    Key("s", "settings", "convention and settings", "settings"),
    Key("d", "depth", "depth limit"),
    Key("n", "new", "new tree", "new"),
    Key("b", "best_first", "reorder: best move first"),
    Key("B", "worst_first", "reorder: worst move first"),
    Key("u", "undo", "undo"),
    Key("U", "redo", "redo"),
)
LEARN_KEYS = (
    Key("p", "practise", "practise on this tree", "practise"),
    Key("t", "compare", "compare the work done", "compare"),
    Key("L", "learn", "lessons", "lessons"),
)
OTHER_KEYS = (
    Key("O", "open", "open a file or an example", "open"),
    Key("v", "paste", "paste a tree"),
    Key("w", "save", "save the tree", "save"),
    Key("x", "export", "export a figure", "export"),
    Key("?", "help", "this help", "help"),
    Key("q", "close", "quit", "quit"),
)
SECTIONS = {
    "Stepping": STEP_KEYS,
    "Looking": LOOK_KEYS,
    "Changing": CHANGE_KEYS,
    "Learning": LEARN_KEYS,
    "Files and more": OTHER_KEYS,
    "While editing (type a number to replace a value)": EDIT_KEYS,
}
_KEYS = (*STEP_KEYS, *LOOK_KEYS, *CHANGE_KEYS, *LEARN_KEYS, *OTHER_KEYS)
# A game cannot be edited, so its footer offers what can be done instead.
_GAME_FOOTER = {"e": "", "r": "", "m": "", "n": "", "d": "depth", "c": "cut"}
_GAME_KEYS = tuple(key._replace(footer=_GAME_FOOTER.get(key.keys, key.footer)) for key in _KEYS)


class Workbench(Stepper):
    KEYS = _KEYS

    def keys(self) -> Iterable[Key]:
        return _GAME_KEYS if self.study.tree.grows else self.KEYS

    def click(self, target: Target) -> None:
        tree = self.study.tree
        if target.kind != "node" or tree.grows:
            super().click(target)
        elif tree.is_leaf(int(target.value)):
            self.study.selected = int(target.value)
            self.press("e")
        elif target.value == ROOT:
            self.press("m")
        else:
            super().click(target)

    def paste(self, text: str) -> None:
        self.do_paste()
        self.shell.pages[-1].paste(text)

    def do_edit(self) -> None:
        self.shell.open(Editor(self))

    def do_algorithm(self) -> None:
        self.study.switch_algorithm()

    def do_settings(self) -> None:
        self.shell.open(forms.settings_form(self.shell, self.study))

    def do_depth(self) -> None:
        self.shell.open(forms.depth_form(self.shell, self.study))

    def do_new(self) -> None:
        self.shell.open(forms.new_tree_form(self.shell, self.study, self.do_edit))

    def do_best_first(self) -> None:
        self.shell.say(self.study.reorder(best_first=True))

    def do_worst_first(self) -> None:
        self.shell.say(self.study.reorder(best_first=False))

    def do_compare(self) -> None:
        self.shell.open(ComparePage(self.shell, self.study.document))

    def do_practise(self) -> None:
        from tutor.tui.practice import practise_on  # like the lessons, kept out of start-up

        practise_on(self.shell, self.study.document)

    def do_learn(self) -> None:
        from tutor.tui.lesson import lesson_menu

        self.shell.open(lesson_menu(self.shell))

    def do_open(self) -> None:
        self.shell.open(filing.open_menu(self.shell, self.study))

    def do_paste(self) -> None:
        self.shell.open(filing.Pasting(self.shell, self.study))

    def do_save(self) -> None:
        suggestion = f"{filing.file_stem(self.study)}.tree"
        filing.ask_and_write(self.shell, "Save", suggestion, self.study.save)

    def do_export(self) -> None:
        self.shell.open(export_form(self.shell, self.study))

    def do_help(self) -> None:
        show_help(self.shell, dict(SECTIONS))
