"""Giving the unknowns their values, and finding the cases of the one that is left free."""

from tutor.algorithms.unknown.cases import CaseSplit, find_cases
from tutor.algorithms.unknown.intervals import sample_value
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

_MOST_NODES_FOR_A_RULER = 1_000


def validate(inner: Algorithm, tree: Tree, settings: Settings) -> None:
    """Raise TutorError if `let` names a letter that no leaf has, or if `inner` refuses the tree."""
    letters = sorted(set(tree.unknowns.values()))
    for letter in sorted(unknown_values(settings)):
        if letter not in letters:
            others = f" This tree has {listed(letters)}." if letters else ""
            raise TutorError(f"No leaf is {letter}, so it cannot be given a value.{others}")
    tree = with_unknowns_set(tree, settings)
    # An exact search may leave unknowns free, so it is shown the tree with some value for each.
    if letters and inner.is_exact:
        low, high = settings.option_range(BOUNDS)
        value = sample_value(Interval(low, high, includes_low=True, includes_high=True))
        tree = tree.stored().with_unknowns_set(dict.fromkeys(_free_letters(tree, settings), value))
    inner.validate(tree, settings)


def run(inner: Algorithm, recorder: Recorder) -> None:
    """Find an unknown's cases, and record one search. A free unknown is put in its lowest case."""
    settings = recorder.settings
    tree = with_unknowns_set(recorder.tree, settings)
    if letter := _letter_to_solve_for(inner, tree, settings):
        cases = find_cases(inner, tree, settings, letter)
        recorder.algorithm_state[CaseSplit] = CaseSplit(letter, cases, is_free=True)
        tree = tree.stored().with_unknowns_set({letter: sample_value(cases[0].interval)})
    elif not isinstance(recorder, CountingRecorder):  # only a trace has a ruler
        split = _cases_for_the_ruler(inner, tree, settings)
        if split is not None:
            recorder.algorithm_state[CaseSplit] = split
    recorder.replace_tree(tree)
    inner.run(recorder)


def _free_letters(tree: Tree, settings: Settings) -> list[str]:
    """Return the tree's unknowns that have not been given a value."""
    return sorted(set(tree.unknowns.values()) - unknown_values(settings).keys())


def _letter_to_solve_for(inner: Algorithm, tree: Tree, settings: Settings) -> str | None:
    """Return the only free unknown, or of several the first that the search reads; or None."""
    free = _free_letters(tree, settings)
    if len(free) < 2:
        return free[0] if free else None
    try:
        inner.search(CountingRecorder(tree, settings), ROOT)
    except BlankLeafError as error:
        if error.leaf not in tree.unknowns:
            raise
        return tree.unknowns[error.leaf]
    return None


def _cases_for_the_ruler(inner: Algorithm, tree: Tree, settings: Settings) -> CaseSplit | None:
    """Return the cases of the unknown that was last given a value, if they are easy to find."""
    given_letters = list(unknown_values(settings))
    if not given_letters or not inner.is_exact or len(tree) > _MOST_NODES_FOR_A_RULER:
        return None
    letter = given_letters[-1]
    try:
        return CaseSplit(letter, find_cases(inner, tree, settings, letter), is_free=False)
    except TutorError:  # at another value, the search may read a blank
        return None
