"""The page that goes back to a student."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from tutor.classroom.assignments.adjustments import Adjustment
from tutor.classroom.assignments.exercise import TreeExercise, heading_of
from tutor.classroom.assignments.marking import MarkedExercise, MarkedSheet
from tutor.classroom.assignments.pages import SIGNS, figure_of, line_questions, paragraphs
from tutor.classroom.assignments.web_pages import Html, document, row, tag
from tutor.core import catalogue
from tutor.core.run import record_trace
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import MAX, ROOT
from tutor.core.values import show
from tutor.explain.working import worked_answer
from tutor.formats.document import Document
from tutor.formats.reading import read_text
from tutor.formats.writing import write_text
from tutor.learning.question import Question
from tutor.learning.result import Grading, Outcome, Result
from tutor.system.errors import TutorError
from tutor.system.text import capitalised, counted, listed, printable, shorten

_MOST_OTHER_ERRORS = 12
_LONGEST_ANSWER = 400
_LEGEND = (
    "Your answers are shown as they were read: a node marked x counts as skipped, with all below "
    "it. ✓ is right and ✗ is wrong. ~ follows from an earlier slip, and costs nothing. Nodes "
    "that you skipped by mistake earn nothing. Each part's marks are rounded down."
)
_HELD = "Not marked yet: your teacher is looking at your answers."


def _setting_flags(document: Document) -> Iterator[str]:
    """Yield the command-line flags that give a bare tree this document's settings."""
    settings = document.settings
    rules = {"convention": settings.preset} if settings.preset else settings.convention_rules
    chosen = {
        "algorithm": settings.algorithm,
        **rules,
        "order": settings.order,
        **settings.active_options,
    }
    for key, choice in chosen.items():
        option = catalogue.options()[key]
        if choice != option.default:
            yield f"--{option.flag_name}" if option.is_switch else f"--{option.flag_name}={choice}"
    if settings.depth_limit is not None:
        yield f"--depth={settings.depth_limit}"
    if document.tree.first_player is not MAX:
        yield "--root=min"


def replay_command(document: Document, step: int) -> str:
    """Return a command that opens this step. It holds the tree, as a list if that loses nothing."""
    tree = StoredTree(document.tree.stored().drafts()[ROOT])
    settings = document.settings
    whole = write_text(Document(tree, settings))
    arguments = [whole.strip()]
    with suppress(TutorError):
        short = write_text(Document(tree), "list").strip()
        again = (
            read_text(short)
            .with_overrides({"root": tree.first_player.value})
            .with_settings(settings)
        )
        if write_text(Document(again.tree, settings)) == whole:
            arguments = [short, *_setting_flags(document)]
    return shlex.join(["minimax-tutor", *arguments, "--step", str(step + 1)])


def _format_score(score: Fraction | None, out_of: Fraction) -> str:
    """Return a score as `3 / 5`; or "", if there is none."""
    return "" if score is None else f"{show(score)} / {show(out_of)}"


def _teachers_comment(adjustment: Adjustment | None) -> Iterator[Html]:
    """Yield a paragraph with the teacher's comment, if there is one."""
    if adjustment and adjustment.comment:
        lines = "\n".join(paragraphs(adjustment.comment))
        yield tag("p.comment", tag("b", "Your teacher writes: "), lines)


def _handed_in(marked: MarkedExercise, is_open: bool) -> Iterator[Html]:
    """Yield a folding box with what the student typed, if they typed anything."""
    if text := marked.section.typed_text():
        lines = "\n".join(map(printable, text.split("\n")))
        summary = tag("summary", tag("b", "What you handed in"))
        yield tag("details", summary, tag("pre", lines), open="open" if is_open else "")


def _answer_line(marked: MarkedExercise, question: Question, text: str) -> Html:
    """Return the line with a student's answer to one question, and its tick or cross."""
    results = marked.grading.in_part(question.part)
    if not question.break_down:
        results = [result for result in results if result.question.key == question.key]
    outcome = Outcome.RIGHT
    if any(result.is_error for result in results):
        outcome = Outcome.WRONG
    elif any(result.outcome is Outcome.CARRIED for result in results):
        outcome = Outcome.CARRIED
    sign = SIGNS[outcome].sign
    contents = [
        tag("code", f"{question.label} ="),
        tag("b", printable(shorten(text, _LONGEST_ANSWER))),
        tag(f"span.{outcome.value}", sign),
    ]
    if not question.slot:
        contents.insert(0, tag("span", question.prompt))
    return tag("p.line", *contents)


def _kind_of(error: Result) -> str:
    return "blank" if error.is_omission else "slip"


def _names_of(results: Sequence[Result]) -> str:
    """Return the first few of these questions' names as a list in words."""
    return listed([result.name for result in results[:_MOST_OTHER_ERRORS]], len(results))


