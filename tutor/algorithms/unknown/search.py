"""Giving the unknowns their values, and finding ranges or conditions for those left free."""

from tutor.algorithms.unknown.cases import CaseSplit, find_cases, range_of, several_unknowns_error
from tutor.algorithms.unknown.conditions import TreeConditions, why_no_conditions
from tutor.algorithms.unknown.intervals import sample_value
from tutor.core.algorithm import Algorithm
from tutor.core.counting import CountingRecorder
from tutor.core.depth_first import BlankLeafError
from tutor.core.recorder import Recorder
from tutor.core.settings import Settings
from tutor.core.tree import ROOT, Tree
from tutor.core.unknowns import free_letters, letters_text, unknown_values, with_unknowns_set
from tutor.core.values import is_finite, show
from tutor.system.errors import TutorError

_MOST_NODES_FOR_A_RULER = 1_000
_MOST_LETTERS_TRIED = 8  # to find one for the ruler


def validate(inner: Algorithm, tree: Tree, settings: Settings) -> None:
    """Raise TutorError if `let` does not suit the tree's letters, or if `inner` refuses it."""
    for letter, value in sorted(unknown_values(settings).items()):
        if letter not in tree.letters:
            others = f" This tree has {letters_text(tree.letters)}." if tree.letters else ""
            raise TutorError(f"No leaf is {letter}, so it cannot be given a value.{others}")
        low, high = tree.stored().letter_range(letter)
        if not low <= value <= high:
            raise TutorError(
                f"{letter} must lie from {show(low)} to {show(high)}, so that each probability "
                f"lies from 0 to 1. It cannot be {show(value)}."
            )
    tree = with_unknowns_set(tree, settings)
    # An exact search may leave unknowns free, so it is shown the tree with some value for each.
    if tree.has_unknowns and finds_ranges(inner):
        samples = {
            letter: sample_value(range_of(letter, tree, settings))
            for letter in free_letters(tree, settings)
        }
        tree = tree.stored().with_unknowns_set(samples)
    for node in tree.unknown_probabilities:
        tree.probability(node)  # it raises an error that asks for any missing value
    inner.validate(tree, settings)


def finds_ranges(algorithm: Algorithm) -> bool:
    """Return whether a search can be run with an unknown left free."""
    return algorithm.is_exact and not algorithm.uses_utilities


def run(inner: Algorithm, recorder: Recorder) -> None:
    """Find the ranges or the conditions, and record one search, with some value for each letter."""
    settings = recorder.settings
    tree = with_unknowns_set(recorder.tree, settings)
    ruler_letters = list(unknown_values(settings))[-1:]
    if conditions := _conditions_to_solve_for(tree, settings):
        recorder.algorithm_state[TreeConditions] = conditions
        tree = tree.stored().with_unknowns_set(conditions.ordinary_values())
        ruler_letters = ruler_letters or conditions.letters[:_MOST_LETTERS_TRIED]
    elif letter := _letter_to_solve_for(inner, tree, settings):
        cases = find_cases(inner, tree, settings, letter)
        recorder.algorithm_state[CaseSplit] = CaseSplit(letter, cases, is_free=True)
        tree = tree.stored().with_unknowns_set({letter: cases[0].sample})
        ruler_letters = []
    is_drawn = not isinstance(recorder, CountingRecorder)
    if is_drawn and (split := _cases_for_the_ruler(inner, tree, settings, ruler_letters)):
        recorder.algorithm_state[CaseSplit] = split
    recorder.replace_tree(tree)
    inner.run(recorder)


def conditions_on_free_letters(tree: Tree, settings: Settings) -> TreeConditions | None:
    """Return the conditions on the letters that have no value, or None if there can be none."""
    if not free_letters(tree, settings) or why_no_conditions(tree, settings):
        return None
    return TreeConditions(tree, settings, known=unknown_values(settings))


def conditions_on_all_letters(tree: Tree, settings: Settings) -> TreeConditions | None:
    """Return the conditions on every letter that is not set to ±∞, or None if there can be none."""
    if not tree.unknowns or why_no_conditions(tree, settings):
        return None
    given = unknown_values(settings)
    infinite = {letter: value for letter, value in given.items() if not is_finite(value)}
    return TreeConditions(tree, settings, known=infinite)


def _conditions_to_solve_for(tree: Tree, settings: Settings) -> TreeConditions | None:
    """Return the conditions, if the search can read several free letters and they can be found."""
    if len(free_letters(tree, settings)) < 2:
        return None
    conditions = conditions_on_free_letters(tree, settings)
    return conditions if conditions and len(conditions.letters_read()) > 1 else None


def _letter_to_solve_for(inner: Algorithm, tree: Tree, settings: Settings) -> str | None:
    """Return the only free unknown, or of several the first that the search reads; or None."""
    free = free_letters(tree, settings)
    if len(free) < 2:
        return free[0] if free else None
    if any(probability.letter in free for probability in tree.unknown_probabilities.values()):
        raise several_unknowns_error(tree, settings)
    try:
        inner.search(CountingRecorder(tree, settings), ROOT)
    except BlankLeafError as error:
        if error.leaf not in tree.unknowns:
            raise
        return tree.unknowns[error.leaf]
    return None


def _cases_for_the_ruler(
    inner: Algorithm, tree: Tree, settings: Settings, letters: list[str]
) -> CaseSplit | None:
    """Return the cases of whichever of these letters has the most, if they are easy to find."""
    if not letters or not finds_ranges(inner) or len(tree) > _MOST_NODES_FOR_A_RULER:
        return None
    try:
        splits = [
            CaseSplit(letter, find_cases(inner, tree, settings, letter), is_free=False)
            for letter in letters
        ]
    except TutorError:  # at another value, the search may read a blank
        return None
    return max(splits, key=lambda split: len(split.cases))
