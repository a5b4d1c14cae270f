"""Choosing the steps to export, their pictures, and the slides."""

import json
import re
import struct
from itertools import combinations
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.support.awkward_names import HOSTILE, NAMES
from tests.support.mixes import allowed_mixes, case
from tests.support.pdf import is_on_page
from tests.support.sampling import sampled
from tests.support.terminal import run
from tests.support.tex import compiled, needs_tex
from tutor import api
from tutor.classroom.lectures import Slide, read_slides
from tutor.classroom.walkthroughs.pages import make_sections, with_questions
from tutor.classroom.walkthroughs.selection import StepChoice, choose_steps, read_step_choice
from tutor.formats.sources import example_names
from tutor.learning.lessons.loader import bundled_lessons
from tutor.render.figures.export_layout import ExportLayout
from tutor.render.figures.step_layout import FoldedLayout, WholeLayout

WIDE = " ".join(str(number * 37 % 101) for number in range(256))


def numbers_in(*arguments):
    status, page, errors = run("export", *arguments, "--to", "html")
    assert status == 0, errors
    return [int(number) for number in re.findall(r'<li id="step-(\d+)"', page)]


def sections_of(source, steps="all", **options):
    slides = read_slides([source], options, [])
    return make_sections(choose_steps(slides, read_step_choice(steps), most=2000))


# Which steps


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("ALL", range(1, 48)),
        ("cuts", [1, 24, 47]),
        ("10-12", [10, 11, 12]),
        (" 10 – 12", [10, 11, 12]),
        ("45-", [45, 46, 47]),
        ("45-1,000", [45, 46, 47]),
        ("7", [7]),
    ],
)
def test_the_steps_that_are_named_are_exported(steps, expected):
    assert numbers_in("aima-5-2", "--steps", steps) == list(expected)


def test_a_range_counts_through_every_tree_of_a_folder():
    Path("week").mkdir()
    Path("week/1.tree").write_text("[[3,5],[2,9]]")
    Path("week/2.tree").write_text("[1,2]")
    total = len(list(api.trace("[[3,5],[2,9]]"))) + len(list(api.trace("[1,2]")))
    assert numbers_in("week", "--steps", "20-") == list(range(20, total + 1))


def test_what_was_exported_into_a_folder_is_not_read_back_as_a_tree():
    Path("week").mkdir()
    Path("week/1.tree").write_text("[1,2]")
    expected = numbers_in("week")
    for name in ("walk.html", "talk.tex", "talk.pdf", "talk.png"):
        assert run("export", "tie", "--steps", "1", "-o", f"week/{name}")[0] == 0
    assert numbers_in("week") == expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("tie --steps some -o a.html", "all, cuts, or a range"),
        ("tie --steps 1,5 -o a.html", "all, cuts, or a range"),
        ("tie --steps 0-3 -o a.html", "numbered from 1"),
        ("tie --steps 9-3 -o a.html", "as in 3-9"),
        ("tie --steps 40-50 -o a.html", "from 1 to 39"),
        ("worked-example --steps cuts -o a.html", "Minimax never cuts"),
        ("tie --steps all -o a.svg", "web page (.html)"),
        ("tie --steps all", "web page (.html)"),
        ("tie --steps all --to png", "Add -o FILE.png"),
        ("tie --blank -o a.html", "--blank is for one figure"),
        ("tie --no-caption -o a.html", "without their text"),
        ("tie --predict -o a.pdf", "needs --steps"),
        ("tie deep-cut -o a.pdf", "add --steps"),
        ("window -o a.pdf", "For a lesson or a folder, add --steps"),
        ("[1,?] -o a.html", "blank"),
        ("-o a.html", "Name a tree"),
        ("--game tictactoe --steps all -o a.pdf", "such as 1-500, or only the cuts"),
        ("--game connect4 --depth 30 --steps 100- -o a.html", "such as 100-2099"),
        (
            "--game chess --algorithm mcts --iterations 100000 --steps all -o a.tex",
            "such as 1-500.",
        ),
    ],
)
def test_what_cannot_be_exported_is_refused_and_nothing_is_written(arguments, message):
    status, _, errors = run("export", *arguments.split())
    assert status == 2 and message in errors and not list(Path().glob("a*"))


