import json
import re
from math import inf
from random import Random

import pytest

from tests.support.positions import GAMES, generated
from tests.support.reference import Node, minimax
from tests.support.samples import MIXES, frames
from tests.support.sampling import sampled
from tests.support.terminal import run as command
from tutor import api
from tutor.core import run
from tutor.core.frame import Frame, Status
from tutor.core.panels import table_panels
from tutor.core.settings import Settings
from tutor.core.steps import Event
from tutor.core.values import parse_value
from tutor.formats.options import open_source
from tutor.formats.reading import read_text
from tutor.formats.sources import load
from tutor.formats.writing import write_text
from tutor.system.text import shorten


@pytest.mark.parametrize(
    ("options", "visited"),
    [
        ({"game": "tictactoe", "algorithm": "minimax", "table": True}, 16_168),
        ({"game": "tictactoe", "table": True}, 4_866),
        ({"game": "connect4", "depth": 8}, 261_427),
        ({"game": "connect4", "depth": 8, "table": True}, 96_356),
        ({"game": "connect4", "depth": 8, "table": True, "deepen": True}, 20_349),
    ],
)
def test_the_counts_that_another_implementation_gave(options, visited):
    result = api.solve(**options)
    assert result["counts"]["visited"] == visited
    assert result["value"] == (-2 if "depth" in options else 0)
    assert ("table_hits" in result["counts"]) == ("table" in options)


@pytest.mark.parametrize("kind", sampled(GAMES, every=7))
def test_it_gives_plain_alpha_betas_value_or_says_why_not(kind):
    hits = 0
    for number, options in enumerate(generated(kind, 16)):
        plain = api.solve(**options)["value"]
        for switches in (["table"], ["deepen"], ["table", "deepen"]):
            mix = {**options, **MIXES[number], **dict.fromkeys(switches, True)}
            tally = run.solve_for_counts(*open_source(None, mix)[:2])
            warns = "deeper entry" in " ".join(tally.report.remarks())
            assert tally.result.value == plain or (warns and options["depth"]), mix
            assert not warns or kind not in ("tictactoe", "connect4")
            hits += tally.result.counts.table_hits
    assert hits


@pytest.mark.parametrize("kind", sampled(GAMES, every=7))
def test_a_forgetful_search_is_the_one_that_is_stepped_through(kind):
    for number, options in enumerate(generated(kind, 6)):
        mix = {"table": number < 4, "deepen": number > 1, **MIXES[5 * number % 16]}
        mix |= {"reorder": "root"} if number in (3, 4) else {}
        quick, listed = api.solve(**options, **mix), api.solve(**options, **mix, nodes=True)
        assert all(listed[key] == quick[key] for key in quick.keys() - {"passes"})
        trace = run.record_trace(*open_source(None, {**options, **mix})[:2])
        assert trace.result.counts.visited == quick["counts"]["visited"]
        assert [*map(trace.tree.move, trace.result.line)] == [n["move"] for n in quick["line"]]


def test_a_deeper_entry_can_change_the_value_and_then_it_says_so():
    nim = {"game": "nim", "position": "2 3 4", "depth": 6}
    assert (api.solve(**nim)["value"], api.solve(**nim, table=True)["value"]) == (1, 200)
    assert "deeper entry" in command("solve", *(f"--{k}={v}" for k, v in nim.items()), "--table")[1]


def layered(seed):
    """A graph in which nodes share children, as text and as the reference's tree."""
    random, lines = Random(seed), []
    row = {f"z{n}": Node("max", random.choice([*range(-3, 4), inf, -inf])) for n in range(6)}
    for level in range(3, -1, -1):
        below, row = row, {}
        for number in range(3 if level else 1):
            names = random.sample(sorted(below), random.randint(2, 3))
            row[f"{'abcd'[level]}{number}"] = node = Node("min" if level % 2 else "max")
            node.children, node.names = [below[name] for name in names], names

    def write(name, node, depth):
        lines.append("  " * depth + name + ("" if node.children else f" {node.value}"))
        for child_name, child in zip(getattr(node, "names", []), node.children, strict=True):
            write(child_name, child, depth + 1)

    write("a0", row["a0"], 0)
    return "minimax-tutor tree 1\n" + "\n".join(lines), row["a0"]


def with_a_table(root):
    """Return the visits and the hits under the manual's rules for a table, in negamax form."""
    table, counts = {}, [0, 0]

    def visit(node, sign, low, high):
        counts[0] += 1
        if not node.children:
            return sign * node.value
        if id(node) in table:
            least, most = table[id(node)]
            if least == most or least >= high or most <= low:
                counts[1] += 1
                return least if least >= high else most
        best = -inf
        for child in node.children:
            best = max(best, -visit(child, -sign, -high, -max(low, best)))
            if best >= high:
                break
        table[id(node)] = (best if best > low else -inf, best if best < high else inf)
        return best

    visit(root, 1, -inf, inf)
    return counts


