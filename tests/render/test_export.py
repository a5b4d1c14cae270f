import json
import re
import shutil
import struct
import subprocess
from itertools import combinations
from pathlib import Path
from random import Random
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from tests.formats.test_properties import everything
from tests.support.awkward_names import HOSTILE, NAMES
from tests.support.pdf import is_on_page
from tests.support.sampling import sampled
from tests.support.terminal import run
from tests.support.tex import compiled, needs_tex
from tutor import api
from tutor.formats.options import open_source
from tutor.formats.reading import read_text
from tutor.formats.sources import example_heading, example_names, load
from tutor.formats.writing import write_text
from tutor.games.unfolding import unfolded
from tutor.render.figures import TEXT_FORMATS
from tutor.render.figures.export import BLANK, SOLVED, export, frame_at
from tutor.render.figures.export_layout import ExportLayout

WHOLE = [name for name in example_names() if "mcts" not in name]  # MCTS draws what it has grown
GAMES = [name for name in WHOLE if "game" in example_heading(name)]
TREES = [name for name in WHOLE if name not in GAMES]
UNMOVING = [name for name in TREES if name != "deepening"]  # its passes reorder it
SVG = "{http://www.w3.org/2000/svg}"
needs_dot = pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")


def texts(svg):
    return [node.text for node in ElementTree.fromstring(svg).iter(SVG + "text")]


def test_a_solved_svg_shows_bounds_cuts_and_its_convention():
    svg = export(load("aima-5-2").with_overrides({"convention": "cs188"}), "svg", SOLVED)
    assert {
        "≤2",
        "Value 3. Best move a1 (to B).",
        "alpha-beta, no cuts on equality (cs188)",
    } <= set(texts(svg))
    assert svg.count('class="cut"') == 2 and svg.count("<polygon") == 4


@pytest.mark.parametrize("file_format", TEXT_FORMATS)
def test_a_blank_figure_gives_nothing_away(file_format):
    figure = export(load("best-order"), file_format, BLANK)
    assert not re.search(r"≤|≥|leq|geq|╳|✕|cross out|dash|Value|═|━|width=\"?[24]\b", figure)
    assert "aima4" in export(load("best-order"), file_format, SOLVED)


@pytest.mark.parametrize("name", UNMOVING)
def test_blank_solved_and_any_step_have_one_geometry(name):
    def geometry(index):
        svg = ElementTree.fromstring(export(load(name), "svg", index))
        shapes = [group[0].attrib for group in svg.iter(SVG + "g")]
        places = [[s.get(k) for k in ("points", "x", "y", "cx", "width")] for s in shapes]
        tikz = re.findall(
            r"before drawing tree=\{.*?\}|\\path .*", export(load(name), "tikz", index)
        )
        text = export(load(name), "text", index).split("\n")[2::4][: load(name).tree.height]
        return svg.get("viewBox"), places, tikz, [len(row) - len(row.lstrip()) for row in text]

    assert geometry(BLANK) == geometry(SOLVED) == geometry(4)


def test_a_step_shows_the_open_windows():
    assert "α=4 β=-3" in run("export", "worked-example", "--algorithm=alphabeta", "--step=47")[1]


def test_a_wide_tree_is_drawn_whole_as_text():
    rows = export(load(" ".join(map(str, range(100, 164)))), "text", BLANK).split("\n")
    assert rows[-3].split() == [str(number) for number in range(100, 164)]


def test_names_stay_text_in_svg():
    assert set(NAMES) <= set(texts(export(load(HOSTILE), "svg", SOLVED)))


