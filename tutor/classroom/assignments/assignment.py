"""Assignment files: a course, a title, instructions, and questions."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tutor.classroom.assignments.exercise import TreeExercise
from tutor.classroom.assignments.question_spec import (
    GeneratedSpec,
    QuestionRequest,
    QuestionSpec,
    generator_of,
    own_tree_spec,
    written_spec,
)
from tutor.classroom.assignments.sheet import Sheet
from tutor.core import catalogue
from tutor.core.options import CONVENTION_OPTIONS, LET, ORDER
from tutor.core.settings import Settings
from tutor.core.tree import Kind
from tutor.formats.document import Document
from tutor.formats.shape import branching_by_level, read_branching
from tutor.formats.sources import load
from tutor.learning.questions.catalogue import LETTERS, NODE_RULES, ONLY_LETTERS, PROBABILITY
from tutor.learning.questions.generator import CUTS, LEAVES_READ
from tutor.learning.questions.tree_spec import TreeSpec
from tutor.system.consent import ConsentNeeded
from tutor.system.errors import TutorError
from tutor.system.files import user_path
from tutor.system.jobs import in_stages
from tutor.system.text import did_you_mean, listed, printable, quoted
from tutor.system.text_files import read_file
from tutor.system.toml_tables import Kinds, check_keys, parse_versioned, unwrap_paragraphs

VERSION = 1
PAPERS = ("a4", "letter")
# These settings can be given once, for all the questions.
RULES = tuple(option.key for option in (*CONVENTION_OPTIONS, ORDER))
_BUNDLED = Path(__file__).with_name("bundled")
_MOST_BYTES = 1 << 20
_MOST_QUESTIONS = 20
_MOST_PLAYERS = 6
_MOST_LETTERS = 8
_TEXT_KEYS = ("course", "title", "instructions")
_KEYS: Kinds = {
    "version": int,
    "question": list,
    **dict.fromkeys((*_TEXT_KEYS, "paper", "algorithm", *RULES), str),
}
_SHAPE_KEYS: Kinds = {
    "branching": (int, list, str),
    "chance": (bool, int, list),
    "unknown": (bool, int, str),
    "rule": str,
    **dict.fromkeys(("levels", "players", "leaves-read", "cuts"), int),
}
_QUESTION_KEYS: Kinds = {
    **dict.fromkeys(("title", "text", "tree", "root"), str),
    "ask": (list, str),
    "marks": (int, float, list),
    **_SHAPE_KEYS,
}


class Assignment(NamedTuple):
    """What a teacher sets for a class: a spec for each question, and the text around them."""

    specs: Sequence[QuestionSpec]
    course: str = ""
    title: str = ""
    instructions: str = ""
    paper: str = PAPERS[0]

    def sheet_for(self, secret: str, student: str, name: str) -> Sheet:
        """Return one student's sheet. The same secret seed and id always give the same one."""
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


def bundled_assignments() -> dict[str, Path]:
    """Return the files of the bundled assignments by name, in their order."""
    return {path.stem.partition("-")[2]: path for path in sorted(_BUNDLED.glob("*.toml"))}


def find_assignment(reference: str, rules: Mapping[str, Any]) -> Assignment:
    """Return the assignment with this name or path. The `rules` replace those that it gives."""
    if reference in bundled_assignments() and not os.path.isfile(reference):
        return _read_assignment(bundled_assignments()[reference], reference, rules)
    if not os.path.exists(user_path(reference)):
        hint = (
            did_you_mean(reference, bundled_assignments())
            or f" The bundled ones are {listed([*bundled_assignments()])}."
        )
        raise TutorError(f"No such assignment or file: {quoted(reference)}.{hint}")
    return _read_assignment(user_path(reference), reference, rules)


def _read_assignment(path: Path, name: str, rules: Mapping[str, Any]) -> Assignment:
    """Read an assignment's file. Raise TutorError, naming the question, for any fault in it."""
    text = read_file(path, _MOST_BYTES)
    place = printable(name)
    try:
        data = parse_versioned(text, VERSION, "assignment")
        _require_no_seed(data)
        check_keys(data, _KEYS, required=("title", "question"))
        if not 0 < len(data["question"]) <= _MOST_QUESTIONS:
            raise TutorError(f"It needs from 1 to {_MOST_QUESTIONS} of [[question]].")
        if (paper := data.get("paper", PAPERS[0]).lower()) not in PAPERS:
            raise TutorError(f"paper must be {listed(PAPERS, joiner='or')}, not {quoted(paper)}.")
        shared = {key: data[key] for key in ("algorithm", *RULES) if key in data}
        Settings().with_overrides(shared)
        specs = []
        for number, table in enumerate(in_stages(data["question"]), 1):
            place = f"{printable(name)}, question {number}"
            specs.append(_question_spec(table, path.parent, shared, rules))
    except ConsentNeeded:
        raise
    except (TutorError, ValueError, RecursionError) as error:
        raise TutorError(f"{place}: {error}") from None
    course, title, instructions = (unwrap_paragraphs(data.get(key, "")) for key in _TEXT_KEYS)
    return Assignment(
        specs=specs,
        course=printable(course),
        title=printable(title),
        instructions=instructions,
        paper=paper,
    )


def _require_no_seed(table: object) -> None:
    """Raise TutorError if a table of the file gives the seed, which must stay secret."""
    if isinstance(table, dict) and "seed" in table:
        raise TutorError(
            "The seed is a secret, so it is given as --seed and kept out of this file."
        )


