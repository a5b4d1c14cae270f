"""The changes that a person can make. Each is worked out apart from what is open, so that it can
run in the background and be cancelled."""

import re
from random import Random
from typing import Any, NamedTuple

from tutor.core import editing
from tutor.core.algorithm import Algorithm
from tutor.core.move_order import MoveOrder
from tutor.core.options import BOUNDS, LET, NONE, QUIET_LEAVES
from tutor.core.stored_tree import NodeContent, StoredTree
from tutor.core.tree import CHANCE, MAX, MIN, PlayoutCounts, Tree
from tutor.core.unknowns import unknown_values
from tutor.core.values import UNKNOWNS, Value, parse_value, parse_values, show, show_ascii
from tutor.formats.document import Document
from tutor.formats.labels import read_kind, read_score
from tutor.formats.literal import Atom
from tutor.formats.probabilities import read_probability
from tutor.formats.shape import by_level
from tutor.games import WINS
from tutor.games.ordering import MOST_REORDERED, reordered, sorted_game
from tutor.games.position import Position
from tutor.games.tree import GameTree, Sorting
from tutor.games.unfolding import unfolded
from tutor.session.selection import next_leaf
from tutor.system.errors import TutorError
from tutor.system.jobs import tracked
from tutor.system.text import counted, listed, quoted

_NEXT_KIND = {MAX: MIN, MIN: CHANCE, CHANCE: MAX}


class Change(NamedTuple):
    document: Document
    what: str  # as in "Undid the new name."
    select: list[int] | None = None  # a path; None keeps the selection's
    news: str = ""
    clears_selection: bool = False
    is_fresh_start: bool = False  # nothing of the old values is left, so start again at step 1


def _edit(document: Document, tree: Tree, what: str, **details: Any) -> Change:
    # The point that a file makes about its tree may not hold for the edited one.
    gone = unknown_values(document.settings).keys() - {*tree.unknowns.values()}
    settings = (
        document.settings.with_changes(let=dict.fromkeys(gone, "?")) if gone else document.settings
    )
    return Change(
        document._replace(tree=tree, settings=settings, about="", notes=()), what, **details
    )


def split_values(text: str) -> list[str]:
    """A row such as `2,4,6`, `2 4 6` or `2;4;6`. Among semicolons, `2,5` is two and a half."""
    text = re.sub(r"^\[([^\[\]]*)\]$", r"\1", text.strip())
    has_tight_comma = re.search(r"\d,\d", text)
    if has_tight_comma and re.search(r";\s*\S", text) and not re.search(r",\s|,\d+[,.]", text):
        text = text.replace(",", ".")
    elif has_tight_comma and re.search(r";\s*\S|\d,0\d|\d[^\S\n]+[-+\d]", text):
        raise TutorError(
            f"The commas in {quoted(text)} could separate values, or be part of them. "
            "Write 2.5 and 1000, with commas or spaces between values."
        )
    if re.search(r"^[,;]|[,;]\s*[,;]", text):
        raise TutorError(f"A value is missing in {quoted(text)}. Write _ for a blank.")
    return re.findall(r"[^\s,;]+", text)


def next_to_fill(document: Document, node: int) -> int | None:
    """After a leaf, the next leaf; after an inner node, the next inner node in its row or below."""
    tree = document.tree
    if tree.is_leaf(node):
        return next_leaf(MoveOrder(tree, document.settings), node, 1)
    later = (other for other in range(node + 1, len(tree)) if not tree.is_leaf(other))
    following = next(later, None)
    is_needed = following is not None and (
        tree.depths[following] == tree.depths[node]
        or document.settings.implementation.needs_inner_evaluations
    )
    return following if is_needed else None


def _typed(tree: StoredTree, node: int, word: str, search: Algorithm) -> Value | NodeContent | None:
    is_tuple = search.uses_utilities
    if word in ("_", "?"):
        return None
    if (
        (tree.playout_counts or search.uses_playout_counts)
        and "/" in word
        and node not in tree.unknowns
    ):
        return read_score(word)
    if (is_tuple or word.lower() in UNKNOWNS) and (
        node in tree.playout_counts or not tree.is_leaf(node)
    ):
        raise TutorError("Only a leaf with no counts can be a tuple or an unknown.")
    if is_tuple and len(utilities := parse_values(word)) < 2:
        raise TutorError("Type a number for each player, such as 3,5.")
    return (
        utilities if is_tuple else word.lower() if word.lower() in UNKNOWNS else parse_value(word)
    )