def graphviz(source, file_format):
    done = subprocess.run(["dot", f"-T{file_format}"], input=source.encode(), capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


@needs_dot
@pytest.mark.parametrize("name", UNMOVING)
def test_dot_compiles_to_one_geometry(name):
    def places(index):
        plain = graphviz(export(load(name), "dot", index), "plain")
        return re.findall(r"^(?:graph .*|node n\d+ \S+ \S+)", plain, re.M)

    assert places(BLANK) == places(SOLVED) and len(places(BLANK)) == len(load(name).tree) + 1


@needs_dot
def test_names_stay_text_in_dot():
    assert set(NAMES) <= set(texts(graphviz(export(load(HOSTILE), "dot", SOLVED), "svg")))


@needs_tex
@pytest.mark.parametrize(
    ("source", "index"),
    sampled(
        [
            ("wins-and-losses", 30),
            ("chance", BLANK),
            ("horizon", SOLVED),
            (HOSTILE, SOLVED),
            ("7", 0),
        ],
        every=5,
    ),
    ids=["step", "blank", "limit", "names", "leaf"],
)
def test_tikz_compiles(source, index):
    assert "Missing character" not in compiled(export(load(source), "tikz", index))


@needs_tex
def test_tikz_has_the_letters_and_signs_that_pdflatex_has():
    latin = "".join(chr(code) for code in range(0xA1, 0x17F) if chr(code) not in "\xad¸ĦħĸĿŀŉŦŧ")
    signs = latin + "’‘“”„–—…€™•†→←≤≠∞−αΩșțỹệ♠ﬁ"
    names = [signs[at : at + 12] for at in range(0, len(signs), 12)]
    tree = json.dumps({"children": [{"name": name, "value": 1} for name in names]})
    tex = export(load(tree), "tikz", BLANK)
    assert "U+" not in tex and "Missing character" not in compiled(tex)
    assert "{[}U+6F22{]}" in export(load(HOSTILE), "tikz", BLANK)


@pytest.mark.slow
@needs_tex
@pytest.mark.parametrize("source", [" ".join(["1"] * 512), "[" * 200 + "1" + "]" * 200], ids=len)
def test_tikz_draws_wide_and_deep_trees(source):
    assert "Output written" in compiled(export(load(source), "tikz", SOLVED))


@pytest.mark.slow
@needs_tex
def test_the_layers_of_a_large_figure_do_not_add_up_in_texs_memory(monkeypatch):
    def words_used():
        log = compiled(export(load(" ".join(["1"] * 256)), "tikz", SOLVED))
        return int(re.search(r"(\d+) words of memory", log)[1])

    whole = words_used()
    monkeypatch.setattr("tutor.render.figures.tikz._MAX_LAYER_COMMANDS", 100)
    assert words_used() < whole - 400 * 511


@pytest.mark.parametrize("file_format", sampled(["dot", "tikz"], every=4))
@pytest.mark.parametrize("name", TREES)
def test_a_figure_reads_back_as_its_tree(name, file_format):
    document = load(name)
    for index in (SOLVED, BLANK) if file_format == "tikz" else (SOLVED,):
        again = read_text(export(document, file_format, index))
        assert everything(again.tree) == everything(document.tree) and not again.notes
        assert again.settings.depth == document.settings.depth
        assert index == BLANK or again.settings.describe() == document.settings.describe()


@pytest.mark.parametrize("file_format", ["dot", "tikz"])
def test_a_figure_that_was_edited_reads_back_as_edited(file_format):
    figure = export(load("[[3, 55], [2, ?]]"), file_format, BLANK).replace("?", "9")
    edited = re.sub(r'(?<=[{"])55(?=[}"])', "1", figure)
    assert write_text(read_text(edited), "list") == "[[3, 1], [2, 9]]\n"


@pytest.mark.parametrize(
    ("file_format", "source"),
    [
        ("dot", HOSTILE),
        ("tikz", HOSTILE.replace("\\u6f22", "’–Łą€")),
        ("tikz", " ".join(["-1"] * 512)),
    ],
    ids=["dot", "tikz", "large"],
)
def test_awkward_figures_read_back(file_format, source):
    tree = load(source).tree
    again = read_text(export(load(source), file_format, SOLVED)).tree
    assert [facts[:3] for facts in everything(again)] == [facts[:3] for facts in everything(tree)]


def test_a_game_is_written_out_to_its_depth():
    document = open_source(None, {"game": "tictactoe", "depth": 1})
    assert "Value 4: an estimate. Best move 5." in texts(export(document, "svg", SOLVED))


@pytest.mark.parametrize("name", sampled(GAMES, every=4))
def test_a_games_figure_has_a_board_a_node_and_reads_back(name):
    document = load(name)
    tree = unfolded(document.tree, document.settings, 99, "")
    blank, solved = (export(document, "svg", index) for index in (BLANK, SOLVED))
    assert blank.count('class="board"') == solved.count('class="board"') == len(tree)
    assert re.findall('<rect fill="white".*', blank) == re.findall('<rect fill="white".*', solved)
    for file_format in ("dot", "tikz"):
        again = read_text(export(document, file_format, SOLVED))
        assert everything(again.tree) == everything(tree) and not again.notes


def test_a_text_figure_has_the_boards():
    rows = export(load("tictactoe-endgame"), "text", SOLVED).split("\n")
    assert [row[6:].split()[0] for row in rows[:3]] == ["O·X", "X··", "OXO"]


@pytest.mark.slow
@needs_tex
@needs_dot
@pytest.mark.parametrize("name", ["tictactoe-endgame", "chess-exchange", "nim-table", None])
def test_figures_with_boards_compile_and_a_users_board_stays_text(name):
    rules = SimpleNamespace(
        start=lambda: 2,
        moves=lambda left: [NAMES[1]],
        play=lambda left, move: left - 1,
        result=lambda left: None if left else 1,
        board=lambda left: "\n".join(NAMES) if left else [list("<&%"), list("#_^")],
        PLAYERS=NAMES[:2],
    )
    document = load(name) if name else open_source(None, {"game": rules})
    assert name or NAMES[0] in texts(export(document, "svg", SOLVED))
    Path("a.tex").write_text(export(document, "tikz", SOLVED, with_working=True))
    subprocess.run(["pdflatex", "-halt-on-error", "a.tex"], check=True, capture_output=True)
    dot = export(document, "dot", SOLVED).encode()
    subprocess.run(["dot", "-Tsvg"], input=dot, check=True, capture_output=True)


def test_export_never_overwrites_unasked():
    Path("a.svg").write_text("mine")
    assert run("export", "tie", "-o", "a.svg")[0] == 2 and Path("a.svg").read_text() == "mine"
    assert run("export", "tie", "-o", "a.svg", "--force")[0] == 0
    assert Path("a.svg").read_text().startswith("<svg")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tie", "-o", "a.jpg"], ".svg, .tex"),
        (["tie", "--step", 999], "from 1 to 39"),
        (["--game", "tictactoe"], "Lower the depth"),
    ],
)
def test_what_cannot_be_drawn_is_refused(arguments, message):
    status, _, errors = run("export", *arguments)
    assert status == 2 and message in errors


