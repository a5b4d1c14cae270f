"""Lesson files: a title, screens, and a closing question."""

import os
import re
import tomllib
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from tutor.core import catalogue
from tutor.core.tree import NO_NODE
from tutor.core.values import Payoff, parse_value
from tutor.explain.hiding import ScreenPart
from tutor.formats.document import Document
from tutor.formats.reading import read_text
from tutor.formats.sources import example, example_names, load
from tutor.games.unfolding import require_at_most, require_drawable, unfolded
from tutor.learning.lessons.facts import Facts
from tutor.learning.lessons.glossary import glossary
from tutor.learning.practice.levels import MOST_NODES
from tutor.learning.practice.skills import find_skills
from tutor.system.consent import ConsentNeeded
from tutor.system.errors import TutorError
from tutor.system.files import user_path
from tutor.system.text import did_you_mean, listed, printable, quoted
from tutor.system.text_files import read_file
from tutor.system.toml_tables import Kinds, check_keys, parse_versioned, unwrap_paragraphs

VERSION = 1
_BUNDLED = Path(__file__).with_name("bundled")
_MOST_BYTES = 1 << 20
_MOST_CHOICES_LISTED = 10  # in an error
_NEEDED_KEYS = {"version": int, "title": str, "think": str, "screen": list}
_LESSON_KEYS: Kinds = {
    **_NEEDED_KEYS,
    "answer": str,
    "about": str,
    "skills": (list,),
    "hide": (list,),
}
_SCENE_KEYS = {"at": str, "select": str, "set": dict, "values": dict}
_TEXT_KEYS = ("say", "do", "ask", "answer", "hint", "until", "then")
_LIST_KEYS = ("explains", "hide", "reveal")
_SCREEN_KEYS: Kinds = {
    "tree": str,
    "goal": dict,
    **_SCENE_KEYS,
    **dict.fromkeys(_TEXT_KEYS, str),
    **dict.fromkeys(_LIST_KEYS, (list,)),
}


class Scene(NamedTuple):
    """What the tutor has on show: a document, a step of its search, and a selected node."""

    document: Document
    step: int | None  # None: any step will do
    selected: int


class LessonQuestion(NamedTuple):
    """A screen's question as text alone, so that it can be sent to a class."""

    ask: str
    answer: str
    written_answer: str  # with its facts unfilled
    situation: str  # what the screen says before it
    explanation: str  # what the screen says once it is answered


class ScreenSpec(NamedTuple):
    """One screen of a lesson: a question with an answer, a goal to reach, or text alone.

    Only `until` and `then` still hold unfilled facts, because they speak of the tree as the learner
    leaves it.
    """

    start: Scene  # on a screen of words alone, the first one that is to come
    goal: Scene | None
    goal_options: frozenset[str]  # the keys of the options that its goal sets
    shows_tree: bool
    hidden: frozenset[ScreenPart]
    explains: tuple[str, ...]  # the names of terms in the glossary
    say: str
    do: str  # which keys to press; a lecture leaves it out
    ask: str
    answer: str
    written_answer: str  # with its facts unfilled
    hint: str
    until: str  # conditions that must hold for the goal to be met
    then: str  # what is said once the task is done

    @property
    def has_task(self) -> bool:
        """Whether the learner must answer or do something before going on."""
        return bool(self.goal or self.ask)

    @property
    def text_with_keys(self) -> str:
        """What the screen says, followed by which keys to press."""
        return f"{self.say} {self.do}".strip()


class Lesson(NamedTuple):
    """A lesson's screens, and the question to think about that closes it."""

    name: str
    title: str
    screens: list[ScreenSpec]
    think: str
    answer: str  # to `think`, if it has one
    skills: tuple[str, ...]  # those that the generated questions at its end are on


class LessonSummary(NamedTuple):
    """What a list of lessons says of a bundled one."""

    name: str
    number: int
    title: str
    about: str  # a line on what it teaches
    skills: tuple[str, ...]


def bundled_lessons() -> dict[str, Path]:
    """Return the files of the bundled lessons by name, in their order."""
    return {path.stem.partition("-")[2]: path for path in sorted(_BUNDLED.glob("*.toml"))}


@cache
def _bundled_data(name: str) -> dict[str, Any]:
    return tomllib.loads(bundled_lessons()[name].read_text("utf-8"))


def terms_explained_in(name: str) -> list[str]:
    """Return the names of the glossary's terms that a bundled lesson explains."""
    return [term for table in _bundled_data(name)["screen"] for term in table.get("explains", ())]


@cache
def summary_of(name: str) -> LessonSummary:
    """Return what a list shows of a bundled lesson, without working the lesson out."""
    lessons = bundled_lessons()
    data = _bundled_data(name)
    return LessonSummary(
        name=name,
        number=list(lessons).index(name) + 1,
        title=data["title"],
        about=unwrap_paragraphs(data["about"]),
        skills=tuple(data["skills"]),
    )


