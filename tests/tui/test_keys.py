"""Every key, through the real Textual app."""

import pytest

from tests.support.screen import Screen
from tutor.tui.app import TutorApp
from tutor.tui.editor import EDIT_KEYS
from tutor.tui.workbench import Workbench

# Keys pressed on the worked example, and what the screen then says.
STEPPING = [
    ("right", "step 2/37"),
    ("l l", "step 3/37"),
    ("G left", "step 36/37"),
    ("end h h", "step 35/37"),
    ("G", "Value 4"),
    ("G g", "step 1/37"),
    ("G home", "step 1/37"),
    ("a c", "-3 ≤ 4 yes: cut"),
    ("a G C", "-3 ≤ 4 yes: cut"),
    ("c", "Minimax never cuts"),
    ("l o", "B is worth 4"),
    ("- - space", "playing, 0.25/s"),
    ("+", "Speed: 2 a second"),
    ("= =", "Speed: 4 a second"),
    (": 1 2 enter", "step 12/37"),
    ("X", "Nothing is being recorded"),
    ("G down j", "B = min(4, 6)"),
    ("G j j j up k", "A = max(4, -3)"),
    ("z", "+6"),
    ("z j j enter", "△E"),
    ("i", "The panel in full"),
    ("m", "MIN moves at A"),
    ("a", "alpha-beta (aima4)"),
    ("a s down right", "alpha-beta (aima3)"),
    ("d 2 enter", "have no evaluation"),
    ("n 2 down 3 enter", "leaves 0/9"),
    ("r u", "Undid the random leaves"),
    ("m u U", "Redid the swap"),
    ("O down down down enter", "AIMA figure 5.2"),
    ("v 1 space 8 ctrl+d G", "Value 8"),
    ("e", "Editing leaf H"),
    ("a B G", "read 8 of 8 leaves"),
    ("a b G", "read 5 of 8 leaves"),
    ("t", "Best case, for b = 2 and m = 3"),
    ("x l enter enter", "Exported worked-example-solved.svg"),
    ("p enter", "What value does D return?"),
    ("L enter", "How many different games"),
    ("w enter", "Saved worked-example.tree"),
    ("?", "step over this subtree"),
]
EDITING = [
    ("e 3 enter 1 2 tab 8 enter e G", "Value 8"),
    ("e right l l left h", "Editing leaf I"),
    ("e up k down j j", "Editing leaf I"),
    ("e A", "Editing leaf P = -1"),
    ("e D delete", "Editing leaf D = ?"),
    ("e R x enter", "Editing leaf x"),
    ("e M g o enter", "go"),
    ("e k K K j P . 2 enter", "p=0.8"),
    ("e > <", "Editing leaf H = -1"),
    ("e 9 enter u U", "root's value is now 6"),
    ("e r u m", "root's value is now 0"),
    ("e ?", "add a child"),
    ("e escape", "MAX moves at A"),
]
QUITTING = ["q", "e q", "ctrl+c", "e 3 ctrl+c"]


def shown(app):
    picture = app.screen.query_one("Picture")
    return " ".join(" ".join(picture.render_line(y).text for y in range(24)).split())


@pytest.mark.parametrize(("keys", "expected"), STEPPING + EDITING)
async def test_a_key(keys, expected):
    app = TutorApp(Screen().shell)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press(*keys.split())
        assert expected in shown(app)


@pytest.mark.parametrize("keys", QUITTING)
async def test_quitting(keys):
    app = TutorApp(Screen().shell)
    async with app.run_test() as pilot:
        await pilot.press(*keys.split())
    assert app.shell.is_over and app.return_code == 0


def test_no_key_is_left_untested():
    for bindings, scripts in ((Workbench.KEYS, STEPPING), (EDIT_KEYS, EDITING)):
        pressed = {"q", *(key for keys, _ in scripts for key in keys.split())}
        assert {key for binding in bindings for key in binding.keys.split()} <= pressed


async def test_autoplay_runs_to_the_end_and_stops():
    screen = Screen("[1, 2]", algorithm="minimax").press("+ + + + +")
    app = TutorApp(screen.shell)
    async with app.run_test() as pilot:
        await pilot.press("space")
        for _ in range(500):
            if "Value 2" not in shown(app):
                await pilot.pause(0.02)
        assert "Value 2" in shown(app) and screen.shell.wake_after() is None


async def test_clicking_the_root_swaps_its_player_and_clicking_a_leaf_edits_it():
    screen = Screen()
    app = TutorApp(screen.shell)
    async with app.run_test(size=(80, 24)) as pilot:
        for text, expected in (("▲A", "MIN moves at A"), ("-5", "Editing leaf M")):
            y, line = next((y, s) for y, s in enumerate(screen.lines) if text in s)
            await pilot.click(offset=(line.index(text), y))
            assert expected in shown(app)
