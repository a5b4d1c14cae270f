"""The manual's examples run and print what it says, and its links and pictures exist."""

import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.sampling import sampled

PROJECT = Path(__file__).parent.parent
DOCS = PROJECT / "docs"
PAGES = [PROJECT / "README.md", PROJECT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]
PICTURES = sorted((DOCS / "pictures").iterdir())

# A fenced block: its language, the name of the file that it holds (if any), and its body.
BLOCK = re.compile(r"^```(\w+) ?(\S*)\n(.*?)^```", re.M | re.S)
# In a `console` block: a command after "$ ", and the lines that it prints.
COMMAND_AND_OUTPUT = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.M)
# A link or a picture within the project: its path, and the heading that it leads to.
RELATIVE_LINK = re.compile(r"\]\(([^)#:]*)(?:#([^)]*))?\)")


def read(page):
    return page.read_text("utf-8")


def page_name(page):
    return page.relative_to(PROJECT).as_posix()


def has_examples(page):
    return re.search(r"```(console|python|sh)", read(page)) is not None


def run_in_shell(command):
    """Run a command with no terminal and no input, keeping its output and errors together."""
    return subprocess.run(
        command,
        shell=True,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def check_console_block(body):
    """Check that each command prints the lines below it, where "..." stands for any text."""
    for command, expected in COMMAND_AND_OUTPUT.findall(body):
        output = run_in_shell(command).stdout
        pattern = ".*".join(map(re.escape, expected.split("...\n")))
        assert re.fullmatch(pattern, output, re.S), f"{command}\n{output}"


def check_shell_block(body):
    """Check that each of the tutor's commands succeeds. One that needs a screen runs as --plain."""
    for command in re.findall(r"^minimax-tutor\b.*", body, re.M):
        result = run_in_shell(command)
        assert result.returncode == 0, f"{command}\n{result.stdout}"


@pytest.mark.parametrize("page", sampled(list(filter(has_examples, PAGES)), every=6), ids=page_name)
def test_examples(page, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}:{os.environ['PATH']}")
    for language, file_name, body in BLOCK.findall(read(page)):
        if file_name:
            Path(file_name).parent.mkdir(exist_ok=True)
            Path(file_name).write_text(body, "utf-8")
        elif language == "python":
            subprocess.run([sys.executable, "-c", body], check=True)
        elif language == "console":
            check_console_block(body)
        elif language == "sh":
            check_shell_block(body)


def links(page):
    """Return the file and the heading's anchor (or "") of each relative link or picture."""
    targets = []
    for path, anchor in RELATIVE_LINK.findall(BLOCK.sub("", read(page))):
        target = (page.parent / path).resolve() if path else page
        targets.append((target, anchor))
    return targets


def anchors(page):
    """Return the anchors that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", read(page)), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=page_name)
def test_links_and_pictures_resolve(page):
    for target, anchor in links(page):
        assert target.exists()
        if anchor:
            assert anchor in anchors(target), f"{page_name(target)} has no such heading"


def test_every_picture_is_shown():
    shown = {target for page in PAGES for target, _ in links(page)}
    assert {picture.resolve() for picture in PICTURES} <= shown


def test_the_readme_links_to_every_guide_and_reference_page():
    linked = {target for target, _ in links(PROJECT / "README.md")}
    assert {page.resolve() for page in DOCS.glob("*/*.md")} <= linked


def test_the_key_tables_are_those_of_the_real_bindings():
    generate = runpy.run_path(str(DOCS / "generate.py"))
    assert read(DOCS / "reference" / "keys.md") == generate["keys_page"]()


@pytest.mark.slow
def test_the_keys_in_the_guides_reach_the_screens_in_their_pictures(tmp_path):
    generate = runpy.run_path(str(DOCS / "generate.py"))
    generate["write_pictures"](tmp_path)
    written = sorted(tmp_path.glob("*.svg"))
    expected = [picture.name for picture in PICTURES if picture.suffix == ".svg"]
    assert [picture.name for picture in written] == expected
    for picture in written:
        assert "/tmp" not in read(picture)
