from pathlib import Path
from random import Random

import pytest

from tests.support.pilot import has_ended, paste, run_tutor, screen_text, screen_words, type_text
from tests.support.screen import Screen
from tests.support.students import Right, form, sheets
from tests.support.terminal import Terminal, run
from tutor.classroom.assignments.answer_book import AnswerBook
from tutor.classroom.assignments.form import sheet_text
from tutor.classroom.assignments.marking import mark_text
from tutor.learning.answer_sheet import AnswerSheet
from tutor.render.terminal.glyphs import ASCII, UNICODE
from tutor.system.errors import TutorError

MINE = Path("s0-answers.txt")


def handed_out(name, number=0):
    sheet = sheets(name, number + 1)[number]
    Path("sheet.txt").write_text(sheet_text(sheet, False, UNICODE), "utf-8")
    return sheet


def open_book():
    return AnswerBook(Path("sheet.txt"), None)


async def walk_to(pilot, node):
    screen = pilot.app.screen
    while screen.is_on_a_line or screen.cursor[0]:
        await pilot.press("up")
    for place in screen.answer_sheet.tree.path(node):
        await pilot.press("down", *["right"] * place)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["exam", "chance"])
async def test_a_whole_sheet_can_be_answered_by_keyboard(name):
    sheet = handed_out(name)
    book = open_book()
    async with run_tutor(at=("practise", book)) as pilot:
        for question in sheet.exercises:
            paper, tree = (book.current_answer, book.current_answer.tree)
            right = dict(line.split(" = ", 1) for line in Right(question).lines())
            named = {tree.name(node): node for node in range(len(tree))}
            skipped = {named[label] for label in right.get("skipped", "").split()}
            for node in range(len(tree)):
                if {*tree.leaves(node)} <= skipped and node not in paper.skipped:
                    await walk_to(pilot, node)
                    await pilot.press("x", "enter")
            if "best move" in right:
                await walk_to(pilot, named[right["best move"]])
                await pilot.press("b", "enter")
            while paper.count_empty():
                if (cursor := pilot.app.screen.cursor) in paper.blanks():
                    await paste(pilot, right[paper.questions.by_key[cursor].label])
                await pilot.press("enter")
            assert not {"✓", "✗", "Score", "Explore"} & {*screen_text(pilot).split()}
            await pilot.press("pagedown")
        await pilot.press("f3")
        assert has_ended(pilot.app)
        assert mark_text(sheet, MINE.read_text()).score == sheet.out_of


async def test_letters_are_typed_on_a_line_and_what_cannot_be_read_is_pointed_out():
    handed_out("exam")
    book = open_book()
    async with run_tutor(at=("practise", book)) as pilot:
        await type_text(pilot, "-i\n")
        await pilot.press("pagedown")
        await type_text(pilot, "H q x")
        assert "alpha H = -inf" in MINE.read_text()
        assert "order = H q x" in MINE.read_text()
        await pilot.press("enter")
        assert "'q x' was not understood" in screen_words(pilot)
        await pilot.press("pageup", "f3")
        assert "'q x' was not understood" in screen_words(pilot)
        assert book.number == 1


def test_work_outlives_a_killed_terminal():
    handed_out("minimax")
    with Terminal("answer", "sheet.txt") as terminal:
        terminal.expect("0 of 10 filled").send("-17\r").expect("1 of 10 filled")
    with Terminal("answer", "sheet.txt") as terminal:
        terminal.expect("the answers that you left").expect("[-17]").send("q")
        assert terminal.status() == 0 and "That is the file to hand in" in terminal.text


def test_it_can_be_answered_line_by_line():
    sheet = handed_out("exam")
    lines = [line if "Question" not in line else "next" for line in form(sheet).split("\n")[2:]]
    status, output, _ = run(
        "answer", "sheet.txt", input="\n".join(["Z9 = 3", "A = 4z", *lines, "hand\n"])
    )
    assert status == 0 and "nor a label" in output and "is not a number" in output
    assert mark_text(sheet, MINE.read_text()).score == sheet.out_of and "anyway" not in output


def test_a_tree_with_no_strokes_says_none_only_once_that_is_confirmed():
    handed_out("alphabeta")
    output = run("answer", "sheet.txt", input="next\nhand\nn\ny\n")[1]
    assert "Question 2 has no edge struck out" in output and "none" not in MINE.read_text()
    output = run("answer", "sheet.txt", input="next\nhand\ny\ny\n")[1]
    assert "Questions 1 and 3 still have blanks. Finish anyway?" in output
    assert "Question 2\nskipped = none" in MINE.read_text()
    assert MINE.read_text().count("none") == 1


async def test_finishing_leaves_unopened_questions_blank():
    sheet = handed_out("alphabeta")
    book = open_book()
    async with run_tutor(at=("practise", book)) as pilot:
        await pilot.press("1", "enter", "f3")
        assert "Questions 1, 2 and 3 still have blanks. Finish anyway?" in screen_words(pilot)
        await pilot.press("y")
        assert has_ended(pilot.app)
    assert "none" not in MINE.read_text() and "Questions 1, 2 and 3" in book.exit_message()
    assert "cut" not in mark_text(sheet, MINE.read_text()).diagnosis


