"""The two top rows: the places, and the heading that says what is open."""

import pytest

from tests.support.pilot import run_tutor, screen_lines
from tests.support.sampling import sampled
from tutor.formats.sources import example_names, load
from tutor.render.terminal.bars import draw_heading
from tutor.render.terminal.canvas import Canvas
from tutor.render.terminal.glyphs import ASCII, UNICODE

PLACES = "F1 Explore F2 Learn F3 Practise F4 Play F5 Library"
SCREENS = [
    "f1",
    "e",
    "2",
    "2 enter",
    "3",
    "p enter",
    "3 j j j j j j j j enter enter",
    "4",
    "4 enter",
    "5",
]


@pytest.mark.parametrize("keys", sampled(SCREENS, every=3))
async def test_the_places_have_the_same_keys_on_every_screen_and_the_keys_work(keys):
    async with run_tutor() as pilot:
        await pilot.press(*keys.split())
        words = screen_lines(pilot)[0].replace("[", " ").replace("]", " ").split()
        assert " ".join(words).startswith(PLACES)
        await pilot.press("f5")
        assert "[F5 Library]" in screen_lines(pilot)[0]


@pytest.mark.parametrize("name", sampled(example_names(), every=12))
async def test_an_example_s_title_is_whole_beside_its_search_at_80_columns(name):
    is_usual = load(name).settings.algorithm == "minimax"
    async with run_tutor(name, algorithm="alphabeta" if is_usual else None) as pilot:
        document = pilot.app.session.workspace.document
        for key in ("g", "G"):
            await pilot.press(key)
            heading = f" {document.title} · {document.settings.implementation.title}"
            assert screen_lines(pilot)[1].startswith(heading)


def heading(title, width, glyphs=UNICODE):
    canvas = Canvas(width, 1, glyphs)
    method = "alpha-beta, cuts on equality (aima4)"
    draw_heading(canvas, title, method, ["leaves 5/8", "nodes 11"], "alpha-beta (aima4)")
    return " ".join(canvas.lines()[0].split())


def test_the_rest_of_a_heading_gives_way_to_its_title():
    assert [heading("A deep cut", width) for width in (80, 60, 50, 40, 30, 20, 9)] == [
        "A deep cut · alpha-beta, cuts on equality (aima4) leaves 5/8 · nodes 11",
        "A deep cut · alpha-beta (aima4) leaves 5/8 · nodes 11",
        "A deep cut · alpha-beta (aima4) leaves 5/8",
        "A deep cut · alpha-beta leaves 5/8",
        "A deep cut leaves 5/8",
        "A deep cut",
        "A deep…",
    ]


@pytest.mark.parametrize("glyphs", [UNICODE, ASCII], ids=["unicode", "ascii"])
def test_a_title_is_never_cut_while_the_row_can_hold_it(glyphs):
    for length in range(1, 77):
        title = "α" + "t" * length if length < 70 else "t" * length
        assert heading(title, 80, glyphs).split()[0] == glyphs.text(title)