def test_the_working_strikes_out_each_old_value_and_no_last_one():
    document = load("worked-example").with_overrides({"algorithm": "alphabeta"})
    svg, tikz, dot = (
        export(document, f, SOLVED, with_working=True) for f in ("svg", "tikz", "dot")
    )
    rows = api.solve("worked-example", algorithm="alphabeta", working=True)["working"]
    old = sum(len(row[name]) - 1 for row in rows for name in ("alpha", "beta", "v"))
    assert svg.count('class="struck"') == tikz.count("strike out") == dot.count("<S>") == old == 9
    assert "cut: v = -3 ≤ α = 4" in " ".join(texts(svg))
    assert "-∞ → -1 → 4" in export(document, "text", SOLVED, with_working=True)


@pytest.mark.parametrize("file_format", sampled(["tikz", "dot"], every=2))
@pytest.mark.parametrize("name", ["deep-cut", "chance", "horizon", "deepening"])
def test_a_figure_with_working_reads_back_as_the_one_without(name, file_format):
    plain, worked = (
        read_text(export(load(name), file_format, SOLVED, with_working=w)) for w in (0, 1)
    )
    assert write_text(worked) == write_text(plain)


@pytest.mark.parametrize("file_format", ["dot", "tikz"])
def test_a_figure_of_counts_is_not_read_back_as_values(file_format):
    with pytest.raises(api.TutorError, match="shows counts"):
        read_text(export(load("aima-mcts"), file_format, SOLVED))


