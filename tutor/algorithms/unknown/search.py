"""Giving the unknowns their values, and finding the ranges of the one that is left."""

from contextlib import suppress

from tutor.algorithms.unknown.cases import Ranges, cases_of, sample
from tutor.core.algorithm import Algorithm
from tutor.core.counting import CountingRecorder
from tutor.core.depth_first import BlankLeafError
from tutor.core.options import BOUNDS
from tutor.core.panels import Interval
from tutor.core.recorder import Recorder
from tutor.core.settings import Settings
from tutor.core.tree import ROOT, Tree
from tutor.core.unknowns import unknown_values, with_unknowns_set
from tutor.system.errors import TutorError
from tutor.system.text import listed

_LARGEST_RULED = 1_000  # nodes of a tree whose ranges are found only to be shown


def ranges_of(recorder: Recorder) -> Ranges | None:
    found: Ranges | None = recorder.algorithm_state.get(Ranges)
    return found


def _free(tree: Tree, settings: Settings) -> list[str]:
    return sorted({*tree.unknowns.values()} - unknown_values(settings).keys())


def refuse(inner: Algorithm, tree: Tree, settings: Settings) -> None:
    letters = sorted({*tree.unknowns.values()})
    if stray := sorted(unknown_values(settings).keys() - {*letters}):
        others = f" This tree has {listed(letters)}." if letters else ""
        raise TutorError(f"No leaf is {stray[0]}, so it cannot be given a value.{others}")
    tree = with_unknowns_set(tree, settings)
    if letters and inner.is_exact:  # an estimate has no ranges
        anything = sample(Interval(*settings.option_range(BOUNDS), True, True))
        tree = tree.stored().with_unknowns_set(dict.fromkeys(_free(tree, settings), anything))
    inner.validate(tree, settings)


def _first_read(inner: Algorithm, tree: Tree, settings: Settings) -> str | None:
    try:
        inner.search(CountingRecorder(tree, settings), ROOT)
    except BlankLeafError as error:
        if error.leaf not in tree.unknowns:
            raise
        return tree.unknowns[error.leaf]
    return None


def run(inner: Algorithm, recorder: Recorder) -> None:
    """The search that is recorded has a free unknown in its lowest range."""
    settings = recorder.settings
    tree, free = with_unknowns_set(recorder.tree, settings), _free(recorder.tree, settings)
    if free and (letter := _first_read(inner, tree, settings) if free[1:] else free[0]):
        ranges = recorder.algorithm_state[Ranges] = Ranges(
            letter, cases_of(inner, tree, settings, letter), True
        )
        tree = tree.stored().with_unknowns_set({letter: sample(ranges.cases[0].stretch)})
    elif unknown_values(settings) and not (
        isinstance(recorder, CountingRecorder) or not inner.is_exact or len(tree) > _LARGEST_RULED
    ):
        letter = [*unknown_values(settings)][-1]
        with suppress(TutorError):  # at another value, the search may read a blank
            recorder.algorithm_state[Ranges] = Ranges(
                letter, cases_of(inner, tree, settings, letter), False
            )
    recorder.replace_tree(tree)
    inner.run(recorder)
