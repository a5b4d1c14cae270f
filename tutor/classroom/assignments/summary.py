"""How a class did: the spread of marks, the hardest parts, and the commonest mistakes."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil, floor
from statistics import mean, median

from tutor.classroom.assignments.exercise import TreeExercise
from tutor.classroom.assignments.marking import Absence, MarkedSheet
from tutor.core.values import show
from tutor.learning.question import topic_of
from tutor.system.text import counted, listed

_MOST_BANDS = 8
_LONGEST_BAR = 36
_MOST_LISTED = 5
_MOST_NAMED = 12


def _histogram(scores: Sequence[Fraction], out_of: Fraction) -> Iterator[str]:
    """Yield a bar for each band of scores. A half mark counts with the whole one below it."""
    top = floor(out_of)
    step = ceil((top + 1) / _MOST_BANDS)
    counts = Counter((top - floor(score)) // step for score in scores)
    for band in range(top // step + 1):
        high = top - band * step
        low = max(0, high - step + 1)
        bar = "█" * ceil(_LONGEST_BAR * counts[band] / max(counts.values()))
        end = out_of if band == 0 else Fraction(high)
        name = f"{low}-{show(end)}" if low < end else str(low)
        yield f"{name:>9}  {counts[band]:>4}  {bar}".rstrip()


def _hardest_parts(marked_sheets: Sequence[MarkedSheet]) -> Iterator[str]:
    """Yield the lines on the parts in which the class earned the smallest share of the marks."""
    earned: dict[str, Fraction] = defaultdict(Fraction)
    due: dict[str, Fraction] = defaultdict(Fraction)
    students: Counter[str] = Counter()
    lessons: dict[str, str] = {}
    for sheet in marked_sheets:
        for marked in sheet.exercises:
            exercise = marked.exercise
            if not isinstance(exercise, TreeExercise):
                if marked.score is not None:
                    name = f"Question {marked.number}, written"
                    earned[name] += marked.score
                    due[name] += exercise.out_of
                    students[name] += 1
                continue
            if marked not in sheet.diagnosed:
                continue
            scores = marked.part_scores
            for letter, part in exercise.lettered_parts():
                name = f"Question {marked.number} {letter}, {topic_of(part)}"
                lessons[name] = exercise.generator.lesson_for(part)
                students[name] += 1
                earned[name] += scores[part]
                due[name] += exercise.marks[part]
    shares = {name: earned[name] / due[name] for name in due if earned[name] < due[name]}
    if shares:
        yield from ("", "The hardest parts, by the share of their marks that was earned:")
    for name in sorted(shares, key=shares.__getitem__)[:_MOST_LISTED]:
        line = f"{floor(100 * shares[name]):>8}%  {name}, from {counted(students[name], 'student')}"
        yield f"{line}: minimax-tutor learn {lessons[name]}" if name in lessons else line


def _commonest_mistakes(marked_sheets: Sequence[MarkedSheet]) -> Iterator[str]:
    """Yield the lines on the misconceptions that the most students showed."""
    counts: Counter[tuple[str, str]] = Counter()
    for sheet in marked_sheets:
        named = [(shown.name, shown.lesson) for shown in sheet.misconceptions]
        counts.update(list(dict.fromkeys(named)))  # a student counts once for each
    if counts:
        yield from ("", "The commonest mistakes, by the students who made them:")
    for (name, lesson), count in counts.most_common(_MOST_LISTED):
        yield f"{count:>9}  {name}: minimax-tutor learn {lesson}"


def _left_out(marked_sheets: Sequence[MarkedSheet]) -> Iterator[str]:
    """Yield the lines on whose trees count towards neither the parts nor the mistakes."""
    sheets = [
        sheet
        for sheet in marked_sheets
        if any(
            isinstance(marked.exercise, TreeExercise) and marked not in sheet.diagnosed
            for marked in sheet.exercises
        )
    ]
    if sheets:
        yield ""
        yield "A tree that you scored by hand has no marks by part, and no named mistakes."
        yield f"So these figures leave out some answers from: {_names_on(sheets)}."


def _average(value: Fraction) -> str:
    """Return a mean or a median as text, to at most two decimal places."""
    return show(round(value, 2))


def _students_to_note(marked_sheets: Sequence[MarkedSheet]) -> Iterator[str]:
    """Yield the lines that name the students with no answers, the teacher's scores, or none yet."""
    held = [sheet for sheet in marked_sheets if sheet.held]
    unmarked = [sheet for sheet in marked_sheets if not sheet.is_marked]
    groups = {
        "No file from": [sheet for sheet in unmarked if sheet.absence is Absence.NO_FILE],
        "A blank sheet from": [sheet for sheet in unmarked if sheet.absence is Absence.NO_ANSWERS],
        "With scores from you": [sheet for sheet in marked_sheets if sheet.is_adjusted],
        "Held for review, with no score yet": held,
    }
    for heading, sheets in groups.items():
        if sheets:
            yield f"{heading}: {_names_on(sheets)}."
    if held:
        yield "To go through them, run this command again with --review."


def _names_on(sheets: Sequence[MarkedSheet]) -> str:
    """Return the first few of these sheets' students as a list in words."""
    return listed([sheet.sheet.student_label for sheet in sheets[:_MOST_NAMED]], len(sheets))


def class_summary(marked_sheets: Sequence[MarkedSheet]) -> list[str]:
    """Return the lines that tell a teacher who was marked, and how the class did."""
    marked = [sheet for sheet in marked_sheets if sheet.is_marked]
    out_of = max(sheet.sheet.out_of for sheet in marked_sheets)
    total = counted(len(marked_sheets), "student")
    lines = [f"Marked {len(marked):,} of {total}, out of {show(out_of)}."]
    lines += _students_to_note(marked_sheets)
    if not marked:
        return lines
    scores = [sheet.score or Fraction(0) for sheet in marked]
    middle = f"Mean {_average(mean(scores))}, median {_average(median(scores))}"
    lines += [f"{middle}, lowest {show(min(scores))}, highest {show(max(scores))}.", ""]
    lines += _histogram(scores, out_of)
    if rankings := [*_hardest_parts(marked), *_commonest_mistakes(marked)]:
        lines += [*rankings, *_left_out(marked)]
    return lines
