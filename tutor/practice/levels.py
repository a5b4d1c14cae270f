"""The levels of practice that all the algorithms offer between them."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from tutor.practice.protocol import Coach, Practisable
from tutor.practice.script import Misconception
from tutor.search import catalogue
from tutor.search.settings import Settings
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted

_OTHER_NAMES = {"minimax": "values", "all": "everything"}


class Offer(NamedTuple):
    algorithm: str
    coach: Coach
    about: str
    skills: tuple[str, ...]
    exam: str


@cache
def levels() -> Mapping[str, Offer]:
    offers: dict[str, Offer] = {}
    for name in catalogue.ALGORITHMS:
        if isinstance(algorithm := catalogue.algorithm(name), Practisable):
            coach = algorithm.coach()
            offers |= {level: Offer(name, coach, *each) for level, each in coach.levels.items()}
    return offers


def all_skills() -> list[str]:
    return list(dict.fromkeys(skill for offer in levels().values() for skill in offer.skills))


def lesson_for(skill: str) -> str:
    return next(each.coach.lessons[skill] for each in levels().values() if skill in each.skills)


def all_mistakes() -> dict[str, Misconception]:
    return {each.name: each for offer in levels().values() for each in offer.coach.mistakes}


def coach_for(settings: Settings) -> Coach:
    if not isinstance(algorithm := settings.search, Practisable):
        advice = f" Turn {settings.extras[0][0]} off first." if settings.extras else ""
        raise TutorError(f"Practice has no questions on {settings.describe()}.{advice}")
    return algorithm.coach()


def level_for(word: str | None, settings: Settings) -> str:
    """A level by its name or number; with no word, the algorithm's first."""
    if word is None:
        return next(iter(coach_for(settings).levels))
    known = {str(number): name for number, name in enumerate(levels(), 1)} | _OTHER_NAMES
    if (level := known.get(word.lower(), word.lower())) not in levels():
        raise TutorError(f"The level is {listed([*levels()], joiner='or')}, not {quoted(word)}.")
    return level
