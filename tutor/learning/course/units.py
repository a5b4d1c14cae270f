"""The units of the course, and the order of their lessons."""

from typing import NamedTuple


class Unit(NamedTuple):
    """A group of lessons that a course either covers or leaves out."""

    name: str
    title: str
    lessons: tuple[str, ...]  # by name, in the order in which they are taken
    exam_levels: tuple[str, ...]  # a mock exam has one sheet at each of these levels of practice
    builds_on: tuple[str, ...] = ()  # the units whose terms its lessons use


UNITS = {
    unit.name: unit
    for unit in (
        Unit(
            name="minimax",
            title="Minimax",
            lessons=("trees", "minimax", "promise", "cost"),
            exam_levels=("values",),
        ),
        Unit(
            name="alphabeta",
            title="Alpha-beta pruning",
            lessons=("cut", "window", "ties", "ordering", "unknown"),
            exam_levels=("cuts", "unknown"),
            builds_on=("minimax",),
        ),
        Unit(
            name="chance",
            title="Chance and more players",
            lessons=("chance", "players", "bounds"),
            exam_levels=("maxn", "chance"),
            builds_on=("minimax", "alphabeta"),
        ),
        Unit(
            name="mcts",
            title="Monte Carlo tree search",
            lessons=("mcts", "backup", "selection"),
            exam_levels=("mcts",),
            builds_on=("minimax",),
        ),
        Unit(
            name="engines",
            title="How engines search",
            lessons=("horizon", "tables", "aspiration", "negamax"),
            exam_levels=("window", "negamax"),
            builds_on=("minimax", "alphabeta"),
        ),
        Unit(
            name="letters",
            title="Letters for leaves",
            lessons=("letters", "prunable"),
            exam_levels=("letters", "prunable"),
            builds_on=("minimax", "alphabeta"),
        ),
        Unit(
            name="whatif",
            title="What if the game changes",
            lessons=("opponents", "transform", "probability"),
            exam_levels=("rules", "random", "transform", "probability"),
            builds_on=("minimax", "alphabeta", "chance"),
        ),
    )
}


def course_lessons() -> list[str]:
    """Return the names of all the lessons, in the order of the course."""
    return [lesson for unit in UNITS.values() for lesson in unit.lessons]


def unit_of(lesson: str) -> Unit:
    """Return the unit that holds a bundled lesson."""
    return next(unit for unit in UNITS.values() if lesson in unit.lessons)
