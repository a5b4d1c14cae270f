"""Reading back the labels and captions of the figures that we export, whether as DOT or as TikZ.

A saved figure holds these only as the text that it shows, so that text is a stored format.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from tutor.core import catalogue
from tutor.core.algorithm import Algorithm
from tutor.core.draft import Draft, drafts_in_level_order
from tutor.core.options import ON, QUIET_LEAVES, TRANSFORM
from tutor.core.settings import Settings
from tutor.core.tree import CHANCE, MAX_LEVELS
from tutor.core.values import parse_values
from tutor.formats.context import ReadingContext
from tutor.formats.document import Document
from tutor.formats.labels import read_rule
from tutor.formats.literal import Atom
from tutor.formats.parsing.kinds import kind_named
from tutor.system.errors import SourceError, TutorError
from tutor.system.text import quoted

# What negamax writes on an edge after the move. It belongs to the search, not to the tree.
_SIGN_CHANGE = r" ?(?:-\([-∞\d./]+\)|↑[-∞\d./]+)$"
# In a figure with an unknown probability, an edge has a move, a probability with no `p=` before
# it, and any value that it has for now: `heads 1 - p (0.7)`.
_EDGE_WITHOUT_PREFIX = (
    r"(?:(?P<move>.*?) )??(?P<probability>[0-9./]+|(?:[0-9./]+ - |-)?(?:\([0-9/]+\)|[0-9.]*)"
    r"[A-Za-z]\w*(?: [-+] [0-9./]+)?)(?: \([0-9./]+\))?"
)
_OPEN_THE_FILE = "Open the tree's own file."


def with_probabilities_marked(parent: Draft, labels: Sequence[Atom | None]) -> list[Atom | None]:
    """Return the labels of a node's edges, with `p=` before each probability."""
    if parent.kind is not CHANCE or any(label and "p=" in label.text for label in labels):
        return list(labels)
    marked: list[Atom | None] = []
    for label in labels:
        text = label.text.replace("−", "-") if label else ""
        if label and (parts := re.fullmatch(_EDGE_WITHOUT_PREFIX, text)):
            label = label._replace(text=f"{parts['move'] or ''} p={parts['probability']}".strip())
        marked.append(label)
    return marked


def apply_rule_label(node: Draft, label: Atom, is_diamond: bool) -> None:
    """Give a node the rule that is written beside it, such as `median` or `MIN rank=2`.

    Raise SourceError if that is not understood, or if a diamond has none.
    """
    if not (label.text or is_diamond):
        return
    first_word, _, rest = label.text.partition(" ")
    player = kind_named(first_word)
    node.kind = player or node.kind
    node.rule = read_rule(rest if player else label.text)
    if node.rule is None:
        problem = f"This node's rule is missing from the figure, or not known. {_OPEN_THE_FILE}"
        raise SourceError(problem, node.offset)


def undo_transform(leaf: Draft, note: Atom) -> bool:
    """Give a leaf the value in small print such as `was 3`, and return whether that changed it."""
    if not note.text.startswith("was ") or leaf.extra is not None:
        return False
    shown = leaf.value
    leaf.value = note._replace(text=note.text.removeprefix("was ")).to_value()
    return leaf.value != shown


def apply_annotation(node: Draft, annotation: Atom) -> None:
    """Give a node the evaluation in an annotation such as `eval 3`.

    Any other, such as a window or what a pass returned, belongs to the search and is ignored.
    """
    if annotation.text.startswith("eval "):
        node.value = annotation._replace(text=annotation.text.removeprefix("eval ")).to_value()


def apply_leaf_label(context: ReadingContext, node: Draft, label: Atom) -> None:
    """Give a leaf what its label holds: `3`, `(1,2)` or `x`. In `x=3`, the 3 is ignored."""
    if label.text.startswith("("):
        node.extra = parse_values(label.text)
    else:
        label._replace(text=label.text.partition("=")[0]).assign_to(node)
    if isinstance(node.extra, str):
        context.letters.confirm(Atom(node.extra, label.offset))


def depth_above_line(level_heights: Iterable[float], line_height: float) -> int:
    """Return the depth of the last level that is drawn above the line of a depth limit."""
    return max(0, sum(height > line_height for height in level_heights) - 1)


def check_figure_is_complete(context: ReadingContext) -> None:
    """Raise SourceError if the caption names a search that may draw only a part of its tree."""
    if any(f"{algorithm.title} (" in context.text for algorithm in _playout_algorithms()):
        raise SourceError(
            f"This figure shows counts from MCTS, and may omit nodes. {_OPEN_THE_FILE}", None
        )


def _playout_algorithms() -> list[Algorithm]:
    algorithms = map(catalogue.algorithm, catalogue.ALGORITHMS)
    return [algorithm for algorithm in algorithms if algorithm.uses_playout_counts]


def build_figure_document(
    context: ReadingContext, root: Draft, caption: str, depth: int | None, is_transformed: bool
) -> Document:
    """Return a figure's tree with the settings that its caption gives, or else with `depth`.

    `is_transformed` says that the figure shows the leaves after a transform.
    """
    for node in drafts_in_level_order(root):
        if is_transformed and node.children and node.value is not None:
            problem = f"This figure shows only the transformed evaluations. {_OPEN_THE_FILE}"
            raise SourceError(problem, node.offset)
        if node.move:
            node.move = re.sub(_SIGN_CHANGE, "", node.move)
    settings = _settings_from_caption(caption) if caption else Settings(depth=depth)
    if settings is None:
        context.add_note(
            f"The caption {quoted(caption)} is not understood, so its rules are not used."
        )
        settings = Settings(depth=depth)
    if is_transformed and not settings.choice(TRANSFORM):
        context.add_note("The leaves are read as they were before the figure's transform.")
    return context.build_document(root)._replace(settings=settings)


def _settings_from_caption(caption: str) -> Settings | None:
    """Return the settings whose description is this caption, or None if there are none."""
    depth_match = re.search(r"\bdepth ([0-9]{1,3})\b", caption)
    depth = min(int(depth_match[1]), MAX_LEVELS) if depth_match else None
    typed_options = dict(re.findall(r"\b(window|bounds) ([^\s)]+?)(?=, |\))", caption))
    expression = r"\btransform ((?:[^,()]|\((?:[^()]|\([^()]*+\))*+\))++)"
    if transform := re.search(expression, caption):
        typed_options[TRANSFORM] = transform[1]
    for choices in _option_combinations():
        try:
            settings = Settings(depth=depth).with_changes(**choices, **typed_options)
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
