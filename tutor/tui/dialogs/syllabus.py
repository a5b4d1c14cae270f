"""The form in which a learner chooses the units and the convention of their course."""

from collections.abc import Callable
from functools import partial

from tutor.core import catalogue
from tutor.learning.course.syllabus import Syllabus
from tutor.learning.course.units import UNITS, Unit
from tutor.system.text import listed
from tutor.tui.dialogs.form import FormDialog
from tutor.tui.widgets.form_rows import FormSetting


def syllabus_form(syllabus: Syllabus, on_change: Callable[[], None]) -> FormDialog:
    """Return the form. Each change is stored at once, and then `on_change` is called."""

    def change_to(new: Syllabus) -> None:
        nonlocal syllabus
        new.save()
        syllabus = new
        on_change()

    def is_covered(unit: Unit) -> str:
        return "yes" if unit in syllabus.units else "no"

    def set_covered(unit: Unit, choice: str) -> None:
        names = [name for name in syllabus.unit_names if name != unit.name]
        if choice == "yes":
            names.append(unit.name)
        change_to(syllabus.with_units(names))

    rows = [
        FormSetting(
            name=unit.name,
            choices=("yes", "no"),
            help=_describe(unit),
            get=partial(is_covered, unit),
            set=partial(set_covered, unit),
        )
        for unit in UNITS.values()
    ]
    option = catalogue.options()["convention"]
    convention = FormSetting(
        name="convention",
        choices=option.choices,
        help="",
        get=lambda: syllabus.convention,
        set=lambda name: change_to(syllabus.with_convention(name)),
        choice_help=option.choice_help,
    )
    return FormDialog("What does your course cover?", [*rows, convention])


def _describe(unit: Unit) -> str:
    """Return a unit's title, and the units that it builds on."""
    if not unit.builds_on:
        return f"{unit.title}."
    return f"{unit.title}. It builds on {listed(unit.builds_on)}."
