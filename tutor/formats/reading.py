"""Reading a document from text: detect the format, run its reader, and check the result.

Whatever would change the tree's value either goes into the tree or raises an error. Text with two
ordinary meanings gets a note that says which was taken.
"""

import os
import re
from collections.abc import Sequence
from importlib import import_module

from tutor.core.tree import MAX, MIN, ROOT, Tree
from tutor.formats.checks.prose import check_title, says_min_is_first, speaks_of_chance
from tutor.formats.checks.unsupported_formats import check_not_a_drawing, check_not_other_language
from tutor.formats.context import ReadingContext
from tutor.formats.detection import TextFormat
from tutor.formats.document import MAX_IS_ASSUMED, Document
from tutor.formats.errors import ExampleTree, UnusableTextError, format_error
from tutor.formats.heading import TextHeading
from tutor.formats.literal import COMMENT, without_comments
from tutor.system.errors import SourceError, TutorError
from tutor.system.memory import collector_paused

_SAMPLE_LENGTH = 20_000  # how many characters are searched for hints
# These say who moves, whatever stands beside them.
_SELF_CONTAINED = (TextFormat.TREEFILE, TextFormat.CS188)
_WITH_OWN_COMMENT_SYNTAX = (
    *_SELF_CONTAINED,
    TextFormat.PYTHON,
    TextFormat.NOTEBOOK,
    TextFormat.TEX,
    TextFormat.MERMAID,
)
_MAY_HAVE_COUNTS = (TextFormat.OUTLINE, TextFormat.TREEFILE, TextFormat.NAMED_BRACKETS)
_MAY_HAVE_A_DRAWING_IN_A_COMMENT = (*_WITH_OWN_COMMENT_SYNTAX, TextFormat.DOT, TextFormat.PROLOG)


def read_text(
    text: str, name: str = "", branching: tuple[int, ...] = (), letters: Sequence[str] = ()
) -> Document:
    """Read a tree in any format.

    `branching` gives a shape to a flat list of leaves, and the `letters` are unknown leaves.
    Raise TutorError with the file's `name`, the line and the column.
    """
    unfenced = re.sub(r"\n```\s*\Z", "", text) if "```" in text else text
    folder = os.path.dirname(os.path.expanduser(name))
    return _read(ReadingContext(unfenced, branching, folder, letters), text, name)


def read_received_text(text: str) -> Document:
    """Read a tree that another computer or account has sent. One that names a file is refused."""
    return _read(ReadingContext(text, folder=None), text, name="")


def _read(context: ReadingContext, text: str, name: str) -> Document:
    """Return the context's document, or raise TutorError with the place in the named text."""
    try:
        with collector_paused():  # garbage collection would double the time
            return _read_document(context)
    except SourceError as error:
        raise TutorError(format_error(error, text, name)) from None


def _read_document(context: ReadingContext) -> Document:
    """Read the heading and then the tree, and return them as one document with its notes."""
    text = context.text  # a reader may replace the context's copy
    heading = TextHeading(context)
    text_format = heading.read()
    document = _run_reader(context, text_format, heading)
    document = document._replace(
        title=document.title or heading.first_title,
        notes=_collect_notes(context, text, text_format, document),
    )
    if context.first_player is MIN and text_format in _SELF_CONTAINED:
        heading.options.setdefault("root", "min")
    document = document.with_overrides({"root": heading.options.pop("root", None)})
    document = document.with_settings(
        document.settings.with_changes(**heading.options),
        keep_algorithm=text_format is TextFormat.TREEFILE or "algorithm" in heading.options,
    )
    if document.tree.utilities:  # the text itself says so, and no algorithm may take them apart
        return document._replace(tree=document.tree.stored().with_values({}))
    return document


def _run_reader(context: ReadingContext, text_format: TextFormat, heading: TextHeading) -> Document:
    """Run the format's reader, taking account of the titles and comments around the tree.

    If it fails on a drawing or on a text in another language, raise an error that says so instead.
    """
    text = context.text
    if text_format is TextFormat.ROW and heading.titles:
        check_not_a_drawing(text, context.start)
        heading.check_titles_hold_no_leaves()
    comments = [] if text_format in _SELF_CONTAINED else _opening_comments(context)
    try:
        if text_format not in _SELF_CONTAINED:
            _apply_titles_and_comments(context, heading, comments)
        if "/*" in text and text_format not in _WITH_OWN_COMMENT_SYNTAX:
            _check_last_comment_is_closed(text)
        # Only the reader that is needed is imported, which speeds the start.
        reader = import_module(f"tutor.formats.readers.{text_format.value}")
        document: Document = reader.read(context)
    except SourceError as last_error:
        error = context.letters.undefined_name_error or last_error  # whichever came first
        if text_format not in (TextFormat.TREEFILE, TextFormat.NOTEBOOK):
            check_not_other_language(text)
        if text_format not in _MAY_HAVE_A_DRAWING_IN_A_COMMENT and error.offset is not None:
            check_not_a_drawing(text, error.offset + 200)
        raise error from None
    if any(speaks_of_chance(comment[0]) for comment in comments) and not document.tree.has_chance:
        context.add_note(
            "A comment mentions chance, but no node is marked as chance, so the players take "
            "turns. A chance node is written as in [chance, 3, 5]."
        )
    return document


