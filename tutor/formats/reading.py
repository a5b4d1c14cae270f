"""From a text to a document.

Whatever would change the tree's value either goes into the tree or is refused. Text with two
ordinary meanings gets a note that says which was taken.
"""

import os
import re
from importlib import import_module

from tutor.core.tree import MAX, MIN, ROOT, Tree
from tutor.formats.document import MAX_IS_ASSUMED, Document
from tutor.formats.foreign import refuse_by_signs
from tutor.formats.heading import Heading
from tutor.formats.literal import COMMENT, without_comments
from tutor.formats.prose import says_min_is_first, speaks_of_chance, weigh_title
from tutor.formats.refusals import Example, Refusal, located
from tutor.formats.source import Source
from tutor.system.errors import SourceError, TutorError
from tutor.system.memory import collector_paused

_HEAD = 20_000  # characters
_SELF_CONTAINED = ("treefile", "cs188")  # these say who moves, whatever stands beside them
_WITH_OWN_COMMENTS = (*_SELF_CONTAINED, "python", "notebook", "tex", "mermaid")
_MAY_HOLD_A_PICTURE = (*_WITH_OWN_COMMENTS, "dot", "prolog")  # in a comment


def read_text(text: str, name: str = "", branching: tuple[int, ...] = ()) -> Document:
    """Read a tree in any form. An error gives `name`, the line and the column."""
    bare = re.sub(r"\n```\s*\Z", "", text) if "```" in text else text
    try:
        with collector_paused():  # it would double the time
            return _read(Source(bare, branching, os.path.dirname(os.path.expanduser(name))))
    except SourceError as error:
        raise TutorError(located(error, text, name)) from None


def _read(source: Source) -> Document:
    text = source.text
    heading = Heading(source)
    form = heading.read()
    document = _read_form(source, form, heading)
    if source.branching:
        source.note("--branching is ignored: it only shapes a flat list of leaves.")
    if "/" in text and form in ("outline", "treefile") and not document.tree.is_lazy:
        _note_counts(source, document.tree)
    notes = document.notes + source.notes
    if form not in _SELF_CONTAINED and _hints_at_min(text, source.start, document.tree):
        notes = (MAX_IS_ASSUMED, *(note for note in notes if note != MAX_IS_ASSUMED))
    if source.first_player is MIN and form in _SELF_CONTAINED:
        heading.options.setdefault("root", "min")
    if source.first_player:
        notes = tuple(note for note in notes if note != MAX_IS_ASSUMED)
    document = document._replace(title=document.title or heading.first_title, notes=notes)
    document = document.overridden({"root": heading.options.pop("root", None)})
    settings = document.settings.with_changes(**heading.options)
    document = document.set_to(settings, form == "treefile" or "algorithm" in heading.options)
    if document.tree.utilities:  # the text itself says so, and no algorithm may take them apart
        return document._replace(tree=document.tree.stored().with_values({}))
    return document


def _read_form(source: Source, form: str, heading: Heading) -> Document:
    """Run the form's reader. If it fails on a text of some other kind, name that kind instead."""
    text = source.text
    comments = [] if form in _SELF_CONTAINED else _first_comments(source)
    if form == "row" and heading.titles:
        _refuse_a_drawing(text, source.start)
    try:
        if form not in _SELF_CONTAINED:
            for title in heading.titles:
                weigh_title(source, title)
            if any(says_min_is_first(each[0], each.start() < source.start) for each in comments):
                source.first_player = MIN
        if "/*" in text and form not in _WITH_OWN_COMMENTS:
            _refuse_an_open_comment(text)
        document: Document = import_module(f"tutor.formats.readers.{form}").read(source)
    except SourceError as error:
        if form not in ("treefile", "notebook"):
            refuse_by_signs(text)
        if form not in _MAY_HOLD_A_PICTURE and error.offset is not None:
            _refuse_a_drawing(text, error.offset + 200)
        raise
    if any(speaks_of_chance(each[0]) for each in comments) and not document.tree.has_chance:
        source.note(
            "A comment speaks of chance, but no node is marked so, and the players take turns. "
            "A chance node is written as in [chance, 3, 5]."
        )
    return document


def _first_comments(source: Source) -> list[re.Match[str]]:
    """Return the comments above the tree and on its first line, where they may be about it all."""
    first_line = source.text[source.start : source.start + _HEAD].partition("\n")[0]
    head = source.text[: source.start] + first_line
    if not any(mark in head for mark in "#/%;"):
        return []
    return list(re.finditer(rf"{COMMENT}|(?<!\S)[%;].*", head))


def _hints_at_min(text: str, start: int, tree: Tree) -> bool:
    """Whether MAX has the root, though its name, a title or a comment speaks of MIN there."""
    head = text[:_HEAD].lower()
    if tree.kinds[ROOT] is not MAX or not any(word in head for word in ("min", "opponent")):
        return False
    other = r"(?<![a-z])(?:min(?:imi[sz]\w+)?|opponent)(?![a-z])"
    if re.search(other, f"{tree.name(ROOT).lower()} {without_comments(head[:start])}"):
        return True
    remarks = re.findall(r"(?:#|//|/\*|%|;).*", head)
    return any(
        re.search(other, clause)
        and re.search(r"\b(?:first|starts?|begins?|root|to move)\b", clause)
        for remark in remarks
        for clause in re.split(r",|\bthen\b", remark)
    )


def _refuse_a_drawing(text: str, end: int) -> None:
    from tutor.formats.drawings import refuse_a_drawing

    refuse_a_drawing(text, end)


def _note_counts(source: Source, tree: Tree) -> None:
    shares = re.findall(r"(?m)(?<![\w=/])([0-9]{1,9})/([0-9]{1,9})[)\]]? *$", source.text[:_HEAD])
    count = sum(int(wins) <= int(visits) for wins, visits in shares)
    if not tree.playout_counts and count > 1 and count >= sum(1 for _ in tree.leaves()):
        source.note(
            f"Numbers such as {'/'.join(shares[0])} are read as fractions. If they are wins and "
            "visits, for MCTS, give the root its own too."
        )


def _refuse_an_open_comment(text: str) -> None:
    """Refuse a `/*` with no `*/`, if what it hides could be a part of the tree."""
    if not without_comments(f"{text}\n0").endswith(" "):
        return
    start = text.find("/*", max(0, text.rfind("*/") - 1))
    if re.search(r"(?i)[0-9∞]|\b(?:max|min|chance|inf)", text[start:]):
        problem = "This comment has no */, so it would hide the rest of the text."
        raise Refusal(problem, start, Example.LEAVES)
