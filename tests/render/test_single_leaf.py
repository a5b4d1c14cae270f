"""A tree that is one leaf has no working, so its worked figure is its solved one."""

import pytest

from tutor.formats.sources import load
from tutor.render.figures import TEXT_FORMATS
from tutor.render.figures.export import SOLVED, export


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta", "negamax"])
@pytest.mark.parametrize("file_format", sorted(TEXT_FORMATS.keys() - {"text"}))
def test_the_working_of_a_single_leaf_adds_nothing(file_format, algorithm):
    document = load("5").with_overrides({"algorithm": algorithm})
    assert export(document, file_format, SOLVED, with_working=True) == export(
        document, file_format, SOLVED
    )
