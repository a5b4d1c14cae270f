import re
import tomllib
from pathlib import Path

import pytest

from tests.support.mutation import mutations
from tests.support.pilot import run_tutor, screen_text, screen_words, type_text
from tests.support.reference import AlphaBeta, Node, minimax
from tests.support.sampling import sampled
from tests.support.screen import Screen
from tests.support.terminal import run
from tests.support.walks import WALKS
from tutor.core.values import parse_value
from tutor.games.unfolding import unfolded
from tutor.learning.course.units import UNITS
from tutor.learning.lessons.facts import Facts
from tutor.learning.lessons.loader import bundled_lessons, find_lesson, summary_of
from tutor.learning.lessons.records import finished_lessons
from tutor.render.terminal.glyphs import ASCII, UNICODE
from tutor.session.lesson import LessonProgress
from tutor.system.errors import TutorError


def shows_all(pilot, text):
    return " ".join(pilot.app.glyphs.text(text).split()) in screen_words(pilot)


@pytest.mark.parametrize("glyphs", sampled([UNICODE, ASCII], every=12), ids=["unicode", "ascii"])
@pytest.mark.parametrize("name", sampled(bundled_lessons(), every=17))
async def test_a_lesson_can_be_walked_to_its_end_at_80_by_24(name, glyphs):
    course = LessonProgress(find_lesson(name))
    async with run_tutor(glyphs=glyphs, at=("learn", course)) as pilot:
        for keys in WALKS[name].split(" | "):
            assert shows_all(pilot, f"{course.screen.text_with_keys}"), screen_text(pilot)
            assert shows_all(pilot, course.screen.ask), screen_text(pilot)
            if keys == "read":
                assert "Enter goes on" in screen_text(pilot)
                assert not course.result
                await pilot.press("enter")
                continue
            await pilot.press("enter")
            assert "or press Tab to see it" in screen_text(pilot)
            if keys[0] == "=":
                await type_text(pilot, keys[1:] + "\n")
            else:
                await pilot.press(*keys.split())
            assert course.result, screen_text(pilot)
            assert shows_all(pilot, course.result.why), screen_text(pilot)
            await pilot.press("enter")
        assert shows_all(pilot, course.lesson.think)
        assert course.lesson.think.endswith("?")
        assert not shows_all(pilot, course.lesson.answer)
        await pilot.press("tab")
        assert shows_all(pilot, course.lesson.answer)
        assert course.lesson.answer
        assert finished_lessons([]).keys() == {name}


def as_reference(tree, node=0):
    children = tree.children(node)
    weights = [tree.probability(child) for child in children]
    below = [as_reference(tree, child) for child in children]
    return Node(tree.kinds[node].value, tree.value(node), below, weights)


def expected_fact(document, word, name):
    tree = unfolded(document.tree, document.settings, 99, "")
    settings = document.settings
    if settings.is_on("quiet_leaves"):  # its captures have been written out
        settings = settings._replace(depth=None)
    root = as_reference(tree)
    search = AlphaBeta(
        root, **settings.convention_rules, order=settings.order, depth=settings.depth
    )
    paths = {tree.name(node): tuple(tree.path(node)) for node in range(len(tree))}
    path = paths.get(name, ())
    leaves = sum(not root.at(p).children for p in paths.values())

    def value(path):
        return minimax(root.at(path), settings.depth and settings.depth - len(path))

    return {
        "value": lambda: value(path),
        "eval": lambda: root.at(path).value,
        "returned": lambda: search.returned[path],
        "alpha": lambda: search.handed[path][0],
        "beta": lambda: search.handed[path][1],
        "children": lambda: len(root.at(path).children),
        "probability": lambda: root.at(path[:-1]).weights[path[-1]],
        "leaves": lambda: leaves,
        "read": lambda: len(search.read) if settings.algorithm == "alphabeta" else leaves,
        "visited": lambda: len(search.visited if settings.algorithm == "alphabeta" else paths),
        "cuts": lambda: search.cuts,
        "levels": lambda: max(map(len, paths.values())),
        "stack": lambda: max(map(len, paths.values())) + 1,
    }[word]()


# These have their own facts. Their walks give the answers, as worked by hand.
BEYOND_THE_REFERENCE = ("unknown", "aspiration", "players", "bounds", "negamax")
BEYOND_THE_REFERENCE += ("mcts", "backup", "selection")
BEYOND_THE_REFERENCE += ("letters", "prunable", "opponents", "transform", "probability")


