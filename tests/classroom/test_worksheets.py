import csv
import json
import re
import signal
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.mutation import mutations
from tests.support.reference import AlphaBeta, Node, minimax
from tests.support.sampling import sampled
from tests.support.terminal import Terminal, run
from tutor.classroom.assignments.question_spec import GeneratedSpec, QuestionRequest
from tutor.classroom.gradebooks.roster import read_roster
from tutor.core.settings import Settings
from tutor.core.tree import MAX, MIN
from tutor.formats.document import Document
from tutor.formats.writing import write_text
from tutor.learning.questions.tree_spec import TreeSpec
from tutor.system.errors import TutorError


def nested(tree):
    return json.loads(write_text(Document(tree), "list"))


def as_reference(item, kind):
    if not isinstance(item, list):
        return Node(value=item)
    return Node(kind, children=[as_reference(c, "min" if kind == "max" else "max") for c in item])


class Shallow(AlphaBeta):
    def choose(self, node, path, order, low, high):
        window = (-1e9, high) if node.kind == "max" else (low, 1e9)
        return super().choose(node, path, order, *window)


@pytest.mark.parametrize(
    ("shape", "root", "rules"),
    sampled(
        [
            ([2] * 4, MAX, {}),
            ([3, 2, 2, 2], MIN, {"order": "right"}),
            ([2] * 5, MAX, {}),
            ([2] * 4, MAX, {"fail": "hard"}),
        ],
        every=4,
    ),
)
def test_the_trees_are_equally_hard_and_their_answers_differ(shape, root, rules):
    spec = GeneratedSpec(TreeSpec(tuple(shape), root), Settings(**rules), {}, QuestionRequest())
    trees = [nested(spec.exercise_for(str(student)).document.tree) for student in range(25)]
    moves = set()
    reads = set()
    for tree in (as_reference(tree, root.value) for tree in trees):
        search = AlphaBeta(tree, **rules)
        assert spec.about.endswith(f"leaves read: {len(search.read)}, cuts: {search.cuts}")
        assert search.returned == AlphaBeta(tree, "strict", **rules).returned
        values = [minimax(child) for child in tree.children]
        assert values.count(search.value) == 1
        assert len(Shallow(tree, order=search.order).read) > len(search.read)
        moves.add(values.index(search.value)), reads.add(tuple(search.read))
    assert len(set(map(str, trees))) == 25 and len(moves) == shape[0] and len(reads) > 3


def make(out, *ids, seed="secret", options=()):
    Path("roster").write_text("\n".join(ids))
    return run("worksheets", "--roster", "roster", "--seed", seed, "--out", out, *options)


def contents(folder):
    return {str(p.relative_to(folder)): p.read_text() for p in Path(folder).rglob("*.*")}


@pytest.mark.slow
def test_adding_a_student_changes_nobody_elses_sheet():
    make("a", "ada", "bo"), make("b", "cy", "bo", "ada"), make("c", "ada", seed="other")
    first = contents("a")
    second = contents("b")
    assert sorted(name for name in first if "ada" in name) == [
        "keys/ada.json", "keys/ada.tree", "keys/ada.txt",
        "sheets/ada.html", "sheets/ada.svg", "sheets/ada.txt",
    ]  # fmt: skip
    assert (
        first.pop("sheets.html").count("<svg")
        == first.pop("keys/solutions.html").count("<svg")
        == 2
    )
    assert first.items() <= second.items()
    assert contents("c")["keys/ada.tree"] != first["keys/ada.tree"]


def test_a_sheet_holds_no_answer_and_no_secret():
    make("out", "a&b")
    for name, text in contents("out").items():
        assert "secret" not in text
        assert name.startswith("keys") or not re.search(r"[≤≥](?!\s[αβ])|╳", text)
    assert "Sheet for a&amp;b" in contents("out")["sheets.html"]


def test_it_never_overwrites_unasked():
    make("out", "ada")
    before = contents("out")
    status, _, errors = make("out", "bo", "ada", seed="other")
    assert status == 2 and "--force" in errors and contents("out") == before
    assert make("out", "ada", seed="other", options=["--force"])[0] == 0
    assert contents("out") != before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--levels", 40], "at most 256 leaves"),
        (["--levels", 0], "1 to 12 levels"),
        (["--leaves-read", 6], "Too few trees of this shape have (leaves read: 6). Try"),
        (["--table", "--deepen"], "Choose table or deepen"),
        (["--quiet-leaves"], "a game with captures"),
        (["--assignment", "exam", "--levels", 3], "--levels belongs in the assignment"),
        (["--assignment", "alfabeta"], "Did you mean alphabeta?"),
        (["--tree", "tie", "--chance"], "--chance means nothing with --tree"),
    ],
)
def test_a_demand_that_cannot_be_met_is_refused(options, message):
    status, _, errors = make("out", "ada", options=options)
    assert status == 2 and message in errors and not Path("out").exists()


@pytest.mark.parametrize(
    "options",
    sampled([
        "--levels 3 --branching 3", "--levels 1", "--levels 7", "--algorithm minimax", "--chance",
        "--tree aima-5-2", "--algorithm mcts", "--depth 2", "--unknown", "--bounds 0,9",
    ], every=10),
)  # fmt: skip
def test_any_shape_or_search_can_be_set_with_no_assignment(options):
    assert make("out", "ada", "bo", options=options.split())[0] == 0
    rows = [*csv.DictReader(run("mark", "out/keys", "out/keys")[1].splitlines())]
    assert [row["score"] for row in rows] == [rows[0]["out_of"]] * 2


