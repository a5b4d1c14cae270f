"""Deciding whether the words in nested lists are the names of nodes, or unknown leaves.

A list may begin with its node's name, as in `[A, 3, 5]`, and a list of pairs may be edges, as in
`[(A, B), (B, 3)]`. But in an exam's `[[5, A], [B, 9]]` every letter is a leaf.
"""

import re
from collections import Counter
from collections.abc import Sequence

from tutor.core.draft import Draft, drafts_in_level_order
from tutor.formats.context import ReadingContext
from tutor.formats.letters import is_short_letter
from tutor.formats.literal import Atom, DictLiteral, Item, ListLiteral, walk_items
from tutor.formats.parsing.edges import Row, as_edge_rows
from tutor.formats.parsing.kinds import KINDS_BY_NAME
from tutor.formats.parsing.rules import rule_named

_MOST_SUGGESTED = 12  # letters, after `--letters` in a note


def _is_type(word: Atom) -> bool:
    """Return whether a word is a player or a rule."""
    return word.text.lower() in KINDS_BY_NAME or rule_named(word.text) is not None


def _is_word(item: Item) -> bool:
    """Return whether an item could only be a name or a letter."""
    return isinstance(item, Atom) and not item.is_value and not _is_type(item)


def _letters_flag(words: Sequence[str]) -> str:
    """Return the flag that would make these words unknown leaves."""
    letters = list(dict.fromkeys(words))
    more = ",…" if len(letters) > _MOST_SUGGESTED else ""
    return f"--letters {','.join(letters[:_MOST_SUGGESTED])}{more}"


# Lists of pairs


def are_rows_of_leaves(context: ReadingContext, tree: ListLiteral) -> bool:
    """Return whether rows that have the form of an edge list are nodes with letters for leaves.

    Add a note if they are read as edges but could well be either.
    """
    rows = as_edge_rows(tree)
    if not rows:
        return False
    letters = context.letters
    if any(row[0].text in letters.listed for row in rows):
        return True
    words = [cell for row in rows for cell in row if not cell.is_value]
    if all(_is_type(row[0]) for row in rows) and len(rows) > 1 and any(map(_is_word, words)):
        return all(letters.is_possible(word.text) for word in filter(_is_word, words))
    if not all(letters.is_possible(word.text) for word in words):
        return all(row[0].is_value for row in rows)  # no row defines a name, so one is mistyped
    is_written_as_edges = any(word.is_quoted for word in words) or any(
        isinstance(row, ListLiteral) and row.bracket != tree.bracket for row in tree.items
    )
    begin_with_numbers = all(row[0].is_value for row in rows)
    if words and begin_with_numbers and not is_written_as_edges:
        return True
    if not _are_edges(rows, is_written_as_edges):
        return True
    if not is_written_as_edges:
        flag = _letters_flag([word.text for word in words])
        context.add_note(f"Each inner list is read as an edge. If it is leaves, add {flag}.")
    return False


def _are_edges(rows: Sequence[Row], is_written_as_edges: bool) -> bool:
    """Return whether the names in the rows join them up, as those of an edge list do."""
    row_counts = Counter(row[0].text for row in rows)
    children = [cell for row in rows for cell in row[1:]]
    has_link = any(not child.is_value and child.text in row_counts for child in children)
    has_repeated_name = any(not row[0].is_value and row_counts[row[0].text] > 1 for row in rows)
    if has_link and has_repeated_name:
        return True
    roots = row_counts.keys() - {child.text for child in children if not child.is_value}
    if any(Atom(root, 0).is_value and row_counts[root] == 1 for root in roots) and len(roots) == 1:
        return False  # as in [[5, A], [A, 9]]
    if is_written_as_edges and (has_link or has_repeated_name):
        return True
    defined = set(row_counts)
    if len(row_counts) < len(rows):  # a row may be a parent, a child and that child's value
        defined.update(row[1].text for row in rows if len(row) == 3 and row[2].is_value)
    return len(row_counts.keys() - {child.text for child in children}) == 1 and all(
        child.is_value or child.is_unknown or child.text in defined for child in children
    )


# Nested lists


