"""The page of steps, in a real browser, against `trace --json`."""

import json
import re
from pathlib import Path

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.awkward_names import NAMES
from tests.support.browser import Browser, needs_chromium
from tests.support.sampling import sampled
from tests.support.terminal import PATIENCE, run
from tutor.formats.sources import example_names
from tutor.learning.lessons.loader import bundled_lessons
from tutor.session.lecture import read_lecture
from tutor.system.errors import TutorError

pytestmark = needs_chromium
PHONE = (360, 640)
SEARCHES = [
    *([name] for name in example_names() if name != "tictactoe-mcts"),
    ["tictactoe-mcts", "--iterations", "60"],
    ["[7]"],
    ["ragged", "--order", "right", "--fail", "hard", "--update", "after"],
    ["chance", "--algorithm", "minimax"],
    ["--game", "tictactoe", "--moves", "5 1", "--depth", "3", "--table", "--deepen"],
    ["--game", "nim", "--position", "1 2 2", "--algorithm", "negamax"],
    ["--game", "connect4", "--algorithm", "mcts", "--iterations", "30"],
    ["--game", "checkers", "--depth", "2"],
    ["--game", "chess", "--depth", "2"],
]


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    browser = Browser(tmp_path_factory.mktemp("browser"))
    yield browser
    browser.driver.quit()


def page_of(*arguments):
    status, _, errors = run("export", *arguments, "-o", "walk.html", "--force")
    assert status == 0, errors
    return Path("walk.html")


def trace_of(*arguments):
    return [json.loads(line) for line in run("trace", *arguments, "--json")[1].splitlines()]


def said(step):
    return step["working"], step["text"], step["line"]


@pytest.mark.parametrize("arguments", sampled(SEARCHES, every=13), ids=" ".join)
def test_every_step_says_what_the_trace_says(browser, arguments):
    shown = browser.open(page_of(*arguments, "--steps", "all")).every_step()
    trace = trace_of(*arguments)
    assert [said(step) for step in shown] == [said(step) for step in trace]
    assert all(page["heading"].startswith(f"Step {n:,} of") for n, page in enumerate(shown, 1))
    assert not any(step["answer"] for step in shown[:-1])
    worked = run("solve", *arguments, "--working")[1].partition("\n")[2]
    assert "".join("".join(shown[-1]["answer"]).split()) == "".join(worked.split())
    assert browser.complaints() == []


@pytest.mark.parametrize("name", sampled(["ragged", "deep-cut", "best-order", "negamax"], every=4))
def test_the_tree_has_each_steps_numbers_and_every_cut_so_far(browser, name):
    skipped = 0
    for shown, step in zip(browser.open(page_of(name)).every_step(), trace_of(name), strict=True):
        skipped += len(step["skipped"])
        assert shown["crosses"] == skipped
        numbers = {key: str(step[key]).replace("inf", "∞") for key in ("v", "alpha", "beta")}
        if step["kind"] in ("enter", "fold", "update", "test", "cut", "return"):
            assert {f"α={numbers['alpha']}", f"β={numbers['beta']}"} <= set(shown["labels"])
        if step["kind"] in ("fold", "return"):
            sign = {"exact": "", "lower": "≥", "upper": "≤", "none": "v="}[step["bound"]]
            assert sign + numbers["v"] in shown["labels"]


def test_a_step_looks_the_same_however_it_is_reached(browser):
    page = page_of("deepening")
    forwards = browser.open(page).every_step()
    for number in (100, 1, 57, 133, 8):
        assert browser.open(page, f"#step-{number}").step() == forwards[number - 1]
    assert browser.open(page, "#70").press(Keys.LEFT).step() == forwards[68]


