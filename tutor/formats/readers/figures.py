"""The words that our own figures carry, whether in DOT or in TikZ."""

import re
from itertools import product

from tutor.core import catalogue
from tutor.core.algorithm import Algorithm
from tutor.core.options import ON, QUIET_LEAVES
from tutor.core.settings import Settings
from tutor.core.stored_tree import Draft
from tutor.core.tree import MAX_LEVELS
from tutor.core.values import parse_values
from tutor.formats.document import Document
from tutor.formats.literal import Atom
from tutor.formats.source import Source
from tutor.system.errors import SourceError, TutorError
from tutor.system.text import quoted


def take_note(node: Draft, words: Atom) -> None:
    """An evaluation is part of the tree. A window, or what a pass returned, is the search's."""
    if words.text.startswith("eval "):
        node.value = words._replace(text=words.text.removeprefix("eval ")).value()


def take_leaf(node: Draft, words: Atom) -> None:
    """`3`, `(1,2)`, `x`; or `x=3`, where the value is the search's."""
    if words.text.startswith("("):
        node.extra = parse_values(words.text)
    else:
        words._replace(text=words.text.partition("=")[0]).give_to(node)


def _partly_drawn() -> list[Algorithm]:
    return [each for each in map(catalogue.algorithm, catalogue.ALGORITHMS) if each.grows_a_tree]


def refuse_counts(source: Source) -> None:
    """Its caption tells."""
    if any(f"{each.title} (" in source.text for each in _partly_drawn()):
        raise SourceError(
            "This figure shows counts, and perhaps not all of its tree. Open the tree itself.", None
        )


def figure_document(source: Source, root: Draft, caption: str, depth: int | None) -> Document:
    """The figure's tree, to be searched as its caption says, and down to its dotted line."""
    waiting = [root]
    for node in waiting:  # a change of sign is the search's
        waiting += node.children
        node.move = node.move and re.sub(r" ?(?:-\([-∞\d./]+\)|↑[-∞\d./]+)$", "", node.move)
    settings = _described(caption) if caption else Settings(depth=depth)
    if settings is None:
        source.note(f"The caption {quoted(caption)} is not understood, so its rules are not used.")
    return source.document(root)._replace(settings=settings or Settings(depth=depth))


def _described(caption: str) -> Settings | None:
    """The settings that describe themselves in these words."""
    depth = re.search(r"\bdepth ([0-9]{1,3})\b", caption)

    typed = {
        found[1]: found[2]
        for found in re.finditer(r"\b(window|bounds) ([^\s)]+?)(?=, |\))", caption)
    }
    of_a_part = [each for search in _partly_drawn() for each in search.options]
    options = [
        option
        for key, option in catalogue.options().items()
        if key != "convention" and option.choices and option not in of_a_part
    ]
    # Defaults come first, so they stand wherever the caption is silent.
    choices = [sorted(each.choices, key=each.default.__ne__) for each in options]
    for mix in product(*choices):
        chosen = {option.key: choice for option, choice in zip(options, mix, strict=True)}
        wanted = {
            each.key: chosen[each.key]
            for each in options
            if not each.needs or chosen[each.needs] == ON
        }
        try:
            settings = Settings(
                depth=min(int(depth[1]), MAX_LEVELS) if depth else None
            ).with_changes(**wanted, **typed)
        except TutorError:
            return None
        # Figures of the first release have the brief form.
        if caption in (settings.describe(), settings.describe(is_brief=True)):
            return (  # quiet leaves are drawn in the figure itself
                settings.with_changes(quiet_leaves=False, depth=None)
                if settings.is_on(QUIET_LEAVES)
                else settings
            )
    return None
