"""`mark`"""

from __future__ import annotations

import os
from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tutor.cli.gradebook import (
    csv_target,
    feedback_folder,
    gradebook_options,
    roster_from,
    write_marks,
)
from tutor.cli.options import screen_options
from tutor.cli.output import warn
from tutor.system.errors import TutorError
from tutor.system.files import require_writable, user_path
from tutor.system.jobs import part, parts
from tutor.system.memory import collector_paused
from tutor.system.text import counted, printable

if TYPE_CHECKING:
    from tutor.classroom.assignments.review import Review
    from tutor.classroom.submissions import Submission

_SUMMARY = "summary.txt"
_MOST_HELD_TOLD = 20


def _submissions(answers: Path, keys_folder: Path, keys: Mapping[str, Path]) -> list[Submission]:
    from tutor.classroom.submissions import read_submissions

    if os.path.exists(answers) and os.path.samefile(keys_folder, answers):  # a trial of the keys
        return [file for file in read_submissions(answers) if file.path.suffix == ".txt"]
    return read_submissions(answers, [path.with_suffix(".txt") for path in keys.values()])


def _run_review(review: Review, options: dict[str, Any]) -> None:
    from tutor.cli.launch import Launcher
    from tutor.session.session import Session

    launcher = Launcher(options, Session())
    if launcher.is_plain:
        from tutor.plain.review import Reviewer

        with launcher.console(is_on_error_stream=True) as console:  # the CSV follows on the other
            Reviewer(console, launcher.session, review).run()
    else:
        launcher.show("practise", review)
    warn(review.parting_words())


@click.command()
@click.argument("keys_dir", metavar="KEYS")
@click.argument("answers_dir", metavar="ANSWERS")
@click.option(
    "--review", is_flag=True, help="First go through the answers that are held for you, or any."
)
@click.option("--feedback", metavar="DIR", help="Write a page for each student there.")
@gradebook_options
@screen_options
def mark(keys_dir: str, answers_dir: str, review: bool, **options: Any) -> None:
    """Mark a class: print CSV, and a summary.

    KEYS is the folder of that name which `worksheets` wrote. ANSWERS is a folder or a zip file,
    such as Canvas and Moodle export.

    Answers that are not understood are held, with no score, until you give one with --review. Your
    scores and comments are kept in KEYS/adjustments.csv, which you can also edit. Its columns are
    id, question (a number, or all), score and comment.
    """
    from tutor.classroom.assignments.adjustments import AdjustmentsFile
    from tutor.classroom.assignments.class_marking import apply_adjustments, mark_class
    from tutor.classroom.assignments.class_set import key_files, read_key
    from tutor.classroom.assignments.feedback import feedback_page
    from tutor.classroom.assignments.marks_table import marks_table, scores_of
    from tutor.classroom.assignments.review import Review
    from tutor.classroom.assignments.summary import class_summary
    from tutor.classroom.gradebooks.gradebook import with_scores
    from tutor.classroom.gradebooks.roster import file_key
    from tutor.system.folders import WHOLE_FOLDER, write_folder

    keys_folder = user_path(keys_dir)
    keys = key_files(keys_folder)
    if not keys:
        raise TutorError(f"There is no key in {printable(str(keys_folder))}. Use DIR/keys.")
    roster = roster_from(options, set(map(file_key, keys)))
    target = csv_target(options)
    pages = feedback_folder(options, [_SUMMARY, *(f"{student}.html" for student in keys)], target)
    submissions = _submissions(user_path(answers_dir), keys_folder, keys)

    stages = 3 if pages else 2
    with part(0, stages):
        sheets = [read_key(path) for path in parts(list(keys.values()))]
    adjustments = AdjustmentsFile(keys_folder, sheets)
    if target and os.path.realpath(target) == os.path.realpath(adjustments.path):
        raise TutorError("That file holds your own scores. Give -o another name.")
    decided = adjustments.read()
    if review:
        require_writable(adjustments.path)
    with part(1, stages), collector_paused():
        marked_sheets = mark_class(sheets, submissions, roster, warn)
    apply_adjustments(marked_sheets, decided)
    if review:
        _run_review(Review(marked_sheets, adjustments), options)

    if roster:
        warn("\n".join(roster.notes()))
        scores = scores_of(marked_sheets)
        table = with_scores(roster, scores, options["column"], options["replace_scores"], warn)
    else:
        table = marks_table(marked_sheets, is_for_a_file=target is not None)
    write_marks(target, table)
    held = [marked for marked in marked_sheets if marked.held]
    for marked in held[:_MOST_HELD_TOLD] if roster or target else ():
        warn(f"Held: {marked.sheet.who}: {marked.review}")

    summary = "\n".join(class_summary(marked_sheets))
    if pages:
        with part(2, stages):
            files = ((f"{m.sheet.student}.html", feedback_page(m)) for m in parts(marked_sheets))
            write_folder(pages, chain(files, [(_SUMMARY, f"{summary}\n")]), private=WHOLE_FOLDER)
        warn(f"Wrote {counted(len(marked_sheets), 'page')} of feedback in {pages}.")
    warn(f"\n{summary}")
