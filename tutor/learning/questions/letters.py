"""The questions on several unknown leaves: conditions on their letters, and the root's formula."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from random import Random
from string import ascii_uppercase
from typing import ClassVar

from tutor.algorithms.unknown.conditions import TreeConditions, why_no_conditions
from tutor.algorithms.unknown.formulas import (
    Condition,
    Extreme,
    Formula,
    Inequality,
    Junction,
    condition_text,
    evaluate,
    extreme,
    formula_text,
    holds,
    junction,
    letters_in,
    letters_in_condition,
    operands,
    operands_in_condition,
    shorter_formulas,
    values_text,
    when_text,
)
from tutor.algorithms.unknown.solver import equal
from tutor.core.editing import filled_tree
from tutor.core.frame import Frame
from tutor.core.node_rules import player_rule
from tutor.core.options import LET, NONE
from tutor.core.run import unsearched_frame
from tutor.core.settings import Settings
from tutor.core.stored_tree import StoredTree
from tutor.core.trace import Trace
from tutor.core.tree import NO_NODE, ROOT, Kind, Tree
from tutor.core.unknowns import free_letters, substitute_unknowns, with_blanks_as_letters
from tutor.core.values import Value, show
from tutor.explain import phrases
from tutor.formats.document import Document
from tutor.learning.answers.conditions import (
    condition_type,
    counter_example,
    differ_only_at_fractions,
    formula_type,
)
from tutor.learning.answers.entries import ROOT_LABELS
from tutor.learning.question import (
    BEST_MOVE,
    Misconception,
    Prediction,
    Question,
    StepContext,
)
from tutor.learning.questions.generator import Level, TreeSurvey, WrappingGenerator, rank
from tutor.learning.questions.rules import FIRST_MOVE_KEEPS_A_TIE
from tutor.learning.questions.tree_spec import TreeSpec, one_of, random_tree, shuffled
from tutor.system.errors import TutorError
from tutor.system.text import listed

CONDITIONS = "conditions"  # a skill, and a part of a sheet
FORMULAS = "formulas"  # a skill
FORMULA = "formula"
NOTHING_PRUNED = "nothing-pruned"

_LESSON = "letters"
_MOST_LEAVES_ASKED = 3
_MOST_OPERANDS = 32  # letters and numbers, in an answer that a student is asked to write
_MOST_LETTERS = 8  # different ones in such an answer: marking takes far longer with each one more
_MOST_OPERANDS_IN_PRACTICE = 8
_PRACTICE_SHAPES = ((2, 2, 2), (3, 2), (2, 3), (3, 2))
_CREDIT_FOR_WHOLE_NUMBERS = Fraction(1, 2)
_OTHER_STRICTNESS = {"<": "≤", "≤": "<", ">": "≥", "≥": ">"}
_OTHER_DIRECTION = {"<": ">", "≤": "≥", ">": "<", "≥": "≤"}

WRONG_TIE = Misconception(
    "the wrong sign for a tie",
    "Try equal values: one rule says whether they cut, and a tie goes to the first move.",
    _LESSON,
)
REVERSED_SIGN = Misconception(
    "a reversed sign", "MIN is content with small values, and MAX with large ones.", _LESSON
)
MISSING_TERM = Misconception(
    "leaving out a leaf that matters",
    "A node is worth the min or the max of all its children, letters and numbers alike.",
    _LESSON,
)
SWAPPED_FUNCTIONS = Misconception(
    "exchanging min and max",
    "A MAX node is worth the max of its children, and a MIN node the min.",
    _LESSON,
)


# What each misconception would answer


def _with_each_comparison(
    condition: Condition, change: Callable[[Inequality], Inequality]
) -> Condition:
    """Return a condition with the same change made to each of its comparisons."""
    if isinstance(condition, Junction):
        parts = [_with_each_comparison(part, change) for part in condition.parts]
        return junction(condition.word, parts)
    return condition if isinstance(condition, bool) else change(condition)


def _with_signs(condition: Condition, signs: Mapping[str, str]) -> Condition:
    return _with_each_comparison(condition, lambda old: old._replace(sign=signs[old.sign]))


def _with_functions_swapped(formula: Formula) -> Formula:
    if not isinstance(formula, Extreme):
        return formula
    other = "max" if formula.function == "min" else "min"
    return extreme(other, map(_with_functions_swapped, formula.parts))


def _shorter_conditions(condition: Condition) -> Iterator[Condition]:
    """Yield the condition with each of its comparisons, or each part of a side, left out."""
    if isinstance(condition, Inequality):
        yield from (condition._replace(left=side) for side in shorter_formulas(condition.left))
        yield from (condition._replace(right=side) for side in shorter_formulas(condition.right))
    elif isinstance(condition, Junction):
        for index, part in enumerate(condition.parts):
            others = [*condition.parts[:index], *condition.parts[index + 1 :]]
            yield junction(condition.word, others)
            for shorter in _shorter_conditions(part):
                yield junction(condition.word, [*others, shorter])


def _condition_predictions(right: Condition) -> Iterator[Prediction]:
    if isinstance(right, bool):
        return
    reversed_signs = _with_signs(right, _OTHER_DIRECTION)
    yield Prediction(WRONG_TIE, _with_signs(right, _OTHER_STRICTNESS))
    yield Prediction(REVERSED_SIGN, reversed_signs, habit="mirrored")
    yield Prediction(REVERSED_SIGN, _with_signs(reversed_signs, _OTHER_STRICTNESS), habit="denied")
    for index, shorter in enumerate(_shorter_conditions(right)):
        yield Prediction(MISSING_TERM, shorter, habit=(MISSING_TERM, index))


def _formula_predictions(right: Formula) -> Iterator[Prediction]:
    yield Prediction(SWAPPED_FUNCTIONS, _with_functions_swapped(right))
    for index, shorter in enumerate(shorter_formulas(right)):
        yield Prediction(MISSING_TERM, shorter, habit=(MISSING_TERM, index))


def _length(condition: Condition) -> int:
    """Return how many letters and numbers a condition is written with."""
    return len(list(operands_in_condition(condition)))


def _is_worth_asking(condition: Condition) -> bool:
    """Return whether a condition depends on the letters, and is short enough to write."""
    has_few_letters = len(letters_in_condition(condition)) <= _MOST_LETTERS
    return has_few_letters and 0 < _length(condition) <= _MOST_OPERANDS


def reads_several_letters(tree: Tree, settings: Settings) -> bool:
    """Return whether a search has conditions, and may read more than one letter with no value."""
    if len(free_letters(tree, settings)) < 2:
        return False
    tree, settings = substitute_unknowns(tree, settings)
    if why_no_conditions(tree, settings):
        return False
    return len(TreeConditions(tree, settings).letters_read()) > 1


def without_trial_values(tree: Tree) -> StoredTree:
    """Return a tree that was searched, without the values that the search gave its letters."""
    return StoredTree(tree.stored().with_values(tree.unknowns).drafts()[ROOT])


class LetteredTree:
    """A tree with several letters, and the questions on it."""

    def __init__(self, tree: Tree, settings: Settings) -> None:
        """The tree may be one that was searched, with some value for each letter."""
        if reason := why_no_conditions(tree, settings):
            raise TutorError(reason)
        self.tree = without_trial_values(tree)
        self.settings = settings
        self.conditions = TreeConditions(self.tree, settings)

    def context(
        self, node: int, hints: tuple[str, str], advice: str = ""
    ) -> Callable[[], StepContext]:
        """Return a `Question.context` function, which shows the tree before any search."""
        settings = self.settings
        rule = settings.implementation.main_rule(settings)
        situation = f"Alpha-beta, from the {settings.order}: {rule}. A letter can be any number."

        def context() -> StepContext:
            blank = unsearched_frame(self.tree, settings)
            return StepContext(node, blank, blank, f"{situation} {advice}".strip(), hints)

        return context

    # What can be asked

    def leaves_to_ask(self) -> list[int]:
        """Return the first few leaves whose pruning depends on the letters, each in its own way."""
        by_condition: dict[Condition, int] = {}
        for leaf in self.conditions.move_order.postorder():
            if leaf in self.conditions.leaves:
                condition = self.conditions.pruned_when(leaf)
                if _is_worth_asking(condition):
                    by_condition.setdefault(condition, leaf)
        return list(by_condition.values())[:_MOST_LEAVES_ASKED]

    def move_to_ask(self) -> int:
        """Return the last move whose choice depends on the letters, or NO_NODE."""
        moves = self.conditions.moves
        return max((move for move in moves if _is_worth_asking(moves[move])), default=NO_NODE)

    def can_ask(self, part: str) -> bool:
        """Return whether a part of a sheet has a question on this tree."""
        if part == CONDITIONS:
            return bool(self.leaves_to_ask())
        if part == BEST_MOVE:
            return self.move_to_ask() != NO_NODE
        if part == NOTHING_PRUNED:
            return _is_worth_asking(self.conditions.nothing_pruned)
        formula = self.conditions.formula()
        has_few_letters = len(letters_in(formula)) <= _MOST_LETTERS
        return has_few_letters and len(list(operands(formula))) <= _MOST_OPERANDS

    def questions(self, part: str) -> list[Question]:
        """Return the questions of a part of a sheet, or none if it cannot be asked."""
        if not self.can_ask(part):
            return []
        if part == CONDITIONS:
            return [self._pruned_question(leaf) for leaf in self.leaves_to_ask()]
        if part == BEST_MOVE:
            return [self._chosen_question(self.move_to_ask())]
        if part == NOTHING_PRUNED:
            return [self._nothing_pruned_question()]
        return [self._formula_question()]

    # The questions

    def _condition_question(
        self, right: Condition, label: str, part: str, reason: str, facts: tuple[str, str]
    ) -> Question:
        """Return a question whose answer is a condition, with no prompt or context yet.

        `facts` say what happens when the condition is true, and when it is false.
        """
        letters = self.conditions.letters
        answer_type = condition_type(letters, right)

        def explain(given: Condition) -> str:
            values = counter_example(given, right)
            if values is None:
                return reason
            verdict, fact = ("false", facts[0]) if holds(right, values) else ("true", facts[1])
            example = f"With {values_text(values)} your condition is {verdict}, but {fact}."
            if differ_only_at_fractions(given, right):
                return f"That is right for whole numbers only. {example}"
            return f"{example} {reason}"

        def partial_credit(given: Condition) -> Fraction:
            is_nearly_right = differ_only_at_fractions(given, right)
            return _CREDIT_FOR_WHOLE_NUMBERS if is_nearly_right else Fraction(0)

        return Question(
            label=label,
            answer_type=answer_type,
            answer=right,
            part=part,
            skill=CONDITIONS,
            explain=explain,
            partial_credit=partial_credit,
            predict=lambda: _condition_predictions(right),
        )

    def _pruned_question(self, leaf: int) -> Question:
        conditions = self.conditions
        name = phrases.node_name(self.tree, leaf)
        right = conditions.pruned_when(leaf)
        choices = conditions.why_pruned_or_not(leaf)
        question = self._condition_question(
            right,
            label=f"pruned {self.tree.name(leaf)}",
            part=CONDITIONS,
            reason=f"{choices} So it is pruned {when_text(right)}.",
            facts=(f"{name} is pruned", f"{name} is read"),
        )
        question.prompt = f"When is {name} pruned?"
        question.aliases = [f"{self.tree.name(leaf)} pruned", f"{self.tree.name(leaf)} is pruned"]
        rule = "Compare what MAX and MIN can each already get, on the way down to it."
        question.context = self.context(leaf, (rule, choices), question.answer_type.advice)
        return question

    def _chosen_question(self, move: int) -> Question:
        conditions = self.conditions
        name = phrases.move_name(self.tree, move)
        worths = self._worths_of_the_moves()
        question = self._condition_question(
            conditions.moves[move],
            label=f"chosen {self.tree.name(move)}",
            part=BEST_MOVE,
            reason=f"{worths} {FIRST_MOVE_KEEPS_A_TIE}",
            facts=(f"{name} is chosen", "another move is chosen"),
        )
        question.prompt = f"When is {name} the move chosen? On a tie, the first move is."
        question.aliases = [f"{self.tree.name(move)} chosen", f"{self.tree.name(move)} is chosen"]
        rule = "It must beat each earlier move, and be no worse than any later one."
        question.context = self.context(move, (rule, worths), question.answer_type.advice)
        return question

    def _nothing_pruned_question(self) -> Question:
        conditions = self.conditions
        cuts = [
            f"{phrases.node_name(self.tree, leaf)} {when_text(conditions.pruned_when(leaf))}"
            for leaf in self.leaves_to_ask()
        ]
        examples = f" It prunes {'; '.join(cuts)}." if cuts else ""
        rule = "Every test that could cut must fail."
        question = self._condition_question(
            conditions.nothing_pruned,
            label="nothing pruned",
            part=NOTHING_PRUNED,
            reason=f"{rule}{examples}",
            facts=("every leaf is read", "some leaf is pruned"),
        )
        question.prompt = "When is nothing pruned?"
        question.aliases = ("nothing is pruned", "none pruned", "no pruning")
        hints = (rule, f"Deny the condition for each cut.{examples}")
        question.context = self.context(ROOT, hints, question.answer_type.advice)
        return question

    def _worths_of_the_moves(self) -> str:
        """Return a sentence with the formula of each child of the root."""
        worths = [
            f"{phrases.node_name(self.tree, move)} is worth "
            f"{formula_text(self.conditions.formula(move))}"
            for move in self.conditions.moves
            if self.tree.name(move) != self.conditions.formula(move)
        ]
        return f"In letters, {listed(worths)}." if worths else ""

    def _formula_question(self) -> Question:
        right = self.conditions.formula()
        answer_type = formula_type(self.conditions.letters, right)
        player = player_rule(self.tree.kinds[ROOT])
        reason = f"{self._worths_of_the_moves()} {player.name} takes the {player.best}.".strip()

        def explain(given: Formula) -> str:
            values = counter_example(equal(given, right), True)
            if values is None:
                return reason
            opening = f"With {values_text(values)} your" if values else "Your"
            return (
                f"{opening} formula gives {show(evaluate(given, values))}, but the root is worth "
                f"{show(evaluate(right, values))}. {reason}"
            )

        rule = "Write min(…) for each MIN node and max(…) for each MAX node. Cuts change nothing."
        return Question(
            label="root",
            answer_type=answer_type,
            answer=right,
            part=FORMULA,
            skill=FORMULAS,
            prompt="What is the root worth, as a formula?",
            aliases=(*ROOT_LABELS, "value", "formula"),
            explain=explain,
            predict=lambda: _formula_predictions(right),
            context=self.context(ROOT, (rule, reason), answer_type.advice),
        )


class LetterQuestions(WrappingGenerator):
    """Asks when a leaf is pruned, a move is chosen or nothing is pruned, and for a formula."""

    option = LET
    lesson = _LESSON
    misconceptions: ClassVar[Sequence[Misconception]] = (
        WRONG_TIE,
        REVERSED_SIGN,
        MISSING_TERM,
        SWAPPED_FUNCTIONS,
    )
    levels: ClassVar[Mapping[str, Level]] = {
        "letters": Level(
            about="Several unknowns: when is a leaf pruned?",
            skills=(CONDITIONS, FORMULAS),
            exam_about="Several unknowns: conditions and a formula.",
            exam_parts=(FORMULA, CONDITIONS, BEST_MOVE),
        )
    }
    parts: ClassVar[Mapping[str, int]] = {
        FORMULA: 1,
        CONDITIONS: 4,
        NOTHING_PRUNED: 2,
        BEST_MOVE: 2,
    }
    extra_parts: ClassVar[Sequence[str]] = (NOTHING_PRUNED,)
    instructions: ClassVar[Mapping[str, str]] = {
        FORMULA: "Write the root's value with min, max, numbers and the letters.",
        CONDITIONS: "Give the condition under which each leaf is pruned, so that it is never "
        "read. Use <, <=, >, >=, min, max, and, or and brackets.",
        NOTHING_PRUNED: "Give the condition under which every leaf is read.",
        BEST_MOVE: "Give the condition on the letters that decides the move.",
    }
    sample_size = 300
    options_for_one_tree: ClassVar[Sequence[str]] = (LET,)

    def prepare_sheet(self, document: Document) -> Document:
        """Return the document with a letter at each blank leaf, and no value for any letter."""
        tree, settings = substitute_unknowns(document.tree, document.settings)
        if len(tree.letters) < 2:
            tree = document.tree
            settings = settings.with_changes(let=NONE)
        tree = with_blanks_as_letters(tree.stored())
        if not tree.unknowns:
            raise TutorError(
                "This tree has no unknown leaves. In the editor, type letters for some values."
            )
        if reason := why_no_conditions(tree, settings):
            raise TutorError(reason)
        if not TreeConditions(tree, settings).letters_read():
            raise TutorError("The search never reads a letter, so there is nothing to ask.")
        return document._replace(tree=tree, settings=settings)

    def prepare_practice(self, document: Document) -> Document:
        """Return the document as a sheet has it. Strict pruning is practised as fail-soft."""
        if (document.settings.prune, document.settings.fail) == ("strict", "hard"):
            note = "Strict fail-hard pruning has no conditions, so this is fail-soft."
            document = document._replace(
                settings=document.settings._replace(fail="soft"), notes=(*document.notes, note)
            )
        return self.prepare_sheet(document)

    def step_questions(self, trace: Trace, level: str, is_thorough: bool) -> Iterator[Question]:
        lettered = LetteredTree(trace.tree, trace.settings)
        for part in LetterQuestions.parts:
            yield from lettered.questions(part)

    def parts_for(self, document: Document) -> list[str]:
        lettered = LetteredTree(document.tree, document.settings)
        return [part for part in LetterQuestions.parts if lettered.can_ask(part)]

    def rules(self, document: Document) -> list[str]:
        return [
            *super().rules(document),
            "Each letter stands for any finite number, whole or not. Letters may be equal.",
            FIRST_MOVE_KEEPS_A_TIE,
        ]

    def part_questions(self, end: Frame, part: str) -> Iterable[Question]:
        return LetteredTree(end.tree, end.settings).questions(part)

    def random_practice_tree(self, random: Random, root: Kind) -> Tree:
        numbers: list[Value] = [*shuffled(random, range(1, 13))]
        tree = filled_tree(one_of(random, _PRACTICE_SHAPES), numbers, root)
        return _with_random_letters(tree, one_of(random, (2, 2, 3)), random)

    def is_worth_practising(self, document: Document) -> bool:
        """Return whether every part can be asked in a short answer, with some two-letter cut."""
        lettered = LetteredTree(document.tree, document.settings)
        conditions = lettered.conditions
        if not all(map(lettered.can_ask, LetterQuestions.parts)):
            return False
        cuts = [conditions.pruned_when(leaf) for leaf in lettered.leaves_to_ask()]
        answers = [*cuts, conditions.nothing_pruned, conditions.moves[lettered.move_to_ask()]]
        return (
            all(_length(answer) <= _MOST_OPERANDS_IN_PRACTICE for answer in answers)
            and any(len(letters_in_condition(cut)) > 1 for cut in cuts)
            and len(letters_in(conditions.formula())) == len(conditions.letters)
        )

    def random_document(self, spec: TreeSpec, settings: Settings, random: Random) -> Document:
        tree = _with_random_letters(random_tree(spec, settings, random), spec.letters, random)
        return Document(tree, settings)

    def survey(self, document: Document, parts: Sequence[str]) -> TreeSurvey:
        """Return a tree's survey. It is better if every letter matters, to the cuts as well."""
        lettered = LetteredTree(document.tree, document.settings)
        conditions = lettered.conditions
        cuts = [conditions.pruned_when(leaf) for leaf in lettered.leaves_to_ask()]
        possible = [part for part in LetterQuestions.parts if lettered.can_ask(part)]
        merit = rank(
            set(parts or possible) <= set(possible),
            *(part in possible for part in (CONDITIONS, BEST_MOVE, NOTHING_PRUNED)),
            len(conditions.letters_read()) == len(conditions.letters),
            len(cuts) > 1,
            any(len(letters_in_condition(cut)) > 1 for cut in cuts),
        )
        work = {"conditions": len(cuts), "terms in them": sum(map(_length, cuts))}
        answer = (*map(condition_text, cuts), formula_text(conditions.formula()))
        return TreeSurvey(work=work, move=NO_NODE, answer=answer, merit=lambda: merit)


def _with_random_letters(tree: Tree, count: int, random: Random) -> Tree:
    """Return the tree with A, B and so on at `count` of its leaves, in order from the left."""
    stored = tree.stored()
    leaves = list(stored.leaves())
    places = sorted(shuffled(random, range(len(leaves)))[:count])
    return stored.with_values(
        {leaves[place]: letter for place, letter in zip(places, ascii_uppercase, strict=False)}
    ).with_default_names()
