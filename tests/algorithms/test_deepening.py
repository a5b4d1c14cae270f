import json
import re

import pytest

from tests.support.reference import deepen, minimax
from tests.support.samples import MIXES, frames, sample
from tests.support.terminal import run
from tutor import api
from tutor.core.frame import Frame
from tutor.core.run import record_trace, solve
from tutor.core.settings import Settings
from tutor.core.values import parse_value
from tutor.formats.options import open_source
from tutor.formats.sources import load
from tutor.render.figures.export import export

# The tree of MIT 6.034, lab 2, test 39. Its published passes give 11, 10, 10 from 4, 5, 6 values.
MIT = """minimax-tutor tree 1
A max eval=10
  B min eval=11
    F 10
    G max eval=12
      K 7
      L 11
  C min eval=2
    H 9
    I max eval=12
      M 12
      N 13
  D 3
  E min eval=6
    J max eval=7
      O 8
"""


def names_read(reorder):
    passes = api.solve(MIT, deepen=True, reorder=reorder, nodes=True)["passes"]
    assert [search_pass["value"] for search_pass in passes] == [11, 10, 10]
    return ["".join(node["name"] for node in search_pass["evaluated"]) for search_pass in passes]


def test_the_published_passes():
    assert names_read("none") == ["BCDE", "FGHDJ", "FKLHDO"]
    assert names_read("root") == ["BCDE", "FGJDH", "FKLHOD"]


@pytest.mark.parametrize("reorder", ["none", "root", "best"])
def test_every_pass_agrees_with_the_reference(reorder):
    for seed in range(300):
        reference, tree, depth = sample(seed)
        mix = MIXES[seed % len(MIXES)]
        tally = solve(tree, Settings(depth=depth, **mix).with_changes(deepen=True, reorder=reorder))
        expected = deepen(reference, reorder, depth, **mix)
        assert [search_pass.outcome.value for search_pass in tally.passes] == [
            search_pass.value for search_pass in expected
        ]
        read = [tuple(tree.path(node)) for node in tally.evaluated]
        assert read == [path for search_pass in expected for path in search_pass.read]
        assert tally.result.counts.cuts == sum(search_pass.cuts for search_pass in expected)
        assert tally.result.value == minimax(reference, depth)


def test_what_a_sentence_says_of_a_node_is_true_at_its_passes_depth():
    claim, checked = re.compile(r"\b([A-Z]+) is worth (at least |at most |)(-?(?:∞|[\d./]*\d))"), 0
    for seed in range(60):
        reference, tree, _ = sample(seed)
        nodes = {tree.name(node): node for node in range(len(tree))}
        for frame in frames(
            record_trace(tree, Settings(**MIXES[seed % 16]).with_changes(deepen=True))
        ):
            said = (
                frame.presenter.narration().why
                + frame.presenter.inspection(frame.index % len(tree)).why
            )
            for name, relation, number in claim.findall(said):
                left = frame.move_order.depth_limit - tree.depths[nodes[name]]
                truth, said = (
                    minimax(reference.at(tree.path(nodes[name])), left),
                    parse_value(number),
                )
                assert {"": truth == said, "at least ": truth >= said}.get(relation, truth <= said)
                checked += 1
    assert checked > 1000


def test_the_counts_sum_the_passes_and_the_answer_is_the_last_ones():
    data = json.loads(run("solve", "deepening", "--json")[1])
    passes = data["passes"]
    assert [(p["depth"], p["value"], p["best_move"]["name"]) for p in passes] == [
        (1, 7, "C"),
        (2, 5, "D"),
        (3, 6, "D"),
    ]
    assert data["counts"] == {key: sum(p["counts"][key] for p in passes) for key in data["counts"]}
    assert (data["value"], data["best_move"]) == (6, passes[-1]["best_move"])
    assert "passes" not in api.solve("deepening", deepen=False)


@pytest.mark.parametrize("options", [{}, {"quick_wins": True}])
def test_it_stops_at_a_forced_win_with_the_value_of_a_full_search(options):
    position = {"game": "tictactoe", "moves": "1 2", **options}
    deepened = api.solve(**position, deepen=True)
    assert len(deepened["passes"]) == 5 and deepened["value"] == api.solve(**position)["value"]


def test_past_the_budget_the_answer_is_the_last_finished_passes():
    document = open_source(None, {"game": "connect4", "deepen": True, "depth": 30})
    document.tree.step_budget = 3_000
    trace = record_trace(*document[:2])
    end, depth = Frame.last(trace), len(trace.passes) - 1
    assert trace.result.value == end.step.v == api.solve(game="connect4", depth=depth)["value"]
    assert (end.move_order.depth_limit, end.best_line) == (depth, trace.result.line)
    assert f"Pass {depth + 1} went past the step budget" in end.presenter.narration().why
    tally = solve(*document[:2])
    assert len(tally.visited) == tally.result.counts.visited


def test_a_figure_shows_the_order_of_its_pass():
    document = load("deepening")
    starts = [search_pass.first_step for search_pass in record_trace(*document[:2]).passes]
    rows = [re.findall(r"▽(\w)", export(document, "text", step)) for step in starts]
    assert ["".join(row) for row in rows] == ["BCD", "CBD", "DBC"]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["solve", "worked-example", "--deepen"], "have no evaluation"),
        (["solve", "horizon", "--reorder", "root"], "means nothing without deepen"),
        (["practice", "deepening", "--plain"], "Turn deepen off"),
        (["practice", "--deepen", "--level", "1", "--plain"], "Turn deepen off"),
    ],
)
def test_where_it_cannot_be_used_it_says_why(arguments, reason):
    status, _, errors = run(*arguments)
    assert status == 2 and reason in errors


def test_the_other_commands_take_it():
    assert "iterative deepening" in run("compare", "deepening")[1]
    made = run("random", "--deepen", "--seed", 1)[1]
    assert "Depth 3: value" in run("solve", "-", input=made)[1]
    assert "O plays 5" in run("play", "tictactoe", "--deepen", "--plain", input="1\n")[1]
