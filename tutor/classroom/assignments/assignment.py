"""Assignment files: a course, a title, instructions, and questions."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tutor.classroom.assignments.exercise import TreeExercise
from tutor.classroom.assignments.question_spec import (
    GeneratedSpec,
    QuestionSpec,
    Request,
    generator_of,
    own_tree_spec,
    written_spec,
)
from tutor.classroom.assignments.sheet import Sheet
from tutor.core import catalogue
from tutor.core.options import CONVENTION_OPTIONS, ORDER
from tutor.core.settings import Settings
from tutor.core.tree import Kind
from tutor.formats.shape import by_level, read_branching
from tutor.formats.sources import load
from tutor.learning.questions.generator import CUTS, LEAVES_READ
from tutor.learning.questions.tree_spec import TreeSpec
from tutor.system.consent import Unconfirmed
from tutor.system.errors import TutorError
from tutor.system.files import user_path
from tutor.system.jobs import parts
from tutor.system.text import did_you_mean, listed, printable, quoted
from tutor.system.text_files import read_file
from tutor.system.toml_tables import Kinds, check_keys, flowed, versioned

VERSION = 1
PAPERS = ("a4", "letter")
RULES = tuple(
    option.key for option in (*CONVENTION_OPTIONS, ORDER)
)  # these can be set for all questions
_BUNDLED = Path(__file__).with_name("bundled")
_MOST_BYTES, _MOST_QUESTIONS, _MOST_PLAYERS = 1 << 20, 20, 6
_WORDS = ("course", "title", "instructions")
_KEYS: Kinds = {
    "version": int,
    "question": list,
    **dict.fromkeys((*_WORDS, "paper", "algorithm", *RULES), str),
}
_SHAPE_KEYS: Kinds = {
    "branching": (int, list, str),
    "chance": (bool, int, list),
    "unknown": bool,
    **dict.fromkeys(("levels", "players", "leaves-read", "cuts"), int),
}
_QUESTION_KEYS: Kinds = {
    **dict.fromkeys(("title", "text", "tree", "root"), str),
    "ask": (list, str),
    "marks": (int, float, list),
    **_SHAPE_KEYS,
}


class Assignment(NamedTuple):
    specs: Sequence[QuestionSpec]
    course: str = ""
    title: str = ""
    instructions: str = ""
    paper: str = PAPERS[0]

    def sheet_for(self, secret: str, student: str, name: str) -> Sheet:
        seed = f"{secret}\n{self._fingerprint()}\n{student}"
        exercises = [
            spec.exercise_for(f"{seed}\n{number}") for number, spec in enumerate(self.specs, 1)
        ]
        return Sheet(student, exercises, name, self.course, self.title, self.instructions)

    def _fingerprint(self) -> str:
        """Return text that tells assignments apart, so that one seed gives each its own trees."""
        facts = [self.title, self.instructions]
        for spec in self.specs:
            example = spec.example
            facts += [example.title, example.text]
            if isinstance(example, TreeExercise):
                facts += [example.tree_text, *example.marks]
        return "\n".join(facts)


def bundled() -> dict[str, Path]:
    return {path.stem.partition("-")[2]: path for path in sorted(_BUNDLED.glob("*.toml"))}


def find_assignment(word: str, rules: Mapping[str, Any]) -> Assignment:
    """Return the assignment with this name or path. The `rules` replace those that it gives."""
    if word in bundled() and not os.path.isfile(word):
        return _read(bundled()[word], word, rules)
    if not os.path.exists(user_path(word)):
        hint = did_you_mean(word, bundled()) or f" The bundled ones are {listed([*bundled()])}."
        raise TutorError(f"No such assignment or file: {quoted(word)}.{hint}")
    return _read(user_path(word), word, rules)


def _read(path: Path, name: str, rules: Mapping[str, Any]) -> Assignment:
    text, place = read_file(path, _MOST_BYTES), printable(name)
    try:
        data = versioned(text, VERSION, "assignment")
        _refuse_a_seed(data)
        check_keys(data, _KEYS, required=("title", "question"))
        if not 0 < len(data["question"]) <= _MOST_QUESTIONS:
            raise TutorError(f"It needs from 1 to {_MOST_QUESTIONS} of [[question]].")
        if (paper := data.get("paper", PAPERS[0]).lower()) not in PAPERS:
            raise TutorError(f"paper must be {listed(PAPERS, joiner='or')}, not {quoted(paper)}.")
        shared = {key: data[key] for key in ("algorithm", *RULES) if key in data}
        Settings().with_overrides(shared)
        specs = []
        for number, table in enumerate(parts(data["question"]), 1):
            place = f"{printable(name)}, question {number}"
            specs.append(_question_spec(table, path.parent, shared, rules))
    except Unconfirmed:
        raise
    except (TutorError, ValueError, RecursionError) as error:
        raise TutorError(f"{place}: {error}") from None
    course, title, instructions = (flowed(data.get(key, "")) for key in _WORDS)
    return Assignment(specs, printable(course), printable(title), instructions, paper)


def _refuse_a_seed(table: object) -> None:
    if isinstance(table, dict) and "seed" in table:
        raise TutorError(
            "The seed is a secret, so it is given as --seed and kept out of this file."
        )


def _question_spec(
    table: Any, folder: Path, shared: Mapping[str, Any], rules: Mapping[str, Any]
) -> QuestionSpec:
    _refuse_a_seed(table)
    if isinstance(table, dict):
        table = {key.replace("_", "-"): value for key, value in table.items()}
        if stray := [key for key in ("course", "instructions", "paper") if key in table]:
            raise TutorError(f"{stray[0]} belongs at the top, above the first [[question]].")
    settings = {key.replace("_", "-"): key for key in catalogue.setting_keys()}
    check_keys(table, {**dict.fromkeys(settings, (str, int, float, bool, list)), **_QUESTION_KEYS})
    own = {key: table[word] for word, key in settings.items() if word in table}
    layers = [shared, {**own, "root": table.get("root")}, rules]
    asks = table.get("ask")
    request = Request(
        asks.split(",") if isinstance(asks, str) else asks,
        table.get("marks"),
        printable(table.get("title", "")),
        flowed(table.get("text", "")),
    )
    if request.text and table.keys() <= {"title", "text", "marks"}:
        return written_spec(request)
    if "tree" not in table:
        search = Settings()
        for layer in layers:
            search = search.with_overrides(layer)
        tree_spec, demands = tree_spec_from(table, search)
        return GeneratedSpec(tree_spec, search, demands, request)
    if shaping := [key for key in _SHAPE_KEYS if key in table and key != "branching"]:
        raise TutorError(
            f"It has its own tree, so {shaping[0]} means nothing. Leave out one of them."
        )
    if table["tree"] == "-":
        raise TutorError("An assignment cannot read its tree from standard input.")
    beside = folder / table["tree"]
    source = str(beside) if os.path.isfile(beside) else table["tree"]
    document = load(source, read_branching(table.get("branching")))
    for layer in layers:
        document = document.overridden(layer)
    return own_tree_spec(document, request)


def tree_spec_from(table: Mapping[str, Any], settings: Settings) -> tuple[TreeSpec, dict[str, int]]:
    """Return the kind of tree and the work that it must take, from a question's keys or flags."""
    if (root := table.get("root") or "max") not in ("max", "min"):
        raise TutorError(f"root must be max or min, not {quoted(root)}.")
    has_unknown, levels = bool(table.get("unknown")), table.get("levels")
    generator = generator_of(settings, has_unknown)
    shape = generator.shape
    if table.get("branching") is not None or levels is not None:
        branching = read_branching(2 if table.get("branching") is None else table["branching"])
        shape = by_level(branching, levels, usual_levels=len(shape))
    chance = table.get("chance") or generator.needs_chance
    if isinstance(chance, bool):
        chance = [min(2, len(shape))] if chance else []
    chance = chance if isinstance(chance, list) else [chance]
    if not all(type(level) is int for level in chance):
        raise TutorError("chance is true, or the levels of the chance nodes, such as [2, 4].")
    if (players := table.get("players")) is not None:
        if not settings.implementation.uses_utilities:
            raise TutorError(f"players means nothing to {settings.algorithm}.")
        if not 2 <= players <= _MOST_PLAYERS:
            raise TutorError(f"players is from 2 to {_MOST_PLAYERS}.")
    tree_spec = TreeSpec(tuple(shape), Kind(root), tuple(chance), has_unknown, players or 0)
    demands = {LEAVES_READ: table.get("leaves-read"), CUTS: table.get("cuts")}
    return tree_spec, {what: count for what, count in demands.items() if count is not None}
