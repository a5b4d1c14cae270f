import hashlib
import re
import shutil
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.support.mutation import mutations
from tests.support.pdf import is_on_page
from tests.support.sampling import sampled
from tests.support.students import sheets
from tests.support.terminal import run
from tutor.classroom.assignments.assignment import bundled_assignments, find_assignment
from tutor.render.figures.pdf import require_typst
from tutor.system.errors import TutorError

HEAD = 'version = 1\ntitle = "T"\n[[question]]\n'
NAME = '#read("x") $a$ <b>&amp; *Zoë* \\ ]'


def set_it(assignment, *options, roster="Name,ID\nAda King,s1\nBo Li,s2"):
    Path("class.csv").write_text(roster, "utf-8")
    return run(
        "worksheets", "--assignment", assignment, "--roster", "class.csv", "--seed", "hunter2",
        "--out", "out", *options,
    )  # fmt: skip


def read(text):
    Path("a.toml").write_text(text, "utf-8")
    return find_assignment("a.toml", {})


@pytest.mark.slow
def test_the_template_is_an_assignment_and_lists_every_ask():
    template = run("template", "assignment")[1]
    assert [plan.example.out_of for plan in read(template).specs] == [10, 5, 1.5]
    for line, asks in re.findall(r"#   (\w+ = .*?)  +([a-z, -]+?)(?:  .*)?$", template, re.M):
        question = read(f"{HEAD}{line}\nask = {asks.split(', ')}").specs[0].example
        assert question.marks.keys() == set(question.generator.parts_for(question.document))


@pytest.mark.parametrize(
    ("name", "digest"),
    sampled(
        [
            ("minimax", "28f127296cb9"),
            ("alphabeta", "072a7e9a890d"),
            ("chance", "408df1120489"),
            ("exam", "e9723d87fcee"),
        ],
        every=4,
    ),
)
def test_sheets_that_were_handed_out_can_be_made_again(name, digest):
    trees = "".join(question.tree_text for sheet in sheets(name, 3) for question in sheet.exercises)
    assert hashlib.sha256(trees.encode()).hexdigest()[:12] == digest


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('title = "T"', "a.toml: It must begin with version = 1"),
        ("version = 2", "needs a newer"),
        ('version = 1\ntitle = "T"', "It has no question"),
        ('version = 1\ntitle = "T"\nseed = "s"', "given as --seed"),
        ('version = 1\ntitle = "T', "a.toml: Unterminated string"),
        ("version = 1\ntitle = “T”", "line 2.*curly quotes"),
        (HEAD + 'paper = "a4"', "paper belongs at the top"),
        (HEAD + 'tree = "tie"\nask = "values, pruned"\nmarks = [1]', "each of: values and pruned"),
        (HEAD + "level = 3", "question 1: 'level' means nothing here. Did you mean levels?"),
        (HEAD + 'tree = "tie"\n[[question]]\nask = "prune"', "question 2: 'prune' cannot be asked.*Did you mean pruned?"),
        (HEAD + 'algorithm = "minimax"\nask = ["pruned"]', "It can ask values, best-move and random-min"),
        (HEAD + 'tree = "tie"\nlevels = 2', "It has its own tree, so levels means nothing"),
        (HEAD + 'tree = "tie"\nmarks = [1, 2]', "for each of: values, pruned and best-move"),
        (HEAD + 'tree = "tie"\nmarks = 1', "marks is from 1.5"),
        (HEAD + 'tree = "tie"\nask = []', "ask lists each thing once"),
        (HEAD + 'tree = "[[1, 2], [3"', "question 1: .*line 1"),
        (HEAD + 'tree = "[[3, 5], [2, ?]]"', "1 leaf is blank: G"),
        (HEAD + 'tree = "7"', "nothing to ask"),
        (HEAD + 'tree = "tie"\nalgorithm = "mcts"', "needs wins/visits"),
        (HEAD + "chance = [9]", "A level of chance is from 1"),
        (HEAD + "players = 3", "players means nothing to alphabeta"),
        (HEAD + "cuts = 40", r"Too few trees of this shape have \(cuts: 40\). Try .*\(cuts: 3\)"),
        (HEAD + "branching = 1000000", "at most 256 leaves"),
        (HEAD + "levels = -1", "1 to 12 levels"),
        (HEAD + 'algorithm = "negamax"\nchance = true', "Negamax needs"),
    ],
)  # fmt: skip
def test_a_faulty_assignment_is_named(text, message):
    with pytest.raises(TutorError, match=f"(?s){message}"):
        read(text)


def test_a_mutated_assignment_is_read_or_refused():
    text = HEAD + 'tree = "[[3, 5], [2, 9]]"\nask = ["values", "pruned"]\nmarks = [2, 3]\ndepth = 2'
    outcomes = set()
    for mutant in mutations(text, 400):
        try:
            outcomes.add(read(mutant).specs[0].example.out_of)
        except TutorError:
            outcomes.add(None)
    assert {5, None} <= outcomes