def _shown(value: Value | NodeContent | None) -> str:
    if isinstance(value, PlayoutCounts | str):
        return str(value)
    return "?" if value is None else show(value)


def with_score(document: Document, node: int, text: str) -> Change:
    score = None if text == "_" else read_score(text)
    return _edit(
        document, editing.with_playout_counts(document.tree.stored(), node, score), "the counts"
    )


def with_values(document: Document, first: int, text: str) -> Change:
    """Set a leaf's value or a node's evaluation, and go on along the row if there are more."""
    tree, is_tuples = document.tree.stored(), document.settings.implementation.uses_utilities
    words = (
        (
            re.findall(r"[(\[][^()\[\]]*[)\]]|[^\s,;]+", text)
            if re.search(r"[(\[]", text)
            else [text]
        )
        if is_tuples
        else split_values(text)
    )
    values: dict[int, Value | NodeContent | None] = {}
    node: int | None = first
    for word in tracked(words, len(words)):
        if node is None:
            places = counted(len(values), "place")
            raise TutorError(
                f"That is {len(words):,} values, for {places} from {tree.name(first)} on. "
                "Nothing was changed."
            )
        try:
            values[node] = _typed(tree, node, word, document.settings.implementation)
        except TutorError as error:
            kept = (
                "Nothing was changed." if words[1:] else f"Node {tree.name(node)} keeps its value."
            )
            raise TutorError(f"{error} {kept}") from None
        node = next_to_fill(document, node)
    nodes = list(values) or [first]
    what, news = f"the value of {tree.name(first)}", ""
    if nodes[1:]:
        shown = [f"{tree.name(n)} = {_shown(values[n])}" for n in nodes[:4]]
        what, news = f"the {len(nodes):,} values", f"Set {listed(shown, len(nodes))}."
    if all(tree.extras.get(node, tree.value(node)) == value for node, value in values.items()):
        return Change(document, what, tree.path(nodes[-1]))
    return _edit(document, tree.with_values(values), what, select=tree.path(nodes[-1]), news=news)


def with_child(document: Document, node: int, _: str) -> Change:
    tree = document.tree.stored()
    place = [*tree.path(node), len(tree.children(node))]
    return _edit(document, editing.with_child(tree, node), "the new node", select=place)


def without(document: Document, node: int, _: str) -> Change:
    tree = document.tree.stored()
    changed, place = editing.without_node(tree, node), tree.path(node)
    place[-1] = min(place[-1], len(tree.siblings(node)) - 2)
    return _edit(document, changed, f"the deletion of {tree.name(node)}", select=place)


def shifted(document: Document, node: int, side: str) -> Change:
    if side not in ("left", "right"):
        raise TutorError("The side is left or right.")
    tree, by = document.tree.stored(), -1 if side == "left" else 1
    changed = editing.with_node_moved(tree, node, by)
    return _edit(document, changed, "the change of order", select=tree.path(node + by))


def renamed(document: Document, node: int, name: str) -> Change:
    return _edit(document, editing.with_name(document.tree.stored(), node, name), "the new name")


def with_move(document: Document, node: int, move: str) -> Change:
    changed = editing.with_move(document.tree.stored(), node, "" if move == "_" else move)
    return _edit(document, changed, "the move's label")


def with_kind(document: Document, node: int, word: str) -> Change:
    """Change a node to the kind that `word` names, or to the next kind if it is empty."""
    tree = document.tree.stored()
    kind = read_kind(Atom(word, 0)) or tree.kinds[node] if word else _NEXT_KIND[tree.kinds[node]]
    return _edit(document, editing.with_kind(tree, node, kind), "the change of player")


def with_probability(document: Document, node: int, text: str) -> Change:
    share = read_probability(Atom(text, 0, is_quoted=True)) or 0
    changed = editing.with_probability(document.tree.stored(), node, share)
    return _edit(document, changed, "the probability")