@pytest.mark.slow
@needs_tex
@needs_dot
@pytest.mark.parametrize(
    "name", ["aima-mcts", "tictactoe-mcts", "three-players", "bounds", "negamax"]
)
def test_figures_of_the_other_searches_compile(name):
    assert "Missing character" not in compiled(export(load(name), "tikz", 6, with_working=True))
    assert graphviz(export(load(name), "dot", SOLVED, with_working=True), "svg")


@pytest.mark.parametrize("file_format", ["text", "svg", "dot"])
@pytest.mark.parametrize(
    ("name", "index", "said"),
    [
        ("bounds", BLANK, "Every leaf lies from -2 to 2."),
        ("aspiration", BLANK, "Start with α = 5, β = 8."),
        ("aima-mcts", BLANK, "moves into the new node: loss."),
        ("aima-mcts", SOLVED, "Best move B, with 80 of 101 visits."),
        ("unknown", SOLVED, "6 ≤ x ≤ 7: value x, best move C, prunes J"),
    ],
)
def test_a_figure_states_what_is_given_and_what_is_found(name, index, said, file_format):
    assert said in export(load(name), file_format, index)


def test_a_blank_negamax_figure_does_not_show_what_is_pruned():
    def places(source):
        document = load(source).with_overrides({"algorithm": "negamax"})
        return [node.x for node in ExportLayout(frame_at(document, BLANK)).figure().nodes]

    assert places("[[3,5],[2,9]]") == places("[[3,5],[4,9]]")


def test_the_working_of_mcts_has_the_old_counts_and_the_scores():
    layout = ExportLayout(frame_at(load("aima-mcts"), SOLVED), with_working=True)
    annotations = layout.figure().annotations
    assert {"60/79", "27/35"} <= {word.text for word in annotations if word.is_struck}
    assert {"61/80", "1.10", "1.05", "1.09"} <= {word.text for word in annotations}


@pytest.mark.slow
@needs_tex
@pytest.mark.parametrize("source", [" ".join(["-19"] * 16), "tictactoe-endgame", "tie"], ids=len)
@pytest.mark.parametrize("width", [None, 144])
def test_tikz_fits_the_text_or_the_width_that_is_given(source, width):
    body = export(load(source), "tikz", SOLVED, width=width).partition(r"\begin{document}")[2]
    opening = r"\documentclass[a4paper]{article}\usepackage{forest}"
    log = compiled(
        opening + r"\usetikzlibrary{shapes.geometric, shapes.misc}\begin{document}" + body
    )
    assert "Overfull" not in log and len(PdfReader("figure.pdf").pages[0].extract_text()) > 60
    compiled(export(load(source), "tikz", SOLVED, width=width))
    inside_the_border = PdfReader("figure.pdf").pages[0].mediabox.width - 8
    assert (
        inside_the_border == pytest.approx(width, abs=1) if width else 300 < inside_the_border < 345
    )


@pytest.mark.parametrize("width", ["5in", "12.7 cm", "127mm", "360pt", "480px"])
def test_a_pdf_and_an_svg_take_a_width(width):
    assert run("export", HOSTILE, "--width", width, "-o", "a.pdf")[0] == 0
    (page,) = PdfReader("a.pdf").pages
    assert page.mediabox.width == 360
    assert is_on_page(NAMES[1], page)
    assert 'width="360pt"' in run("export", "tie", "--to", "svg", "--width", width)[1]


@pytest.mark.parametrize("options", ["--width 12", "--width 0cm --to svg", "--width 9cm"])
def test_a_width_that_cannot_be_used_is_refused(options):
    status, _, errors = run("export", "tie", *options.split())
    assert status == 2 and "width" in errors


