"""The lists of settings and of themes offer what is worth choosing."""

import re

import pytest

from tests.support.pilot import run_tutor, screen_lines, screen_text
from tests.support.terminal import run
from tutor.render.terminal.canvas import Style
from tutor.tui.themes import RECOMMENDED_THEMES, THEMES, rich_styles

CONVENTION = "convention prune update fail"
SETTINGS = [
    ("worked-example --algorithm minimax", "order depth table deepen transform"),
    (
        "worked-example --algorithm alphabeta",
        f"{CONVENTION} order depth table deepen window transform",
    ),
    ("worked-example --algorithm negamax", f"{CONVENTION} order depth window transform"),
    ("deepening", f"{CONVENTION} order depth table deepen reorder transform"),
    ("aspiration", f"{CONVENTION} order depth table window"),
    ("bounds", f"{CONVENTION} order depth deepen bounds window"),
    ("three-players", "order"),
    ("tictactoe-endgame --algorithm minimax", "order depth table deepen wins"),
    ("tictactoe-mcts", "iterations exploration seed rollout expand rewards playouts order"),
]


def rows_of_the_form(pilot):
    lines = screen_lines(pilot)
    top = next(y for y, line in enumerate(lines) if "Settings" in line)
    bottom = next(y for y in range(top, len(lines)) if lines[y].startswith("╰"))
    rows = (line.strip("│▶ ") for line in lines[top + 1 : bottom - 1])
    return [row.split()[0] for row in rows if row]


@pytest.mark.parametrize(("arguments", "expected"), SETTINGS)
async def test_the_form_shows_only_the_settings_that_apply(arguments, expected):
    source, _, algorithm = arguments.partition(" --algorithm ")
    async with run_tutor(source, algorithm=algorithm or None) as pilot:
        await pilot.press("s")
        assert rows_of_the_form(pilot) == ["algorithm", *expected.split()]


@pytest.mark.parametrize(("arguments", "expected"), SETTINGS)
def test_plain_mode_lists_the_same_settings(arguments, expected):
    output = run(*arguments.split(), "--plain", input=b"set\n")[1]
    assert set(re.findall(r"(\w+): \S+ \(can be", output)) == {"algorithm", *expected.split()}


async def test_the_form_follows_the_search_as_it_is_changed():
    async with run_tutor("deepening") as pilot:
        await pilot.press("s", "left")
        assert "prune" not in rows_of_the_form(pilot)
        await pilot.press("down", "down", "down", "down", "n")
        assert rows_of_the_form(pilot) == [
            "algorithm", "order", "depth", "table", "deepen", "transform",
        ]  # fmt: skip
        await pilot.press("down", "down", "right")
        assert {"prune", "window"} <= set(rows_of_the_form(pilot))


async def test_a_few_themes_come_first_and_the_others_are_behind_them():
    async with run_tutor() as pilot:
        await pilot.press("ctrl+t")
        assert {name for name in THEMES if name in screen_text(pilot)} == set(RECOMMENDED_THEMES)
        await pilot.press(*["down"] * len(RECOMMENDED_THEMES), "enter", "enter")
        assert pilot.app.theme not in RECOMMENDED_THEMES
        await pilot.press("ctrl+t")
        assert f"▶ {pilot.app.theme}" in screen_text(pilot)


def luminance(colour):
    red, green, blue = (
        part / 12.92 if part <= 0.03928 else ((part + 0.055) / 1.055) ** 2.4
        for part in colour.get_truecolor().normalized
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("name", [name for name in RECOMMENDED_THEMES if not THEMES[name].ansi])
def test_a_recommended_theme_has_the_contrast_that_wcag_asks_for(name):
    for meaning in (Style.PLAIN, Style.FAINT, Style.MAX, Style.MIN, Style.SKIPPED, Style.CHOSEN):
        style = rich_styles(name, has_colour=True)[meaning]
        darker, lighter = sorted(map(luminance, (style.color, style.bgcolor)))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5