@pytest.mark.slow
def test_force_leaves_no_key_of_the_set_before():
    make("out", "ada", options=["--assignment", "minimax", "--pdf"])
    make("out", "ada", options=["--force"]), make("fresh", "ada")
    assert contents("out") == contents("fresh")


@pytest.mark.slow
@pytest.mark.parametrize("ending", sampled([signal.SIGINT, signal.SIGTERM, signal.SIGHUP], every=6))
@pytest.mark.parametrize("is_there", [False, True])
def test_an_interrupted_run_shows_its_progress_and_leaves_nothing_half_written(ending, is_there):
    if is_there:
        make("out", "s0")
    Path("roster").write_text("\n".join(f"s{number}" for number in range(5000)))
    before = contents(".")
    options = "--roster roster --seed other --out out --force"
    with Terminal("worksheets", *options.split()) as terminal:
        terminal.until(
            lambda: "%" in terminal.text and [*Path().rglob(".unfinished*/*/keys/s1.txt")]
        )
        assert "Making the sheets" in terminal.text
        terminal.process.send_signal(ending)
        assert terminal.status() != 0 and "Traceback" not in terminal.text
    assert contents(".") == before and Path("out").exists() == is_there


@pytest.mark.parametrize(
    "data",
    [
        "007\r\n\r\nzoë \r\n".encode("utf-8-sig"),
        "ID\n007\nzoë".encode("utf-16"),
        'Name,Student ID\n"Bond, J",007\n,\nZ,zoë\n'.encode("cp1252"),
        "sep=;\nAI 101, autumn;;\nName;id;Mark\nBond, J;007;1,5\nZ;zoë;2,5\n".encode(),
        "Course ID,CS101\nName,Student ID\nA,007\nB,zoë".encode(),
        "Student,ID,SIS User ID\n  Points Possible,,\nA,007,1\nB,zoë,2".encode(),
        "Student,ID,Section\n,,Manual Posting\n  Points Possible,,\nA,007,1\nB,zoë,2".encode(),
        "Identifier,Full name,ID number\nParticipant 1,A,007\nParticipant 2,B,zoë".encode(),
        "Email\n007\nzoë".encode(),
        "id\tcourse id\n007\t1\nzoe\u0308\t1\n".encode(),
    ],
)
def test_a_roster_as_spreadsheets_save_it(data):
    Path("roster").write_bytes(data)
    assert read_roster(Path("roster")).students == ["007", "zoë"]


def test_a_student_is_not_taken_for_a_header():
    Path("roster").write_text("ada\nsid\nAl Sid\nbo")
    assert len(read_roster(Path("roster")).students) == 4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ada\nbo\nAda", "line 3: the id 'Ada' is a duplicate of line 1"),
        ("../x\nCON\nok", "(?s)line 1: the id '../x' cannot be a file name.*line 2"),
        ("id,name\n,Ada", "line 2: there is no id"),
        ("id\n1.23E+11", "rounded"),
        ("Ada,1\nBo,2", "none is called id"),
        ("user id,student id\n1,2", "Add --id-column"),
        ("id\n", "has 0 ids"),
    ],
)
def test_a_bad_roster_is_named(text, message):
    Path("roster").write_text(text)
    with pytest.raises(TutorError, match=message):
        read_roster(Path("roster"))


def test_a_mutated_roster_gives_file_names_or_a_clear_error():
    names = set()
    for text in mutations('Name,ID\n"Lee, A",s1\nBo,s2\n', 600):
        Path("roster").write_text(text, "utf-8")
        with suppress(TutorError):
            names |= set(read_roster(Path("roster")).students)
    assert len(names) > 20 and all(name and Path(name).name == name for name in names)


@pytest.mark.parametrize(
    "text",
    [
        'id,name\n1,"Ada\n2,Bo\n3,Cy\n',
        'id,name\n1,"Ada\n2,Bo\n3,Cy"\n',
        'id,name\n1,"Ada\n2,"Bo"\n3,Cy\n',
        'id;name\r\n1;"Ada\r\n2;Bo\r\n',
        'ada\n"bo\ncy\ndi"',
    ],
)
def test_an_unclosed_quote_swallows_nobody(text):
    Path("roster").write_text(text)
    with pytest.raises(TutorError, match="line 2: a quote is opened and not closed"):
        read_roster(Path("roster"))


@pytest.mark.parametrize(
    ("text", "students"),
    [
        ("Matrikelnummer\n4711\n4712", ["4711", "4712"]),
        ("Numer albumu\ns4711\ns4712", ["s4711", "s4712"]),
        ("Spring class list\nAdresse\na@x.org\nb@x.org", ["a@x.org", "b@x.org"]),
        ("Nom\nada\nbo", ["ada", "bo"]),
        ("ada\nbo2\ncyd3", ["ada", "bo2", "cyd3"]),
        ("Ada King\nBo Li\nSid", ["Ada King", "Bo Li", "Sid"]),
        ("Name;Matrikelnummer\nAda;1\nBo;2", ["1", "2"]),
        ('id,name,note\n1,Ada,"two\nlines"\n2,Bo 6\'2",\n3,"Cy" Z,', ["1", "2", "3"]),
    ],
)
def test_a_header_gets_no_sheet_and_every_student_does(text, students):
    Path("roster").write_text(text)
    assert read_roster(Path("roster")).students == students