def test_a_total_is_shared_out_and_a_tree_is_found_beside_the_file():
    Path("week").mkdir(), Path("week/mine.txt").write_text("[[3, 5], [2, 9]]")
    Path("week/a.toml").write_text(HEAD + 'tree = "mine.txt"\nmarks = 22\nconvention = "aima3"')
    question = find_assignment("week/a.toml", {"prune": "strict"}).specs[0].example
    assert question.marks == {"values": 8, "pruned": 12, "best-move": 2}
    assert question.document.settings.preset == "cs188" and "Ties are not pruned" in question.rules


def test_names_that_an_answer_could_not_tell_apart_give_way_to_letters():
    tree = '\'{name: "r", children: [{name: "a", value: 1}, {name: "A", value: 2}]}\''
    (plan,) = read(f"{HEAD}tree = {tree}").specs
    assert "renamed with letters" in " ".join(plan.notes)
    assert plan.example.questions.solutions()["best move"] == "C"


def test_a_tree_with_nothing_to_prune_is_pointed_out():
    assert "Nothing is pruned" in read(HEAD + 'tree = "[[1, 2], [3, 4]]"').specs[0].notes[0]


def test_nothing_for_students_holds_the_seed_or_an_answer():
    Path("a.toml").write_text(HEAD + 'tree = "shared"\n[[question]]\nlevels = 3')
    assert set_it("a.toml", "--pdf")[0] == 0
    texts = [path.read_text() for path in (*Path("out/sheets").iterdir(), Path("out/sheets.html"))]
    texts += [page.extract_text() for page in PdfReader("out/sheets.pdf").pages]
    assert len(texts) > 5 and Path("out/keys").stat().st_mode & 0o077 == 0
    for text in texts:
        assert not re.search(
            r"hunter2|met twice|╳|stroke-dasharray|(skipped|best move) = [A-Z]\b", text
        )


@pytest.mark.parametrize(("paper", "width"), sampled([("a4", 595), ("letter", 612)], every=2))
def test_the_pdfs_look_like_an_exam_and_names_stay_text(paper, width):
    roster = 'Name,ID\n"{}",s1\nBo Li,s2'.format(NAME.replace('"', '""'))
    assert (
        set_it("alphabeta", "--pdf", "--paper", paper, "--course", "AI _1_", roster=roster)[0] == 0
    )
    pages = PdfReader("out/sheets.pdf").pages
    assert len(pages) == 4 and round(pages[0].mediabox.width) == width
    for expected in ("AI _1_", "Alpha-beta pruning", NAME, "[4 marks]", "Ties are pruned", "AE"):
        assert is_on_page(expected, pages[0])
    assert is_on_page("Bo Li", pages[2]) and not is_on_page("Bo Li", pages[1])
    skipped = re.search("skipped = (.*)", Path("out/keys/s1.txt").read_text())[1]
    assert is_on_page(skipped, PdfReader("out/keys/solutions.pdf").pages[0])
    assert "&lt;b&gt;&amp;amp;" in Path("out/sheets.html").read_text()


@pytest.mark.slow
def test_no_sheet_begins_on_the_back_of_another():
    Path("a.toml").write_text(HEAD + "[[question]]\n".join(['tree = "deep-cut"\n'] * 3))
    set_it("a.toml", "--pdf", roster="\n".join(f"s{number}" for number in range(12)))
    pages = [page.extract_text() for page in PdfReader("out/sheets.pdf").pages]
    assert sum("page 3" in text for text in pages) == 12
    assert [number for number, text in enumerate(pages) if "Name:" in text] == [*range(0, 48, 4)]


def test_a_letter_that_no_font_has_is_reported():
    assert (
        "no font here has '\U00017000'"
        in set_it("minimax", "--pdf", roster="Name,ID\nŁ \U00017000,1")[2]
    )


def test_without_the_typesetter_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    with pytest.raises(TutorError, match="pdf extra"):
        require_typst()


def test_version_1_of_an_assignment_its_keys_and_its_answers_still_work():
    shutil.copytree(Path(__file__).parents[1] / "stored" / "v1" / "assignment", "old")
    assert len(find_assignment("old/assignment.toml", {}).specs) == 2
    rows = run("mark", "old/keys", "old/answers")[1].splitlines()
    assert [row.split(",")[:3] for row in rows[1:]] == [["ada", "15", "15"]]
    status, output, _ = run(
        "answer", "old/ada.txt", "-o", "old/answers/ada-answers.txt", input="hand\n"
    )
    assert status == 0 and "the answers that you left" in output and "without" not in output


def test_the_help_names_the_bundled_ones():
    assert ", ".join([*bundled_assignments()][:-1]) in " ".join(
        run("worksheets", "--help")[1].split()
    )
