"""Practice, round after round, and the progress that it keeps for each skill."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from tutor.formats.document import Document
from tutor.formats.reading import read_text
from tutor.formats.writing import write_text
from tutor.model.tree import MAX, Kind
from tutor.practice.levels import all_skills, levels
from tutor.practice.rounds import Round
from tutor.search.settings import Settings
from tutor.system.errors import TutorError
from tutor.system.jobs import parts
from tutor.system.records import RecordFolder

ROUNDS = RecordFolder(
    "practice",
    "practice round",
    {"level": str, "tree": str, "answers": list, "skills": dict, "over": bool},
)
GENERATED_TITLE = "A practice tree"
_RECENT = 20  # answers that count towards a skill
_MOST_ROUNDS = 200


class Practice:
    """Round after round, each saved as it goes."""

    round: Round

    def __init__(self) -> None:
        self.notices: list[str] = []
        self._path = ROUNDS.new_path()
        self._has_looked = False
        self.problem = ""  # why the round is not being saved

    def take_notice(self) -> str:
        notice, self.notices = "\n".join(self.notices), []
        return notice

    def _rounds(self) -> Iterator[tuple[Path, dict[str, Any]]]:
        notices = [] if self._has_looked else self.notices
        self._has_looked = True
        return islice(ROUNDS.newest_first(notices), _MOST_ROUNDS)

    def last_level(self) -> str | None:
        return next(
            (data["level"] for _, data in self._rounds() if data["level"] in levels()), None
        )

    def skills(self) -> dict[str, tuple[int, int]]:
        """How many of each skill's recent answers were right, and out of how many."""
        recent = dict.fromkeys(all_skills(), "")
        for _, data in self._rounds():
            for skill in all_skills():
                recent[skill] = (str(data["skills"].get(skill, "")) + recent[skill])[-_RECENT:]
        return {skill: (marks.count("1"), len(marks)) for skill, marks in recent.items() if marks}

    def weakest(self, level: str) -> str | None:
        shares = {
            skill: right / count
            for skill, (right, count) in self.skills().items()
            if skill in levels()[level].skills and right < count
        }
        return min(shares, key=shares.__getitem__, default=None)

    def start(self, document: Document, level: str) -> None:
        self.round, self._path = Round(document, level), ROUNDS.new_path()

    def start_generated(
        self, level: str, settings: Settings, seed: str | None = None, root: Kind = MAX
    ) -> None:
        """With a seed, the tree depends on nothing else; without, on the weakest skill."""
        skill = self.weakest(level) if seed is None else None
        tree = levels()[level].coach.tree(level, settings, Random(seed), skill, root)
        self.start(Document(tree, settings._replace(depth=None), GENERATED_TITLE), level)
        if skill:
            self.notices.append(f"This tree exercises your weakest skill: {skill}.")

    def start_next(self, level: str) -> None:
        """The user's own tree again at another level; otherwise a new tree under the same rules."""
        document = self.round.document
        if level != self.round.level and document.title != GENERATED_TITLE:
            self.start(document, level)
        else:
            self.start_generated(level, document.settings, root=document.tree.first_player)

    def unfinished(self) -> str | None:
        """The last round in a few words, if it was interrupted."""
        _, data = next(self._rounds(), (None, None))
        if data is None or data["over"]:
            return None
        return f"Level {data['level']}, at question {len(data['answers']) + 1}."

    def resume(self) -> bool:
        """Take up the last round, if it was interrupted."""
        path, data = next(self._rounds(), (None, None))
        if path is None or data is None or data["over"]:
            return False
        try:
            self.start(read_text(data["tree"]), data["level"])
            for typed in parts(data["answers"]):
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
        for skill in all_skills():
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
            self.problem = ""
        except TutorError as error:
            self.problem = f"Your progress is not being saved. {error}"

    def report(self) -> list[str]:
        """The end of a round, under its score."""
        skills = ", ".join(f"{skill} {a}/{b}" for skill, (a, b) in self.skills().items())
        return [*self.round.summary(), f"Lately: {skills}."] if skills else self.round.summary()
