"""A command checks where its output is to go before it does any work."""

import errno
import io
import os
from pathlib import Path

import pytest

from tests.support.terminal import run
from tutor.cli.gradebook import write_marks
from tutor.formats.sources import example
from tutor.plain.console import Console
from tutor.plain.explore import ExploreDialogue
from tutor.session.session import Session
from tutor.session.workspace import Workspace
from tutor.system.errors import TutorError

# Each names an input that does not exist, and would complain of that if it came to the work.
FILE_COMMANDS = [("mark", "keys", "missing"), ("check", "missing.zip"), ("export", "missing.tree")]
FOLDER_COMMANDS = [
    ("mark", "keys", "missing", "--feedback"),
    ("worksheets", "--assignment", "missing.toml", "--roster", "roster", "--seed", "1", "--out"),
]


@pytest.fixture(autouse=True)
def some_files():
    Path("keys").mkdir()
    Path("keys/ada.tree").write_text("[[3, 5], [2, 9]]")
    Path("roster").write_text("ada")
    os.symlink("loop", "loop")


def all_paths():
    """Return every path in the working folder, apart from the tutor's saved state."""
    return sorted(path for path in Path().rglob("*") if "state" not in path.parts)


@pytest.mark.parametrize("path", ["nowhere/out.txt", "keys", "roster/out.txt", "loop", "x" * 300])
@pytest.mark.parametrize("command", FILE_COMMANDS)
def test_a_file_that_cannot_be_written_is_refused_first(command, path):
    before = all_paths()
    status, output, errors = run(*command, "-o", path)
    assert (status, output) == (2, "") and errors.startswith(f"Error: Cannot write {path}: ")
    assert all_paths() == before


@pytest.mark.parametrize("path", ["roster", "roster/out", "loop"])
@pytest.mark.parametrize("command", FOLDER_COMMANDS)
def test_a_folder_that_cannot_be_written_is_refused_first(command, path):
    before = all_paths()
    status, output, errors = run(*command, path)
    assert (status, output) == (2, "") and errors.startswith(f"Error: Cannot write in {path}: ")
    assert all_paths() == before


def test_the_marks_cannot_take_the_place_of_the_feedback():
    errors = run("mark", "keys", "missing", "-o", "out", "--feedback", "out")[2]
    assert "would both write out" in errors


def test_marks_are_printed_if_their_file_fails_after_all(monkeypatch, capsys):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(TutorError, match=r"No space left.*on standard output"):
        write_marks(Path("marks.csv"), "ada,19\n")
    assert capsys.readouterr().out == "ada,19\n"


@pytest.mark.parametrize("name", ["x.xml", "x.JPG", "x.tree"])
def test_export_refuses_a_suffix_that_names_no_form_unless_it_is_told_one(name):
    status, _, errors = run("export", "tie", "-o", name)
    assert status == 2 and "A figure is .pdf, .png, .svg" in errors and not Path(name).exists()
    assert run("export", "tie", "--to", "svg", "-o", name)[0] == 0
    assert "<svg" in Path(name).read_text()


def test_marks_are_not_written_under_another_formats_name():
    assert "End -o in .csv" in run("mark", "keys", "missing", "-o", "marks.json")[2]


@pytest.mark.parametrize(
    ("line", "refusal"), [("export x.xml", "not '.xml'"), ("save x.svg", "use export")]
)
def test_the_tutor_writes_no_file_under_a_misleading_name(line, refusal, capsys):
    workspace = Workspace(example("tie"))
    ExploreDialogue(Console(io.BytesIO(), False), Session(workspace), workspace).handle(line)
    assert refusal in capsys.readouterr().out and not Path(line.split()[1]).exists()
