"""Deciding which words in a text are the letters of unknown leaves.

A reader makes an unknown of any word that stands where a value should and could be a letter. Once
the tree is read, `Letters.settle` looks at them all together, and refuses those that are more
likely to be mistakes.
"""

import re
from collections.abc import Collection, Sequence

from tutor.core.draft import Draft, drafts_in_level_order
from tutor.core.naming import has_letters_like_names, names_around_letters
from tutor.core.values import UNKNOWNS, can_be_letter
from tutor.formats.literal import Atom
from tutor.system.errors import SourceError, TutorError
from tutor.system.text import listed, quoted

SHORT_LETTER = r"[A-Za-z](?:_?[0-9]{1,3})?"  # A, b, V12 or v_1
_LIKE_A_NUMBER = r"[OoIl][0-9]*"  # typed or scanned in place of 0 and 1
_MOST_LISTED = 8  # letters, in a note


def read_letters(option: object) -> tuple[str, ...]:
    """Return the letters in an option such as `A,B`, `A B` or `["A", "B"]`, or () for None.

    Raise TutorError if it lists none, or a word that cannot be a letter.
    """
    if option is None:
        return ()
    text = ",".join(map(str, option)) if isinstance(option, list | tuple) else str(option)
    words = re.findall(r"[^\s,;]+", text)
    if not words and not isinstance(option, list | tuple):
        raise TutorError("No letters are listed. List them like A,B,C.")
    for word in words:
        if not can_be_letter(word):
            raise TutorError(
                f"{quoted(word)} cannot be an unknown's letter. Use a name of up to 8 characters, "
                "such as A or V1, that is no number and no word such as min or and."
            )
    return tuple(dict.fromkeys(words))


def is_short_letter(word: str) -> bool:
    """Return whether a word is like `A` or `V1`, which can be an unknown without being listed."""
    return bool(re.fullmatch(SHORT_LETTER, word))


def looks_like_a_number(word: str) -> bool:
    """Return whether a word, such as `O` or `l2`, may be a mistyped number."""
    return bool(re.fullmatch(_LIKE_A_NUMBER, word))


def doubtful_letters(letters: Collection[str], has_numbers: bool) -> set[str]:
    """Return those of a tree's letters that are read as they stand only if the text confirms them.

    They are words such as `foo`; an `O` or an `l2` among numbers, with no letter like it; and X, Y
    and Z with no other capital, which are read as x, y and z.
    """
    short = set(filter(is_short_letter, letters))
    plain = {
        letter for letter in short if letter.lower() not in UNKNOWNS
        if not (has_numbers and looks_like_a_number(letter))
    }  # fmt: skip
    plain_lengths = set(map(len, plain))
    has_other_capital = any(letter[0].isupper() for letter in plain)
    doubtful = set(letters) - short
    for letter in short - plain:
        if letter.lower() not in UNKNOWNS:
            if len(letter) not in plain_lengths:
                doubtful.add(letter)
        elif letter.isupper() and not has_other_capital:
            doubtful.add(letter)
    return doubtful