def _question_spec(
    table: Any, folder: Path, shared: Mapping[str, Any], rules: Mapping[str, Any]
) -> QuestionSpec:
    """Return the spec that a `[[question]]` table describes. Raise TutorError for any fault.

    The question's own settings override the file's `shared` ones, and `rules` override both.
    """
    table = _validated_question(table)
    settings_here = {key: table[name] for name, key in _setting_names().items() if name in table}
    layers = [shared, {**settings_here, "root": table.get("root")}, rules]
    asks = table.get("ask")
    request = QuestionRequest(
        parts=asks.split(",") if isinstance(asks, str) else asks,
        marks=table.get("marks"),
        title=printable(table.get("title", "")),
        text=unwrap_paragraphs(table.get("text", "")),
    )
    if request.text and table.keys() <= {"title", "text", "marks"}:
        return written_spec(request)
    if "tree" in table:
        document = _load_tree(table, folder)
        for layer in layers:
            document = document.with_overrides(layer)
        return own_tree_spec(document, request)
    settings = Settings()
    for layer in layers:
        settings = settings.with_overrides(layer)
    tree_spec, demands = tree_spec_from(table, settings)
    return GeneratedSpec(tree_spec, settings, demands, request)


def _setting_names() -> dict[str, str]:
    """Return the key of each search setting, by its name in an assignment's file."""
    return {key.replace("_", "-"): key for key in catalogue.setting_keys()}


def _validated_question(table: Any) -> Any:
    """Return a `[[question]]` table with hyphens in its keys. Raise TutorError for a wrong key."""
    _require_no_seed(table)
    if isinstance(table, dict):
        table = {key.replace("_", "-"): value for key, value in table.items()}
        if stray := [key for key in ("course", "instructions", "paper") if key in table]:
            raise TutorError(f"{stray[0]} belongs at the top, above the first [[question]].")
    setting_kinds = dict.fromkeys(_setting_names(), (str, int, float, bool, list))
    check_keys(table, {**setting_kinds, **_QUESTION_KEYS})
    return table


def _load_tree(table: Mapping[str, Any], folder: Path) -> Document:
    """Load a question's own tree: inline text, an example, or a file that may be in `folder`."""
    if shaping := [key for key in _SHAPE_KEYS if key in table and key != "branching"]:
        raise TutorError(
            f"It has its own tree, so {shaping[0]} means nothing. Leave out one of them."
        )
    if table["tree"] == "-":
        raise TutorError("An assignment cannot read its tree from standard input.")
    beside = folder / table["tree"]
    source = str(beside) if os.path.isfile(beside) else table["tree"]
    return load(source, read_branching(table.get("branching")))


def tree_spec_from(table: Mapping[str, Any], settings: Settings) -> tuple[TreeSpec, dict[str, int]]:
    """Return the kind of tree and the work that it must take, from a question's keys or flags."""
    if (root := table.get("root") or "max") not in ("max", "min"):
        raise TutorError(f"root must be max or min, not {quoted(root)}.")
    topic = _topic_from(table)
    generator = generator_of(settings, topic)
    shape = _shape_from(table, generator.shape)
    chance = _chance_levels(table.get("chance") or generator.needs_chance, len(shape))
    if (players := table.get("players")) is not None:
        if not generator.takes_players:
            raise TutorError(f"players means nothing to {settings.algorithm}.")
        if not 2 <= players <= _MOST_PLAYERS:
            raise TutorError(f"players is from 2 to {_MOST_PLAYERS}.")
    tree_spec = TreeSpec(
        shape=shape,
        root=Kind(root),
        chance=chance,
        topic=topic,
        letters=table["unknown"] if topic == LETTERS else 0,
        rule=table.get("rule", ""),
        players=players or 0,
    )
    demands = {LEAVES_READ: table.get("leaves-read"), CUTS: table.get("cuts")}
    return tree_spec, {what: count for what, count in demands.items() if count is not None}


def _topic_from(table: Mapping[str, Any]) -> str:
    """Return the topic that `unknown` or `rule` gives a generated tree, or nothing."""
    unknown = table.get("unknown")
    if "rule" in table:
        if unknown:
            raise TutorError("A question is on one thing at a time. Choose unknown or rule.")
        return NODE_RULES
    if not unknown:
        return ""
    if isinstance(unknown, int) and 1 <= unknown <= _MOST_LETTERS:
        return LET if unknown == 1 else LETTERS
    topics = {"all": ONLY_LETTERS, "probability": PROBABILITY}
    if unknown not in topics:
        raise TutorError(
            f'unknown is true, a number of letters up to {_MOST_LETTERS}, "all" or "probability".'
        )
    return topics[unknown]


def _shape_from(table: Mapping[str, Any], usual: Sequence[int]) -> tuple[int, ...]:
    """Return each level's branching, from `branching` and `levels`; or with neither, the usual."""
    branching = table.get("branching")
    levels = table.get("levels")
    if branching is None and levels is None:
        return tuple(usual)
    branching = read_branching(2 if branching is None else branching)
    return tuple(branching_by_level(branching, levels, usual_levels=len(usual)))


def _chance_levels(chance: Any, height: int) -> tuple[int, ...]:
    """Return the levels of chance nodes, given `chance` as a boolean, a level or a list."""
    if isinstance(chance, bool):
        return (min(2, height),) if chance else ()
    levels = chance if isinstance(chance, list) else [chance]
    if not all(type(level) is int for level in levels):
        raise TutorError("chance is true, or the levels of the chance nodes, such as [2, 4].")
    return tuple(levels)
