"""The `mark` command."""

import os
from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from typing import Any

import click

from tutor.classroom.assignments.adjustments import AdjustmentsFile
from tutor.classroom.assignments.class_marking import apply_adjustments, mark_class
from tutor.classroom.assignments.class_set import key_files, read_key
from tutor.classroom.assignments.feedback import feedback_page
from tutor.classroom.assignments.marking import MarkedSheet
from tutor.classroom.assignments.marks_table import marks_table, scores_of
from tutor.classroom.assignments.review import Review
from tutor.classroom.assignments.summary import class_summary
from tutor.classroom.gradebooks.gradebook import with_scores
from tutor.classroom.gradebooks.roster import Roster, file_key
from tutor.classroom.submissions import Submission, read_submissions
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
from tutor.system.folders import WHOLE_FOLDER, write_folder
from tutor.system.jobs import in_stages, progress_stage
from tutor.system.memory import collector_paused
from tutor.system.text import counted, printable

_SUMMARY_FILE = "summary.txt"
_MAX_HELD_LISTED = 20


@click.command()
@click.argument("keys_dir", metavar="KEYS")
@click.argument("answers_dir", metavar="ANSWERS")
@click.option(
    "--review", is_flag=True, help="First go through the held answers, and change any score."
)
@click.option("--feedback", metavar="DIR", help="Write a page for each student in this folder.")
@gradebook_options
@screen_options
def mark(keys_dir: str, answers_dir: str, review: bool, **options: Any) -> None:
    """Mark a class's answers: print the scores as CSV, and a summary.

    KEYS is the `keys` folder that `worksheets` wrote. ANSWERS is a folder or a zip file, such as
    Canvas and Moodle export.

    Answers that are not understood are held, with no score, until you give one with --review. Your
    scores and comments are kept in KEYS/adjustments.csv, which you can also edit. Its columns are
    id, question (a number, or all), score and comment.
    """
    keys_folder = user_path(keys_dir)
    keys = key_files(keys_folder)
    if not keys:
        raise TutorError(
            f"There is no key in {printable(str(keys_folder))}. KEYS must be the `keys` folder "
            "that `worksheets` wrote."
        )
    roster = roster_from(options, set(map(file_key, keys)))
    target = csv_target(options)
    page_names = [f"{student}.html" for student in keys]
    pages_folder = feedback_folder(options, [_SUMMARY_FILE, *page_names], target)
    submissions = _read_answers(user_path(answers_dir), keys_folder, keys)

    stage_count = 3 if pages_folder else 2
    with progress_stage(0, stage_count):
        sheets = [read_key(path) for path in in_stages(list(keys.values()))]
    adjustments_file = AdjustmentsFile(keys_folder, sheets)
    if target and os.path.realpath(target) == os.path.realpath(adjustments_file.path):
        raise TutorError("-o would overwrite your adjustments. Give it another name.")
    adjustments = adjustments_file.read()
    if review:
        require_writable(adjustments_file.path)
    with progress_stage(1, stage_count), collector_paused():
        marked_sheets = mark_class(sheets, submissions, roster, warn)
    apply_adjustments(marked_sheets, adjustments)
    if review:
        _run_review(Review(marked_sheets, adjustments_file), options)

    _write_scores(marked_sheets, roster, target, options)
    summary = "\n".join(class_summary(marked_sheets))
    if pages_folder:
        with progress_stage(2, stage_count):
            _write_feedback(pages_folder, marked_sheets, summary)
    warn(f"\n{summary}")


def _read_answers(answers: Path, keys_folder: Path, keys: Mapping[str, Path]) -> list[Submission]:
    """Return the files to mark. The keys' model answers count only if ANSWERS is KEYS itself."""
    if os.path.exists(answers) and os.path.samefile(keys_folder, answers):
        return [file for file in read_submissions(answers) if file.path.suffix == ".txt"]
    return read_submissions(answers, [path.with_suffix(".txt") for path in keys.values()])


def _run_review(review: Review, options: dict[str, Any]) -> None:
    """Let the teacher go through the answers, on the full screen or line by line."""
    # Marking without --review starts sooner without the front ends.
    from tutor.cli.launch import Launcher
    from tutor.session.session import Session

    launcher = Launcher(options, Session())
    if launcher.is_plain:
        # Imported here because the full screen starts sooner without it.
        from tutor.plain.review import ReviewDialogue

        with launcher.plain_console(use_stderr=True) as console:  # standard output is for the CSV
            ReviewDialogue(console, launcher.session, review).run()
    else:
        launcher.run_full_screen("practise", review)
    warn(review.exit_message())


def _write_scores(
    marked_sheets: list[MarkedSheet],
    roster: Roster | None,
    target: Path | None,
    options: dict[str, Any],
) -> None:
    """Write the roster with the scores in it, or else a table of marks, and list held sheets."""
    if roster:
        warn("\n".join(roster.notes()))
        scores = scores_of(marked_sheets)
        table = with_scores(roster, scores, options["column"], options["replace_scores"], warn)
    else:
        table = marks_table(marked_sheets, is_for_a_file=target is not None)
    write_marks(target, table)
    if roster or target:  # otherwise the printed table gives the reasons
        held = [marked for marked in marked_sheets if marked.held]
        for marked in held[:_MAX_HELD_LISTED]:
            warn(f"Held: {marked.sheet.student_label}: {marked.review}")


def _write_feedback(folder: Path, marked_sheets: list[MarkedSheet], summary: str) -> None:
    """Write each student's page of feedback, and the class's summary, in a private folder."""
    pages = (
        (f"{marked.sheet.student}.html", feedback_page(marked))
        for marked in in_stages(marked_sheets)
    )
    write_folder(folder, chain(pages, [(_SUMMARY_FILE, f"{summary}\n")]), private=WHOLE_FOLDER)
    warn(f"Wrote {counted(len(marked_sheets), 'page')} of feedback in {folder}.")