@pytest.mark.parametrize("name", bundled_lessons())
def test_each_number_in_a_lesson_agrees_with_the_reference(name):
    tables = tomllib.loads(bundled_lessons()[name].read_text("utf-8"))["screen"]
    for table, screen in zip(tables, find_lesson(name).screens, strict=True):
        for key in ("say", "do", "ask", "answer", "hint", "then"):
            text = table.get(key, "")
            scene = (key == "then" and screen.goal) or screen.start
            written = re.sub(
                r"\{.*?\}|type [\d,]+|[Pp]layer \d|cs188|aima\d|F6|UCB1|b\^⌈m/2⌉ \+ b\^⌊m/2⌋ − 1",
                "",
                text,
            )
            assert not re.search(r"\d", written), "a number must come from the trace"
            facts = re.findall(r"\{(?!best|line|move|passes)(\w+) ?(\w*)\}", text)
            for word, node in () if name in BEYOND_THE_REFERENCE else facts:
                stated = Facts(scene.document).fact(word, node or None)
                assert parse_value(stated) == expected_fact(scene.document, word, node)


async def test_a_wrong_answer_gets_the_hint_and_tab_shows_the_answer():
    async with run_tutor(at=("learn", LessonProgress(find_lesson("trees")))) as pilot:
        await pilot.press("enter", "enter")
        await type_text(pilot, "5\n")
        assert "Each way down from A" in screen_words(pilot)
        await pilot.press("tab")
        assert "The answer is 4." in screen_text(pilot)


async def test_the_task_stays_in_sight_while_editing():
    course = LessonProgress(find_lesson("cut"))
    async with run_tutor(at=("learn", course)) as pilot:
        course.go(8)
        await pilot.press("f12", "e")
        assert "Editing leaf" in screen_text(pilot)
        assert shows_all(pilot, course.screen.text_with_keys)


async def test_a_goal_is_not_met_on_a_tree_that_the_lesson_does_not_describe():
    course = LessonProgress(find_lesson("minimax"))
    async with run_tutor(at=("learn", course)) as pilot:
        await pilot.press(*["enter"] * 4, "m", "G")
        assert not course.result
        assert "press u to undo" in screen_words(pilot)
        await pilot.press("u", "G")
        assert "Done." in screen_text(pilot)
        assert "return v = 4" in screen_text(pilot)


@pytest.mark.parametrize("name", bundled_lessons())
def test_a_lesson_runs_line_by_line(name):
    status, output, _ = run("learn", name, "--plain", input="show\n" * 20)
    assert status == 0 and "To think about" in output


@pytest.mark.parametrize(
    ("name", "shown", "advice", "command"),
    [
        ("ties", 4, "`set convention`", "set convention cs188"),
        ("horizon", 3, "`depth 3`", "depth 3"),
        ("horizon", 6, "`set quiet-leaves`", "set quiet-leaves yes"),
        ("window", 10, "`value D 3`", "value M -4"),
    ],
)
def test_plain_mode_says_how_to_type_a_task(name, shown, advice, command):
    output = run("learn", name, "--plain", input="show\n" * shown + command + "\n")[1]
    before, _, after = output.partition(f"> {command}\n")
    assert advice in before.splitlines()[-1] and "Done." in after


def test_the_list_has_one_lesson_a_line():
    assert [line.split()[1] for line in run("learn", "--list")[1].splitlines()] == list(WALKS)


def test_version_1_of_a_teachers_lesson_still_opens():
    path = Path(__file__).parents[1] / "stored" / "v1" / "lesson.toml"
    output = run("learn", path, "--plain", input="9\n3\nwhy G\nvalue F 4\n")[1]
    assert "Not quite. MIN chooses." in output and "Right: 3." in output
    assert "G was skipped, with α = 3." in output and "Now 4 leaves are read." in output


HEAD = 'version = 1\ntitle = "T"\nthink = "?"\n[[screen]]\ntree = "tie"\nsay = "s"\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version = 2", "needs a newer minimax-tutor"),
        ("title = ", "line 1|end of document"),
        (HEAD + 'ask = "a"', "screen 1: It needs either a goal"),
        (HEAD + 'reveal = ["windo"]', "screen 1: 'windo' means nothing in reveal. Did you mean"),
        ('hide = ["zzz"]\n' + HEAD, "'zzz' means nothing in hide. Choose from settings, "),
        ('hide = "v"\n' + HEAD, r"hide must be a \[list\]"),
        ("skills = [1]\n" + HEAD, "skills must be a list of text"),
        (HEAD + 'explains = ["widow"]', "Did you mean window"),
        (HEAD.replace('tree = "tie"', ""), "screen 1: It has no tree"),
        (HEAD.replace('tree = "tie"', 'at = "end"'), "screen 1: It has no tree"),
        (HEAD + 'then = "a"', "then would never be shown"),
        (HEAD + "gaol = {}", "Did you mean goal"),
        (HEAD + 'goal = { at = "cut 9" }', "never reaches 'cut 9'"),
        (HEAD + 'ask = "a"\nanswer = "{value Z}"', "No node is called 'Z'"),
        (HEAD + 'ask = "a"\nanswer = 3', "answer must be text"),
        (HEAD + "goal = { set = { prune = [1] } }", "prune must be"),
        (HEAD + 'goal = {}\nuntil = "{best} = B"', "must be true of the goal"),
    ],
)
def test_a_faulty_lesson_is_refused_with_the_place(text, message):
    Path("mine.toml").write_text(text)
    with pytest.raises(TutorError, match=f"mine.toml.*(?:{message})"):
        find_lesson("mine.toml")


