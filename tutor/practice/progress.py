"""Practice, round after round, and the progress that it keeps for each skill."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from tutor.algorithms.alphabeta.generator import TITLE, generate
from tutor.algorithms.alphabeta.questions import LEVELS, SKILLS
from tutor.formats.document import Document
from tutor.formats.reading import read_text
from tutor.formats.writing import write_text
from tutor.model.tree import MAX, Kind
from tutor.practice.rounds import Round
from tutor.search.settings import Settings
from tutor.system.errors import TutorError
from tutor.system.records import RecordFolder

ROUNDS = RecordFolder(
    "practice",
    "practice round",
    {"level": str, "tree": str, "answers": list, "skills": dict, "over": bool},
)
_RECENT = 20  # answers that count towards a skill
_MOST_ROUNDS = 200


class Practice:
    """Round after round, each saved as it goes."""

    round: Round

    def __init__(self) -> None:
        self.notices: list[str] = []
        self._path = ROUNDS.new_path()
        self._has_warned = self._has_looked = False

    def take_notice(self) -> str:
        notice, self.notices = " ".join(self.notices), []
        return notice

    def _rounds(self) -> Iterator[tuple[Path, dict[str, Any]]]:
        notices = [] if self._has_looked else self.notices
        self._has_looked = True
        return islice(ROUNDS.newest_first(notices), _MOST_ROUNDS)

    def last_level(self) -> str | None:
        return next((data["level"] for _, data in self._rounds() if data["level"] in LEVELS), None)

    def skills(self) -> dict[str, tuple[int, int]]:
        """How many of each skill's recent answers were right, and out of how many."""
        recent = dict.fromkeys(SKILLS, "")
        for _, data in self._rounds():
            for skill in SKILLS:
                recent[skill] = (str(data["skills"].get(skill, "")) + recent[skill])[-_RECENT:]
        return {skill: (marks.count("1"), len(marks)) for skill, marks in recent.items() if marks}

    def weakest(self, level: str) -> str | None:
        shares = {
            skill: right / count
            for skill, (right, count) in self.skills().items()
            if skill in LEVELS[level].skills and right < count
        }
        return min(shares, key=shares.__getitem__, default=None)

    def start(self, document: Document, level: str) -> None:
        self.round, self._path = Round(document, level), ROUNDS.new_path()

    def start_generated(
        self, level: str, settings: Settings, seed: str | None = None, root: Kind = MAX
    ) -> None:
        """With a seed, the tree depends on nothing else; without, on the weakest skill."""
        skill = self.weakest(level) if seed is None else None
        self.start(generate(level, settings, Random(seed), skill, root), level)
        if skill:
            self.notices.append(f"This tree exercises your weakest skill: {skill}.")

    def start_next(self, level: str) -> None:
        """The user's own tree again at another level; otherwise a new tree under the same rules."""
        document = self.round.document
        if level != self.round.level and document.title != TITLE:
            self.start(document, level)
        else:
            self.start_generated(level, document.settings, root=document.tree.first_player)

    def resume(self) -> bool:
        """Take up the last round, if it was interrupted."""
        path, data = next(self._rounds(), (None, None))
        if path is None or data is None or data["over"]:
            return False
        try:
            self.start(read_text(data["tree"]), data["level"])
            for typed in data["answers"]:
                if typed is None:
                    self.round.reveal()
                else:
                    self.round.answer(str(typed))
        except (TutorError, KeyError, IndexError):
            self.notices.append(str(ROUNDS.damaged(path)))
            return False
        with suppress(OSError):  # a copy that is still running will write its own file again
            path.rename(self._path)
        self.notices.append("This is the round that you left unfinished.")
        return not self.round.is_over

    def save(self) -> None:
        marks, skills = self.round.marks, {}
        for skill in SKILLS:
            skills[skill] = "".join("01"[m.scores] for m in marks if m.question.skill == skill)
        data = {
            "level": self.round.level,
            "tree": write_text(self.round.document),
            "answers": [mark.typed for mark in marks],
            "skills": skills,
            "over": self.round.is_over,
        }
        try:
            ROUNDS.write(self._path, data)
        except TutorError as error:
            if not self._has_warned:
                self._has_warned = True
                self.notices.append(f"Your progress is not being saved. {error}")

    def report(self) -> list[str]:
        """The end of a round, under its score."""
        skills = ", ".join(f"{skill} {a}/{b}" for skill, (a, b) in self.skills().items())
        return [*self.round.summary(), *[f"Lately: {skills}."] * bool(skills)]
