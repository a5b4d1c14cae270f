"""The levels of practice that all the algorithms offer between them."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from tutor.model.tree import Tree
from tutor.practice.protocol import Coach, Practisable
from tutor.practice.script import Misconception
from tutor.search import catalogue
from tutor.search.settings import Settings
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted

_OTHER_NAMES = {"minimax": "values", "all": "everything", "bounds": "chance"}


class Offer(NamedTuple):
    algorithm: str
    option: str  # that of the wrapper whose level it is, if it is one's
    coach: Coach
    about: str
    skills: tuple[str, ...]
    exam: str


@cache
def levels() -> Mapping[str, Offer]:
    offers: dict[str, Offer] = {}
    searches = [(name, "") for name in catalogue.ALGORITHMS]
    for name, key in searches + [(catalogue.DEFAULT, key) for key in catalogue.WRAPPERS]:
        if isinstance(algorithm := catalogue.algorithm(name, (key,) if key else ()), Practisable):
            coach = algorithm.coach()
            offers |= {
                level: Offer(name, key, coach, *each) for level, each in coach.levels.items()
            }
    return offers


def all_skills() -> list[str]:
    return list(dict.fromkeys(skill for offer in levels().values() for skill in offer.skills))


def lesson_for(skill: str) -> str:
    return next(each.coach.lessons[skill] for each in levels().values() if skill in each.skills)


def all_mistakes() -> dict[str, Misconception]:
    return {each.name: each for offer in levels().values() for each in offer.coach.mistakes}


def exam_levels() -> dict[str, Offer]:
    return {level: offer for level, offer in levels().items() if offer.exam}


def no_questions(settings: Settings, key: str = "") -> TutorError:
    advice = f" Turn {key} off first." if key else ""
    return TutorError(f"Practice has no questions on {settings.describe()}.{advice}")


def level_for(word: str | None, settings: Settings, tree: Tree | None = None) -> str:
    """A level by its name or number; with no word, the search's first."""
    if word is None:
        if not isinstance(algorithm := settings.search_of(tree), Practisable):
            raise no_questions(settings, next(iter(settings.in_force), ""))
        return next(iter(algorithm.coach().levels))
    known = {str(number): name for number, name in enumerate(levels(), 1)} | _OTHER_NAMES
    if (level := known.get(word.lower(), word.lower())) not in levels():
        raise TutorError(f"The level is {listed([*levels()], joiner='or')}, not {quoted(word)}.")
    return level