class Letters:
    """What is known about the letters in one text."""

    def __init__(self, listed_letters: Sequence[str] = ()) -> None:
        # From `--letters` or a `letters:` line, each with the offset of that line.
        self.listed: dict[str, int | None] = dict.fromkeys(listed_letters)
        self.undefined_name_error: SourceError | None = None  # for the first such name
        self._confirmed: set[str] = set()
        self._undefined_names: dict[str, None] = {}  # a set that keeps its order

    def add_setting(self, setting: Atom) -> None:
        """Add the letters on a `letters:` line. Raise SourceError if they cannot be letters."""
        try:
            self.listed |= dict.fromkeys(read_letters(setting.text), setting.offset)
        except TutorError as error:
            raise SourceError(str(error), setting.offset) from None

    def confirm(self, word: Atom) -> None:
        """Record that the text itself calls a word a letter. Raise SourceError if it cannot be."""
        if not can_be_letter(word.text):
            raise SourceError(f"{quoted(word.text)} cannot be an unknown's letter.", word.offset)
        self._confirmed.add(word.text)

    def is_certain(self, word: str) -> bool:
        """Return whether a word is an unknown even where it could be a name that is undefined."""
        return word in self.listed or word in UNKNOWNS

    def is_possible(self, word: str) -> bool:
        """Return whether a word is an unknown if it stands where only a leaf can."""
        return word in self.listed or is_short_letter(word)

    def take_undefined_name(self, node: Draft, error: SourceError) -> None:
        """Make a node that has only a name the unknown of that name, or else raise `error`.

        A line may have been forgotten. So unless the name is certain to be a letter, `settle`
        still raises the error if any leaf has a value.
        """
        name = node.name or ""
        if not self.is_certain(name):
            if can_be_letter(name):
                error.args = (f"{error} If it is an unknown leaf, add --letters {name}.",)
            if self.listed or not is_short_letter(name):
                raise error
            self.undefined_name_error = self.undefined_name_error or error
            self._undefined_names[name] = None
        node.extra = name
        node.name = None

    def settle(self, root: Draft) -> list[str]:
        """Check the letters of a tree that has been read, and return any notes on them.

        Raise SourceError for a word that is unlikely to be an unknown, or a listed one that is not.
        """
        drafts = drafts_in_level_order(root)
        leaves = [draft for draft in drafts if not draft.children]
        notes = self._settle_undefined_names(root, leaves)
        if self.listed:
            self._settle_listed(drafts)
        unknowns = [(leaf, leaf.extra) for leaf in leaves if isinstance(leaf.extra, str)]
        if not unknowns:
            return notes
        has_numbers = any(leaf.value is not None for leaf in leaves)
        doubtful = doubtful_letters({letter for _, letter in unknowns}, has_numbers)
        doubtful -= {*self.listed, *self._confirmed}
        for leaf, letter in unknowns:
            if letter not in doubtful:
                continue
            if letter.lower() not in UNKNOWNS:
                raise SourceError(
                    f"{quoted(letter)} is not a number. Write it like 3, -2.5 or inf. "
                    f"If it is an unknown leaf, add --letters {letter}.",
                    leaf.offset,
                )
            leaf.extra = letter.lower()
        _mark_automatic_names(drafts)
        letters = {str(leaf.extra) for leaf, _ in unknowns}.difference(UNKNOWNS)
        return notes + self._notes_on_surprises(drafts, letters, has_numbers)

    def _notes_on_surprises(
        self, drafts: Sequence[Draft], letters: set[str], has_numbers: bool
    ) -> list[str]:
        """Return a note for a lone letter such as `e5`, and for each that is also a node's name."""
        notes = []
        if has_numbers and len(letters) == 1:
            for letter in letters.difference(self.listed, self._confirmed):
                if letter.islower() and letter[-1].isdigit():
                    notes.append(f"{letter} is not a number, so it is read as an unknown leaf.")
        for draft in drafts:
            if draft.name in letters and draft.name != draft.extra:
                notes.append(
                    f"{draft.name} is both an unknown and the name of another node. The two are "
                    "not connected."
                )
        return notes

    def _settle_undefined_names(self, root: Draft, leaves: Sequence[Draft]) -> list[str]:
        """Return a note if every leaf is only a name. Raise SourceError if just some are."""
        error = self.undefined_name_error
        if error is None:
            return []
        if not root.children or not all(isinstance(leaf.extra, str) for leaf in leaves):
            raise error
        self.undefined_name_error = None
        names = list(self._undefined_names)
        shown = listed(names[:_MOST_LISTED], len(names))
        return [f"No leaf is given a value, so each name is read as an unknown: {shown}."]

    def _settle_listed(self, drafts: Sequence[Draft]) -> None:
        """Fill each blank leaf that is named by a listed letter, and check that all are used."""
        used = set()
        named: dict[str, Draft] = {}
        for draft in drafts:
            if draft.name in self.listed:
                if draft.children:
                    problem = f"{draft.name} has children, so it cannot be an unknown leaf."
                    raise SourceError(problem, draft.offset)
                if draft.value is None and draft.extra is None:
                    draft.extra = draft.name
                named[draft.name] = draft
            if isinstance(draft.extra, str):
                used.add(draft.extra)
        for letter, offset in self.listed.items():
            if letter in used:
                continue
            if letter in named:
                problem = f"{letter} is listed as an unknown, but that leaf is given a value."
                raise SourceError(problem, named[letter].offset)
            problem = f"{letter} is listed as an unknown, but no leaf has that letter."
            if letter.swapcase() in used:
                problem += f" Did you mean {letter.swapcase()}?"
            raise SourceError(problem, offset)


def _mark_automatic_names(drafts: Sequence[Draft]) -> None:
    """If a text has only the names that the tutor would give, let them give way to new letters."""
    unknowns = {
        node: draft.extra for node, draft in enumerate(drafts) if isinstance(draft.extra, str)
    }
    if not has_letters_like_names(unknowns):
        return
    automatic = names_around_letters([None] * len(drafts), (), unknowns)
    if all(draft.name in (None, name) for draft, name in zip(drafts, automatic, strict=True)):
        for draft in drafts:
            draft.has_automatic_name = True
