"""Keys in a burst, and keys at random."""

import re
from random import Random

import pytest

from tests.support.sampling import sampled
from tests.support.screen import Screen
from tutor.formats.sources import example_names
from tutor.render.terminal.glyphs import ASCII, UNICODE
from tutor.session.actions import table
from tutor.tui.terminal.input_parser import KeyPress, MouseReport, PastedText

BURSTS = [
    ": 1 2 enter l",
    "e 3 enter 1 2 enter A R x enter up K e G",
    "n down 3 down 1 , b , 3 enter e l",
    "s l j l enter c ? space q i q h",
    "w a enter w a enter y x l enter enter t q l",
    "v [ 1 , 8 ] ctrl+d G",
    "O d e e p e n enter o l l S",
    "ctrl+p l a s t enter ctrl+p z z z escape h",
    "p enter 4 enter 5 enter enter ? L j enter",
    "L j enter l l l l l l l enter 6 enter f1 l f2",
    "4 enter 1 enter 2 enter u 3 enter s G q",
    "ctrl+t j enter l",
]
# Keys that lead to each screen and dialog.
STARTS = [
    *("", "e", "e R", "s", "n", "x", "w", "v", "?", "t", "ctrl+p", "ctrl+t", "w enter w enter"),
    *("2", "2 enter", "2 j enter", "3", "p enter", "4", "4 j j enter l 2 enter", "5"),
    "4 enter 1 enter s",
    *(f"O {' '.join(name)} enter" for name in ("unknown", "three-p", "bounds", "aima-mcts")),
    *("A", "A end enter", "A end enter e", "A down down enter p enter"),
]
PLACES = (table.EXPLORE, table.EDITOR, table.LESSON, table.PRACTICE, table.GAME, table.LIBRARY)
KEYS = sorted(
    {key for place in PLACES for action in table.actions_in(place) for key in action.keys.split()}
)
SIZES = [(80, 24), (80, 24), (56, 16), (131, 43), (30, 8)]


@pytest.mark.parametrize("keys", sampled(BURSTS, every=6))
def test_a_burst_does_what_the_same_keys_do_slowly(keys, tmp_path, monkeypatch):
    def outcome(name, press):
        (tmp_path / name).mkdir()
        monkeypatch.chdir(tmp_path / name)
        monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / name / "state"))
        screen = Screen()
        text = press(screen).settle().text
        screen.close()
        return text, sorted(path.name for path in (tmp_path / name).iterdir())

    slowly = outcome("slow", lambda screen: screen.press(keys))
    assert outcome("fast", lambda screen: screen.send(*map(KeyPress, keys.split()))) == slowly


@pytest.mark.parametrize("start", sampled(STARTS, every=40))
def test_any_input_at_all_leaves_a_screen_that_can_be_drawn(start):
    random = Random(start)
    glyphs = random.choice([UNICODE, ASCII])
    screen = Screen(random.choice(example_names()), glyphs)
    screen.workspace.random.seed(0)
    for turn in range(120):
        if turn % 40 == 0:
            screen.press("escape escape f1 f1 " + start)
        place = random.randrange(56), random.randrange(16)
        key = random.choice([*KEYS, *KEYS, "enter", "enter", "é", "漢", "0", ","])
        is_fatal = key == "q" or (
            type(screen.app.screen).__name__ == "FormDialog" and key.isdigit()
        )
        screen.send(
            *random.choice(
                [
                    *[[KeyPress("l" if is_fatal else key)]] * 12,
                    [
                        MouseReport(0, *place),
                        MouseReport(32, 5, 5),
                        MouseReport(0, *place, is_release=True),
                    ],
                    [MouseReport(random.choice([64, 65, 66]), *place)],
                    [PastedText(random.choice(["1,2", "[[/]", "\x1b[2J漢\n2", "[3, [4, 5]]"]))],
                ]
            )
        )
        if screen.is_over:  # a click on the footer's last key
            screen = Screen(glyphs=glyphs)
        if random.random() < 0.1:
            screen.resize(*random.choice(SIZES))
        text = screen.text
        assert text.strip() and (text.isascii() or glyphs is UNICODE), text
        assert not re.search("[\x00-\x09\x0b-\x1f]", text)
