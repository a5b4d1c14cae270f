"""What a lab's answers come to: totals with no names, and a table with them."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from tutor.classroom.gradebooks.csv_text import escaped_table
from tutor.classroom.live.journal import Student
from tutor.classroom.live.lab import ActivityLog, Lab
from tutor.classroom.live.messages import ActivityKind, ActivityPhase
from tutor.classroom.live.work import Marks, Mistake
from tutor.render.terminal.canvas import width_of
from tutor.render.terminal.chart import Bar
from tutor.system.text import counted, in_columns

_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_FEWEST_REPEATS = 2


# Totals, with no names


def _marks_in(log: ActivityLog) -> list[Marks]:
    return [answered.marks for answered in log.answered.values()]


def poll_result(log: ActivityLog) -> str:
    """Return how many answered a poll rightly, as in `19 of 26 right`."""
    marks = _marks_in(log)
    return f"{sum(mark.right for mark in marks)} of {len(marks)} right" if marks else "No answers"


def poll_bars(log: ActivityLog, right_answer: str) -> list[Bar]:
    """Return a bar for each answer to a poll: the right ones, and then the commonest first."""
    groups: dict[tuple[str, bool], list[Marks]] = {}
    for marks in _marks_in(log):
        groups.setdefault((marks.choice, bool(marks.right)), []).append(marks)
    bars = []
    if not any(is_right for _choice, is_right in groups):
        bars.append(Bar(right_answer, 0, is_right=True))
    for (choice, is_right), group in groups.items():
        names = Counter(mistake.name for marks in group for mistake in marks.mistakes)
        note = ""
        if names:
            name, students = names.most_common(1)[0]
            note = f'fits "{name}"' if students == len(group) else f'{students} fit "{name}"'
        bars.append(Bar(choice, len(group), is_right, note))
    return sorted(bars, key=lambda bar: (not bar.is_right, -bar.amount, bar.label))


def progress_bars(log: ActivityLog, class_size: int) -> list[Bar]:
    """Return bars for those who have finished a round or an exam, have begun it, and have not."""
    marks = _marks_in(log)
    finished = sum(mark.is_finished for mark in marks)
    return [
        Bar("finished", finished),
        Bar("begun", len(marks) - finished),
        Bar("not begun", class_size - len(marks)),
    ]


def work_result(log: ActivityLog) -> str:
    """Return sentences on how many began and finished a round or an exam, and how they did."""
    marks = _marks_in(log)
    answered = sum(mark.answered for mark in marks)
    if not answered:
        return "No answers."
    finished = sum(mark.is_finished for mark in marks)
    right = sum(mark.right for mark in marks)
    return (
        f"{len(marks)} began it, and {finished} finished. "
        f"Right answers: {right} of the {answered} given, or {right / answered:.0%}."
    )


def commonest_mistakes(logs: Iterable[ActivityLog]) -> list[tuple[Mistake, int]]:
    """Return each mistake with the number of students who made it, the commonest first."""
    made = dict.fromkeys(
        (student, mistake)
        for log in logs
        for student, answered in log.answered.items()
        for mistake in answered.marks.mistakes
    )
    return Counter(mistake for _student, mistake in made).most_common()


def summary_lines(lab: Lab) -> list[str]:
    """Return what to teach again, and how each skill and each activity went. It names nobody."""
    lines = [f"The lab {lab.name}, {lab.date}: {counted(len(lab.students), 'student')}."]
    mistakes = commonest_mistakes(lab.activities)
    if mistakes:
        lines += ["", "To teach again, by the misconceptions that wrong answers fit:"]
    else:
        lines += ["", "No answer fits a known misconception."]
    for mistake, students in mistakes:
        lines.append(f"- {mistake.name}: {counted(students, 'student')}. {mistake.rule}")
        lines.append(f"  The lesson: minimax-tutor learn {mistake.lesson}")
    if skills := _skill_lines(lab):
        lines += ["", "Right without a hint, for each skill, the weakest first:", *skills]
    answered_logs = [log for log in lab.activities if log.answered]
    if answered_logs:
        lines += ["", "Each activity that anyone answered:"]
    for log in answered_logs:
        started = log.started
        if log.kind is ActivityKind.POLL:
            lines += [f"{log.number}. {started.title}", f"   {started.details} {poll_result(log)}."]
        else:
            lines += [f"{log.number}. {started.title}", f"   {work_result(log)}"]
    return lines


def _skill_lines(lab: Lab) -> list[str]:
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for log in lab.activities:
        for marks in _marks_in(log):
            skills = marks.skills
            if log.started.activity.asks:
                skills = [("the lessons' own questions", str(marks.right))]
            for skill, verdicts in skills:
                right[skill] += verdicts.count("1")
                total[skill] += len(verdicts)
    weakest_first = sorted(total, key=lambda skill: right[skill] / total[skill])
    return [f"- {skill}: {right[skill]} of {total[skill]}" for skill in weakest_first]


# The table of names


class StudentRow(NamedTuple):
    """How one student is doing in the latest activity."""

    student: Student
    is_here: bool
    marks: Marks | None  # None until they have answered something
    idle_seconds: int | None  # None if they have finished, or nothing has been set
    repeated_mistake: str  # in the whole lab


def student_rows(lab: Lab, connected: Container[int], now: float) -> list[StudentRow]:
    """Return a row for each student. Those who have been idle the longest come first."""
    log = lab.latest
    rows = []
    for student in lab.students.values():
        answered = log.answered.get(student.number) if log else None
        idle = None
        if log and not (answered and answered.marks.is_finished):
            since = answered.time if answered else max(log.started.time, student.time)
            idle = max(0, int((log.end_time or now) - since))
        rows.append(
            StudentRow(
                student=student,
                is_here=student.number in connected,
                marks=answered.marks if answered else None,
                idle_seconds=idle,
                repeated_mistake=_repeated_mistake(lab, student.number),
            )
        )
    return sorted(rows, key=_order_of_need)


def _order_of_need(row: StudentRow) -> tuple[bool, int, bool, str]:
    """Return a key that puts those who may need help first. Whole minutes keep rows still."""
    is_finished = row.idle_seconds is None
    minutes = (row.idle_seconds or 0) // 60
    return is_finished, -minutes, not row.repeated_mistake, row.student.label.casefold()


def _is_secret(log: ActivityLog) -> bool:
    """Return whether it is a poll that is still open, whose marks would give its answer away."""
    return log.kind is ActivityKind.POLL and log.phase is ActivityPhase.OPEN


def _repeated_mistake(lab: Lab, student: int) -> str:
    """Return a mistake that a student has made twice or more in the lab, or "" if there is none.

    One that shows in the latest activity comes first, and then the one that was made most often.
    """
    names = Counter(
        mistake.name
        for log in lab.activities
        if student in log.answered and not _is_secret(log)
        for mistake in log.answered[student].marks.mistakes
    )
    repeated = [name for name, times in names.most_common() if times >= _FEWEST_REPEATS]
    current = [name for name in repeated if name in _latest_mistakes(lab, student)]
    return next(iter(current or repeated), "")


def _latest_mistakes(lab: Lab, student: int) -> set[str]:
    """Return the names of a student's mistakes in the latest activity, unless those are secret."""
    log = lab.latest
    if log is None or student not in log.answered or _is_secret(log):
        return set()
    return {mistake.name for mistake in log.answered[student].marks.mistakes}


