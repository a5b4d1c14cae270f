"""The form that asks what to export: one figure, or many steps."""

from functools import partial

from tutor.classroom.walkthroughs.selection import ALL, CUTS, read_step_choice
from tutor.render.figures import FIGURE_FORMATS, STEP_FORMATS
from tutor.session.actions import filing
from tutor.session.actions.action import TreeFrontend
from tutor.tui.dialogs.form import FormDialog, dict_setting
from tutor.tui.widgets.form_rows import FormSetting

_STEPS = "steps"  # in place of what one figure shows
_RANGE = "range"
_SHOWS_HELP = {
    filing.THIS_STEP: "One figure. For a web page or slides, choose steps.",
    filing.SOLVED: "The tree at the end of the search, for a key.",
    filing.BLANK: "The tree to fill in, for an exam.",
    filing.WORKING: "Each α, β and v, with the old values struck out.",
    _STEPS: "Many steps with their explanations, as a web page or as slides.",
}
_STEP_FORMAT_HELP = {
    "html": "One web page that steps, and needs no network.",
    "pdf": "Slides, with one step on each.",
    "beamer": "The same slides as LaTeX, to edit.",
    "png": "A picture of each slide, for PowerPoint.",
}


class ExportChoices:
    """What is to be exported from a front end's open tree, as the form has it."""

    def __init__(self, frontend: TreeFrontend) -> None:
        self._frontend = frontend
        cursor = frontend.workspace.cursor
        first = max(cursor.index, 0) + 1
        self._values = {
            "shows": filing.THIS_STEP,
            "form": "svg",
            "which": ALL,
            _RANGE: f"{first}-{max(first, min(first + 49, len(cursor.trace)))}",
            "as": "html",
            "predict": "no",
            "caption": "yes",
        }

    def form(self) -> FormDialog:
        """Return the form that changes these choices."""
        setting = partial(dict_setting, self._values)
        shows = setting("shows", list(_SHOWS_HELP), "")
        figure_format = setting(
            "form", list(FIGURE_FORMATS), "png is for Word; tikz is for LaTeX; dot is for Graphviz."
        )
        which = setting("which", [ALL, CUTS, _RANGE], "Every step, each cut, or a range.")
        typed_range = FormSetting(
            _RANGE,
            choices=(),
            help="The first step and the last.",
            get=lambda: self._values[_RANGE],
            set=self._set_range,
            text_format="A-B",
            is_shown=lambda: self._has_steps() and self._values["which"] == _RANGE,
        )
        steps_format = setting("as", list(STEP_FORMATS), "")
        predict = setting("predict", ["no", "yes"], "Whether to ask for each result first.")
        caption = setting("caption", ["yes", "no"], "Whether there is text with the tree.")
        settings = [
            shows._replace(choice_help=_SHOWS_HELP),
            figure_format._replace(is_shown=lambda: not self._has_steps()),
            which._replace(is_shown=self._has_steps),
            typed_range,
            steps_format._replace(is_shown=self._has_steps, choice_help=_STEP_FORMAT_HELP),
            predict._replace(is_shown=self._has_steps),
            caption._replace(is_shown=self._may_lack_caption),
        ]
        return FormDialog("Export", settings)

    def _has_steps(self) -> bool:
        return self._values["shows"] == _STEPS

    def _may_lack_caption(self) -> bool:
        return not self._has_steps() or self._values["as"] in ("pdf", "png")

    def _set_range(self, text: str) -> None:
        """Take a typed range. Raise TutorError if it is not one."""
        read_step_choice(text)
        self._values[_RANGE] = text

    def suggested_name(self) -> str:
        """Return a name for the file, from the tree's title and these choices."""
        workspace = self._frontend.workspace
        stem = filing.file_stem(workspace.document)
        shows = self._values["shows"]
        if shows == _STEPS:
            ending = "cuts" if self._values["which"] == CUTS else "steps"
            return f"{stem}-{ending}{STEP_FORMATS[self._values['as']]}"
        ending = f"step-{workspace.cursor.index + 1}" if shows == filing.THIS_STEP else shows
        return f"{stem}-{ending}{FIGURE_FORMATS[self._values['form']]}"

    async def export(self, path: str) -> None:
        """Write what has been chosen to a file."""
        values = self._values
        with_caption = values["caption"] == "yes" or not self._may_lack_caption()
        if not self._has_steps():
            await filing.export(self._frontend, path, values["shows"], values["form"], with_caption)
            return
        await filing.export_steps(
            self._frontend,
            path,
            steps=values[_RANGE] if values["which"] == _RANGE else values["which"],
            default_format=values["as"],
            predicts=values["predict"] == "yes",
            with_text=with_caption,
        )