def _apply_titles_and_comments(
    context: ReadingContext, heading: TextHeading, comments: list[re.Match[str]]
) -> None:
    """Check that no title holds a part of the tree, and obey a comment that puts MIN first."""
    for title in heading.titles:
        check_title(context, title)
    for comment in comments:
        if says_min_is_first(comment[0], is_above_the_tree=comment.start() < context.start):
            context.first_player = MIN


def _opening_comments(context: ReadingContext) -> list[re.Match[str]]:
    """Return the comments above the tree and on its first line, where they may be about it all."""
    first_line = context.text[context.start : context.start + _SAMPLE_LENGTH].partition("\n")[0]
    opening = context.text[: context.start] + first_line
    if not any(character in opening for character in "#/%;"):
        return []
    return list(re.finditer(rf"{COMMENT}|(?<!\S)[%;].*", opening))


def _check_last_comment_is_closed(text: str) -> None:
    """Raise UnusableTextError for a `/*` with no `*/`, if it could hide a part of the tree."""
    hides_an_added_line = without_comments(f"{text}\n0").endswith(" ")
    if not hides_an_added_line:
        return
    start = text.find("/*", max(0, text.rfind("*/") - 1))
    if re.search(r"(?i)[0-9∞]|\b(?:max|min|chance|inf)", text[start:]):
        problem = "This comment has no */, so it would hide the rest of the text."
        raise UnusableTextError(problem, start, ExampleTree.LEAVES)


def _collect_notes(
    context: ReadingContext, text: str, text_format: TextFormat, document: Document
) -> tuple[str, ...]:
    """Return the reader's notes, together with those that depend on the finished tree."""
    tree = document.tree
    if context.branching:
        context.add_note("--branching is ignored: it only shapes a flat list of leaves.")
    if text_format in _MAY_HAVE_COUNTS and "/" in text and not tree.is_lazy:
        _note_fractions_like_counts(context, tree)
    notes = document.notes + context.notes
    other_notes = tuple(note for note in notes if note != MAX_IS_ASSUMED)
    if context.first_player:
        return other_notes
    if text_format not in _SELF_CONTAINED and _hints_min_is_first(text, context.start, tree):
        return (MAX_IS_ASSUMED, *other_notes)
    return notes


def _hints_min_is_first(text: str, start: int, tree: Tree) -> bool:
    """Return whether MAX has the root, though its name, a title or a comment puts MIN there."""
    sample = text[:_SAMPLE_LENGTH].lower()
    if tree.turn_at(ROOT) is not MAX or not ("min" in sample or "opponent" in sample):
        return False
    min_word = r"(?<![a-z])(?:min(?:imi[sz]\w+)?|opponent)(?![a-z])"
    if re.search(min_word, f"{tree.name(ROOT).lower()} {without_comments(sample[:start])}"):
        return True
    return any(
        re.search(min_word, clause)
        and re.search(r"\b(?:first|starts?|begins?|root|to move)\b", clause)
        for comment in re.findall(r"(?:#|//|/\*|%|;).*", sample)
        for clause in re.split(r",|\bthen\b", comment)
    )


def _note_fractions_like_counts(context: ReadingContext, tree: Tree) -> None:
    """Add a note if every leaf is a fraction, such as 3/5, that could be wins and visits."""
    pattern = r"(?m)(?<![\w=/])([0-9]{1,9})/([0-9]{1,9})(?=[)\]]* *$|[,)])"
    fractions = re.findall(pattern, context.text[:_SAMPLE_LENGTH])
    count = sum(int(wins) <= int(visits) for wins, visits in fractions)
    if not tree.playout_counts and count > 1 and count >= sum(1 for _ in tree.leaves()):
        context.add_note(
            f"Numbers such as {'/'.join(fractions[0])} are read as fractions. If they are wins and "
            "visits, for MCTS, write the root's wins and visits too."
        )
