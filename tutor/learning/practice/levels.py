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
from tutor.learning.questions.catalogue import GENERATORS, WRAPPING_GENERATORS, generator
from tutor.learning.questions.generator import Level, QuestionGenerator
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted

MOST_NODES = 1_000
BASIC_LEVELS = ("values", "cuts", "everything")  # any tree of numbers suits these

_OTHER_NAMES = {"minimax": "values", "all": "everything", "bounds": "chance"}


class PracticeLevel(NamedTuple):
    algorithm: str
    option: str  # that turns on the algorithm which runs it, if there is one
    generator: QuestionGenerator
    level: Level


@cache
def levels() -> Mapping[str, PracticeLevel]:
    searches = [(algorithm, "") for algorithm in GENERATORS]
    searches += [(catalogue.DEFAULT, option) for option in WRAPPING_GENERATORS]
    found = {}
    for algorithm, option in searches:
        questions = generator(algorithm, option)
        for name, level in questions.levels.items():
            found[name] = PracticeLevel(algorithm, option, questions, level)
    return found


def all_skills() -> list[str]:
    return list(dict.fromkeys(skill for each in levels().values() for skill in each.level.skills))


def lesson_for(skill: str) -> str:
    teaching = next(each for each in levels().values() if skill in each.level.skills)
    return teaching.generator.lesson_for(skill)


def all_misconceptions() -> dict[str, Misconception]:
    """Return every misconception that practice can name, by its name."""
    return {
        misconception.name: misconception
        for each in levels().values()
        for misconception in each.generator.misconceptions
    }


def _no_questions(settings: Settings, option: str) -> TutorError:
    return TutorError(
        f"Practice has no questions on {settings.describe()}. Turn {option} off first."
    )


def level_for(word: str | None, settings: Settings, tree: Tree | None = None) -> str:
    """Return the level with this name or number; with no word, the first that suits the search."""
    if word is not None:
        known = {str(number): name for number, name in enumerate(levels(), 1)} | _OTHER_NAMES
        name = known.get(word.lower(), word.lower())
        if name not in levels():
            raise TutorError(
                f"The level is {listed([*levels()], joiner='or')}, not {quoted(word)}."
            )
        return name

    options = [key for key in catalogue.WRAPPERS if key in settings.active_options]
    if tree is not None and tree.unknowns:
        options.append(LET)
    for name, each in levels().items():
        if each.option == options[-1] if options else each.algorithm == settings.algorithm:
            return name
    raise _no_questions(settings, options[-1])


def document_at(level: str, document: Document) -> Document:
    """Return the document as it is practised at this level: written out, under its algorithm."""
    practised = levels()[level]
    document = document.overridden({"algorithm": practised.algorithm})
    tree, settings = document.tree, document.settings
    if practised.option != LET:
        tree, settings = substitute_unknowns(tree, settings)
    for option in settings.active_options:
        if option in catalogue.WRAPPERS and option != practised.option:
            raise _no_questions(settings, option)
    if not (tree.is_lazy and settings.implementation.grows_a_tree):
        tree = unfolded(tree, settings, MOST_NODES, "Practice")
    document = practised.generator.prepare_practice(document._replace(tree=tree, settings=settings))
    if not MoveOrder(tree, settings).children(ROOT):
        raise TutorError("The search reads one value and stops, so there is nothing to ask.")
    return document