@pytest.mark.parametrize("number", sampled(range(1, len(bundled_lessons()) + 1), every=19))
def test_a_lesson_with_predictions_says_what_the_lecture_says(browser, number):
    lecture = read_lecture([str(number), "tie"], {})
    lecture.predicts = True
    expected = []
    with pytest.raises(TutorError, match="last step"):
        while True:
            lecture.workspace.cursor.recording.wait()
            explanation = lecture.explanation()
            expected.append((explanation.working, re.sub("\n+", "\n", explanation.why).strip()))
            lecture.forward()
    shown = browser.open(page_of(number, "tie", "--predict")).every_step()
    assert [(step["working"], step["text"]) for step in shown] == expected


def test_a_hidden_result_is_nowhere_in_sight_or_in_the_words(browser):
    browser.open(page_of("[[3,5],[2,9]]"), "#step-18").find("#predict").click()
    question, result, *later = browser.every_step()
    assert question["isQuestion"] and question["text"] == "What is β at C now?"
    assert "β=2" in result["labels"] and any("β=2" in line for line in result["words"])
    assert "β=2" not in question["labels"] and not any("β=2" in line for line in question["words"])
    assert later[0]["text"] == "Does C cut here?" and later[0]["crosses"] == 0
    assert "yes" not in "".join(later[0]["working"])


def test_the_keys_the_buttons_the_slider_and_the_links(browser):
    def number():
        return int(browser.step()["address"].removeprefix("#step-"))

    browser.open(page_of("aima-5-2", "--steps", "10-30"))
    assert number() == 10
    browser.press(Keys.RIGHT, Keys.RIGHT, Keys.PAGE_DOWN, Keys.LEFT)
    assert number() == 12
    browser.find("#back").click()
    assert number() == 11 and browser.find("#link").get_attribute("href").endswith("#step-11")
    browser.find("#slider").click()  # in its middle
    assert number() == 20
    browser.press(Keys.RIGHT)
    assert number() == 21
    browser.press(Keys.END, Keys.RIGHT)
    assert number() == 30
    for fragment, expected in (("#step-3", 10), ("#step-99", 30), ("#nonsense", 10)):
        browser.open(Path("walk.html"), fragment)
        assert number() == expected


def test_autoplay_goes_on_by_itself_and_stops_at_the_end(browser):
    browser.open(page_of("tie", "--steps", "1-4")).find("#speed").send_keys("Fast")
    play = browser.find("#play")
    play.click()
    WebDriverWait(browser.driver, PATIENCE, 0.05).until(lambda _: play.text == "Play")
    assert browser.step()["address"] == "#step-4"


def test_autoplay_waits_at_a_question_and_goes_on_once_it_is_answered(browser):
    browser.open(page_of("tie", "--steps", "1-4", "--predict")).find("#speed").send_keys("Fast")
    browser.evaluate("void (window.setTimeout = (callback) => callback())")  # so nothing is timed
    browser.find("#play").click()
    assert browser.step()["address"] == "#step-2" and browser.step()["isQuestion"]
    browser.find("#next").click()
    assert browser.step()["address"] == "#step-4" and browser.step()["isQuestion"]


def test_a_phone_on_its_side_shows_the_tree_and_the_sentence_together(browser):
    browser.open(page_of("aima-5-2", "tie"), "#24", size=(667, 375))
    controls = browser.find("nav").rect["y"]
    for part in (browser.find("#stage .tree"), browser.find("#panel p")):
        assert part.rect["y"] + part.rect["height"] <= controls


def test_the_contents_lead_to_each_tree(browser):
    browser.open(page_of("tie", "deep-cut")).find("#contents").send_keys("A deep")
    assert browser.step()["address"] == "#step-40" and browser.find("#title").text == "A deep cut"


def test_names_stay_text(browser):
    names = [*NAMES, "</script><b>", "$title ${x}", "<!--", "'\"><img src=x>"]
    children = [{"name": name, "move": name, "children": [1, -2]} for name in names[-4:]]
    Path("<title>.json").write_text(json.dumps({"name": names[0], "children": children}))
    page = page_of("<title>.json")
    shown = browser.open(page).every_step()
    assert [said(step) for step in shown] == [said(step) for step in trace_of("<title>.json")]
    assert set(names[-4:]) <= set(shown[0]["labels"])
    assert browser.driver.title == browser.find("#title").text == "<title>"
    assert browser.evaluate("document.querySelectorAll('script, img').length") == 1
    assert browser.complaints() == []


