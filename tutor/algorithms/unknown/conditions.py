"""What minimax and alpha-beta do on a tree with letters, as conditions on those letters.

When the search comes to a node, MAX can already get the best of the earlier children of the MAX
nodes above it, and MIN likewise. The node is pruned just if MIN's choice is no better for MAX than
MAX's own. That holds of the children's true values, so no search is needed.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

from tutor.algorithms.unknown.formulas import (
    Condition,
    Formula,
    Inequality,
    condition_text,
    extreme,
    formula_text,
    junction,
    negation,
)
from tutor.algorithms.unknown.simplifier import Simplifier, repeated_letters
from tutor.algorithms.unknown.solver import Solver, TooHardError
from tutor.algorithms.unknown.tidying import tidied
from tutor.core.catalogue import DEFAULT, EXHAUSTIVE
from tutor.core.move_order import MoveOrder
from tutor.core.node_rules import is_player_node, player_rule
from tutor.core.options import LET
from tutor.core.settings import Settings
from tutor.core.tree import MAX, MIN, ROOT, Kind, Tree
from tutor.core.values import Value
from tutor.explain import phrases

MOST_LEAVES = 128
MOST_REPEATED_LETTERS = 10
_MOST_NODES = 4 * MOST_LEAVES
# For the solver to find parts of a condition that the rest imply. Any that it misses do no harm.
_TIDYING_BUDGET = 20_000


def why_no_conditions(tree: Tree, settings: Settings) -> str:
    """Return a sentence on why this search cannot be given as conditions, or nothing if it can."""
    scope = "Conditions on several unknowns are for"
    other_options = settings.active_options.keys() - {LET}
    if settings.algorithm not in (EXHAUSTIVE, DEFAULT) or other_options:
        search = settings.describe(is_brief=True)
        return f"{scope} plain minimax and alpha-beta, and this is {search}."
    if settings.algorithm == DEFAULT and (settings.prune, settings.fail) == ("strict", "hard"):
        return f"{scope} other conventions: strict fail-hard cuts depend on where leaves stand."
    move_order = MoveOrder(tree, settings)
    nodes = list(islice(move_order.postorder(), _MOST_NODES + 1))
    leaves = [node for node in nodes if not move_order.children(node)]
    for node in nodes:
        if move_order.children(node) and not is_player_node(tree, node):
            decider = phrases.decider_at(tree, node)
            return (
                f"{scope} trees where players choose, but {decider} decides at {tree.name(node)}."
            )
    if len(nodes) > _MOST_NODES or len(leaves) > MOST_LEAVES:
        return f"{scope} trees of up to {MOST_LEAVES} leaves and {_MOST_NODES} nodes."
    for leaf in leaves:
        if leaf not in tree.unknowns and tree.value(leaf) is None:
            return f"{scope} trees with no blanks, but {tree.name(leaf)} is blank."
    letters = [tree.unknowns[leaf] for leaf in leaves if leaf in tree.unknowns]
    if len(repeated_letters(letters)) > MOST_REPEATED_LETTERS:
        return f"{scope} trees in which at most {MOST_REPEATED_LETTERS} letters are repeated."
    return ""


class EarlierChoices(NamedTuple):
    """The values of the children that each player has finished, on the way down to a node."""

    of_max: list[Formula]
    of_min: list[Formula]
    nearest: Kind  # the player who has the lowest of those children


class TreeConditions:
    """The formulas and conditions of one search, which `why_no_conditions` must allow.

    The letters in `known` are taken as those numbers. The others stand for any finite number.
    """

    def __init__(self, tree: Tree, settings: Settings, known: Mapping[str, Value] = {}) -> None:
        self.tree = tree
        self.move_order = MoveOrder(tree, settings)
        self.makes_cuts = settings.algorithm != EXHAUSTIVE
        self._cuts_on_equality = settings.prune == "equal"

        contents: dict[int, Value | str] = {}
        for node in self.move_order.postorder():
            if not self.move_order.children(node):
                letter = tree.unknowns.get(node)
                contents[node] = known.get(letter, letter) if letter else tree.value(node) or 0
        self.leaves = sorted(contents, key=tree.path)  # that the search may read, from the left
        self.letters = [letter for letter in tree.letters if letter in contents.values()]
        self.has_only_letters = all(isinstance(content, str) for content in contents.values())
        self._simplifier = Simplifier(list(contents.values()))
        self._formulas: dict[int, Formula] = dict(contents)
        self._pruned_when: dict[int, Condition] = {}

    # Values and moves

    def formula(self, node: int = ROOT) -> Formula:
        """Return the minimax value of a node that the search may reach."""
        if node not in self._formulas:
            whole = self._best_of(node, self.move_order.children(node))
            self._formulas[node] = self._simplifier.formula(whole)
        return self._formulas[node]

    def _best_of(self, parent: int, children: Sequence[int]) -> Formula:
        """Return the value of the best of some of a node's children, written from the left."""
        function = player_rule(self.tree.kinds[parent]).function
        return extreme(function, map(self.formula, sorted(children)))

    @cached_property
    def moves(self) -> dict[int, Condition]:
        """When each child of the root is the best move, from the left. A tie goes to the first."""
        solver = Solver(_TIDYING_BUDGET)
        children = self.move_order.reachable_children(ROOT)
        return {child: tidied(self._is_chosen(child), solver) for child in children}

    def _is_chosen(self, child: int) -> Condition:
        """Return when a child is better than all before it, and as good as all after it."""
        sign = player_rule(self.tree.kinds[self.tree.parents[child]]).cut_sign
        holds_its_lead = self._compared(child, sign, self.move_order.siblings_after(child))
        return junction("and", [self.leads(child), holds_its_lead])

    def leads(self, child: int) -> Condition:
        """Return when a child is better for its parent's player than all those searched before."""
        parent = self.tree.parents[child]
        siblings = self.move_order.children(parent)
        sign = player_rule(self.tree.kinds[parent]).strict_cut_sign
        return self._compared(child, sign, siblings[: siblings.index(child)])

    def _compared(self, child: int, sign: str, rivals: Sequence[int]) -> Condition:
        """Return a child's comparison with the best of some siblings; True if there are none."""
        if not rivals:
            return True
        best_rival = self._best_of(self.tree.parents[child], rivals)
        return self._simplifier.comparison(Inequality(self.formula(child), sign, best_rival))

    # Pruning

    def earlier_choices(self, node: int) -> EarlierChoices:
        """Return what each player could have chosen before the search comes to a node."""
        choices: dict[Kind, list[Formula]] = {MAX: [], MIN: []}
        nearest = MAX
        for parent, child in pairwise(self.tree.lineage(node)):
            siblings = self.move_order.children(parent)
            if earlier := siblings[: siblings.index(child)]:
                nearest = self.tree.kinds[parent]
                choices[nearest] += map(self.formula, sorted(earlier))
        return EarlierChoices(choices[MAX], choices[MIN], nearest)

    def cut_test(self, node: int) -> Inequality:
        """Return the comparison of the two players' earlier choices that would prune a node."""
        choices = self.earlier_choices(node)
        for_max = self._simplifier.formula(extreme("max", choices.of_max))
        for_min = self._simplifier.formula(extreme("min", choices.of_min))
        test = Inequality(for_min, "≤" if self._cuts_on_equality else "<", for_max)
        return test if choices.nearest is MIN else test.mirrored()

    def pruned_when(self, node: int) -> Condition:
        """Return when a node that the search may reach is pruned, itself or with an ancestor."""
        if node not in self._pruned_when:
            choices = self.earlier_choices(node)
            if self.makes_cuts and (choices.of_max or choices.of_min):
                self._pruned_when[node] = self._simplifier.comparison(self.cut_test(node))
            else:
                self._pruned_when[node] = False
        return self._pruned_when[node]

    @cached_property
    def nothing_pruned(self) -> Condition:
        """When the search reads every leaf. If it reads a last child, it has read the others."""
        last_leaves = [
            leaf
            for leaf in self.leaves
            if leaf != ROOT and not self.move_order.siblings_after(leaf)
        ]
        all_read = junction("and", [negation(self.pruned_when(leaf)) for leaf in last_leaves])
        return tidied(all_read, Solver(_TIDYING_BUDGET))

    def letters_read(self) -> set[str]:
        """Return the letters that the search reads for some values."""
        return {
            letter
            for leaf in self.leaves
            if isinstance(letter := self.formula(leaf), str) and self.pruned_when(leaf) is not True
        }

    def how_often_pruned(self, node: int) -> str:
        """Return `never`, `sometimes` or `always`."""
        condition = self.pruned_when(node)
        return condition_text(condition) if isinstance(condition, bool) else "sometimes"

    def why_pruned_or_not(self, node: int) -> str:
        """Return a sentence on why a node is never, sometimes or always pruned."""
        if not self.makes_cuts:
            return "Minimax never cuts."
        choices = self.earlier_choices(node)
        condition = self.pruned_when(node)
        if not (choices.of_max or choices.of_min):
            return "The search comes to it before any test is made."
        if condition is False and not choices.of_max:
            return "No MAX node above it has finished a child by then, so α is still -∞."
        if condition is False and not choices.of_min:
            return "No MIN node above it has finished a child by then, so β is still ∞."
        test = self.cut_test(node)
        for_min, _, for_max = test if choices.nearest is MIN else test.mirrored()
        reason = (
            f"By then MAX has a choice worth {formula_text(for_max)}, "
            f"and MIN has one worth {formula_text(for_min)}"
        )
        if isinstance(condition, bool):
            return f"{reason}, and {condition_text(test)} is {condition_text(condition)} true."
        return f"{reason}."

    # Examples

    def values_that_prune(self, node: int) -> dict[str, Value] | None:
        """Return a value for each letter so that a node is pruned, or None if it never is.

        If it can be, the node is skipped by a cut of its own parent, and not with an ancestor.
        """
        pruned = self.pruned_when(node)
        if pruned is False:
            return None
        parent_is_reached = negation(self.pruned_when(self.tree.parents[node]))
        by_its_parent = junction("and", [parent_is_reached, pruned])
        try:
            values = Solver(_TIDYING_BUDGET).example(by_its_parent, self.letters)
        except TooHardError:
            values = None
        return Solver().example(pruned, self.letters) if values is None else values

    def ordinary_values(self) -> dict[str, Value]:
        """Return a value for each letter, with which every leaf is read if that is easily had."""
        try:
            values = Solver(_TIDYING_BUDGET).example(self.nothing_pruned, self.letters)
        except TooHardError:
            values = None
        return values or {letter: number for number, letter in enumerate(self.letters, start=1)}
