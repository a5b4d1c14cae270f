"""Lesson files: a title, screens, and a closing question."""

import os
import re
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from tutor.core.catalogue import setting_keys
from tutor.core.tree import NO_NODE
from tutor.core.values import Payoff, parse_value
from tutor.formats.document import Document
from tutor.formats.sources import load
from tutor.games.unfolding import require_at_most, unfolded
from tutor.learning.lessons.facts import Facts
from tutor.learning.practice.levels import MOST_NODES
from tutor.system.consent import Unconfirmed
from tutor.system.errors import TutorError
from tutor.system.files import user_path
from tutor.system.text import did_you_mean, printable, quoted
from tutor.system.text_files import read_file
from tutor.system.toml_tables import check_keys, flowed, versioned

VERSION = 1
_BUNDLED = Path(__file__).with_name("bundled")
_MOST_BYTES = 1 << 20
_NEEDED_KEYS = {"version": int, "title": str, "think": str, "screen": list}
_LESSON_KEYS = {**_NEEDED_KEYS, "answer": str}
_SCENE_KEYS = {"at": str, "select": str, "set": dict, "values": dict}
_WORD_KEYS = ("say", "do", "ask", "answer", "hint", "until", "then")
_SCREEN_KEYS = {"tree": str, "goal": dict, **_SCENE_KEYS, **dict.fromkeys(_WORD_KEYS, str)}


class Scene(NamedTuple):
    document: Document
    step: int | None  # None: any step will do
    selected: int


class Screen(NamedTuple):
    """A question with an answer, a goal to reach, or words alone. Only `until` and `then` still
    hold unfilled facts, because they speak of the tree as the learner leaves it."""

    start: Scene
    goal: Scene | None
    say: str
    do: str  # which keys to press; a lecture leaves it out
    ask: str
    answer: str
    written_answer: str  # with its facts unfilled
    hint: str
    until: str
    then: str

    @property
    def has_task(self) -> bool:
        return bool(self.goal or self.ask)

    @property
    def told(self) -> str:
        return f"{self.say} {self.do}".strip()


class Lesson(NamedTuple):
    name: str
    title: str
    screens: list[Screen]
    think: str
    answer: str  # to `think`, if it has one


def bundled() -> dict[str, Path]:
    """Return the files of the bundled lessons by name, in their order."""
    return {path.stem.partition("-")[2]: path for path in sorted(_BUNDLED.glob("*.toml"))}


def title_of(path: Path) -> str:
    return str(tomllib.loads(path.read_text("utf-8"))["title"])


def find_lesson(word: str) -> Lesson:
    """A bundled lesson by its number or name, or any lesson by its path."""
    lessons = bundled()
    name = {str(number): name for number, name in enumerate(lessons, 1)}.get(word, word)
    if name in lessons and not os.path.isfile(word):
        return read_lesson(lessons[name], name)
    if not os.path.exists(user_path(word)):
        hint = did_you_mean(word, lessons) or " `minimax-tutor learn --list` lists them."
        raise TutorError(f"No such lesson or file: {quoted(word)}.{hint}")
    return read_lesson(user_path(word), word)


def read_lesson(path: Path, name: str) -> Lesson:
    """Everything is worked out now, so that a faulty lesson fails before a class is in it."""
    text, place = read_file(path, _MOST_BYTES), printable(name)
    try:
        data = versioned(text, VERSION, "lesson")
        check_keys(data, _LESSON_KEYS, required=tuple(_NEEDED_KEYS))
        if not data["screen"]:
            raise TutorError("It has no [[screen]].")
        screens: list[Screen] = []
        for number, table in enumerate(data["screen"], 1):
            place = f"{printable(name)}, screen {number}"
            screens.append(_screen(table, screens[-1] if screens else None, path.parent))
        place = f"{printable(name)}, think"
        facts = Facts((screens[-1].goal or screens[-1].start).document)
        think = facts.fill(data["think"])
        place = f"{printable(name)}, answer"
        answer = facts.fill(data.get("answer", ""))
    except Unconfirmed:
        raise
    except (TutorError, ValueError, RecursionError) as error:
        raise TutorError(f"{place}: {error}") from None
    return Lesson(name, printable(data["title"]), screens, flowed(think), flowed(answer))