def _errors(grading: Grading) -> Iterator[Html]:
    """Yield the student's slips with their explanations, and then what was left blank."""
    first = grading.first_error
    if first is None:
        return
    yield tag(
        "div.slip",
        tag("p", tag("b", f"First {_kind_of(first)}. "), f"{first.headline}."),
        *(tag("p", line) for line in paragraphs(first.explanation)),
    )
    if others := grading.slips[1:]:
        items = [f"{error.headline}. {error.explanation}" for error in others[:_MOST_OTHER_ERRORS]]
        if len(others) > len(items):
            items.append(f"And {counted(len(others) - len(items), 'more slip')}.")
        yield tag("p", tag("b", "Other slips"))
        yield tag("ul", *(tag("li", item) for item in items))
    if grading.omissions == [first]:
        return
    if blanks := [result for result in grading.omissions if not result.is_one_cut]:
        yield tag("p", tag("b", "Left blank: "), f"{_names_of(blanks)}.")
    if cuts := [result for result in grading.omissions if result.is_one_cut]:
        yield tag("p", f"In the part that you left blank, the search skips {_names_of(cuts)}.")


def _diagnosis(marked: MarkedExercise, exercise: TreeExercise) -> Iterator[Html]:
    """Yield the student's answers with their marks, and what went wrong."""
    texts = marked.section.texts()
    grading = marked.grading
    scores = marked.part_scores
    yield tag("figure", Html(figure_of(exercise, texts, grading.shown).svg))
    for letter, part in exercise.lettered_parts():
        instruction = f"{letter} {exercise.questions.instructions[part]}"
        yield row("p", instruction, _format_score(scores[part], exercise.marks[part]))
        for question in line_questions(exercise, part):
            yield _answer_line(marked, question, texts.get(question.label, ""))
    remarks = [*grading.notes(), *(result.comment for result in grading.results)]
    yield from (tag("p", remark) for remark in dict.fromkeys(remarks) if remark)
    if not marked.section.is_empty:
        yield from _errors(grading)
    for misconception in grading.misconceptions:
        name = tag("b", f"{capitalised(misconception.name)}. ")
        lesson = tag("code", f"minimax-tutor learn {misconception.lesson}")
        yield tag("p", name, f"{misconception.rule} The lesson: ", lesson)


def _worked_answer(exercise: TreeExercise, error: Result | None) -> Iterator[Html]:
    """Yield the key and the worked search, then a command that replays it from `error`."""
    questions = exercise.questions
    part = error.question.part if error else next(iter(exercise.marks))
    searched, which = exercise.generator.worked_document(exercise.document, part)
    trace = questions.solved_frame.trace
    if searched is not exercise.document:
        trace = record_trace(searched.tree, searched.settings)
    keys = [
        f"{question.label} = {question.solution}"
        for part in exercise.marks
        for question in line_questions(exercise, part)
    ]
    search = [f"The search of the tree {which}:", *worked_answer(trace, "")]
    working = "\n\n".join(filter(None, ["\n".join(keys), "\n".join(search)]))
    contents = [tag("summary", tag("b", "The worked answer")), tag("pre", working)]
    if len(questions.lines) < len(questions.questions):
        contents.insert(1, tag("figure", Html(figure_of(exercise, questions.solutions()).svg)))
    yield tag("details", *contents, open="open" if error else "")
    step = 0
    if error:
        step = len(trace) - 1 if error.question.step is None else error.question.step
    where = "step by step"
    if error:
        where = f"from the step that your first {_kind_of(error)} is about"
    yield tag("p", f"To replay it, {where}:")
    yield tag("pre", replay_command(searched, step))


def _exercise_feedback(sheet: MarkedSheet, marked: MarkedExercise) -> Iterator[Html]:
    """Yield all that the feedback page says about one exercise."""
    exercise = marked.exercise
    is_diagnosed = marked in sheet.diagnosed
    score = marked.score if sheet.teachers_score is None else None
    yield row("h2", heading_of(exercise, marked.number), _format_score(score, exercise.out_of))
    yield from (tag("p", line) for line in paragraphs(exercise.text))
    if isinstance(exercise, TreeExercise):
        yield tag("p.rules", exercise.rules)
    if marked.teachers_score is not None and not is_diagnosed:
        yield tag("p", "Your teacher marked this question by hand.")
    if not marked.section.typed_text() and marked.teachers_score is None:
        yield tag("p", "This question was not answered.")
    yield from _teachers_comment(marked.adjustment)
    if isinstance(exercise, TreeExercise) and is_diagnosed:
        yield from _diagnosis(marked, exercise)
    yield from _handed_in(marked, is_open=not is_diagnosed or marked.adjustment is not None)
    if isinstance(exercise, TreeExercise):
        yield from _worked_answer(exercise, marked.grading.first_error if is_diagnosed else None)


def feedback_page(marked: MarkedSheet) -> str:
    """Return a student's page. One who has no score may yet hand in, so theirs gives no answers."""
    sheet = marked.sheet
    score = _format_score(marked.score, sheet.out_of) if marked.is_marked else "not marked"
    body = [
        tag("p.course", sheet.course),
        row("h1", sheet.heading, score),
        tag("p.who", sheet.student_label),
    ]
    body += _teachers_comment(marked.adjustment)
    if marked.is_marked:
        if marked.diagnosed:
            body.append(tag("p", _LEGEND))
        for exercise in marked.exercises:
            body += _exercise_feedback(marked, exercise)
    else:
        body.append(tag("p", _HELD if marked.held else f"Not marked: {marked.problem}."))
        for exercise in marked.exercises:
            if shown := [
                *_teachers_comment(exercise.adjustment),
                *_handed_in(exercise, is_open=True),
            ]:
                body += [tag("h2", heading_of(exercise.exercise, exercise.number)), *shown]
    return document(f"{sheet.heading}: {sheet.student_label}", [tag("section", *body)])
