"""Every screen that draws a tree keeps its leaves in one row if their values fit."""

import re

import pytest

from tests.support.pilot import paste, run_tutor, screen_lines
from tests.support.sampling import sampled
from tutor.formats.sources import load
from tutor.learning.practice.exam import Exam

TREE = "[[[8,7,3],[9,12,2],[9,1,4]],[[1,7,7],[7,6,3],[1,7,0]],[[6,6,9],[0,7,4],[3,9,1]]]"
SCREENS = {
    "explore": "l l l l",
    "editor": "e",
    "practice": "p enter",
    "comparison": "t",
}


def shows_the_leaves_in_one_row(pilot):
    leaves = " ".join(re.findall(r"\d+", TREE))
    return any(leaves in " ".join(re.findall(r"\d+", line)) for line in screen_lines(pilot))


@pytest.mark.parametrize("size", sampled([[80, 24], [64, 24], [100, 30]], every=3))
@pytest.mark.parametrize("name", SCREENS)
async def test_a_screen_keeps_the_leaves_in_one_row(name, size):
    async with run_tutor(TREE, size=tuple(size), algorithm="alphabeta") as pilot:
        await pilot.press(*SCREENS[name].split())
        assert shows_the_leaves_in_one_row(pilot)


async def test_an_exam_keeps_the_leaves_in_one_row():
    exam = Exam()
    exam.start(load(TREE), "cuts")
    async with run_tutor(at=("practise", exam), size=(100, 30)) as pilot:
        assert shows_the_leaves_in_one_row(pilot)


async def test_a_pasted_tree_is_previewed_with_its_leaves_in_one_row():
    async with run_tutor(size=(80, 30)) as pilot:
        await pilot.press("v")
        await paste(pilot, TREE)
        assert shows_the_leaves_in_one_row(pilot)