def _screen(table: Any, previous: Screen | None, folder: Path) -> Screen:
    check_keys(table, _SCREEN_KEYS, required=("say",))
    if not previous and "tree" not in table:
        raise TutorError('It has no tree. The first screen needs one: tree = "[[3, 5], [2, 9]]"')
    if {"goal", "ask"} <= table.keys() or ("ask" in table) != ("answer" in table):
        raise TutorError("It needs either a goal, or both ask and answer, or words alone.")
    if not table.keys() & {"goal", "ask"} and (idle := table.keys() & {"then", "hint", "until"}):
        raise TutorError(f"{min(idle)} would never be shown: it needs a goal, or ask and answer.")
    if previous and "tree" not in table:
        base = (previous.goal or previous.start)._replace(selected=NO_NODE)
    else:
        beside = folder / table["tree"]
        if table["tree"] == "-":
            raise TutorError("A lesson cannot read its tree from standard input.")
        base = Scene(load(str(beside) if os.path.isfile(beside) else table["tree"]), 0, NO_NODE)
    if _changes_the_tree(table) or _changes_the_tree(table.get("goal", {})):
        document = (
            base.document.overridden(table.get("set", {})) if "tree" in table else base.document
        )
        tree = unfolded(document.tree, document.settings, MOST_NODES, "A lesson")
        base = base._replace(document=base.document._replace(tree=tree), selected=NO_NODE)
    start, goal = _scene(base, table), None
    words = {key: flowed(table.get(key, "")) for key in _WORD_KEYS}
    words |= {key: " ".join(words[key].split()) for key in ("ask", "answer", "until")}
    facts = Facts(start.document)
    words |= {key: facts.fill(words[key]) for key in ("say", "do", "ask", "answer", "hint")}
    if "goal" in table:
        check_keys(table["goal"], _SCENE_KEYS)
        goal = _scene(start._replace(step=None, selected=NO_NODE), table["goal"])
        facts = Facts(goal.document)
    facts.fill(words["then"])
    if words["until"] and not (goal and holds(words["until"], facts)):
        raise TutorError("until must be like {best} = C, and must be true of the goal.")
    return Screen(start, goal, written_answer=flowed(table.get("answer", "")), **words)


def _changes_the_tree(scene: dict[str, Any]) -> bool:
    """Return whether a screen edits its tree, for which a game must be written out."""
    options = scene.get("set", {})
    return "values" in scene or (
        "tree" not in scene and isinstance(options, dict) and "root" in options
    )


def _scene(base: Scene, table: dict[str, Any]) -> Scene:
    document, options = base.document, table.get("set", {})
    if unknown := options.keys() - {*setting_keys(), "root"}:
        raise TutorError(f"{quoted(min(unknown))} is not a search setting.")
    document = document.overridden(options)
    if not (document.tree.is_lazy and document.settings.implementation.grows_a_tree):
        require_at_most(document.tree, document.settings, MOST_NODES, "A lesson")
    if "values" in table:
        facts = Facts(document)
        values = {facts.node(name): _leaf(v) for name, v in table["values"].items()}
        document = document._replace(tree=document.tree.stored().with_values({**values}))
    facts = Facts(document)
    step = base.step if document == base.document or base.step is None else 0
    return Scene(
        document,
        facts.step(table["at"]) if "at" in table else step,
        facts.node(table["select"]) if "select" in table else NO_NODE,
    )


def _leaf(given: object) -> Payoff:
    return (
        tuple(parse_value(str(each)) for each in given)
        if isinstance(given, list)
        else parse_value(str(given))
    )


def holds(conditions: str, facts: Facts) -> bool:
    """`{best} = C and {cuts} > 1`"""

    def is_true(condition: str) -> bool:
        left, sign, right = [*map(facts.fill, re.split(r"\s*([=<>])\s*", condition)), "", ""][:3]
        if sign in ("<", ">"):
            smaller, larger = (left, right) if sign == "<" else (right, left)
            return parse_value(smaller) < parse_value(larger)
        return bool(sign) and left == right

    return all(map(is_true, conditions.split(" and ")))
