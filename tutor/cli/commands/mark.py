"""`mark`"""

import os
from itertools import chain
from typing import Any

import click

from tutor.cli.gradebook import (
    csv_target,
    feedback_folder,
    gradebook_options,
    roster_from,
    write_marks,
)
from tutor.cli.output import warn
from tutor.system.errors import TutorError
from tutor.system.files import user_path
from tutor.system.jobs import part, parts
from tutor.system.text import counted, printable

_SUMMARY = "summary.txt"


@click.command()
@click.argument("keys_dir", metavar="KEYS")
@click.argument("answers_dir", metavar="ANSWERS")
@click.option("--feedback", metavar="DIR", help="Write a page for each student there.")
@gradebook_options
def mark(keys_dir: str, answers_dir: str, **options: Any) -> None:
    """Mark a class: print CSV, and a summary.

    KEYS is the folder of that name which `worksheets` wrote. ANSWERS is a folder or a zip file,
    such as Canvas and Moodle export.
    """
    from tutor.system.folders import WHOLE_FOLDER, write_folder
    from tutor.worksheets.class_set import key_files, read_key
    from tutor.worksheets.feedback import feedback_page
    from tutor.worksheets.gradebook import marks_table, scores_of, with_scores
    from tutor.worksheets.marking import mark_class
    from tutor.worksheets.roster import file_key
    from tutor.worksheets.submissions import read_submissions
    from tutor.worksheets.summary import class_summary

    keys_folder, answers = user_path(keys_dir), user_path(answers_dir)
    if not (keys := key_files(keys_folder)):
        raise TutorError(f"There is no key in {printable(str(keys_folder))}. Use DIR/keys.")
    roster, target = roster_from(options, {*map(file_key, keys)}), csv_target(options)
    pages = feedback_folder(options, [_SUMMARY, *(f"{student}.html" for student in keys)], target)
    if os.path.exists(answers) and os.path.samefile(keys_folder, answers):  # a trial of the keys
        submissions = [file for file in read_submissions(answers) if file.path.suffix == ".txt"]
    else:
        submissions = read_submissions(
            answers, [path.with_suffix(".txt") for path in keys.values()]
        )
    stages = 3 if pages else 2
    with part(0, stages):
        sheets = [read_key(path) for path in parts([*keys.values()])]
    with part(1, stages):
        scripts = [*mark_class(sheets, submissions, roster, warn)]
    summary = "\n".join(class_summary(scripts))
    if roster:
        warn(roster.source)
    table = (
        with_scores(roster, scores_of(scripts), options["column"], warn)
        if roster
        else marks_table(scripts, bool(target))
    )
    write_marks(target, table)
    if pages:
        with part(2, stages):
            files = ((f"{each.sheet.student}.html", feedback_page(each)) for each in parts(scripts))
            write_folder(pages, chain(files, [(_SUMMARY, f"{summary}\n")]), private=WHOLE_FOLDER)
        warn(f"Wrote {counted(len(scripts), 'page')} of feedback in {pages}.")
    warn(f"\n{summary}")