@cache
def first_tree_of(name: str) -> Document:
    """Return the first tree that a bundled lesson shows, without working the lesson out."""
    tables = tomllib.loads(bundled_lessons()[name].read_text("utf-8"))["screen"]
    table = next(table for table in tables if "tree" in table)
    document = (
        example(table["tree"]) if table["tree"] in example_names() else read_text(table["tree"])
    )
    return document.with_overrides(table.get("set", {}))


def find_lesson(reference: str) -> Lesson:
    """Return a bundled lesson by its number or name, or any lesson by its path.

    Raise TutorError if there is none, or if it is faulty.
    """
    lessons = bundled_lessons()
    name = {str(number): name for number, name in enumerate(lessons, 1)}.get(reference, reference)
    if name in lessons and not os.path.isfile(reference):
        return read_lesson(lessons[name], name)
    if not os.path.exists(user_path(reference)):
        hint = did_you_mean(reference, lessons) or " `minimax-tutor learn --list` lists them."
        raise TutorError(f"No such lesson or file: {quoted(reference)}.{hint}")
    return read_lesson(user_path(reference), reference)


def read_lesson(path: Path, name: str) -> Lesson:
    """Read a lesson's file. Raise TutorError, naming the place, for any fault in it.

    Every screen is worked out at once, so that a faulty lesson fails before a class is in it.
    """
    text = read_file(path, _MOST_BYTES)
    place = printable(name)
    try:
        data = parse_versioned(text, VERSION, "lesson")
        check_keys(data, _LESSON_KEYS, required=tuple(_NEEDED_KEYS))
        if not data["screen"]:
            raise TutorError("It has no [[screen]].")
        skills = _texts(data, "skills")
        find_skills(skills)  # only to find any fault in them
        hidden = _parts(data, "hide")
        tables = data["screen"]
        hidden_by_screen = []
        for number, table in enumerate(tables, 1):
            place = f"{printable(name)}, screen {number}"
            _validate_screen(table)
            hidden = (hidden | _parts(table, "hide")) - _parts(table, "reveal")
            hidden_by_screen.append(hidden)
        # The screens of words alone are read after the first tree, whose facts they may quote.
        first = next((index for index, table in enumerate(tables) if not _is_words(table)), 0)
        by_index: dict[int, ScreenSpec] = {}
        for index in [*range(first, len(tables)), *range(first)]:
            place = f"{printable(name)}, screen {index + 1}"
            if index < first:
                screen = _words_screen(tables[index], by_index[first])
            else:
                screen = _read_screen(tables[index], by_index.get(index - 1), path.parent)
            by_index[index] = screen._replace(hidden=hidden_by_screen[index])
        screens = [by_index[index] for index in range(len(tables))]
        place = f"{printable(name)}, think"
        facts = Facts((screens[-1].goal or screens[-1].start).document)
        think = facts.fill(data["think"])
        place = f"{printable(name)}, answer"
        answer = facts.fill(data.get("answer", ""))
    except ConsentNeeded:
        raise
    except (TutorError, ValueError, RecursionError) as error:
        raise TutorError(f"{place}: {error}") from None
    return Lesson(
        name=name,
        title=printable(data["title"]),
        screens=screens,
        think=unwrap_paragraphs(think),
        answer=unwrap_paragraphs(answer),
        skills=skills,
    )


def _texts(table: dict[str, Any], key: str, choices: Collection[str] = ()) -> tuple[str, ...]:
    """Return a key's list of texts. Raise TutorError for one that is not among any `choices`."""
    texts = table.get(key, [])
    for text in texts:
        if not isinstance(text, str):
            raise TutorError(f"{key} must be a list of text in quotes.")
        if choices and text not in choices:
            hint = did_you_mean(text, choices)
            if not hint and len(choices) <= _MOST_CHOICES_LISTED:
                hint = f" Choose from {listed(list(choices))}."
            raise TutorError(f"{quoted(text)} means nothing in {key}.{hint}")
    return tuple(texts)


def _parts(table: dict[str, Any], key: str) -> frozenset[ScreenPart]:
    """Return the parts of the screen that a key lists. Raise TutorError for an unknown one."""
    return frozenset(map(ScreenPart, _texts(table, key, [part.value for part in ScreenPart])))


def _is_words(table: dict[str, Any]) -> bool:
    """Return whether a `[[screen]]` table has nothing in it that needs a tree."""
    return table.keys() <= {"say", *_LIST_KEYS}


def _words_screen(table: dict[str, Any], first_with_tree: ScreenSpec) -> ScreenSpec:
    """Return a screen of words alone, which comes before the lesson's first tree."""
    before = first_with_tree._replace(goal=None)
    return _read_screen(table, before, Path())._replace(shows_tree=False)


