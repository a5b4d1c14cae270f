from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.formats.test_reading import SAMPLES
from tests.support.mutation import mutations
from tests.support.samples import searches
from tests.support.sampling import sampled
from tutor.core.draft import Draft
from tutor.core.editing import blank_tree, with_random_leaves
from tutor.core.run import solve
from tutor.core.stored_tree import StoredTree
from tutor.formats import writing
from tutor.formats.document import Document
from tutor.formats.options import open_source
from tutor.formats.reading import read_text
from tutor.formats.sources import example, example_names
from tutor.formats.writing import lost_parts, write_text
from tutor.system.errors import TutorError


def everything(tree):
    """Return all that a file must keep of each node, for comparing two trees."""
    return [
        (
            tree.parents[node],
            tree.name(node),
            tree.value(node),
            tree.move(node),
            tree.probability_text(node),
            tree.unknowns.get(node),
            tree.rules[node].text(tree) if node in tree.rules else None,
            tree.kinds[node] if node == 0 or not tree.is_leaf(node) else None,
        )
        for node in range(len(tree))
    ]


def assert_round_trips(document):
    again = read_text(write_text(document, "tree"))
    assert everything(again.tree) == everything(document.tree)
    assert again[1:5] == document[1:5]
    assert everything(read_text(write_text(document, "json")).tree) == everything(document.tree)
    if not lost_parts(document, "list"):
        assert everything(read_text(write_text(document, "list")).tree) == everything(document.tree)


def test_every_format_and_example_round_trips():
    for document in [*map(read_text, SAMPLES.values()), *map(example, example_names())]:
        if not document.tree.is_lazy:
            assert_round_trips(document)
        assert write_text(read_text(write_text(document))) == write_text(document)


@pytest.mark.parametrize("count", sampled([40, 200], every=2))
def test_random_trees_round_trip_with_their_settings(count):
    for _, tree, settings in searches(count):
        assert_round_trips(Document(tree, settings))


@given(st.text(min_size=1), st.text(min_size=1), st.sampled_from(["max", "3", "?", "a: b", "#"]))
def test_any_name_survives(name, move, awkward):
    leaves = [Draft(value=1, name=name, move=move), Draft(name=awkward, move=awkward)]
    assert_round_trips(Document(StoredTree(Draft(leaves, name=awkward + name))))


@pytest.mark.parametrize("count", sampled([200, 1500], every=2))
@pytest.mark.parametrize("format_name", SAMPLES)
def test_mutated_text_gives_a_tree_or_a_clear_error(format_name, count):
    trees = 0
    for text in mutations(SAMPLES[format_name], count):
        try:
            document = read_text(text)
            assert_round_trips(document)
            solve(document.tree, document.settings)
            trees += 1
        except TutorError as error:
            assert len(str(error)) > 15 and "\x1b" not in str(error)
    assert trees > count / 150


@pytest.mark.parametrize(
    "options", [{"game": "chess", "moves": "e4 e5"}, {"game": "nim", "position": "3 4"}]
)
def test_a_mutated_game_file_gives_a_game_or_a_clear_error(options):
    games = 0
    for text in mutations(write_text(open_source(None, options)), 400):
        with suppress(TutorError):
            games += read_text(text).tree.is_lazy
    assert games > 10


@pytest.mark.parametrize("format_name", ["json", "tree"])
def test_a_large_tree_is_written_tightly_enough_to_be_read_again(format_name, monkeypatch):
    document = Document(with_random_leaves(blank_tree([1] * 12 + [2] * 6), Random(1)))
    roomy = write_text(document, format_name)
    monkeypatch.setattr(writing, "MAX_BYTES", len(roomy) * 3 // 4)
    tight = write_text(document, format_name)
    assert writing.too_large_to_read(roomy) and not writing.too_large_to_read(tight)
    assert everything(read_text(tight).tree) == everything(document.tree)