@pytest.mark.parametrize("name", sampled(["aima-5-2", "worst-order", "tictactoe-endgame"], every=3))
def test_on_a_phone_only_the_tree_scrolls_sideways_and_it_follows_the_search(browser, name):
    def is_inside(inner, outer):
        return browser.evaluate(
            f"""(() => {{
              const a = Array.from(document.querySelectorAll('{inner}'))
                .find((element) => !element.closest('.off')).getBoundingClientRect();
              const b = document.querySelector('{outer}').getBoundingClientRect();
              const isAcross = a.left >= b.left && a.right <= b.right;
              return isAcross && a.top >= b.top && a.bottom <= b.bottom;
            }})()"""
        )

    page = page_of(name)
    for number in (2, 24, 45):
        browser.open(page, f"#{number}", PHONE)
        assert browser.evaluate("document.documentElement.scrollWidth") == PHONE[0]
        assert is_inside('#stage [stroke-width="2.5"]:not(.cut)', "#stage")
        button = browser.find("#next").rect
        assert button["height"] >= 44 and button["y"] + button["height"] <= PHONE[1]


def contrast(one, other):
    """Return the contrast ratio of two colours such as `#aabbcc`, as WCAG 2 defines it."""

    def luminance(colour):
        digits = colour[1:] if len(colour) == 7 else "".join(2 * digit for digit in colour[1:])
        shares = [byte / 255 for byte in bytes.fromhex(digits)]
        red, green, blue = (
            share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4
            for share in shares
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_colour_can_be_read_in_light_and_dark(browser, scheme):
    def colour(name):
        return browser.evaluate(f"getComputedStyle(document.body).getPropertyValue('--{name}')")

    browser.open(page_of("tie"), scheme=scheme)
    assert (contrast(colour("paper"), "#000") > 10) == (scheme == "light")
    for name in ("ink", "faint", "max", "min", "cut", "best"):
        assert min(contrast(colour(name), colour(behind)) for behind in ("paper", "tint")) >= 4.5
    for name in ("ink", "max", "min"):
        assert contrast(colour(name), colour("current")) >= 4.5


def test_a_screen_reader_gets_named_controls_the_step_and_the_tree_in_words(browser):
    browser.open(page_of("aima-5-2"), "#24").find("details:has(#words) summary").click()
    nodes = [n for n in browser.command("Accessibility.getFullAXTree")["nodes"] if not n["ignored"]]
    named = {(node["role"]["value"], node.get("name", {}).get("value", "")) for node in nodes}
    assert {("button", "Next"), ("slider", "Step"), ("heading", "Step 24 of 47")} <= named
    controls = ("button", "slider", "switch", "combobox", "link", "image")
    assert all(name for role, name in named if role in controls)
    assert ("StaticText", "C: MIN, open, at most 2, α=3 β=2.") in named
    assert not {("heading", "Step 23 of 47"), ("StaticText", "≤14")} & named
    assert browser.find("#panel").get_attribute("aria-live") == "polite"
    assert browser.find("#slider").get_attribute("aria-valuetext") == "Step 24 of 47"


def test_without_scripts_every_step_can_still_be_read(browser):
    text = browser.open(page_of("tie"), has_scripts=False).find("body").text
    assert all(step["text"] in text for step in trace_of("tie")) and "The worked answer" in text


def test_the_page_names_nothing_outside_itself():
    page = page_of("tictactoe-endgame", "5").read_text("utf-8")
    assert not re.search(r"https?:|\bsrc=|url\(|@import|href=\"(?!#|data:)", page)
