"""The forms for the search settings and for a new tree."""

from collections.abc import Callable
from functools import partial

from tutor.games import WINS
from tutor.games.tree import GameTree
from tutor.model.tree import MAX_LEVELS
from tutor.search.settings import CHOICES
from tutor.session.workspace import Study
from tutor.system.errors import TutorError
from tutor.tui.dialogs import Form, Setting
from tutor.tui.shell import Shell

_ABOUT = {
    "algorithm": "Both find the same value; alpha-beta skips what cannot matter.",
    "convention": "A course's rules: it sets the three switches below.",
    "prune": "equal cuts when v ≥ β; strict only when v > β.",
    "update": "Whether α and β take v in before or after the cut test.",
    "fail": "soft returns the best value seen; hard keeps it within α and β.",
    "order": "Which child is searched first.",
}


def _depth_setting(study: Study) -> Setting:
    deepest = MAX_LEVELS if study.tree.grows else study.tree.height
    return Setting(
        "depth limit",
        ["none", *map(str, range(1, deepest + 1))],
        lambda: "none" if study.settings.depth is None else str(study.settings.depth),
        lambda option: study.set_settings(depth=None if option == "none" else int(option)),
        "In plies: single moves. At the limit, a node's evaluation is used.",
    )


def settings_form(shell: Shell, study: Study) -> Form:
    def setting(key: str) -> Setting:
        def choose(option: str) -> None:
            study.set_settings(**{key: option})

        return Setting(key, CHOICES[key], lambda: getattr(study.settings, key), choose, _ABOUT[key])

    def wins() -> str:
        return WINS[isinstance(study.tree, GameTree) and study.tree.position.quick_wins]

    about = "If all wins score alike, the search may pass up a win in one."
    rows = [*map(setting, CHOICES), _depth_setting(study)]
    rows += [Setting("wins", WINS, wins, study.set_wins, about)] * study.tree.grows
    return Form(shell, "Settings", rows)


def depth_form(shell: Shell, study: Study) -> Form:
    if not study.tree.grows and study.tree.height == 0:
        raise TutorError("This tree is a single leaf.")
    return Form(shell, "Depth limit", [_depth_setting(study)])


def new_tree_form(shell: Shell, study: Study, start_editing: Callable[[], None]) -> Form:
    chosen = {"depth": "3", "branching": "2", "leaves": "random"}

    setting = partial(Setting.kept_in, chosen)

    def make() -> None:
        study.new_tree(int(chosen["depth"]), int(chosen["branching"]), chosen["leaves"] == "random")
        if chosen["leaves"] == "blank":
            start_editing()

    numbers = [str(number) for number in range(1, 21)]
    rows = [
        setting("depth", numbers, "How many moves lie between the root and a leaf."),
        setting("branching", numbers, "How many children each inner node has."),
        setting("leaves", ["random", "blank"], "Random, from -20 to 20; or blank, to type in."),
    ]
    return Form(shell, "New tree", rows, make)
