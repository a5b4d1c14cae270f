"""What older versions stored of the lessons still points to the same content."""

import json
import os
import shutil
from pathlib import Path

import pytest

from tests.support.sampling import sampled
from tutor.learning.lessons.loader import find_lesson
from tutor.learning.lessons.records import (
    bookmarks,
    finished_lessons,
    save_as_finished,
    save_bookmark,
)
from tutor.session.lesson import LessonProgress
from tutor.system.files import state_folder

STORED = Path(__file__).parents[1] / "stored"
# For each screen but the first of some lessons as version 2 knew them: its lesson now, if that is
# another, and words that it had then.
OLD_SCREENS = {
    "trees": "How many different | At which leaf | In the first | let MIN move | third case"
    " | Last, MAX | a real game's tree",
    "minimax": "dives first | will E be worth | What is B worth | in the same way | B or C?"
    " | heard from both",
    "promise": "is a promise | MIN slips | gambled on C | One changed leaf | a real game",
    "cost": "one more level | Memory is another | very last leaf | One more level again",
    "cut": "by working out B | Without looking at G | Could any value | go to the cut | G huge"
    " | nothing is pruned | Back to the first",
    "window": "will cut if | will C start with | will K start with | deep cut",
    "ties": "really worth | cs188 | fail-soft | Two answer keys",
    "ordering": "from the right | perfect ordering | spoil it",
    "horizon": "will B be worth | deeper still | D really worth | must capture | quiet leaves",
    "chance": "is a gamble | size of a value | Matching pennies | coin is hidden",
    "tables": "two parents | table answer | only a lower bound | with a clock | work together",
    "unknown": "Press . until | One step further | worth the same | strict pruning",
    "aspiration": "the root return | only upper bounds | root itself cuts | lies inside",
    "players": "does B take | at every node | Is it safe | small change",
    "bounds": "narrows the interval | most that C | So C can stop | no real limits",
    "negamax": "worth to B | Which β | same test | Here is alpha-beta",
    "mcts": "backup: node is added | backup: What does F | selection: selected now | must block",
}


def store(folder, **record):
    """Write a record as an older version did, some time ago."""
    path = state_folder() / folder / "old.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(record))
    os.utime(path, (1e9, 1e9))


@pytest.mark.parametrize("name", sampled(list(reversed(OLD_SCREENS)), every=6))
def test_a_place_saved_by_version_2_is_at_the_same_content(name):
    for index, expected in enumerate(OLD_SCREENS[name].split(" | "), 1):
        other_lesson, _, words = expected.rpartition(": ")
        store("lesson-places", version=2, lesson=name, screen=index)
        ((lesson, bookmark),) = bookmarks([]).items()
        assert lesson == (other_lesson or name)
        screen = find_lesson(lesson).screens[bookmark.screen]
        assert words in f"{screen.text_with_keys} {screen.ask}"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("trees", "In the first"),
        ("minimax", "What is B worth"),
        ("cut", "Could any value"),
        ("window", "will C start with"),
        ("tables", "only a lower bound"),
    ],
)
def test_a_place_saved_by_version_1_counts_only_the_tasks(name, words):
    store("lesson-places", version=1, lesson=name, screen=2)
    screen = LessonProgress(find_lesson(name)).screen
    assert words in f"{screen.say} {screen.ask}"


@pytest.mark.parametrize("screen", [0, -1, 99])
def test_an_old_place_that_is_no_screen_begins_again(screen):
    store("lesson-places", version=2, lesson="mcts", screen=screen)
    assert LessonProgress(find_lesson("mcts")).number == 0


def test_a_place_in_a_teachers_lesson_does_not_move():
    store("lesson-places", version=2, lesson="/home/cut.toml", screen=3)
    assert bookmarks([])["/home/cut.toml"].screen == 3


def test_an_old_place_outlives_a_new_one_in_its_old_lesson_but_not_in_its_new_one():
    store("lesson-places", version=2, lesson="mcts", screen=2)
    save_bookmark("mcts", 1)
    assert {name: mark.screen for name, mark in bookmarks([]).items()} == {"mcts": 1, "backup": 3}
    save_bookmark("backup", 5)
    assert bookmarks([])["backup"].screen == 5


def test_the_old_lesson_on_mcts_counts_for_all_three_even_after_it_is_taken_again():
    folder = state_folder() / "lessons"
    store("lessons", version=1, lesson="mcts")
    (folder / "old.json").rename(folder / "mcts.json")
    save_as_finished("mcts")
    times = finished_lessons([])
    assert times["mcts"] > times["backup"] == times["selection"] == 1e9


def test_the_new_lesson_on_mcts_counts_only_for_itself():
    save_as_finished("mcts")
    assert finished_lessons([]).keys() == {"mcts"}


@pytest.mark.parametrize(
    ("version", "finished", "places"),
    [("v1", {"minimax"}, {"cut": 3}), ("v2", {"backup"}, {"cut": 1}), ("v3", set(), {"window": 9})],
)
def test_each_stored_version_opens(version, finished, places):
    shutil.copytree(STORED / version / "state", state_folder(), dirs_exist_ok=True)
    notices = []
    assert finished_lessons(notices).keys() == finished
    assert {name: mark.screen for name, mark in bookmarks(notices).items()} == places
    assert not notices