@pytest.mark.slow
def test_a_mutated_lesson_runs_to_its_end_or_gives_a_clear_error():
    finished = 0
    for text in mutations(
        (Path(__file__).parents[1] / "stored/v1/lesson.toml").read_text("utf-8"), 600
    ):
        Path("mine.toml").write_text(text, "utf-8")
        try:
            course = LessonProgress(find_lesson("mine.toml"))
        except TutorError:
            continue
        while not course.is_over:
            course.show_solution()
            course.go(course.number + 1)
        finished += 1
    assert finished > 10


def is_taken(tree, answer, typed):
    Path("mine.toml").write_text(f'{HEAD.replace("tie", tree)}ask = "?"\nanswer = "{answer}"')
    try:
        LessonProgress(find_lesson("mine.toml")).answer(typed)
    except TutorError:
        return False
    return True


@pytest.mark.parametrize(
    ("tree", "answer", "right", "wrong"),
    [
        ("[[3,5,4],[2,9,1]]", "{pruned}", "H I|H, I|I and H|i,h.|{H; I}|I & H", "H|H I G|none|HI|"),
        ("[5,[2,[1,9]]]", "{pruned}", "E|F G|E, F and G", "F|C|E D"),
        ("[1,2]", "{pruned}", "nothing|None|-", "B|0"),
        ("[[3,5],[2,9]]", "{line}", "A B D|a > b > d|A->B->D|B, D", "A D B|A B"),
        ("[[3,5],[2,9]]", "D, E and F", "D E F|d,e,f", "F E D|D E"),
    ],
)
def test_a_list_of_nodes_may_be_typed_in_any_usual_way(tree, answer, right, wrong):
    assert [typed for typed in right.split("|") if not is_taken(tree, answer, typed)] == []
    assert [typed for typed in wrong.split("|") if is_taken(tree, answer, typed)] == []


async def test_the_lesson_on_cuts_hides_the_window_until_it_names_it():
    course = LessonProgress(find_lesson("cut"))
    async with run_tutor(at=("learn", course)) as pilot:
        await pilot.press("enter", "tab")
        assert "α" not in screen_text(pilot) and "aima4" not in screen_text(pilot)
        await pilot.press("enter", "tab", "enter", "tab", "enter")
        assert "α (alpha) is" in screen_words(pilot)
        assert "α=3 β=∞" in screen_text(pilot)


def test_the_first_two_units_leave_room_for_their_generated_questions():
    names = [*UNITS["minimax"].lessons, *UNITS["alphabeta"].lessons]
    assert sum(bool(screen.ask) for name in names for screen in find_lesson(name).screens) <= 27


def test_each_title_fits_the_list():
    assert max(len(summary_of(name).title) for name in bundled_lessons()) <= 32


def test_the_starter_file_is_a_lesson_that_can_be_taken():
    Path("mine.toml").write_text(run("template", "lesson")[1], "utf-8")
    status, output, _ = run("learn", "mine.toml", "--plain", input="\n\n3\nc\n\n")
    assert status == 0 and "all 4 leaves" in output and "Right: 3." in output
    assert "G is never read" in output and "C would read 9 first" in output


def test_the_timeline_cannot_give_an_answer_away():
    course = LessonProgress(find_lesson("cut"))
    screen = Screen(at=("learn", course))
    step = screen.press("enter tab enter") and course.workspace.cursor.index
    assert "Your answer:" in screen.click(78, 22).text and course.workspace.cursor.index == step


def test_paragraphs_and_lists_keep_their_lines():
    Path("mine.toml").write_text(HEAD.replace('"s"', '"""One\ntwo.\n\nThree:\n- a\n- b"""'))
    assert find_lesson("mine.toml").screens[0].say == "One two.\nThree:\n- a\n- b"


def test_the_closing_answer_on_cuts_is_true_of_the_tree_on_show():
    tree = find_lesson("cut").screens[-1].start.document.tree
    root = as_reference(tree)
    assert AlphaBeta(root).cuts == 1
    root.children[1].children.reverse()
    assert AlphaBeta(root).cuts == 0


def test_a_wrong_condition_gets_values_for_which_it_fails():
    progress = LessonProgress(find_lesson("letters"))
    while progress.screen.ask != "When is G pruned?":
        progress.go(progress.number + 1)
    with pytest.raises(TutorError, match="yours is false, but it should be true") as error:
        progress.answer("B < min(5, A)")
    values = dict(re.findall(r"([AB]) = (-?\d+)", str(error.value)))
    assert int(values["B"]) == min(5, int(values["A"]))
    progress.answer("5 >= B and A >= B")
    assert not progress.is_asking
