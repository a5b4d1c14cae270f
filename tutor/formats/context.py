"""The state of one reading: the text, and all that has been assumed or left unused so far."""

import re
from collections.abc import Sequence

from tutor.core.catalogue import NAMED_RULES, rule_class
from tutor.core.draft import Draft, drafts_in_level_order
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import ROOT, Kind
from tutor.formats.checks.misplaced_probabilities import check_names_are_not_probabilities
from tutor.formats.checks.unused_text import UnusedText, unknown_kind_error
from tutor.formats.document import Document
from tutor.formats.letters import Letters
from tutor.formats.literal import Atom
from tutor.formats.parsing.kinds import (
    OTHER_RULES,
    kind_mentioned_in,
    kind_named,
    mentions_other_rule,
)
from tutor.formats.parsing.rules import keyword_pattern, rule_named
from tutor.system.text import quoted

_MAX_NOTES = 10
# `min`, `min2`, `MIN_B` or `B (MIN)`; but not `min_cost`, which may be the name of a move.
_NAME_WITH_KIND = r"(?P<first>\D+?)(?:[_ -]?[0-9_]+|[_ -][A-Za-z][0-9]*)?|.*\((?P<last>\w+)\)"


class ReadingContext:
    """The text that a reader is given, and the notes and unused text that it reports."""

    def __init__(
        self,
        text: str,
        branching: tuple[int, ...] = (),
        folder: str | None = "",
        letters: Sequence[str] = (),
    ) -> None:
        self.text = text
        self.folder = folder  # where the text's file is; None if the text may name no file
        self.start = 0  # the offset of the tree, below any heading
        self.branching = branching  # a reader that uses it empties it
        self.letters = Letters(letters)
        self.title = ""
        self.first_player: Kind | None = None  # set if something beside the tree says who that is
        self.unused_text = UnusedText()
        self._notes: dict[str, None] = {}  # a set that keeps its order

    def add_note(self, note: str) -> None:
        """Tell the user how text with two ordinary meanings was read, and how to get the other.

        Text that would change the value and cannot be used gets an UnusableTextError instead.
        """
        self._notes[note] = None

    @property
    def notes(self) -> tuple[str, ...]:
        """The notes so far. If there are too many, the last only counts the rest."""
        notes = tuple(self._notes)
        if len(notes) <= _MAX_NOTES:
            return notes
        shown = notes[: _MAX_NOTES - 1]
        return (*shown, f"There are {len(notes) - len(shown):,} more notes.")

    def line_number_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def settle_letters(self, root: Draft) -> None:
        """Check the tree's unknown leaves. Raise SourceError for one that seems to be a mistake."""
        if self.letters.listed or re.search("[A-Za-z]", self.text):
            for note in self.letters.settle(root):
                self.add_note(note)

    def build_document(self, root: Draft) -> Document:
        """Return the finished document, in which a node called `min2` or the like has that kind.

        Raise UnusableTextError if any unused text would change the tree's value.
        """
        self.settle_letters(root)
        check_names_are_not_probabilities(self.text, root)
        unmarked = _named_nodes_without_kind(self.text, root)
        for draft in unmarked.values():
            _set_kind_from_name(draft)
        root.kind = root.kind or self.first_player
        tree = StoredTree(root)
        self.unused_text.check(root, tree)
        self._note_misleading_name(unmarked, tree)
        return Document(tree, title=self.title)

    def _note_misleading_name(self, unmarked: dict[int, Draft], tree: StoredTree) -> None:
        """Add a note on the first name that is half a rule, or mentions the wrong player."""
        for node, draft in unmarked.items():
            if (keyword := (draft.name or "").lower()) in NAMED_RULES:
                self.add_note(
                    f"{quoted(draft.name or '')} is read as a name only. The rule is written "
                    f"{rule_class(keyword).usage()}."
                )
                return
            kind = kind_mentioned_in(draft.name or "")
            if node != ROOT and kind and kind is not tree.turn_at(node):
                self.add_note(
                    f"{quoted(draft.name or '')} is read as a name only, and "
                    f"{tree.turn_at(node).value.upper()} moves there. If {kind.value.upper()} "
                    "does, mark that node as max or min."
                )
                return


def _named_nodes_without_kind(text: str, root: Draft) -> dict[int, Draft]:
    """Return, by number, the inner nodes that have a name but no kind.

    Return none if the text has no word that could name a kind.
    """
    if not re.search("[A-Za-z]{3}", text):
        return {}
    if not re.search(f"max|min|{OTHER_RULES}|{keyword_pattern()}", text.lower()):
        return {}
    return {
        node: draft
        for node, draft in enumerate(drafts_in_level_order(root))
        if draft.children and draft.name and draft.kind is None and draft.rule is None
    }


def _set_kind_from_name(draft: Draft) -> None:
    """Give a node the kind or rule that its name plainly states, as `min1` and `median` do.

    Raise UnusableTextError for a kind that is not supported, as in `B (avg)`.
    """
    name = draft.name or ""
    if not name.isalnum() or name.isalpha():  # `rank2` may well be one of `rank1`, `rank2`, ...
        draft.rule = rule_named(name)
    if draft.rule:
        draft.name = None
        return
    if match := re.fullmatch(_NAME_WITH_KIND, name):
        draft.kind = kind_named(match["first"] or "") or kind_named(match["last"] or "")
    if draft.kind is None and mentions_other_rule(name):
        raise unknown_kind_error(Atom(name, draft.offset or 0))
