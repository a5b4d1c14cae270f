"""Merging two versions of one question's answers, each a mapping from a label to its text."""

from collections.abc import Mapping

Answers = Mapping[str, str]


def merge(base: Answers, ours: Answers, theirs: Answers, *, they_may_erase: bool) -> dict[str, str]:
    """Return `ours` with the changes that `theirs` has made since `base`.

    Where both changed an answer, ours stands. An answer that `theirs` lacks is erased only if
    `they_may_erase`: an editor also drops every answer that was typed after it opened the file.
    """
    merged = dict(ours)
    for label in {*base, *theirs}:
        if label in ours and ours[label] != base.get(label):
            continue
        if label in theirs and theirs[label] != base.get(label):
            merged[label] = theirs[label]
        elif label not in theirs and they_may_erase:
            merged.pop(label, None)
    return merged


def loses_an_answer(before: Answers, after: Answers) -> bool:
    """Return whether any answer in `before` is missing or different in `after`."""
    return any(after.get(label) != text for label, text in before.items())
