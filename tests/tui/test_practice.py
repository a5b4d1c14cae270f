import pytest

from tests.support.learners import MISTAKEN, Careful, kind_of
from tests.support.screen import Screen
from tests.support.terminal import Terminal, run
from tutor.core.settings import Settings
from tutor.formats.sources import load
from tutor.learning.practice.rounds import feedback_on
from tutor.learning.practice.step_practice import StepPractice
from tutor.render.terminal.glyphs import ASCII, UNICODE


def opened(seed, glyphs=UNICODE):
    practice = StepPractice()
    practice.start_generated("everything", Settings(), str(seed))
    return Screen(glyphs=glyphs, at=("practise", practice)), practice.round


@pytest.mark.slow
@pytest.mark.parametrize("learner", MISTAKEN, ids=lambda learner: learner.__name__)
def test_every_question_hint_and_verdict_fits_at_80_by_24(learner):
    number = MISTAKEN.index(learner)
    screen, game = opened(number, [UNICODE, ASCII][number % 2])
    while not game.is_over:
        assert "read it all" not in screen.press("? ?").text
        assert "read it all" not in screen.type(learner(game.question).typed() + "\n").text
        screen.press("enter" * bool(feedback_on(game.results[-1]).why))
    assert f"Score {game.score}" in screen.text
    assert screen.glyphs.text(learner.mistake) in screen.words


@pytest.mark.slow
def test_the_screen_does_not_give_the_answer_away():
    screen, game = opened(3)
    while not game.is_over:
        question, picture = game.question, "\n".join(screen.lines[:15])
        ask, name = kind_of(question), game.trace.tree.name(game.context.node)
        assert "step" not in picture
        assert picture.count("╳") == game.trace.counts(game.context.before.index).cuts
        assert ask != "window" or "α=" not in "".join(screen.lines[2:4])
        assert ask != "return" or f"{name} ?]" in picture
        assert ask != "move" or not set("═━") & set("".join(screen.lines[2:4]))
        screen.type(Careful(question).typed() + "\n")
    assert "No mistakes." in screen.text


def test_a_slip_is_asked_again_and_q_returns_to_the_tutor():
    screen = Screen().press("p enter").type("x\n")
    assert "not a number" in screen.text and "score 0/0" in screen.text
    assert "score 1/1" in screen.type("4\n").text
    assert "step 1/37" in screen.press("q").text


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


def test_only_a_first_start_points_to_the_lessons():
    assert ["lessons" in run("--plain")[1] for _ in range(2)] == [True, False]


@pytest.mark.slow
def test_a_digit_typed_too_soon_does_not_leave_the_round():
    assert "Question 2" in Screen().press("p enter 5 enter 2 enter").text


def asked(tree="[[10,[11,3,15]],1]"):
    practice = StepPractice()
    practice.start(load(tree), "cuts")
    return Screen(at=("practise", practice))


@pytest.mark.parametrize("typed", ["ny", "n\ny\n", "no\nyes\n", "NY"])
def test_y_and_n_need_no_enter_and_one_does_no_harm(typed):
    screen = asked().type(typed)
    assert "Question 3 of 6" in screen.text and "score 2/2" in screen.text
    assert "Right" not in screen.text and "What value does E return? value: " in screen.text
    assert "using the value of a pruned leaf" in screen.type("15\n").words


def test_a_habitual_enter_does_not_dismiss_the_verdict():
    screen = asked()
    assert "Question 1 of 6: not quite" in screen.type("yes\n").text
    assert "Question 2 of 6" in screen.press("enter").text