@pytest.mark.parametrize(("file_format", "name"), [("svg", "a.pdf"), ("text", "a.svg")])
def test_a_picture_is_never_written_under_the_suffix_of_another_format(file_format, name):
    status, _, errors = run("export", "tie", "--to", file_format, "-o", name)
    assert status == 2 and f"--to {file_format} does not make" in errors
    assert not Path(name).exists()


def test_each_level_of_a_game_is_named_for_its_own_player():
    document = load("tictactoe-endgame").with_overrides({"algorithm": "maxn"})
    assert {"X: P1", "O: P2"} <= set(texts(export(document, "svg", BLANK)))


def twelve_leaves(shape, seed):
    """Return an alpha-beta search of a tree with values from -20 to 20."""
    random = Random(seed)

    def subtree(levels):
        return (
            [subtree(levels[1:]) for _ in range(levels[0])] if levels else random.randint(-20, 20)
        )

    return load(json.dumps(subtree(shape))).with_overrides({"algorithm": "alphabeta"})


@pytest.mark.parametrize(
    "shape", [(3, 2, 2), (2, 3, 2), (2, 2, 3), (3, 4), (4, 3), (6, 2)], ids=str
)
def test_the_key_for_twelve_leaves_has_type_of_7_points_at_the_width_of_latexs_text(shape):
    for seed in range(10):
        svg = ElementTree.fromstring(
            export(twelve_leaves(shape, seed), "svg", SOLVED, with_working=True)
        )
        smallest = min(float(text.get("font-size", 14)) for text in svg.iter(SVG + "text"))
        assert smallest * 345 / float(svg.get("width")) >= 7
        for value in svg.iterfind(f".//{SVG}g/{SVG}text[@font-weight='bold']"):
            assert float(value.get("x")) + 10 * len(value.text) <= float(svg.get("width"))


@pytest.mark.parametrize("name", sampled(example_names(), every=4))
def test_no_word_of_the_working_lies_on_another_or_outside_the_figure(name):
    figure = ExportLayout(frame_at(load(name), SOLVED), with_working=True).figure()
    for word in figure.annotations:
        assert word.width / 2 <= word.x <= figure.width - word.width / 2
        assert 0 < word.y < figure.caption[0].y - 12
    for one, other in combinations(figure.annotations, 2):
        assert abs(one.y - other.y) >= 12 or abs(one.x - other.x) >= (one.width + other.width) / 2


@pytest.mark.parametrize("file_format", TEXT_FORMATS)
def test_the_caption_can_be_left_out(file_format):
    status, figure, _ = run("export", "aima-5-2", "--to", file_format, "--no-caption")
    shown = re.sub(r"(?m)^(%|//).*", "", figure)
    assert status == 0 and "12" in shown and not re.search("Best move|aima4", shown)


@pytest.mark.parametrize("file_format", ["dot", "tikz"])
def test_a_figure_with_no_caption_reads_back_unless_it_shows_counts(file_format):
    figure = export(load("aima-5-2"), file_format, SOLVED, with_caption=False)
    assert everything(read_text(figure).tree) == everything(load("aima-5-2").tree)
    with pytest.raises(api.TutorError, match="shows counts"):
        read_text(export(load("aima-mcts"), file_format, SOLVED, with_caption=False))


def test_a_png_has_300_pixels_to_the_inch_and_says_so():
    assert run("export", "tie", "--width", "4in", "-o", "a.png")[0] == 0
    png = Path("a.png").read_bytes()
    assert png.startswith(b"\x89PNG") and struct.unpack(">I", png[16:20]) == (1200,)
    assert png[37:50] == b"pHYs" + struct.pack(">IIB", 11_811, 11_811, 1)


def test_a_tree_that_a_png_cannot_hold_is_refused():
    status, _, errors = run("export", " ".join(["1"] * 512), "-o", "a.png")
    assert status == 2 and "too large for a PNG" in errors and not Path("a.png").exists()