def table_cells(lab: Lab, connected: Container[int], now: float) -> list[Sequence[str]]:
    """Return the table of names as it is shown, with its heading as the first row."""
    log = lab.latest
    table: list[Sequence[str]] = [("student", "answered", "right", "idle", "repeated mistake")]
    for row in student_rows(lab, connected, now):
        progress = right = ""
        if log and row.marks:
            progress = f"{row.marks.answered} of {row.marks.out_of}"
            right = "hidden" if _is_secret(log) else str(row.marks.right)
            if log.kind is ActivityKind.EXAM and row.marks.is_finished:
                progress = "handed in"
                right += f" of {row.marks.out_of}"
        elif log:
            progress = "none"
        idle = _idle_text(row.idle_seconds) if row.is_here else "left"
        mistake = row.repeated_mistake
        if mistake and mistake not in _latest_mistakes(lab, row.student.number):
            mistake = f"earlier: {mistake}"
        table.append((row.student.label, progress, right, idle, mistake))
    return table


def table_lines(
    lab: Lab, connected: Container[int], now: float, as_shown: Callable[[str], str]
) -> list[str]:
    """Return a line on what the table of names is about, its heading, and then its rows.

    `as_shown` gives a text in the terminal's characters, so that the columns can be lined up.
    """
    rows = [[as_shown(cell) for cell in row] for row in table_cells(lab, connected, now)]
    about = as_shown(lab.latest.started.title if lab.latest else "Nothing has been set yet.")
    return [about, *in_columns(rows, gap=2, measure=width_of)]


def _idle_text(seconds: int | None) -> str:
    if seconds is None:
        return ""
    return f"{seconds} s" if seconds < 60 else f"{seconds // 60} min"


def csv_text(lab: Lab, now: float) -> str:
    """Return the table as CSV: a row for each student, and columns for each activity."""
    heading = ["student", "account", "answered", "right", "idle_seconds", "repeated_mistake"]
    for log in lab.activities:
        columns = ["answer", "right"]
        if log.kind is not ActivityKind.POLL:
            columns = ["answered", "right", "out_of", "finished"]
        heading += [f"{log.kind.value}_{log.number}_{column}" for column in columns]
    rows = sorted(student_rows(lab, (), now), key=lambda row: row.student.label.casefold())
    return escaped_table([heading, *(_csv_row(lab, row) for row in rows)], is_for_a_file=True)


def _csv_row(lab: Lab, row: StudentRow) -> list[object]:
    student = row.student
    all_marks = []
    details: list[object] = []
    for log in lab.activities:
        answered = log.answered.get(student.number)
        if answered is None:
            details += ["", ""] if log.kind is ActivityKind.POLL else [0, "", "", "no"]
            continue
        marks = answered.marks
        all_marks.append(marks)
        if log.kind is ActivityKind.POLL:
            is_number = _NUMBER.fullmatch(marks.choice)  # as text, -3 would be taken for a formula
            details += [Decimal(marks.choice) if is_number else marks.choice, marks.right]
        else:
            finished = "yes" if marks.is_finished else "no"
            details += [marks.answered, marks.right, marks.out_of, finished]
    return [
        student.name or student.account,
        student.account,
        sum(marks.answered for marks in all_marks),
        sum(marks.right for marks in all_marks),
        "" if row.idle_seconds is None else row.idle_seconds,
        row.repeated_mistake,
        *details,
    ]
