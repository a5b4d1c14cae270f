"""The examples in the docs run, and print what the docs say."""

import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.sampling import sampled

PROJECT = Path(__file__).parent.parent
PAGES = [PROJECT / "README.md", PROJECT / "CHANGELOG.md", *sorted(PROJECT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"^```(\w+) ?(\S*)\n(.*?)^```", re.M | re.S)
WITH_EXAMPLES = [p for p in PAGES if re.search("```(console|python)", p.read_text("utf-8"))]


@pytest.mark.parametrize("page", sampled(WITH_EXAMPLES, every=6), ids=lambda page: page.name)
def test_examples(page, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}:{os.environ['PATH']}")
    for language, file_name, body in BLOCK.findall(page.read_text("utf-8")):
        if file_name:
            Path(file_name).parent.mkdir(exist_ok=True)
            Path(file_name).write_text(body, "utf-8")
        elif language == "python":
            subprocess.run([sys.executable, "-c", body], check=True)
        elif language == "console":
            for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", body, re.M):
                output = subprocess.run(command, shell=True, capture_output=True).stdout.decode()
                pattern = ".*".join(map(re.escape, expected.split("...\n")))
                assert re.fullmatch(pattern, output, re.S), f"{command}\n{output}"


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_the_key_tables_are_those_of_the_real_bindings():
    generate = runpy.run_path(str(PROJECT / "docs" / "generate.py"))
    assert (PROJECT / "docs/reference/keys.md").read_text("utf-8") == generate["keys_page"]()
