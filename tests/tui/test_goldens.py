"""Each screen as text. After a change that is meant, run these with UPDATE_GOLDENS=1."""

import os
from pathlib import Path

import pytest

from tests.support.pilot import run_tutor, screen_text
from tests.support.sampling import sampled
from tutor.render.terminal.glyphs import ASCII, UNICODE

SCREENS = {
    "explore": "a c",
    "explore-ascii": "a c s",
    "deepening": "O d e e p e n enter o l l",
    "editor": "e 2 , 4",
    "settings": "s",
    "new-tree": "n",
    "export": "x",
    "save": "w",
    "overwrite": "w enter w enter",
    "paste": "v 3 space 5 space 2 space 9",
    "compare": "t",
    "help": "?",
    "palette": "ctrl+p",
    "themes": "ctrl+t",
    "learn": "2",
    "lesson": "2 enter enter enter",
    "lesson-words": "2 enter",
    "glossary": "2 enter f6",
    "working": "a G W",
    "log": "a c H",
    "exam": "a 3 j j j j j j j j enter enter 4 enter 6",
    "exam-marked": "a 3 j j j j j j j j enter enter 4 enter 6 enter 4 enter - 3 enter 7 enter - 3 "
    "enter 4 enter b B enter H y",
    "practise": "3",
    "round": "p enter 5 enter",
    "play": "4",
    "game": "4 enter 1 enter",
    "set-up": "4 j j j enter z",
    "endgame": "O t i c t a c t o e - e n d enter c",
    "table": "O s h a r e d enter : 3 4 enter",
    "unknown": "O u n k n o w n enter >",
    "letters": "v ( 5 space A ) ( B space 9 ) ctrl+d , , , , ,",
    "all-letters": "O a l l - l e t enter ;",
    "node-rules": "O w e a k enter G",
    "rule-menu": "e up F",
    "random-min": "R",
    "transform": "O s q u a r i n g enter G",
    "maxn": "O t h r e e - p enter : 1 2 enter",
    "bounds": "O b o u n d s enter c",
    "negamax": "O n e g a m a x enter : 2 0 enter",
    "mcts": "O a i m a - m c t s enter l",
    "mcts-chart": "O t i c t a c t o e - m c t s enter G",
    "mcts-settings": "O a i m a - m c t s enter s",
    "library": "5 j j",
}


@pytest.mark.parametrize("name", sampled(SCREENS, every=5))
async def test_a_screen_is_as_it_was(name):
    async with run_tutor(glyphs=ASCII if "ascii" in name else UNICODE) as pilot:
        await pilot.press(*SCREENS[name].split())
        text = screen_text(pilot) + "\n"
        golden = Path(__file__).with_name("golden") / f"{name}.txt"
        if os.environ.get("UPDATE_GOLDENS"):
            golden.write_text(text, encoding="utf-8")
        assert text == golden.read_text(encoding="utf-8")