def test_a_step_with_too_many_nodes_is_refused_with_a_range_that_works():
    tree = 1
    for _ in range(25):
        tree = [tree, *range(8)]
    status, _, errors = run("export", json.dumps(tree), "--to", "html")
    assert status == 2 and "limit of 160 nodes" in errors and "such as 1-17." in errors
    assert len(numbers_in(json.dumps(tree), "--steps", "1-17")) == 17


def test_the_size_of_the_page_follows_the_steps_and_not_the_nodes():
    def size(leaves, steps):
        tree = " ".join(str(number * 37 % 101) for number in range(leaves))
        arguments = [tree, "--algorithm", "alphabeta", "--steps", steps, "--to", "html"]
        return len(run("export", *arguments)[1].encode())

    per_step = {leaves: (size(leaves, "1-50") - size(leaves, "1-10")) / 40 for leaves in (8, 32)}
    assert per_step[32] < 1.2 * per_step[8]
    assert size(64, "1-200") < 300_000


# The pictures


@pytest.mark.parametrize("mix", sampled(map(list, allowed_mixes()), every=8), ids=" ".join)
def test_a_whole_tree_keeps_still_and_has_the_marks_of_a_single_figure(mix):
    def marks(figure):
        return {
            node.number: (node.value, node.is_pruned, node.is_current, node.edge[2:])
            for node in figure.nodes
        }

    slides = [Slide("", case(tuple(mix), seed=1).document)]
    for section in make_sections(choose_steps(slides, StepChoice(), most=2000)):
        figures = [section.layout.figure(page.moment) for page in section.pages]
        for page, figure in zip(section.pages, figures, strict=True):
            single = marks(ExportLayout(page.moment.frame).figure())
            if isinstance(section.layout, WholeLayout):
                assert marks(figure) == single
                assert [node[:4] for node in figure.nodes] == [n[:4] for n in figures[0].nodes]


@pytest.mark.parametrize(
    ("source", "options"),
    sampled(
        [
            (WIDE, {"algorithm": "alphabeta"}),
            (WIDE, {"branching": "16", "order": "right", "algorithm": "alphabeta"}),
            (None, {"game": "chess", "depth": 2}),
            (None, {"game": "connect4", "algorithm": "mcts", "iterations": 80}),
        ],
        every=3,
    ),
    ids=["deep", "wide", "chess", "mcts"],
)
def test_a_folded_tree_has_the_node_in_question_and_accounts_for_its_siblings(source, options):
    (section,) = sections_of(source, "1-350", **options)
    layout = section.layout
    assert isinstance(layout, FoldedLayout)
    for page in with_questions(section.pages):
        frame = page.moment.frame
        figure = layout.figure(page.moment)
        drawn = layout.drawn_nodes(page.moment)
        assert sum(node.is_current for node in figure.nodes) == (not frame.shows_result)
        for parent in {frame.tree.parents[node] for node in drawn if node}:
            shown = [node for node in drawn if node and frame.tree.parents[node] == parent]
            level = drawn[shown[0]].y
            others = [word.text for word in figure.annotations if word.y == level]
            left_out = sum(int(text.split()[0]) for text in others if text.endswith(" more"))
            assert len(shown) + left_out == len(frame.move_order.children(parent))
        assert all(0 < node.x < figure.width and node.y < figure.height for node in figure.nodes)
        for one, other in combinations(figure.nodes, 2):
            assert one.y != other.y or abs(one.x - other.x) >= one.width


def test_a_binary_tree_of_32_leaves_is_drawn_whole():
    (section,) = sections_of(" ".join(WIDE.split()[:32]).replace("100", "9"), algorithm="alphabeta")
    assert isinstance(section.layout, WholeLayout)


def test_a_growing_tree_shows_only_what_has_been_added():
    (section,) = sections_of(None, game="tictactoe", algorithm="mcts", iterations=5)
    counts = [len(section.layout.figure(page.moment).nodes) for page in section.pages]
    kinds = [step["kind"] for step in api.trace(game="tictactoe", algorithm="mcts", iterations=5)]
    assert counts == [1 + kinds[: index + 1].count("expand") for index in range(len(kinds))]


# Slides


