"""Reading back the labels and captions of the figures that we export, whether as DOT or as TikZ.

A saved figure holds these only as the text that it shows, so that text is a stored format.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import product

from tutor.core import catalogue
from tutor.core.algorithm import Algorithm
from tutor.core.options import ON, QUIET_LEAVES
from tutor.core.settings import Settings
from tutor.core.stored_tree import Draft, drafts_in_level_order
from tutor.core.tree import MAX_LEVELS
from tutor.core.values import parse_values
from tutor.formats.context import ReadingContext
from tutor.formats.document import Document
from tutor.formats.literal import Atom
from tutor.system.errors import SourceError, TutorError
from tutor.system.text import quoted

# What negamax writes on an edge after the move. It belongs to the search, not to the tree.
_SIGN_CHANGE = r" ?(?:-\([-∞\d./]+\)|↑[-∞\d./]+)$"


def apply_annotation(node: Draft, annotation: Atom) -> None:
    """Give a node the evaluation in an annotation such as `eval 3`.

    Any other, such as a window or what a pass returned, belongs to the search and is ignored.
    """
    if annotation.text.startswith("eval "):
        node.value = annotation._replace(text=annotation.text.removeprefix("eval ")).to_value()


def apply_leaf_label(node: Draft, label: Atom) -> None:
    """Give a leaf what its label holds: `3`, `(1,2)` or `x`. In `x=3`, the 3 is ignored."""
    if label.text.startswith("("):
        node.extra = parse_values(label.text)
    else:
        label._replace(text=label.text.partition("=")[0]).assign_to(node)


def depth_above_line(level_heights: Iterable[float], line_height: float) -> int:
    """Return the depth of the last level that is drawn above the line of a depth limit."""
    return max(0, sum(height > line_height for height in level_heights) - 1)


def check_figure_is_complete(context: ReadingContext) -> None:
    """Raise SourceError if the caption names a search that may draw only a part of its tree."""
    if any(f"{algorithm.title} (" in context.text for algorithm in _playout_algorithms()):
        raise SourceError(
            "This figure shows counts from MCTS, and may omit nodes. Open the tree's own file.",
            None,
        )


def _playout_algorithms() -> list[Algorithm]:
    algorithms = map(catalogue.algorithm, catalogue.ALGORITHMS)
    return [algorithm for algorithm in algorithms if algorithm.uses_playout_counts]


def build_figure_document(
    context: ReadingContext, root: Draft, caption: str, depth: int | None
) -> Document:
    """Return a figure's tree with the settings that its caption gives, or else with `depth`."""
    for node in drafts_in_level_order(root):
        if node.move:
            node.move = re.sub(_SIGN_CHANGE, "", node.move)
    settings = _settings_from_caption(caption) if caption else Settings(depth=depth)
    if settings is None:
        context.add_note(
            f"The caption {quoted(caption)} is not understood, so its rules are not used."
        )
        settings = Settings(depth=depth)
    return context.build_document(root)._replace(settings=settings)


def _settings_from_caption(caption: str) -> Settings | None:
    """Return the settings whose description is this caption, or None if there are none."""
    depth_match = re.search(r"\bdepth ([0-9]{1,3})\b", caption)
    depth = min(int(depth_match[1]), MAX_LEVELS) if depth_match else None
    ranges = dict(re.findall(r"\b(window|bounds) ([^\s)]+?)(?=, |\))", caption))
    for choices in _option_combinations():
        try:
            settings = Settings(depth=depth).with_changes(**choices, **ranges)
        except TutorError:
            return None
        # Figures of the first release have the brief description.
        if caption in (settings.describe(), settings.describe(is_brief=True)):
            if settings.is_on(QUIET_LEAVES):  # those leaves are drawn in the figure itself
                return settings.with_changes(quiet_leaves=False, depth=None)
            return settings
    return None


def _option_combinations() -> Iterator[dict[str, str]]:
    """Yield every combination of the options that have a fixed set of choices.

    Defaults come first, so that they stand wherever a caption is silent.
    """
    playout_options = [option for search in _playout_algorithms() for option in search.options]
    options = [
        option
        for key, option in catalogue.options().items()
        if key != "convention" and option.choices and option not in playout_options
    ]
    defaults_first = [sorted(option.choices, key=option.default.__ne__) for option in options]
    for combination in product(*defaults_first):
        chosen = {option.key: choice for option, choice in zip(options, combination, strict=True)}
        yield {
            option.key: chosen[option.key]
            for option in options
            if not option.needs or chosen[option.needs] == ON
        }
