"""Which of the glossary's terms a text uses, and which of them a learner has been taught."""

import re
from functools import cache

from tutor.learning.course.units import UNITS, unit_of
from tutor.learning.lessons.glossary import glossary
from tutor.learning.lessons.loader import terms_explained_in


def _form_pattern(form):
    """Return a pattern for a form as whole words. A lower-case word may begin a sentence."""
    pattern = re.escape(form)
    if re.match(r"[a-z]{2}|[a-z] [a-z]{6}", form):
        pattern = f"(?i:{pattern})"
    if form[0].isalnum():
        pattern = rf"(?<![A-Za-z])(?<![A-Za-z]-){pattern}"
    if form[-1].isalnum():
        pattern += r"(?![A-Za-z]|-[A-Za-z])"
    return pattern


@cache
def _patterns():
    return {
        name: re.compile("|".join(map(_form_pattern, term.forms)))
        for name, term in glossary().items()
    }


def terms_in(text):
    """Return the names of the terms that occur in a text, however its lines are broken."""
    words = " ".join(text.split())
    return {name for name, pattern in _patterns().items() if pattern.search(words)}


def known_before(lesson):
    """Return the terms of the earlier lessons of a lesson's unit, and of the units it builds on."""
    unit = unit_of(lesson)
    earlier = [name for base in unit.builds_on for name in UNITS[base].lessons]
    earlier += unit.lessons[: unit.lessons.index(lesson)]
    return {term for name in earlier for term in terms_explained_in(name)}


def unexplained_terms(lesson, text):
    """Return the terms in a text that have not been explained by the end of a bundled lesson."""
    return terms_in(text) - known_before(lesson) - set(terms_explained_in(lesson))
