import pytest

from tests.support.learners import MISTAKEN, Careful, kind_of
from tests.support.pilot import run_tutor, screen_lines, screen_text, screen_words, type_text
from tests.support.screen import Screen
from tests.support.terminal import Terminal, run
from tutor.core.settings import Settings
from tutor.formats.sources import load
from tutor.learning.practice.rounds import feedback_on
from tutor.learning.practice.step_practice import StepPractice
from tutor.render.terminal.glyphs import ASCII, UNICODE


def generated_practice(seed):
    practice = StepPractice()
    practice.start_generated("everything", Settings(), str(seed))
    return practice


@pytest.mark.slow
@pytest.mark.parametrize("learner", MISTAKEN, ids=lambda learner: learner.__name__)
async def test_every_question_hint_and_verdict_fits_at_80_by_24(learner):
    number = MISTAKEN.index(learner)
    practice = generated_practice(number)
    game = practice.round
    async with run_tutor(
        glyphs=ASCII if number % 2 else UNICODE, at=("practise", practice)
    ) as pilot:
        while not game.is_over:
            await pilot.press("?", "?")
            assert "read it all" not in screen_text(pilot)
            await type_text(pilot, learner(game.question).typed() + "\n")
            assert "read it all" not in screen_text(pilot)
            if feedback_on(game.results[-1]).why:
                await pilot.press("enter")
        assert f"Score {game.score}" in screen_text(pilot)
        assert pilot.app.glyphs.text(learner.mistake) in screen_words(pilot)


@pytest.mark.slow
async def test_the_screen_does_not_give_the_answer_away():
    practice = generated_practice(3)
    game = practice.round
    async with run_tutor(at=("practise", practice)) as pilot:
        while not game.is_over:
            question = game.question
            picture = "\n".join(screen_lines(pilot)[:15])
            ask, name = (kind_of(question), game.trace.tree.name(game.context.node))
            assert "step" not in picture
            assert picture.count("╳") == game.trace.counts(game.context.before.index).cuts
            assert ask != "window" or "α=" not in "".join(screen_lines(pilot)[2:4])
            assert ask != "return" or f"{name} ?]" in picture
            assert ask != "move" or not set("═━") & set("".join(screen_lines(pilot)[2:4]))
            await type_text(pilot, Careful(question).typed() + "\n")
        assert "No mistakes." in screen_text(pilot)


async def test_a_slip_is_asked_again_and_q_returns_to_the_tutor():
    async with run_tutor() as pilot:
        await pilot.press("p", "enter")
        await type_text(pilot, "x\n")
        assert "not a number" in screen_text(pilot)
        assert "score 0/0" in screen_text(pilot)
        await type_text(pilot, "4\n")
        assert "score 1/1" in screen_text(pilot)
        await pilot.press("q")
        assert "step 1/37" in screen_text(pilot)


def test_a_round_that_is_cut_off_resumes():
    with Terminal("practice", "tie") as terminal:
        terminal.expect("Question 1").send("n\r").expect("Question 2").hang_up()
        terminal.process.wait()
    with Terminal("practice") as terminal:
        assert terminal.expect("Question 2").expect("score 1/1").send("q").status() == 0


def test_plain_practice_ends_with_the_score_so_far():
    status, output, _ = run("practice", "tie", "--plain", input="what\n?\nn\n5\n")
    assert status == 0 and "Type y or n." in output and "Hint: MIN cuts when" in output
    assert "Score 1/2" in output


def test_a_seed_repeats_whatever_the_progress():
    outputs = [run("practice", "--seed", 5, "--plain", input="y\n")[1] for _ in range(2)]
    assert outputs[0].partition("Score")[0] == outputs[1].partition("Score")[0]


@pytest.mark.slow
async def test_a_digit_typed_too_soon_does_not_leave_the_round():
    async with run_tutor() as pilot:
        await pilot.press("p", "enter", "5", "enter", "2", "enter")
        assert "Question 2" in screen_text(pilot)


