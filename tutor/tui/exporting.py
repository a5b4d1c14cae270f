"""Exporting a figure of the open tree."""

from tutor.export import FORMS
from tutor.session.workspace import Study
from tutor.system.files import user_path, write_file
from tutor.tui.dialogs import Form, Setting
from tutor.tui.filing import ask_and_write, file_stem
from tutor.tui.shell import Shell


def export_form(shell: Shell, study: Study) -> Form:
    chosen = {"shows": "this step", "form": "svg"}

    def write(path: str) -> str:
        from tutor.export.forms import BLANK, SOLVED, export, form_for

        index = {"this step": study.index, "solved": SOLVED, "blank": BLANK}[chosen["shows"]]
        text = export(study.document, form_for(path) or chosen["form"], index, shell.glyphs)
        write_file(user_path(path), text)
        return f"Exported {path}."

    def ask() -> None:
        what = chosen["shows"].replace("this step", f"step-{study.index + 1}")
        ask_and_write(shell, "Export", f"{file_stem(study)}-{what}{FORMS[chosen['form']]}", write)

    rows = [
        Setting.kept_in(
            chosen, "shows", ["this step", "solved", "blank"], "For a slide, a key or an exam."
        ),
        Setting.kept_in(
            chosen, "form", list(FORMS), "tikz is LaTeX's forest; dot is for Graphviz."
        ),
    ]
    return Form(shell, "Export a figure", rows, ask)