def has_letters_for_leaves(context: ReadingContext, tree: ListLiteral) -> bool:
    """Return whether every word in nested lists is a leaf, even one that begins a list.

    That is so if all are like `A` or `V1` and some stand where no name can, unless the lists
    plainly begin with names. Add a note if the root's first word could be its name.
    """
    if not re.search("[A-Za-z]", context.text):
        return False
    contents = []
    for item in walk_items(tree):
        if isinstance(item, DictLiteral):
            return False
        if isinstance(item, ListLiteral):
            contents.append(_without_types(item))
    letters = context.letters
    words = [item for items in contents for item in items if isinstance(item, Atom)]
    if not all(letters.is_possible(word.text) for word in filter(_is_word, words)):
        return False
    later = (item for items in contents for item in items[1:] if isinstance(item, Atom))
    if len(tree.items) == 1 and _is_word(tree.items[0]):
        return True  # `[A]` has nothing for a name to belong to
    if not any(
        _is_word(word) and not word.is_unknown and word.text not in letters.listed for word in later
    ):
        return False
    first, *others = contents[0] or [tree]
    all_begin_with_words = all(items and _is_word(items[0]) for items in contents)
    if all_begin_with_words and sum(isinstance(item, ListLiteral) for item in others) > 1:
        if tree.bracket == "[" and not letters.listed:  # Lisp's lists always begin with a name
            flag = _letters_flag([word.text for word in filter(_is_word, words)])
            context.add_note(
                f"The first word of each list is read as its name. If all are leaves, add {flag}."
            )
        return False
    if isinstance(first, Atom) and _is_word(first) and first.text not in letters.listed:
        context.add_note(
            f"{first.text} is read as an unknown leaf. If it is the root's name, list the "
            "unknowns with --letters."
        )
    return True


def _without_types(brackets: ListLiteral) -> list[Item]:
    """Return a list's items, without the player and the rule with which it may begin."""
    items = brackets.items
    while items and isinstance(items[0], Atom) and not items[0].is_value and _is_type(items[0]):
        items = items[1:]
    return items


def note_possible_letters(context: ReadingContext, tree: ListLiteral, root: Draft) -> None:
    """Add a note if the names in a tree such as `[A, 3, 5]` may have been meant as leaves.

    They are plainly names if they are quoted, or if every node of a deeper tree has one.
    """
    first = tree.items[0]
    if not isinstance(first, Atom) or first.is_value or first.is_quoted or context.letters.listed:
        return
    drafts = drafts_in_level_order(root)
    names = [draft.name for draft in drafts if draft.name]
    inner = [draft for draft in drafts if draft.children]
    all_are_named = len(inner) > 1 and all(draft.name for draft in inner)
    if names and all(map(is_short_letter, names)) and not all_are_named:
        context.add_note(
            f"{names[0]} begins a list, so it is read as that node's name. If it is an unknown "
            f"leaf, add {_letters_flag(names)}."
        )


# The letters x, y and z


def has_unknown_leaves(context: ReadingContext, tree: Item) -> bool:
    """Return whether x, y and z in these brackets are unknown leaves, and not names of nodes.

    They are leaves in a tree that has no other word, unless they stand as only names do. Add a
    note if one of them could well be either.
    """
    if not isinstance(tree, ListLiteral) or not re.search(r"(?i)\b[xyz]\b", context.text):
        return False
    if context.letters.listed:
        return False
    letters = _unknown_letters(tree)
    if not letters or _letters_stand_as_names(tree, len(letters)):
        return False
    possible_names = [word for word in _first_words(tree) if word.is_unknown]
    if any(word is tree.items[0] or word.is_quoted for word in possible_names):
        context.add_note(
            f"{possible_names[0].text} is read as an unknown leaf. A node's name must be another "
            "word."
        )
    return True


def _letters_stand_as_names(tree: ListLiteral, letter_count: int) -> bool:
    """Return whether x, y or z begins the tree's lists in a way that only a name would."""
    root = tree.items[0]
    if isinstance(root, Atom) and root.is_unknown and (root.is_quoted or root.text.isupper()):
        return True
    if letter_count == 1:
        return False
    first_words = _first_words(tree)
    letters = [word for word in first_words if word.is_unknown]
    return letters == first_words or any(word.is_quoted for word in letters)


def _unknown_letters(tree: ListLiteral) -> set[str]:
    """Return those of x, y and z that a tree holds; or none, if it has a dict or another name."""
    letters = set()
    for item in walk_items(tree):
        if isinstance(item, DictLiteral):
            return set()
        if isinstance(item, Atom):
            if item.is_unknown:
                letters.add(item.text.lower())
            elif not item.is_value and not _is_type(item):
                return set()
    return letters


def _first_words(tree: ListLiteral) -> list[Atom]:
    """Return the first item of each list that begins with a word or a number."""
    lists = (item.items for item in walk_items(tree) if isinstance(item, ListLiteral))
    return [items[0] for items in lists if items and isinstance(items[0], Atom)]