def practice_on_cuts():
    practice = StepPractice()
    practice.start(load("[[10,[11,3,15]],1]"), "cuts")
    return practice


@pytest.mark.parametrize("typed", ["ny", "n\ny\n", "no\nyes\n", "NY"])
async def test_y_and_n_need_no_enter_and_one_does_no_harm(typed):
    async with run_tutor(at=("practise", practice_on_cuts())) as pilot:
        await type_text(pilot, typed)
        assert "Question 3 of 6" in screen_text(pilot)
        assert "score 2/2" in screen_text(pilot)
        assert "Right" not in screen_text(pilot)
        assert "What value does E return? value: " in screen_text(pilot)
        await type_text(pilot, "15\n")
        assert "using the value of a pruned leaf" in screen_words(pilot)


@pytest.mark.parametrize("typed", ["y\n", "yes\n"])
async def test_enter_goes_on_after_a_wrong_yes_and_the_verdict_is_not_lost(typed):
    async with run_tutor(at=("practise", practice_on_cuts())) as pilot:
        await type_text(pilot, typed)
        assert "Question 2 of 6" in screen_text(pilot)
        assert "That was wrong. There is no cut here. Press ← to see why." in screen_text(pilot)
        await pilot.press("left")
        assert "Question 1 of 6: not quite" in screen_text(pilot)
        await pilot.press("enter")
        assert "Question 2 of 6" in screen_text(pilot)


@pytest.mark.parametrize(("level", "size"), [("cuts", (80, 24)), ("everything", (120, 36))])
def test_a_round_can_be_played_with_the_mouse_alone(level, size):
    practice = StepPractice()
    practice.start(load("[[10,[11,3,15]],-1]"), level)
    game = practice.round
    screen = Screen(at=("practise", practice), size=size)
    assert "[erase]" not in screen.text
    screen.click(1, 2)

    def press(label):
        screen.click(screen.lines[-2].index(f"[{label}]") + 1, size[1] - 2)

    while not game.is_over:
        answer_type = game.question.answer_type
        text = answer_type.show(game.question.answer)
        for label in [text] if answer_type.choices else [*text.replace("inf", "∞"), "OK"]:
            press(label.replace(" ", ",") if len(label) == 1 else label)
        if screen.app.screen.is_reviewing:
            press("Go on")
    assert "No mistakes." in screen.text
    press("More of these")
    assert "Question 1" in screen.text


def test_a_click_on_a_leaf_puts_its_value_in_the_field():
    practice = StepPractice()
    practice.start(load("[[71,35],20]"), "values")
    screen = Screen(at=("practise", practice)).click_on("35")
    assert "score 0/0" in screen.text
    assert "score 1/1" in screen.click_on("[OK]").text


async def test_enter_with_no_answer_says_what_to_do():
    async with run_tutor() as pilot:
        await pilot.press("p", "enter", "enter")
        assert "Type your answer, or press ? for a hint." in screen_text(pilot)
        assert "score 0/0" in screen_text(pilot)


async def test_the_question_mark_opens_the_help_once_a_question_is_answered():
    async with run_tutor() as pilot:
        await pilot.press("p", "enter", "5", "enter")
        assert "? help" in screen_lines(pilot)[-1]
        await pilot.press("?")
        assert "rule, numbers, then answer" in screen_text(pilot)


@pytest.mark.parametrize("keys", ["p enter", "L enter enter enter", "4 enter"])
async def test_escape_clears_what_was_typed_and_stays(keys):
    async with run_tutor() as pilot:
        await pilot.press(*keys.split())
        before = screen_lines(pilot)[:-2]
        await type_text(pilot, "0yqz?")
        assert "0yqz?" in screen_text(pilot) and "Esc clear" in screen_lines(pilot)[-1]
        await pilot.press("escape")
        assert "0yqz?" not in screen_text(pilot) and "Esc clear" not in screen_text(pilot)
        assert screen_lines(pilot)[:10] == before[:10]
