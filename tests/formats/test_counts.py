"""A question on MCTS, as it is typed from paper."""

import pytest

from tests.support.terminal import run
from tutor.formats.reading import read_text

SHAPE = [("R", 0, 6, 12), ("A", 1, 3, 5), ("A1", 2, 1, 2), ("B", 1, 2, 4), ("Move 2", 1, 0, 3)]


@pytest.mark.parametrize(
    "template",
    [
        "{name} {w}/{n}",
        "{name}: {w}/{n}",
        "{name} ({w}/{n})",
        "{name} [{w} / {n}]",
        "- {name} {w}/{n}",
        "{name} wins={w} visits={n}",
        "{name} (N={n}, W={w})",
        "{name}, wins: {w}, visits: {n}",
    ],
)
def test_an_outline_with_counts_needs_no_version_line(template):
    lines = [
        "  " * depth + template.format(name=name, w=wins, n=visits)
        for name, depth, wins, visits in SHAPE
    ]
    tree, settings, *_ = read_text("exploration: sqrt(2)\n" + "\n".join(lines))
    counts = {tree.name(node): tuple(score) for node, score in tree.playout_counts.items()}
    assert counts == {name: (wins, visits) for name, _, wins, visits in SHAPE}
    assert (settings.algorithm, settings.choice("exploration")) == ("mcts", "sqrt2")


@pytest.mark.parametrize("heading", ["", "minimax-tutor tree 1\n"])
def test_a_node_with_no_counts_is_an_untried_move_or_an_end(heading):
    tree = read_text(f"{heading}R max 2/5\n  A 3/4\n  B\n  C 7").tree
    assert [*tree.playout_counts] == [0, 1] and [*map(tree.value, (1, 2, 3))] == [None, None, 7]


@pytest.mark.parametrize("heading", ["", "minimax-tutor tree 1\n"])
def test_counts_that_the_root_lacks_are_fractions_with_a_note(heading):
    document = read_text(f"{heading}R\n  A 3/5\n  B 2/4")
    assert (
        not document.tree.playout_counts and "the root's wins and visits too" in document.notes[-1]
    )


@pytest.mark.parametrize(
    "text",
    ["max(1/2,\n  1/3)", "tree = [1/2,\n  1/3]", "10/11\n  1/3", "A: 1/2\n  B: 3\n  C: 1/3"],
)
def test_fractions_stay_fractions(text):
    assert not read_text(text).tree.playout_counts


def test_the_key_to_a_question_typed_plainly():
    text = "C = 1\nplayouts: win\nRoot 6/12\n  A 3/5\n  B 2/4\n  C 1/3"
    _, out, errors = run("solve", text, "--working")
    assert "A = 3/5 + 1×√(ln 12 / 5) ≈ 0.60 + 0.70 ≈ 1.30   selected" in out
    assert "read as wins/visits" in errors
