"""The dialogs that change how the open tree is searched."""

from collections.abc import Collection
from functools import partial

from tutor.core import catalogue
from tutor.core.options import NONE, Option
from tutor.core.tree import MAX_LEVELS, ROOT
from tutor.games import WINS
from tutor.session.actions import changing
from tutor.session.actions.action import TreeFrontend
from tutor.system.errors import TutorError
from tutor.tui.dialogs.form import FormDialog
from tutor.tui.dialogs.menu import MenuDialog
from tutor.tui.widgets.form_rows import FormSetting


def settings_form(frontend: TreeFrontend) -> FormDialog:
    """Return a form with every setting of the search. It shows those that apply."""
    settings = []
    for option in catalogue.options().values():
        settings.append(_option_setting(frontend, option))
        if option.key == "order":
            settings.append(_depth_setting(frontend))
    settings.append(_wins_setting(frontend))
    return FormDialog("Settings", settings)


def short_settings_form(frontend: TreeFrontend, keys: Collection[str]) -> FormDialog:
    """Return a form with only these of the catalogue's options."""
    options = [option for option in catalogue.options().values() if option.key in keys]
    return FormDialog("Settings", [_option_setting(frontend, option) for option in options])


def depth_form(frontend: TreeFrontend) -> FormDialog:
    """Return a form for the depth limit. Raise TutorError if this search or tree can have none."""
    workspace = frontend.workspace
    if problem := workspace.settings.with_changes(depth=1).unused_option_message(["depth"]):
        raise TutorError(problem)
    if not workspace.tree.is_lazy and workspace.tree.is_leaf(ROOT):
        raise TutorError("This tree is a single leaf.")
    return FormDialog("Depth limit", [_depth_setting(frontend)])


def algorithm_menu(current: str) -> MenuDialog:
    """Return a menu of the algorithms, which starts on the current one."""
    summaries = catalogue.options()["algorithm"].choice_help
    # A summary begins with the algorithm's name, which the menu has in its first column.
    descriptions = {
        name: summary.removeprefix(name).removeprefix(" is").strip()
        for name, summary in summaries.items()
    }
    return MenuDialog("Algorithm", descriptions, current)


def _option_setting(frontend: TreeFrontend, option: Option) -> FormSetting:
    """Return the form's row for one of the catalogue's options."""
    workspace = frontend.workspace

    def set_option(text: str) -> None:
        if option.accumulates:  # the row shows the whole setting, so its text replaces all of it
            text = f"{NONE},{text}"
        changing.change_setting(frontend, option.key, text)

    return FormSetting(
        name=option.flag_name,
        choices=option.choices,
        help=option.help,
        get=lambda: workspace.settings.choice(option.key),
        set=set_option,
        choice_help=option.choice_help,
        text_format=option.metavar,
        is_shown=lambda: changing.is_setting_offered(option.key, workspace.document),
    )


def _depth_setting(frontend: TreeFrontend) -> FormSetting:
    """Return the form's row for the depth limit."""
    workspace = frontend.workspace
    deepest = MAX_LEVELS if workspace.tree.is_lazy else workspace.tree.stored().height
    return FormSetting(
        name="depth limit",
        choices=["none", *map(str, range(1, deepest + 1))],
        help="In plies: single moves. At the limit, a node's evaluation is used.",
        get=lambda: str(workspace.settings.depth).lower(),
        set=partial(changing.set_depth, frontend),
        is_shown=lambda: changing.is_setting_offered("depth", workspace.document),
    )


def _wins_setting(frontend: TreeFrontend) -> FormSetting:
    """Return the form's row for whether a game's quicker wins score more."""
    workspace = frontend.workspace
    return FormSetting(
        name="wins",
        choices=WINS,
        help="If all wins score alike, the search may pass up a win in one.",
        get=lambda: changing.win_scoring(workspace.document),
        set=partial(changing.change_setting, frontend, "wins"),
        is_shown=lambda: changing.is_setting_offered("wins", workspace.document),
    )
