"""`answer` loses nobody's answers when an editor, or a second copy, changes its file."""

import os
import stat
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from random import Random

import pytest

from tests.support.pilot import run_tutor
from tests.support.students import sheets
from tests.support.terminal import Terminal
from tutor.classroom.assignments import answer_file
from tutor.classroom.assignments.answer_book import AnswerBook
from tutor.classroom.assignments.form import sheet_text
from tutor.render.terminal.glyphs import UNICODE
from tutor.render.terminal.highlights import VALUE
from tutor.system.errors import TutorError

ANSWERS = Path("s0-answers.txt")


@cache
def blank_sheet(assignment):
    return sheet_text(sheets(assignment, 1)[0], False, UNICODE)


def open_book(assignment="minimax"):
    Path("sheet.txt").write_text(blank_sheet(assignment), "utf-8")
    return AnswerBook(Path("sheet.txt"), None)


def write(book, label, text):
    blank = next(
        item.key for item in book.current_answer.questions.questions if item.label == label
    )
    book.current_answer.write(blank, text)
    book.save()


def edit(old, new):
    assert old in ANSWERS.read_text()
    ANSWERS.write_text(ANSWERS.read_text().replace(old, new, 1))


def saved(*lines):
    return set(lines) <= set(ANSWERS.read_text().split("\n"))


def backups():
    return [path.read_text() for path in sorted(Path().glob("*.old*"))]


def test_two_copies_keep_each_others_answers():
    first = open_book()
    second = open_book()
    write(first, "B", "11")
    write(second, "C", "22")
    write(first, "A", "33")
    second.save()
    assert saved("B = 11", "C = 22", "A = 33")
    assert first.text() == second.text() == ANSWERS.read_text()
    assert backups() == []


def test_copies_that_save_at_the_same_moment_take_turns():
    books = {label: open_book() for label in "ABC"}
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda label: write(books[label], label, "7"), books))
    assert saved("A = 7", "B = 7", "C = 7")


def test_of_two_answers_to_one_blank_the_earlier_is_backed_up():
    first = open_book()
    second = open_book()
    write(first, "B", "11")
    write(second, "B", "22")
    first.save()
    assert saved("B = 22") and len(backups()) == 1 and "B = 11" in backups()[0]
    assert "s0-answers.txt.old" in second.take_notice()
    assert "s0-answers.txt.old" in second.exit_message()


def test_a_forgotten_copy_does_not_bring_back_an_erased_answer():
    first = open_book()
    write(first, "B", "11")
    forgotten = open_book()
    write(first, "B", "")
    forgotten.save()
    assert not saved("B = 11")


def test_an_editors_answers_are_merged_and_its_remarks_backed_up():
    book = open_book()
    edit("C = ", "# Not sure of this\nC = 22")
    edited = ANSWERS.read_text()
    book.save()
    assert ANSWERS.read_text() == edited and "C = 22" in book.text()
    write(book, "B", "11")
    assert saved("B = 11", "C = 22") and backups() == [edited]


def test_an_editor_that_saves_an_old_version_erases_nothing():
    book = open_book()
    write(book, "A", "1")
    in_the_editor = ANSWERS.read_text()
    write(book, "B", "11")
    write(book, "A", "2")
    ANSWERS.write_text(in_the_editor.replace("C = ", "C = 22", 1))
    book.save()
    assert saved("A = 1", "B = 11", "C = 22") and "A = 2" in backups()[0]


@pytest.mark.parametrize("contents", [b"My essay", b"%PDF-\0\xff", b"student = s9\nB = 5"])
def test_a_file_that_is_replaced_by_something_else_is_backed_up(contents):
    book = open_book()
    write(book, "B", "11")
    ANSWERS.write_bytes(contents)
    book.save()
    assert saved("B = 11") and Path(f"{ANSWERS}.old").read_bytes() == contents


def test_a_deleted_file_is_written_again():
    book = open_book()
    write(book, "B", "11")
    ANSWERS.unlink()
    book.save()
    assert saved("B = 11") and backups() == []


@pytest.mark.parametrize("own_answer", ["11", "33"])
def test_nothing_is_replaced_until_its_backup_is_written(own_answer, monkeypatch):
    def fail(*arguments, **options):
        raise TutorError("The disk is full.")

    book = open_book()
    write(book, "B", "11")
    edit("B = 11", "B = 22")
    with monkeypatch.context() as patch:
        patch.setattr(answer_file, "write_file", fail)
        write(book, "B", own_answer)
    assert book.problem and saved("B = 22") and f"B = {own_answer}" in book.text()
    book.save()
    versions = "".join([ANSWERS.read_text(), *backups()])
    assert not book.problem and "B = 22" in versions and f"B = {own_answer}" in versions