def test_the_pdf_has_a_wide_page_for_each_step_and_then_the_worked_answer():
    assert run("export", "aima-5-2", "--steps", "all", "-o", "talk.pdf")[0] == 0
    *slides, answer = PdfReader("talk.pdf").pages
    for page, step in zip(slides, api.trace("aima-5-2"), strict=True):
        assert page.mediabox.width / page.mediabox.height == pytest.approx(16 / 9)
        assert all(is_on_page(text or "", page) for text in [step["text"], step["line"]])
        assert all(is_on_page(line, page) for line in step["working"])
    assert is_on_page("A = max(3, ≤2, 2) = 3", answer)


@pytest.mark.parametrize("test_or_cut", [23, 24])
def test_with_predictions_a_question_comes_before_its_result(test_or_cut):
    assert run("export", "aima-5-2", "--steps", test_or_cut, "--predict", "-o", "talk.pdf")[0] == 0
    question, result = PdfReader("talk.pdf").pages
    assert is_on_page("Does C cut here?", question) and not is_on_page("yes", question)
    assert is_on_page("yes: cut", result)


def test_names_stay_text_on_slides():
    assert run("export", HOSTILE, "--steps", "all", "-o", "talk.pdf")[0] == 0
    slides = PdfReader("talk.pdf").pages
    for name in (NAMES[0], NAMES[1], NAMES[2]):
        assert any(is_on_page(f"MIN moves at {name}", page) for page in slides)


def test_pictures_are_numbered_and_overwrite_nothing_unasked():
    Path("step-047.png").write_text("mine")
    status, _, errors = run("export", "aima-5-2", "--steps", "cuts", "-o", "step.png")
    assert status == 2 and "step-047.png exists" in errors and not Path("step-001.png").exists()
    assert (
        run("export", "aima-5-2", "--steps", "cuts", "--predict", "-o", "step.png", "--force")[0]
        == 0
    )
    pictures = sorted(Path().glob("step*.png"))
    endings = ["001", "024-ask", "024", "047", "047_answer01"]
    assert [path.name for path in pictures] == [f"step-{ending}.png" for ending in endings]
    assert {struct.unpack(">II", path.read_bytes()[16:24]) for path in pictures} == {(1920, 1080)}


def test_slides_with_no_caption_have_only_the_tree():
    assert run("export", "aima-5-2", "--steps", "cuts", "--no-caption", "-o", "a.pdf")[0] == 0
    pages = PdfReader("a.pdf").pages
    assert len(pages) == 3 and is_on_page("≤2", pages[1]) and not is_on_page("Step", pages[1])


def beamer_pages(*arguments):
    status, tex, errors = run("export", *arguments, "--to", "beamer")
    assert status == 0, errors
    log = compiled(tex)
    assert "Missing character" not in log and "Overfull" not in log
    return tex, PdfReader("figure.pdf").pages


@needs_tex
def test_beamer_frames_compile_and_their_sentences_can_be_edited():
    tex, pages = beamer_pages("aima-5-2", "--steps", "cuts")
    assert len(pages) == 4 and is_on_page("cannot matter: skip them", pages[1])
    assert "it will never choose C. So nodes I and J cannot matter: skip them." in tex


@pytest.mark.slow
@needs_tex
def test_names_stay_text_in_beamer():
    tex, pages = beamer_pages(HOSTILE, "--steps", "1-20", "--predict")
    assert r"\input{" not in tex and any(is_on_page("input{x}", page) for page in pages)


@pytest.mark.slow
@needs_tex
@pytest.mark.parametrize("name", example_names())
def test_the_last_frames_of_every_example_compile(name):
    last = len(list(api.trace(name)))
    tex, pages = beamer_pages(name, "--steps", f"{max(last - 4, 1)}-")
    assert "U+" not in tex and len(pages) > min(last, 5)


@pytest.mark.slow
@pytest.mark.parametrize("number", range(1, len(bundled_lessons()) + 1))
def test_every_lesson_makes_slides_that_name_no_key(number):
    assert run("export", number, "--steps", "all", "-o", "a.pdf")[0] == 0
    pages = PdfReader("a.pdf").pages
    assert len(pages) == len(numbers_in(number))
    assert not any(re.search(r"\b[Pp]ress ", page.extract_text()) for page in pages)
    assert "U+" not in run("export", number, "--to", "beamer")[1]