def test_shared_nodes_are_searched_as_the_reference_does():
    hits = 0
    for seed in range(200):
        text, root = layered(seed)
        result = api.solve(text, table=True)
        assert [result["counts"]["visited"], result["counts"]["table_hits"]] == with_a_table(root)
        hits += result["counts"]["table_hits"]
    assert hits > 200


def test_every_step_is_true_under_every_convention():
    says = re.compile(r"entry says (?:only )?(exactly|at least|at most) (-?[∞\d]+)")
    events = set()
    for seed in range(160):
        text, root = layered(seed)
        tree = read_text(text).tree
        trace = run.record_trace(tree, Settings(**MIXES[seed % 16]).with_changes(table=True))
        assert trace.result.value == minimax(root)
        assert all(minimax(root.at(tree.path(n))) == minimax(root) for n in trace.result.line[:1])
        for frame in frames(trace):
            step, why = frame.step, frame.presenter.narration().why
            truth = minimax(root.at(tree.path(step.node)))
            assert (not step.bound & 1 or truth >= step.v) and (
                not step.bound & 2 or truth <= step.v
            )
            if entry := trace.entries.get(frame.index):
                events.add(step.event)
                assert (not entry.bound & 1 or truth >= entry.v) and (
                    not entry.bound & 2 or truth <= entry.v
                )
            for relation, number in says.findall(why):
                said = parse_value(number)
                assert {"exactly": truth == said, "at least": truth >= said}.get(
                    relation, truth <= said
                )
    assert events == {Event.TABLE_HIT, Event.TABLE_NO_USE, Event.TABLE_STORE}


def test_the_pane_holds_what_replaying_the_stores_gives():
    trace = run.record_trace(
        *open_source(None, {"game": "nim", "position": "1 2 2", "table": True, "deepen": True})[:2]
    )
    table = {}
    for frame in frames(trace):
        if frame.event is Event.TABLE_STORE:
            table.pop(key := trace.tree.state(frame.current), None)
            table[key] = shorten(trace.tree.name(frame.current), 14)
        panels = table_panels(frame.presenter.panels())
        (panel,) = [panel for panel in panels if panel.name == "Table"]
        pane = panel.contents(None)
        assert [row[0] for row in pane.rows] == list(table.values())
        assert pane.note.startswith(f"{len(table)} entr")
        assert (panel.contents(2).current is None) != (frame.index in trace.entries)


@pytest.mark.parametrize(
    "text",
    [
        "A: [B, C]\nB: [D, 9]\nC: [D, 8]\nD: [1, 2]",
        "digraph { A -> B -> D; A -> C -> D; B -> 9; C -> 8; D -> 1; D -> 2 }",
        "minimax-tutor tree 1\nA\n B\n  D [1, 2]\n  9\n C\n  D\n  8",
    ],
)
def test_a_shared_node_is_known_in_any_form_and_after_saving(text):
    for source in (text, write_text(read_text(text)), write_text(read_text(text), "json")):
        result = api.solve(source, table=True, nodes=True)
        assert (result["value"], result["counts"]["table_hits"]) == (2, 1)
        assert [node["name"] for node in result["visited"]].count("D") == 2


def test_a_copy_that_is_edited_is_another_position():
    document = load("shared")
    tree = document.tree
    copy = [node for node in range(len(tree)) if tree.name(node) == "D"][1]
    assert run.solve(tree, document.settings).result.counts.table_hits == 1
    edited = tree.with_values({tree.children(copy)[0]: 99})
    tally = run.solve(edited, document.settings)
    assert tally.result.counts.table_hits == 0 and "called D are not" in tally.report.remarks()[-1]


def test_sharing_cannot_make_a_tree_past_the_limit():
    lines = [f"{' ' * n}n{n}" for n in range(40)] + [" " * 40 + "n40 1"]
    lines += [f"{' ' * n}n{n}" for n in range(40, 0, -1)]
    with pytest.raises(api.TutorError, match="A shared node counts each time"):
        api.solve("minimax-tutor tree 1\n" + "\n".join(lines))


def test_what_lies_under_a_hit_is_not_called_pruned():
    end = Frame.last(run.record_trace(*load("shared")[:2]))
    (hit,) = (step.node for step in end.trace if step.event is Event.TABLE_HIT)
    below = end.tree.children(hit)[0]
    assert end.status(below) is Status.RECALLED
    assert "the table answered for D" in end.presenter.inspection(below).why
    assert "From the table: D (5, under C)" in command("solve", "shared", "--working")[1]


def test_compare_has_rows_for_the_table_and_for_deepening():
    game = {"game": "connect4", "depth": 4}
    data = json.loads(command("compare", "--game=connect4", "--depth=4", "--json")[1])
    for key in ("table", "deepen", "table_deepen"):
        assert data[key] == api.solve(**game, **dict.fromkeys(key.split("_"), True))["counts"]
    assert "transposition table" in command("compare", "shared")[1]
    assert "table" not in json.loads(command("compare", "tie", "--json")[1])