def test_the_file_and_its_backups_are_private_whatever_it_was_before():
    open_book()
    edit("B = ", "# A remark\nB = 11")
    ANSWERS.chmod(0o666)
    open_book()
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in Path().glob("s0-*")}
    assert modes == {"s0-answers.txt": 0o600, "s0-answers.txt.old": 0o600}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_copies_that_take_turns_at_random_end_with_every_last_answer(seed):
    random = Random(seed)
    books = [open_book("alphabeta") for _ in range(3)]
    labels = [
        item.label for item in books[0].current_answer.questions.questions if item.slot == VALUE
    ]
    latest = {}
    for number in range(20):
        label = random.choice(labels)
        latest[label] = str(number)
        write(random.choice(books), label, str(number))
    for book in books:
        book.save()
    assert saved(*(f"{label} = {text}" for label, text in latest.items()))
    assert {book.text() for book in books} == {ANSWERS.read_text()}


async def test_strokes_made_in_two_windows_add_up():
    other = open_book("alphabeta")
    book = open_book("alphabeta")
    async with run_tutor(at=("practise", book)) as pilot:
        await pilot.press("pagedown")
        other.turn_page(1)
        theirs = other.current_answer.tree.children(0)[-1]
        other.current_answer.strike(theirs)
        other.save()
        ours = pilot.app.screen.cursor[0]
        await pilot.press("x", "enter")
        assert (
            open_book("alphabeta").pages[1].struck == book.current_answer.struck == {ours, theirs}
        )


@pytest.mark.slow
async def test_an_outside_answer_to_the_line_at_the_cursor_is_not_wiped():
    async with run_tutor(at=("practise", open_book("exam"))) as pilot:
        await pilot.press("pagedown")
        edit("order = ", "order = B C D")
        await pilot.press("pageup", "pagedown", "pageup")
        assert saved("order = B C D")


@pytest.mark.slow
def test_an_outside_change_is_merged_when_the_connection_drops():
    blank_form = open_book().text()
    with Terminal("answer", "sheet.txt") as terminal:
        terminal.expect("0 of 10 filled").send("-17\r").expect("1 of 10 filled")
        ANSWERS.write_text(blank_form.replace("A = ", "A = 22", 1))
        terminal.hang_up()
        terminal.process.wait(30)
    assert saved("A = 22") and "= -17" in ANSWERS.read_text()


@pytest.mark.parametrize("name", ["mine.pdf", "mine.docx", "mine.html", "mine.tree", ".mine"])
def test_a_name_that_mark_would_not_read_is_refused(name):
    open_book()
    with pytest.raises(TutorError, match="`mark` would not read"):
        AnswerBook(Path("sheet.txt"), Path(name))
    assert not os.path.exists(name)


@pytest.mark.parametrize("is_reopened", [False, True])
def test_a_minus_sign_that_begins_a_number_never_strikes_its_node_out(is_reopened):
    book = open_book("alphabeta")
    write(book, "alpha B", "-18")
    if not is_reopened:
        edit("\nA = ", "\nA = 4")
    write(book, "B", "-")
    if is_reopened:
        book = open_book("alphabeta")
    assert not book.current_answer.struck
    assert (
        book.current_answer.texts()["alpha B"] == "-18" and "alpha B = -18" in ANSWERS.read_text()
    )


def test_a_lone_minus_sign_is_pointed_out_before_it_is_handed_in():
    book = open_book("alphabeta")
    write(book, "B", "-")
    with pytest.raises(TutorError, match="strike the node out"):
        book.validate()


def strike_children_of(book, label):
    node = next(
        item.node for item in book.current_answer.questions.questions if item.label == label
    )
    for child in book.current_answer.move_order.children_from_left(node):
        book.current_answer.strike(child)
    book.save()


@pytest.mark.parametrize("label", ["B", "alpha B"])
def test_an_answer_above_edges_that_are_all_struck_is_there_when_reopened(label):
    book = open_book("alphabeta")
    write(book, label, "7")
    strike_children_of(book, "B")
    again = open_book("alphabeta")
    assert again.current_answer.texts()[label] == "7"
    assert again.text() == book.text() and not backups()


def test_an_empty_node_above_edges_that_are_all_struck_is_handed_in_as_skipped():
    book = open_book("alphabeta")
    strike_children_of(book, "B")
    assert saved("B = x")
    assert open_book("alphabeta").text() == book.text()


@pytest.mark.parametrize("seed", range(20))
def test_any_strokes_and_answers_are_the_same_when_reopened(seed):
    random = Random(seed)
    book = open_book("alphabeta")
    paper = book.current_answer
    for blank in random.sample(paper.blanks(), 4):
        paper.write(blank, random.choice(["3", "-2", "-"]))
    for node in paper.nodes[:-1]:
        if random.random() < (0.2 if node in paper.slots else 0.7):
            paper.strike(node)
    book.save()
    assert open_book("alphabeta").text() == book.text()
