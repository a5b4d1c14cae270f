"""Giving the unknowns their values, and finding the ranges of the one that is left."""

from contextlib import suppress

from tutor.algorithms.unknown.cases import Ranges, cases_of, sample
from tutor.model.tree import ROOT, Tree
from tutor.search.algorithm import Algorithm
from tutor.search.lets import lets, with_lets
from tutor.search.options import BOUNDS
from tutor.search.recorder import Recorder
from tutor.search.recursion import Unread
from tutor.search.settings import Settings
from tutor.search.tally import Tally
from tutor.search.words import Stretch
from tutor.system.errors import TutorError
from tutor.system.text import listed

_LARGEST_RULED = 1_000  # nodes of a tree whose ranges are found only to be shown


def ranges_of(record: Recorder) -> Ranges | None:
    found: Ranges | None = record.journal.get(Ranges)
    return found


def _free(tree: Tree, settings: Settings) -> list[str]:
    return sorted({*tree.unknowns.values()} - lets(settings).keys())


def refuse(inner: Algorithm, tree: Tree, settings: Settings) -> None:
    letters = sorted({*tree.unknowns.values()})
    if stray := sorted(lets(settings).keys() - {*letters}):
        others = f" This tree has {listed(letters)}." if letters else ""
        raise TutorError(f"No leaf is {stray[0]}, so it cannot be given a value.{others}")
    tree = with_lets(tree, settings)
    if letters and not inner.grows_a_tree:  # a search by chance has no ranges
        anything = sample(Stretch(*settings.ends(BOUNDS), True, True))
        tree = tree.stored().letting(dict.fromkeys(_free(tree, settings), anything))
    inner.refuse(tree, settings)


def _first_read(inner: Algorithm, tree: Tree, settings: Settings) -> str | None:
    try:
        inner.search(Tally(tree, settings), ROOT)
    except Unread as error:
        if error.leaf not in tree.unknowns:
            raise
        return tree.unknowns[error.leaf]
    return None


def run(inner: Algorithm, record: Recorder) -> None:
    """The search that is recorded has a free unknown in its lowest range."""
    settings = record.settings
    tree, free = with_lets(record.tree, settings), _free(record.tree, settings)
    if free and (letter := _first_read(inner, tree, settings) if free[1:] else free[0]):
        ranges = record.journal[Ranges] = Ranges(
            letter, cases_of(inner, tree, settings, letter), True
        )
        tree = tree.stored().letting({letter: sample(ranges.cases[0].stretch)})
    elif lets(settings) and not (
        isinstance(record, Tally) or inner.grows_a_tree or len(tree) > _LARGEST_RULED
    ):
        letter = [*lets(settings)][-1]
        with suppress(TutorError):  # at another value, the search may read a blank
            record.journal[Ranges] = Ranges(letter, cases_of(inner, tree, settings, letter), False)
    record.use(tree)
    inner.run(record)
