"""The form with which a teacher sets a round or an exam in a lab."""

from textual.app import App

from tutor.learning.practice.levels import levels
from tutor.tui.dialogs.form import FormDialog, dict_setting

# Each choice of trees, with the word for it in plain mode's command.
_TREES = {"one for all": "", "one each": "each", "the one on show": "this"}
_KINDS = {
    "round": "Students predict step after step, and see each mark at once.",
    "exam": "Students fill in a blank tree, and see their marks when you end it.",
}


async def ask_what_to_set(app: App[None], usual_level: str) -> tuple[str, str] | None:
    """Return the kind of work, and its level and trees as plain mode takes them; or None."""
    values = {"work": "round", "level": usual_level, "trees": "one for all"}
    level_help = {name: practised.level.about for name, practised in levels().items()}
    settings = [
        dict_setting(values, "work", list(_KINDS), "")._replace(choice_help=_KINDS),
        dict_setting(values, "level", list(levels()), "")._replace(choice_help=level_help),
        dict_setting(values, "trees", list(_TREES), "A new tree follows the lecture's convention."),
    ]
    if not await app.push_screen_wait(FormDialog("Set the class some work", settings)):
        return None
    return values["work"], f"{values['level']} {_TREES[values['trees']]}"