def with_setting(document: Document, key: str, choice: object) -> Change:
    if key == "wins":
        return _with_wins(document, str(choice))
    settings = document.settings.with_changes(**{key: choice})
    if problem := settings.unused_option_message([key]):
        raise TutorError(problem)
    if key == LET and (
        stray := unknown_values(settings).keys() - {*document.tree.unknowns.values()}
    ):
        raise TutorError(
            f"No leaf is {min(stray)}. In the editor, type {min(stray)} for a leaf's value."
        )
    if settings.is_on(QUIET_LEAVES) and not document.settings.is_on(QUIET_LEAVES):
        settings.implementation.validate(document.tree, settings)  # no edit could put that right
    changed, news = document if settings == document.settings else document.set_to(settings), ""
    if changed.tree is not document.tree:
        news = (
            "Each innermost group is now one leaf's utilities."
            if changed.tree.utilities
            else "The tuples are nodes and their leaves again."
        )
    return Change(changed, "the change of settings", None, news, clears_selection=True)


def _with_wins(document: Document, choice: str) -> Change:
    if not isinstance(document.tree, GameTree) or choice not in WINS:
        raise TutorError("Only a game has wins, and they are alike or quicker.")
    tree = GameTree(document.tree.position._replace(quick_wins=choice == "quicker"))
    news = "The moves are back in their usual order." if document.tree.sorting else ""
    return Change(document._replace(tree=tree), "the scoring of wins", None, news, True)


def with_random_values(document: Document, random: Random) -> StoredTree:
    """All that its search reads, of the kind that it reads, and within any bounds."""
    tree, settings = document.tree.stored(), document.settings
    players = (
        len(next(iter(tree.utilities.values()), (0, 0))) * settings.implementation.uses_utilities
    )
    tree = editing.with_random_leaves(tree, random, settings.option_range(BOUNDS), players)
    if settings.implementation.needs_inner_evaluations:
        return editing.with_random_evaluations(tree, random, settings.option_range(BOUNDS))
    return tree


def randomized(document: Document, random: Random) -> Change:
    """The same shape with random leaves and a random first player."""
    if document.tree.playout_counts:
        raise TutorError(
            "This tree holds counts so far, which random leaves would not bear out. "
            "Make a new tree."
        )
    changed = with_random_values(document, random).with_first_player(random.choice([MAX, MIN]))
    return _edit(document, changed, "the random leaves", is_fresh_start=True)


def with_unknown_at(document: Document, letter: str, value: Value) -> Change:
    settings = document.settings.with_changes(let=f"{letter}={show_ascii(value)}")
    return Change(document._replace(settings=settings), f"the move of {letter}")


def with_players_swapped(document: Document) -> Change:
    tree = document.tree.stored()
    changed = tree.with_first_player(tree.first_player.opponent)
    return _edit(document, changed, "the swap of MAX and MIN")


def in_order(document: Document, best_first: bool) -> Change:
    tree, settings = document.tree, document.settings
    changed: Tree
    if isinstance(tree, GameTree):
        changed = sorted_game(tree, Sorting(best_first, settings.depth, settings.order == "left"))
    else:
        changed = reordered(
            unfolded(tree, settings, MOST_REORDERED, "Reordering"), settings, best_first
        )
    news = f"Each player's {'best' if best_first else 'worst'} move now comes first."
    return _edit(document, changed, "the reordering", news=news, clears_selection=True)


def at_position(document: Document, position: Position) -> Change:
    changed = document._replace(tree=GameTree(position), title=position.title, about="", credit="")
    return Change(changed._replace(notes=()), "the new position", clears_selection=True)


def new_tree(like: Document, levels: int, branching: int, random: Random | None) -> Document:
    """A uniform tree under the same rules. Without `random` its leaves are blank."""

    document = Document(
        editing.blank_tree(by_level((branching,), levels, levels)),
        like.settings.with_changes(depth=None, let=NONE, playouts=NONE),
        "New tree",
    )
    return document._replace(tree=with_random_values(document, random)) if random else document
