"""What a learner's own course covers: its units, and its convention."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from tutor.core.options import PRESETS
from tutor.core.settings import Settings
from tutor.learning.course.units import UNITS, Unit
from tutor.learning.practice.levels import levels
from tutor.system.errors import TutorError
from tutor.system.records import RecordFolder
from tutor.system.text import did_you_mean, listed, quoted

_SYLLABUSES = RecordFolder("syllabus", "choice of units", {"units": list, "convention": str})
_ALL = "all"


@dataclass(frozen=True)
class Syllabus:
    """The units that a learner is to be ready for, and the convention of their questions."""

    unit_names: tuple[str, ...] = ("minimax", "alphabeta")
    convention: str = Settings().convention
    # When the choice that was loaded had been stored, in seconds since the epoch; 0 if none had.
    time_saved: float = field(default=0.0, compare=False)

    @staticmethod
    def load(notices: list[str]) -> "Syllabus":
        """Return the stored choice, or the usual one if there is none."""
        for path, record in _SYLLABUSES.newest_first(notices):
            try:
                chosen = Syllabus(time_saved=record["time"]).with_units(map(str, record["units"]))
                return chosen.with_convention(record["convention"])
            except TutorError:
                notices.append(str(_SYLLABUSES.damaged(path)))
        return Syllabus()

    def save(self) -> None:
        """Store this choice for later runs. Raise TutorError if that fails."""
        record = {"units": list(self.unit_names), "convention": self.convention}
        _SYLLABUSES.write(_SYLLABUSES.folder / "syllabus.json", record)

    def with_units(self, typed_names: Iterable[str]) -> "Syllabus":
        """Return a copy with these units. Raise TutorError for an unknown one, or for none."""
        names: set[str] = set()
        for typed in typed_names:
            name = typed.lower().replace("-", "")
            if name == _ALL:
                names.update(UNITS)
            elif name in UNITS:
                names.add(name)
            else:
                hint = did_you_mean(name, UNITS) or f" They are {listed(list(UNITS))}."
                raise TutorError(f"{quoted(typed)} is not a unit.{hint}")
        if not names:
            raise TutorError(f"Choose at least one unit: {listed(list(UNITS), joiner='or')}.")
        return replace(self, unit_names=tuple(name for name in UNITS if name in names))

    def with_convention(self, name: str) -> "Syllabus":
        """Return a copy with this convention. Raise TutorError if there is none of that name."""
        if name.lower() not in PRESETS:
            choices = listed(list(PRESETS), joiner="or")
            raise TutorError(f"The convention is {choices}, not {quoted(name)}.")
        return replace(self, convention=name.lower())

    @property
    def units(self) -> list[Unit]:
        return [UNITS[name] for name in self.unit_names]

    def describe_units(self) -> str:
        """Return the titles of the units, for a sentence."""
        return listed([f"“{unit.title}”" for unit in self.units])

    @property
    def settings(self) -> Settings:
        """The settings that generated questions start from."""
        return Settings().with_changes(convention=self.convention)

    @property
    def exam_levels(self) -> list[str]:
        """The level of each sheet of a mock exam. One that another covers wholly is left out."""
        names = [name for unit in self.units for name in unit.exam_levels]
        skills = {name: set(levels()[name].level.skills) for name in names}
        return [name for name in names if not any(skills[name] < skills[other] for other in names)]