async def test_nothing_is_pruned_can_be_answered_on_the_screen():
    handed_out("alphabeta")
    async with run_tutor(at=("practise", open_book())) as pilot:
        await pilot.press("pagedown", "f3")
        assert "Is your answer that nothing is pruned?" in screen_words(pilot)
        await pilot.press("y")
        assert "Questions 1 and 3 still have blanks" in screen_words(pilot)
        await pilot.press("y")
        assert has_ended(pilot.app)
    assert "Question 2\nskipped = none" in MINE.read_text()


async def test_a_node_that_is_struck_out_shows_the_part_on_pruning():
    handed_out("alphabeta")
    async with run_tutor(at=("practise", open_book())) as pilot:
        await pilot.press("x", "enter", "left")
        assert "H is struck out · part (c), 3 marks" in screen_words(pilot)
        assert "Name the leaves that are skipped" in screen_words(pilot)


def test_no_other_file_is_lost():
    handed_out("minimax")
    MINE.write_text("My essay")
    with pytest.raises(TutorError, match="does not hold answers to this sheet"):
        AnswerBook(Path("sheet.txt"), MINE)
    beside = AnswerBook(Path("sheet.txt"), None).path
    assert beside.name.startswith("s0-answers-") and MINE.read_text() == "My essay"
    MINE.rename("essay")
    assert AnswerBook(Path("sheet.txt"), None).path == beside
    beside.unlink()
    Path("essay").rename(MINE)
    with pytest.raises(TutorError, match="would overwrite the sheet"):
        AnswerBook(Path("sheet.txt"), Path("sheet.txt"), may_overwrite=True)
    AnswerBook(Path("sheet.txt"), None, may_overwrite=True)
    MINE.write_text(edited := MINE.read_text().replace("E = ", "E = 4", 1) + "# A remark\n")
    book = AnswerBook(Path("sheet.txt"), None)
    assert "E = 4" in book.text() and Path(f"{MINE}.old").read_text() == edited


async def test_answers_that_cannot_be_saved_are_printed():
    handed_out("minimax")
    book = open_book()
    async with run_tutor(at=("practise", book)) as pilot:
        MINE.unlink()
        MINE.mkdir()
        await type_text(pilot, "42")
        assert "not being saved" in screen_words(pilot)
        assert "E = 42" in pilot.app.session.exit_message()


def test_a_sheet_that_was_set_with_no_assignment():
    Path("roster").write_text("ada")
    run("worksheets", "--roster", "roster", "--seed", "1", "--out", ".")
    key = Path("keys/ada.txt").read_text().partition("\nQuestion 1")[2].partition("\n")[2]
    key = "\n".join(line for line in key.split("\n") if not line.startswith("#"))
    Path("in").mkdir()
    assert run("answer", "sheets/ada.txt", "-o", "in/work.txt", input=key)[0] == 0
    assert "ada,11,11,," in run("mark", "keys", "in")[1]
    assert "not a sheet that can be opened" in run("answer", "keys/ada.txt")[2]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "glyphs"), [((80, 24), UNICODE), ((50, 16), ASCII), ((160, 50), UNICODE)]
)
def test_any_keys_leave_a_file_that_opens_as_it_was(size, glyphs):
    handed_out("exam")
    book = open_book()
    screen = Screen(at=("practise", book), size=size, glyphs=glyphs)
    random = Random(size[0])
    keys = "left right up down tab shift+tab enter enter x,enter b,enter u 1 2 - backspace delete"
    keys += " pagedown pagedown pageup"
    for _ in range(250):
        screen.press(random.choice(keys.split()).replace(",", " "))
        if screen.app.screen.is_modal:  # it is asking again for a name
            screen.press("escape")
        if random.random() < 0.1:
            screen.click(random.randrange(size[0]), random.randrange(1, size[1] // 2))
    assert not screen.is_over and MINE.read_text() == book.text()
    again = AnswerBook(Path("sheet.txt"), None)
    assert [paper.best for paper in again.pages] == [paper.best for paper in book.pages]
    assert again.text() == book.text()


def test_a_list_of_leaves_can_be_given_by_clicking_them():
    handed_out("exam")
    screen = Screen(at=("practise", open_book())).press("pagedown")
    leaves_y = screen.find("H       I")[1]
    for name in "IH":
        screen.click(screen.lines[leaves_y].index(name), leaves_y)
    assert "order = I H" in MINE.read_text()


@pytest.mark.slow
def test_a_whole_sheet_can_be_answered_with_the_mouse_alone():
    sheet = handed_out("alphabeta")
    book = open_book()
    screen = Screen(at=("practise", book))

    def click(node, part):
        targets = screen.app.screen.view.tree_view.canvas.targets
        target = next((t for t in targets if (t.number, t.part) == (node, part)), None)
        assert target, screen.text
        screen.click(target.columns[len(target.columns) // 2], target.y + 1)

    def press(label):
        y, line = next((y, line) for y, line in enumerate(screen.lines) if f" [{label}]" in line)
        screen.click(line.index(f" [{label}]") + 2, y)

    for exercise in sheet.exercises:
        key = AnswerSheet(exercise.questions, exercise.questions.solutions())
        for node in key.struck:
            click(node, "edge")
        for blank in key.blanks():
            click(*blank)
            for character in key.written[blank].lstrip("<>= ").replace("inf", "∞"):
                press(character)
        if key.moves:
            press(key.tree.name(key.best))
        if exercise is not sheet.exercises[-1]:
            screen.click(screen.lines[-1].index("PgDn"), 23)
    press("Finish")
    assert screen.is_over
    assert mark_text(sheet, MINE.read_text()).score == sheet.out_of
