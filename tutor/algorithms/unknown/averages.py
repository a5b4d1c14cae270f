"""The averages that have an unknown probability in them, written out for the worked answer."""

from contextlib import suppress

from tutor.core.depth_first import BlankLeafError
from tutor.core.linear import UnknownProbability, linear_text
from tutor.core.move_order import MoveOrder
from tutor.core.run import true_value
from tutor.core.settings import Settings
from tutor.core.tree import Tree
from tutor.core.values import Value, is_finite, show_as_factor, simplify
from tutor.explain import phrases


def averages_in_letters(tree: Tree, settings: Settings, letter: str) -> list[str]:
    """Return a line such as `C = p×12 + (1 - p)×(-3) = 15p - 3` for each node with the letter.

    No path may meet the letter twice. A node with an infinite or a blank outcome gets no line.
    """
    move_order = MoveOrder(tree, settings)
    edges = tree.outcomes_with(letter)
    lines = []
    for node in sorted({tree.parents[edge] for edge in edges if not move_order.is_beyond(edge)}):
        with suppress(BlankLeafError):
            values = {child: true_value(tree, settings, child) for child in tree.children(node)}
            if all(map(is_finite, values.values())):
                lines.append(f"{phrases.short_name(tree, node)} = {_average(tree, values, letter)}")
    return lines


def _average(tree: Tree, values: dict[int, Value], letter: str) -> str:
    """Return the weighted sum of some children's values, and then the same simplified."""
    terms = []
    slope: Value = 0
    offset: Value = 0
    for child, value in values.items():
        probability = tree.stored().given_probabilities[child]
        if isinstance(probability, UnknownProbability):
            slope += probability.slope * value
            offset += probability.offset * value
        else:
            offset += probability * value
        weight = tree.probability_text(child)
        terms.append(f"{f'({weight})' if ' ' in weight else weight}×{show_as_factor(value)}")
    return f"{' + '.join(terms)} = {linear_text(simplify(slope), simplify(offset), letter)}"