def _read_screen(table: Any, previous: ScreenSpec | None, folder: Path) -> ScreenSpec:
    """Return the screen that a `[[screen]]` table describes. Raise TutorError for any fault."""
    if previous is None and "tree" not in table:
        raise TutorError('It has no tree. Give it one: tree = "[[3, 5], [2, 9]]"')
    start = _changed_scene(_base_scene(table, previous, folder), table)
    texts = {key: unwrap_paragraphs(table.get(key, "")) for key in _TEXT_KEYS}
    for key in ("ask", "answer", "until"):
        texts[key] = " ".join(texts[key].split())
    facts = Facts(start.document)
    for key in ("say", "do", "ask", "answer", "hint"):
        texts[key] = facts.fill(texts[key])

    goal = None
    if "goal" in table:
        check_keys(table["goal"], _SCENE_KEYS)
        goal = _changed_scene(start._replace(step=None, selected=NO_NODE), table["goal"])
        facts = Facts(goal.document)
    facts.fill(texts["then"])  # only to find any fault in it
    if texts["until"] and not (goal and conditions_hold(texts["until"], facts)):
        raise TutorError("until must be like {best} = C, and must be true of the goal.")
    return ScreenSpec(
        start=start,
        goal=goal,
        goal_options=frozenset(table.get("goal", {}).get("set", {})).intersection(
            catalogue.options()
        ),
        shows_tree=True,
        hidden=frozenset(),
        explains=_texts(table, "explains", glossary()) if "explains" in table else (),
        written_answer=unwrap_paragraphs(table.get("answer", "")),
        **texts,
    )


def _validate_screen(table: Any) -> None:
    """Raise TutorError unless a `[[screen]]` table's keys make sense together."""
    check_keys(table, _SCREEN_KEYS, required=("say",))
    has_goal = "goal" in table
    has_question = "ask" in table
    has_answer = "answer" in table
    if (has_goal and has_question) or has_question != has_answer:
        raise TutorError("It needs either a goal, or both ask and answer, or words alone.")
    task_keys = table.keys() & {"then", "hint", "until"}
    if task_keys and not (has_goal or has_question):
        raise TutorError(
            f"{min(task_keys)} would never be shown: it needs a goal, or ask and answer."
        )


def _base_scene(table: dict[str, Any], previous: ScreenSpec | None, folder: Path) -> Scene:
    """Return the scene that a screen builds on: its own tree, or where the last screen ended.

    A game is written out as a tree if the screen or its goal edits it.
    """
    if previous and "tree" not in table:
        base = (previous.goal or previous.start)._replace(selected=NO_NODE)
    elif table["tree"] == "-":
        raise TutorError("A lesson cannot read its tree from standard input.")
    else:
        beside = folder / table["tree"]
        source = str(beside) if os.path.isfile(beside) else table["tree"]
        base = Scene(load(source), step=0, selected=NO_NODE)
    if not (_changes_the_tree(table) or _changes_the_tree(table.get("goal", {}))):
        return base
    document = base.document
    if "tree" in table:
        document = document.with_overrides(table.get("set", {}))
    tree = unfolded(document.tree, document.settings, MOST_NODES, "A lesson")
    return base._replace(document=base.document._replace(tree=tree), selected=NO_NODE)


def _changes_the_tree(scene: dict[str, Any]) -> bool:
    """Return whether a screen edits its tree, for which a game must be written out."""
    options = scene.get("set", {})
    return "values" in scene or (
        "tree" not in scene and isinstance(options, dict) and "root" in options
    )


def _changed_scene(base: Scene, table: dict[str, Any]) -> Scene:
    """Return a scene with the changes that a table's `set`, `values`, `at` and `select` make."""
    document = base.document
    options = table.get("set", {})
    if unknown := options.keys() - {*catalogue.setting_keys(), "root"}:
        raise TutorError(f"{quoted(min(unknown))} is not a search setting.")
    document = document.with_overrides(options)
    require_size = require_drawable if document.tree.is_lazy else require_at_most
    require_size(document.tree, document.settings, MOST_NODES, "A lesson")
    if "values" in table:
        facts = Facts(document)
        values = {facts.node(name): _parse_payoff(value) for name, value in table["values"].items()}
        document = document._replace(tree=document.tree.stored().with_values({**values}))
    facts = Facts(document)
    step = base.step if document == base.document or base.step is None else 0
    return Scene(
        document,
        facts.step(table["at"]) if "at" in table else step,
        facts.node(table["select"]) if "select" in table else NO_NODE,
    )


def _parse_payoff(written: object) -> Payoff:
    """Return the leaf's value that a lesson's file gives: a number, or a list of utilities."""
    if isinstance(written, list):
        return tuple(parse_value(str(number)) for number in written)
    return parse_value(str(written))


def conditions_hold(conditions: str, facts: Facts) -> bool:
    """Return whether conditions such as `{best} = C and {cuts} > 1` are true of a search."""

    def is_true(condition: str) -> bool:
        pieces = [facts.fill(piece) for piece in re.split(r"\s*([=<>])\s*", condition)]
        if len(pieces) == 1:
            return False
        left, sign, right = pieces[:3]
        if sign == "=":
            return left == right
        smaller, larger = (left, right) if sign == "<" else (right, left)
        return parse_value(smaller) < parse_value(larger)

    return all(map(is_true, conditions.split(" and ")))
