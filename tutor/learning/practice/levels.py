"""The levels of practice that all the algorithms offer between them."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from tutor.core import catalogue
from tutor.core.move_order import MoveOrder
from tutor.core.options import LET
from tutor.core.settings import Settings
from tutor.core.tree import ROOT, Tree
from tutor.core.unknowns import substitute_unknowns
from tutor.formats.document import Document
from tutor.games.unfolding import unfolded
from tutor.learning.question import Misconception
from tutor.learning.questions.catalogue import (
    GENERATORS,
    NODE_RULES,
    WRAPPING_GENERATORS,
    generator,
    topics_in,
)
from tutor.learning.questions.generator import Level, QuestionGenerator
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted

MOST_NODES = 1_000
BASIC_LEVELS = ("values", "cuts", "everything")  # any tree of numbers suits these

_OTHER_NAMES = {"minimax": "values", "all": "everything", "bounds": "chance"}


class PracticeLevel(NamedTuple):
    """A level of practice, with the search that it is on and the generator of its questions."""

    algorithm: str
    topic: str  # what is added to the algorithm, if anything: a key of `WRAPPING_GENERATORS`
    generator: QuestionGenerator
    level: Level


@cache
def levels() -> Mapping[str, PracticeLevel]:
    """Return every level of practice by its name, in the order in which they are offered."""
    searches = [(algorithm, "") for algorithm in GENERATORS]
    searches += [(wrapping.algorithm, topic) for topic, wrapping in WRAPPING_GENERATORS.items()]
    by_name = {}
    for algorithm, topic in searches:
        level_generator = generator(algorithm, topic)
        for name, level in level_generator.levels.items():
            by_name[name] = PracticeLevel(algorithm, topic, level_generator, level)
    return by_name


def all_misconceptions() -> dict[str, Misconception]:
    """Return every misconception that practice can name, by its name."""
    return {
        misconception.name: misconception
        for practised in levels().values()
        for misconception in practised.generator.misconceptions
    }


def options_for_one_tree() -> list[str]:
    """Return the search options whose values belong to one tree, and mean nothing for another."""
    generators = [practised.generator for practised in levels().values()]
    return [option for generator in generators for option in generator.options_for_one_tree]


def _no_questions(settings: Settings, option: str) -> TutorError:
    """Return the error for a search that practice cannot ask about, because of this option."""
    return TutorError(
        f"Practice has no questions on {settings.describe()}. Turn {option} off first."
    )


def level_for(typed: str | None, settings: Settings, tree: Tree | None = None) -> str:
    """Return the level with this name or number; or with None, the first that suits the search.

    Raise TutorError if there is no such level.
    """
    if typed is not None:
        known = {str(number): name for number, name in enumerate(levels(), 1)} | _OTHER_NAMES
        name = known.get(typed.lower(), typed.lower())
        if name not in levels():
            raise TutorError(
                f"The level is {listed([*levels()], joiner='or')}, not {quoted(typed)}."
            )
        return name

    topics = [key for key in catalogue.WRAPPERS if key in settings.active_options]
    if tree is not None:
        topics += topics_in(tree, settings)
    if topics:
        for name, practised in levels().items():
            if practised.topic == topics[-1]:
                return name
        raise _no_questions(settings, topics[-1])
    for name, practised in levels().items():
        if practised.algorithm == settings.algorithm:
            return name
    raise TutorError(f"Practice has no questions on {settings.describe()}.")


def _require_nothing_else(practised: PracticeLevel, tree: Tree, settings: Settings) -> None:
    """Raise TutorError if a tree has a rule or an unknown that a level's questions would ignore."""
    if tree.rules and practised.topic != NODE_RULES:
        node, rule = next(iter(tree.rules.items()))
        raise TutorError(
            f"{tree.name(node)} has the rule {rule.text(tree)}. Only the level rules asks about "
            "node rules, on a tree of numbers."
        )
    if tree.unknown_probabilities and practised.generator.option != LET:
        letter = next(iter(tree.unknown_probabilities.values())).letter
        raise TutorError(
            f"{letter} is an unknown probability. Use the level probability, or give it a value: "
            f"add --let {letter}=0.5, or press V in the tutor."
        )
    for option in settings.active_options:
        if option in catalogue.WRAPPERS and option != practised.generator.option:
            raise _no_questions(settings, option)


def document_at(level: str, document: Document) -> Document:
    """Return the document as it is practised at this level: written out, under its algorithm."""
    practised = levels()[level]
    document = document.with_overrides({"algorithm": practised.algorithm})
    tree = document.tree
    settings = document.settings
    if practised.generator.option != LET:
        tree, settings = substitute_unknowns(tree, settings)
    _require_nothing_else(practised, tree, settings)
    if practised.generator.unfolds_games or not tree.is_lazy:
        tree = unfolded(tree, settings, MOST_NODES, "Practice")
    document = practised.generator.prepare_practice(document._replace(tree=tree, settings=settings))
    if not MoveOrder(tree, settings).children(ROOT):
        raise TutorError("The search reads one value and stops, so there is nothing to ask.")
    return document
