"""What a lab's answers come to: totals with no names, and a table with them."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from tutor.classroom.gradebooks.csv_text import escaped_table
from tutor.classroom.live.journal import Student
from tutor.classroom.live.lab import ActivityLog, Lab
from tutor.classroom.live.messages import Kind, Phase
from tutor.classroom.live.work import Marks, Mistake
from tutor.render.terminal.chart import Bar
from tutor.system.text import counted

_MOST_MISTAKES_TO_TEACH = 5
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
    groups: dict[tuple[str, bool], list[Marks]] = {(right_answer, True): []}
    for marks in _marks_in(log):
        groups.setdefault((marks.choice, bool(marks.right)), []).append(marks)
    bars = []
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
    """Return a sentence on how many finished a round or an exam, and on their scores."""
    marks = _marks_in(log)
    finished = [mark for mark in marks if mark.is_finished]
    text = f"{len(marks)} began it, and {len(finished)} finished"
    if not finished:
        return f"{text}."
    mean = sum(mark.right / max(1, mark.out_of) for mark in finished) / len(finished)
    return f"{text}, with a mean score of {mean:.0%}."


def commonest_mistakes(logs: Iterable[ActivityLog]) -> list[tuple[Mistake, int]]:
    """Return the few mistakes that the most students made, each with the number of students."""
    made = dict.fromkeys(
        (student, mistake)
        for log in logs
        for student, answered in log.answered.items()
        for mistake in answered.marks.mistakes
    )
    return Counter(mistake for _student, mistake in made).most_common(_MOST_MISTAKES_TO_TEACH)


def summary_lines(lab: Lab) -> list[str]:
    """Return what to teach again, and how each skill and each activity went. It names nobody."""
    lines = [f"The lab {lab.name}, {lab.date}: {counted(len(lab.students), 'student')}."]
    mistakes = commonest_mistakes(lab.activities)
    lines += ["", "To teach again:" if mistakes else "No answer showed a known misconception."]
    for mistake, students in mistakes:
        lines.append(f"- {mistake.name}: {counted(students, 'student')}. {mistake.rule}")
        lines.append(f"  The lesson: minimax-tutor learn {mistake.lesson}")
    if skills := _skill_lines(lab):
        lines += ["", "Right answers, for each skill, the weakest first:", *skills]
    if lab.activities:
        lines += ["", "What was asked:"]
    for log in lab.activities:
        result = f"{poll_result(log)}." if log.kind is Kind.POLL else work_result(log)
        title = log.started.title
        lines.append(f"{log.number}. {title}{'' if log.kind is Kind.POLL else '.'} {result}")
    return lines


def _skill_lines(lab: Lab) -> list[str]:
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for log in lab.activities:
        for marks in _marks_in(log):
            for skill, verdicts in marks.skills:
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
    return log.kind is Kind.POLL and log.phase is Phase.OPEN


def _repeated_mistake(lab: Lab, student: int) -> str:
    """Return the mistake that a student has made most often, if they have made one twice."""
    names = Counter(
        mistake.name
        for log in lab.activities
        if student in log.answered and not _is_secret(log)
        for mistake in log.answered[student].marks.mistakes
    )
    for name, times in names.most_common(1):
        if times >= _FEWEST_REPEATS:
            return name
    return ""


def table_cells(lab: Lab, connected: Container[int], now: float) -> list[Sequence[str]]:
    """Return the table of names as it is shown, with its heading as the first row."""
    log = lab.latest
    table: list[Sequence[str]] = [("student", "answered", "right", "idle", "repeated mistake")]
    for row in student_rows(lab, connected, now):
        progress = right = ""
        if log and row.marks:
            progress = f"{row.marks.answered} of {row.marks.out_of}"
            right = "hidden" if _is_secret(log) else str(row.marks.right)
            if log.kind is Kind.EXAM and row.marks.is_finished:
                progress = "handed in"
                right += f" of {row.marks.out_of}"
        elif log:
            progress = "none"
        idle = _idle_text(row.idle_seconds) if row.is_here else "left"
        table.append((row.student.label, progress, right, idle, row.repeated_mistake))
    return table


def _idle_text(seconds: int | None) -> str:
    if seconds is None:
        return ""
    return f"{seconds} s" if seconds < 60 else f"{seconds // 60} min"


def csv_text(lab: Lab, now: float) -> str:
    """Return the table as CSV: a row for each student, and columns for each activity."""
    heading = ["student", "account", "answered", "right", "idle_seconds", "repeated_mistake"]
    for log in lab.activities:
        columns = ["answer", "right"]
        if log.kind is not Kind.POLL:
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
            details += ["", ""] if log.kind is Kind.POLL else [0, "", "", "no"]
            continue
        marks = answered.marks
        all_marks.append(marks)
        if log.kind is Kind.POLL:
            details += [marks.choice, marks.right]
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
