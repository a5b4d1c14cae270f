"""Papers are filled in from the reference's search, and then spoilt in one place."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

from tests.support.reference import AlphaBeta
from tests.support.samples import MIXES, sample
from tests.support.sampling import seed_ranges
from tests.support.terminal import run
from tutor.core.frame import Frame
from tutor.core.run import record_trace
from tutor.core.settings import Settings
from tutor.formats.document import Document
from tutor.formats.sources import load
from tutor.learning.practice.exam import Exam, result_texts
from tutor.learning.practice.history import EXAMS, History
from tutor.learning.result import Outcome
from tutor.system.errors import TutorError
from tutor.system.files import state_folder


def fill(exam, search):
    paper = exam.sheet
    for path in search.held:
        node = paper.tree.node_at(path)
        paper.write((node, "value"), str(search.returned[path]))
        for name, value in zip(paper.slots[node][:-1], search.windows.get(path, ()), strict=False):
            paper.write((node, name), str(value))
    for paths in search.skipped.values():
        for path in paths:
            paper.strike(paper.tree.node_at(path))
    if paper.moves:
        paper.choose(paper.tree.node_at([search.best[()]]))
    return exam


def started(document, level):
    exam = Exam()
    exam.start(document, level)
    return exam


def papers(seeds):
    for seed in seeds:
        root, tree, depth = sample(seed)
        mix = MIXES[seed % len(MIXES)]
        if root.children:
            yield (
                root,
                mix,
                depth,
                started(Document(tree, Settings(depth=depth, **mix)), "everything"),
            )


@pytest.mark.parametrize("seeds", seed_ranges(300, quick=32))
def test_the_references_answers_are_all_right(seeds):
    for root, mix, depth, exam in papers(seeds):
        fill(exam, AlphaBeta(root, **mix, depth=depth)).hand_in()
        assert {result.outcome for result in exam.grading.shown} == {Outcome.RIGHT}
        assert exam.report() == ["No mistakes."]


@pytest.mark.parametrize("seeds", seed_ranges(300, quick=32))
def test_any_one_wrong_blank_is_found_where_it_is(seeds):
    random = Random(0)
    for root, mix, depth, exam in papers(seeds):
        fill(exam, AlphaBeta(root, **mix, depth=depth))
        blank = random.choice(exam.sheet.blanks())
        exam.sheet.write(blank, "77")
        exam.hand_in()
        assert blank in [result.place for result in exam.grading.errors]


def test_a_misread_leaf_that_is_carried_through_costs_once():
    carried = 0
    for root, mix, depth, exam in papers(range(400)):
        key = AlphaBeta(root, **mix, depth=depth)
        leaf = root.at(Random(len(key.read)).choice(key.read))
        leaf.value = 9 if leaf.value < 0 else -9
        parent = next(p for p in key.held if any(c is leaf for c in root.at(p).children))
        is_simple = not exam.sheet.tree.has_chance and mix["fail"] == "soft"
        theirs = AlphaBeta(root, **mix, depth=depth)
        is_simple &= not any(child.children for child in root.at(parent).children)
        if is_simple and parent and theirs.skipped.get(parent) == key.skipped.get(parent):
            fill(exam, theirs).hand_in()
            assert [result.question.node for result in exam.grading.errors] in (
                [],
                [exam.sheet.tree.node_at(parent)],
            )
            carried += any(result.outcome is Outcome.CARRIED for result in exam.grading.shown)
    assert carried > 10


@pytest.mark.parametrize("seeds", seed_ranges(300, quick=32))
def test_any_sheet_at_all_is_marked_and_each_result_has_a_step(seeds):
    random = Random(1)
    for *_, exam in papers(seeds):
        for blank in exam.sheet.blanks():
            exam.sheet.write(
                blank, random.choice(["", "0", "1", "-2", "inf", "-inf", "<=3", "1/2"])
            )
        for node in exam.sheet.nodes[:-1]:
            if random.random() < 0.15 and node not in exam.sheet.skipped:
                exam.sheet.strike(node)
        exam.hand_in()
        assert exam.report()
        for result in exam.grading.shown:
            document = exam.document
            step = exam.step_for(result, result.question.node)
            assert all(result_texts(result))
            assert (
                Frame(record_trace(document.tree, document.settings), step)
                .presenter.narration()
                .why
            )


def sit(tree, lines, *options):
    typed = "\n".join([*lines.split("|"), "hand", ""])
    status, output, _ = run("practice", tree, "--exam", "--plain", *options, input=typed)
    assert status == 0
    return output.partition("Score ")[2]


WORKED = "worked-example"
RIGHT = "D 4|E 6|B 4|F -3|C <=-3|A 4|best B"


@pytest.mark.parametrize(
    ("lines", "score", "expected"),
    [
        (f"{RIGHT}|strike G", "8/8", "No mistakes."),
        (f"{RIGHT}|strike N O|hand|y|q", "8/8", "No mistakes."),
        (f"{RIGHT}|G 7", "8/9", "G: should be skipped."),
        (f"{RIGHT}|hand|y|q", "7/8", "G: should be skipped."),
        (f"{RIGHT}|strike G|strike K|E 2|B 2|A 2", "8/9", "K: should not be skipped."),
        (f"{RIGHT}|strike G|strike H", "8/9", "The first is never cut."),
        (f"{RIGHT}|strike G|B 6|A 6", "7/8", "Followed through, at no cost: 1 answer."),
        (f"{RIGHT}|strike G|C >= -3", "8/8", "right number but the wrong bound"),
        (f"{RIGHT}|strike G|best C", "7/8", "C is really worth -3."),
    ],
)
def test_the_marks_on_the_worked_example(lines, score, expected):
    report = sit(WORKED, lines, "--level", "cuts")
    assert report.startswith(score) and expected in report


def test_an_exam_that_is_hardly_begun_says_nothing_about_pruning():
    report = sit(WORKED, "D 4|hand|y|q", "--level", "cuts")
    assert report.startswith("1/8") and "Skipped: none given" in report
    assert "Remember" not in report


def test_the_value_of_a_pruned_leaf_is_named():
    report = sit("[[10,[11,3,15]],1]", "E 15|strike G H|B 10|A 10|best B")
    assert report.startswith("4/5") and "using the value of a pruned leaf" in report


def test_a_cut_skips_every_later_child():
    report = sit("[[10,[11,3,15]],1]", "E 11|strike G|B 10|A 10|best B")
    assert "H: should be skipped" in report and "all of its later children" in report


def test_a_forgotten_bound_costs_once_though_it_loses_the_cut():
    lines = "B 3 -inf 3|C 2 a=-inf b=2|A = 3, α = 3, β = ∞|best B"
    report = sit("[[3,5],[2,9]]", lines, "--level", "everything")
    assert report.startswith("10/11") and "α at C: wrote -inf, should be 3." in report
    assert "handing a child the window -∞, ∞" in report


def test_another_convention_is_an_error_and_is_named():
    report = sit("[[3,5],[3,9]]", "B 3|C 3|A 3|best B")
    assert report.startswith("4/5") and "following another convention, strict pruning" in report


def test_an_average_may_be_rounded():
    tree = json.dumps({"type": "chance", "children": [1, 0, 0]})
    assert sit(tree, "A 0.33").startswith("1/1") and sit(tree, "A 0.3").startswith("0/1")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("B = four", "not a number"),
        ("B 4 5", "not a number"),
        ("B alpha 3", "'alpha' was not understood"),
        ("H 4", "neither a command nor a label"),
        ("Z 4", "neither a command nor a label"),
        ("3", "An answer looks like `D = 3`."),
        ("strike A", "no edge above it"),
        ("best D", "Type B or C."),
    ],
)
def test_a_line_that_is_no_answer_is_refused_and_writes_nothing(line, message):
    output = run("practice", WORKED, "--exam", "--level", 2, "--plain", input=f"{line}\n")[1]
    assert message in output and not EXAMS.paths()


def test_an_exam_resumes_as_it_was_left():
    run("practice", WORKED, "--exam", "--level", 2, "--plain", input="D 4\nstrike G\nbest C\n")
    output = run("practice", "--exam", "--plain")[1]
    assert "left unfinished" in output and "D = 4" in output
    assert "G = x" in output and "best move = C" in output


@pytest.mark.parametrize(
    "change", [{"written": [1]}, {"struck": [[9]]}, {"best": "x"}, {"level": "?"}]
)
def test_a_damaged_exam_is_skipped_with_a_word(change):
    exam = Exam()
    exam.start(load("tie"), "cuts")
    exam.save()
    (path,) = EXAMS.paths()
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    again = Exam()
    assert not again.resume() and "damaged" in again.take_notice()


def test_exams_count_towards_skills_and_recurring_mistakes():
    for _ in range(2):
        report = sit(WORKED, f"{RIGHT}|G 7", "--level", "cuts")
    assert [attempt.marks["cuts"] for attempt in History().attempts()] == ["01", "01"]
    assert (
        "Next: lesson 5" in report
        and "2 of your recent answers looked like missing a cut" in report
    )


def test_minimax_has_nothing_to_strike():
    with pytest.raises(TutorError, match="Nothing is pruned"):
        started(load("tie"), "values").sheet.strike(1)


def test_an_exam_is_neither_begun_again_nor_hidden_by_a_later_one():
    def sat(*arguments, typed=""):
        return run("practice", *arguments, "--plain", input=typed)[1]

    sat("tie", "--exam", typed="B <=7\n")
    sat("[1,2]", "--exam", typed="A 2\n")
    assert "B = <=7" in sat("tie", "--exam")
    sat("[1,2]", "--exam", typed="best C\nhand\n")
    assert "B = <=7" in sat("--resume") and "unfinished exam" in sat()


def test_a_bound_from_before_the_last_update_counts_and_is_remarked_on():
    lines = "B 3 -inf 3|C 2 3 inf|A 3 3 inf|strike G|best B"
    report = sit("[[3,5],[2,9]]", lines, "--level", "everything")
    assert report.startswith("11/11") and "The key has β = 2 at C. Yours counts too" in report


def test_version_1_of_an_exam_still_resumes():
    shutil.copytree(Path(__file__).parents[1] / "stored" / "v1" / "state", state_folder())
    assert "Score 5/5" in run("practice", "--exam", "--plain", input="A 3\nhand\n")[1]
