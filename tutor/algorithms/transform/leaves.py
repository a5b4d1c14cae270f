"""Applying the `transform` option's expression to a tree's values."""

from typing import NamedTuple

from tutor.algorithms.transform.expression import Expression
from tutor.algorithms.transform.rounding import NewValues, rounded
from tutor.core.options import BOUNDS, NONE, TRANSFORM, WINDOW
from tutor.core.recorder import Recorder
from tutor.core.run import solve
from tutor.core.settings import Settings
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import Tree
from tutor.core.values import MAX_DIGITS, Value, show
from tutor.system.errors import TutorError
from tutor.system.jobs import with_checkpoints


class Transformed(NamedTuple):
    """A tree with new values, and how they were made."""

    tree: StoredTree
    original: StoredTree
    expression: Expression
    new_values: NewValues
    unrounded: NewValues
    places: int | None  # the decimal places to which they are rounded, or None if they are exact


def transformed(tree: Tree, settings: Settings) -> Transformed:
    """Return the tree with the settings' expression applied to each value that may be read.

    A tree that has been transformed is taken as it was before. Raise TutorError if the tree or the
    settings do not allow it, or if the expression has no value at some leaf.
    """
    _validate(tree, settings)
    original = tree.stored().untransformed or tree.stored()
    expression = Expression(settings.choice(TRANSFORM))
    reads_evaluations = settings.depth_limit is not None or settings.is_on("deepen")
    old_values: dict[int, Value] = {}
    new_values: dict[Value, Value] = {}
    for node in with_checkpoints(range(len(original)), len(original)):
        value = original.value(node)
        if value is not None and (reads_evaluations or original.is_leaf(node)):
            old_values[node] = value
            if value not in new_values:
                new_values[value] = _new_value(original, node, value, expression)

    def with_new_values(values: NewValues) -> StoredTree:
        return original.with_values({node: values[old] for node, old in old_values.items()})

    def outcome_of(values: NewValues) -> object:
        search = solve(with_new_values(values), settings.with_changes(transform=NONE))
        return search.result.line, search.evaluated

    shown_values: NewValues = new_values
    places = None
    if expression.is_approximate:
        shown_values, places = rounded(new_values, outcome_of)
    changed = with_new_values(shown_values)
    changed.untransformed = original
    return Transformed(changed, original, expression, shown_values, new_values, places)


def replace_leaves(recorder: Recorder) -> None:
    """Make a recorder's search one of the transformed tree."""
    result = transformed(recorder.tree, recorder.settings)
    recorder.algorithm_state[Transformed] = result
    recorder.replace_tree(result.tree)


def _validate(tree: Tree, settings: Settings) -> None:
    """Raise TutorError if the search is not one whose leaves can be transformed."""
    if tree.is_game:
        raise TutorError("transform is for a tree of numbers. Convert the game to a tree first.")
    if tree.has_unknowns:
        raise TutorError(
            f"transform needs numbers, and this tree has the letter {tree.letters[0]}."
        )
    for key in (WINDOW, BOUNDS):
        if key in settings.active_options:
            raise TutorError(
                f"transform changes the scale of the leaves, so the same {key} would mean "
                "something else. Turn one of them off."
            )


def _new_value(tree: Tree, node: int, value: Value, expression: Expression) -> Value:
    """Return the expression's value for a node's, or raise TutorError that names the node."""
    place = f"{tree.name(node)} is {show(value)}"
    try:
        result = expression.at(value)
    except TutorError as error:
        raise TutorError(f"transform: {place}. {error}") from None
    if isinstance(result, float):
        return result
    is_too_fine = result.denominator > 10**MAX_DIGITS and not expression.is_approximate
    if is_too_fine or not -(10**MAX_DIGITS) < result < 10**MAX_DIGITS:
        raise TutorError(
            f"transform: {place}, and {expression.text} makes that too long: the limit is "
            f"{MAX_DIGITS} digits on each side of the point."
        )
    return result
