import re
from fractions import Fraction

import pytest

from tests.support.reference import AlphaBeta, minimax
from tests.support.samples import frames, searches
from tutor.api import TutorError, solve, trace
from tutor.core.run import record_trace
from tutor.core.steps import Event


def alternating(count):
    for reference, tree, settings in searches(count):
        if tree.alternates:
            yield reference, tree, settings._replace(algorithm="negamax")


def test_it_reads_the_leaves_of_alpha_beta():
    for reference, tree, settings in alternating(900):
        found = record_trace(tree, settings)
        search = AlphaBeta(
            reference, **settings.convention_rules, order=settings.order, depth=settings.depth
        )
        read = [tuple(tree.path(step.node)) for step in found if step.event is Event.LEAF]
        assert (read, found.result.value) == (search.read, search.value)
        assert [*found] == [*record_trace(tree, settings._replace(algorithm="alphabeta"))]


def test_every_worth_is_true_of_the_player_whom_it_names():
    checked = 0
    for reference, tree, settings in alternating(300):
        nodes = {tree.name(node): tree.path(node) for node in range(len(tree))}
        for frame in frames(record_trace(tree, settings)):
            for explanation in (
                frame.presenter.narration(),
                frame.presenter.inspection(frame.index % len(tree)),
            ):
                name = re.search(r"([A-Z]+) is worth", explanation.why)
                claims = re.findall(
                    r"(at least |at most |)([-∞\d/.]+) to (MAX|MIN)", explanation.why
                )
                for hedge, text, player in claims if name else ():
                    path = nodes[name[1]]
                    true = minimax(
                        reference.at(path), settings.depth and settings.depth - len(path)
                    )
                    true *= 1 if player == "MAX" else -1
                    said = float(text.replace("∞", "inf")) if "∞" in text else Fraction(text)
                    assert {"at least ": true >= said, "at most ": true <= said}.get(
                        hedge, true == said
                    ), explanation
                    checked += 1
    assert checked > 3000


def test_the_value_stays_from_the_side_of_max_and_a_step_from_the_movers():
    assert (
        solve("negamax", root="min")["value"]
        == solve("negamax", root="min", algorithm="minimax")["value"]
        == 1
    )
    (cut,) = (step for step in trace("negamax") if step["kind"] == "cut" and step["sign"] < 0)
    assert (cut["v"], cut["alpha"], cut["beta"], cut["bound"]) == (3, 3, -4, "lower")
    (row,) = (row for row in solve("negamax", working=True)["working"] if row["name"] == "C")
    assert (row["alpha"], row["beta"], row["v"]) == (["-inf", 3], [-4], [3])
    assert row["cut"]["test"] == "v = 3 ≥ β = -4"


@pytest.mark.parametrize(
    ("name", "cause"), [("chance", "a chance node"), ("two-ghosts", "moves twice")]
)
def test_turns_must_alternate(name, cause):
    with pytest.raises(TutorError, match=cause):
        solve(name, algorithm="negamax")
