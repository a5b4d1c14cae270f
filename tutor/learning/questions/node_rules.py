"""The questions on a tree whose nodes have rules, such as `median`. None knows a rule by name."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import ClassVar

from tutor.core.catalogue import EXHAUSTIVE, NAMED_RULES, rule_class
from tutor.core.depth_first import require_values
from tutor.core.draft import Draft, RuleSpec
from tutor.core.editing import without_rules
from tutor.core.frame import Frame
from tutor.core.node_rules import is_player_node, player_rule
from tutor.core.run import true_values, unsearched_frame
from tutor.core.settings import Settings
from tutor.core.stored_tree import StoredTree
from tutor.core.trace import Trace
from tutor.core.tree import CHANCE, NO_NODE, ROOT, Kind, Tree
from tutor.core.values import Value, is_finite, show, simplify
from tutor.explain import phrases
from tutor.formats.document import Document
from tutor.learning.answers.numbers import is_close
from tutor.learning.question import (
    BEST_MOVE,
    VALUES,
    Answers,
    Misconception,
    Prediction,
    Question,
    StepContext,
)
from tutor.learning.questions import depth_first, rules
from tutor.learning.questions.generator import (
    Level,
    TreeSurvey,
    WrappingGenerator,
    rank,
    shown_misconceptions,
)
from tutor.learning.questions.tree_spec import TreeSpec, one_of, random_tree, shuffled
from tutor.render.terminal.highlights import VALUE
from tutor.system.errors import TutorError
from tutor.system.text import did_you_mean, listed, quoted

NODE_RULES = "node rules"  # a skill

_LESSON = "opponents"
_USUAL_ARGUMENT = "2"  # of a rule in a generated tree, if it takes one

IGNORING_THE_RULE = Misconception(
    "ignoring a node's rule",
    "A node with a rule follows it, even where its player has a better move.",
    _LESSON,
)
TAKING_THE_MEAN = Misconception(
    "averaging at a node with a rule",
    "Only chance averages all the children. Any other rule says which of them count.",
    _LESSON,
)


def _values_without_rules(tree: Tree, settings: Settings) -> Callable[[int], Value]:
    """Return a function that gives any node's value if each is left to its player."""
    return true_values(without_rules(tree.stored(), tree.rules), settings)


def _with_rules(tree: StoredTree, specs: Mapping[int, RuleSpec]) -> StoredTree:
    """Return the tree with these rules, by node. A number in one is never taken for a value."""
    values = {node: tree.value(node) for node in range(len(tree))}
    drafts = tree.drafts()
    for node, draft in enumerate(drafts):
        draft.value = None
        draft.rule = specs.get(node)
    return StoredTree(drafts[ROOT]).with_values(values)


def _rule_spec(text: str) -> RuleSpec:
    """Return the rule that a text such as `rank=2` names. Raise TutorError if there is none."""
    keyword, _, argument = (part.strip() for part in text.lower().partition("="))
    if keyword not in NAMED_RULES:
        usages = listed([rule_class(known).usage() for known in NAMED_RULES], joiner="or")
        hint = did_you_mean(keyword, NAMED_RULES) or f" It is {usages}."
        raise TutorError(f"{quoted(text)} is not a node rule.{hint}")
    return RuleSpec(keyword, argument)


def _has_a_choice(tree: Tree) -> bool:
    """Return whether the root's player is free to choose a move."""
    return is_player_node(tree, ROOT) and ROOT not in tree.rules


def _worths(end: Frame, nodes: Iterable[int]) -> str:
    """Return the values that some searched nodes returned, as `E = 3 and F = 5`."""
    return listed([f"{end.tree.name(node)} = {show(end.final_state(node).v)}" for node in nodes])


def _premise(tree: Tree, node: int) -> str:
    """Return the sentence on how a node gets its value."""
    if node in tree.rules:
        return tree.rules[node].premise(tree)
    name = phrases.node_name(tree, node)
    if tree.kinds[node] is CHANCE:
        return f"Chance decides at {name}, so it is worth the weighted average of its children."
    return f"{tree.kinds[node].name} moves at {name}, and has no rule to follow."


def _value_question(end: Frame, node: int) -> Question:
    """Return the question of a node's value. It may follow from the learner's values below it."""
    tree = end.tree
    children = end.move_order.children(node)

    def predict() -> Iterator[Prediction]:
        yield from depth_first.leaf_shortcuts(end.move_order, node)
        if node not in tree.rules:
            return
        plain = _values_without_rules(tree, end.settings)
        values = [
            end.final_state(child).v if child in children else plain(child)
            for child in tree.children(node)
        ]
        choose = max if player_rule(tree.turn_at(node)).function == "max" else min
        yield Prediction(IGNORING_THE_RULE, choose(values))
        if all(map(is_finite, values)):
            yield Prediction(TAKING_THE_MEAN, simplify(Fraction(sum(values)) / len(values)))

    def follows(given: Value | None, answers: Answers) -> bool:
        values = [(child, _as_answered(end, child, answers)) for child in children]
        try:
            return is_close(given, depth_first.backed_up_value(tree, node, values))
        except TutorError:  # the learner's values are ∞ and -∞, which have no average
            return False

    question = depth_first.value_question(end, node)
    question.skill = NODE_RULES
    question.prompt = f"What is {phrases.node_name(tree, node)} worth?"
    question.predict = predict
    question.follows = follows
    return question


def _as_answered(end: Frame, node: int, answers: Answers) -> Value:
    """Return the value that the learner gave a node, or else its real one."""
    given: Value | None = answers.get((node, VALUE))
    return end.final_state(node).v if given is None else given


def _move_question(end: Frame) -> Question:
    """Return the question of the best move. It may follow from the learner's values."""
    tree = end.tree
    moves = end.move_order.children(ROOT)

    def predict() -> Iterator[Prediction]:
        plain = _values_without_rules(tree, end.settings)
        yield Prediction(IGNORING_THE_RULE, next(m for m in moves if plain(m) == plain(ROOT)))

    def follows(given: int, answers: Answers) -> bool:
        values = [(move, _as_answered(end, move, answers)) for move in moves]
        return (given, depth_first.backed_up_value(tree, ROOT, values)) in values

    question = depth_first.move_question(end)
    question.skill = NODE_RULES
    question.predict = predict
    question.follows = follows
    return question


class RuleQuestions(WrappingGenerator):
    """Asks for each node's value and for the best move, where some nodes follow rules."""

    algorithm = EXHAUSTIVE
    lesson = _LESSON
    misconceptions: ClassVar[Sequence[Misconception]] = (IGNORING_THE_RULE, TAKING_THE_MEAN)
    levels: ClassVar[Mapping[str, Level]] = {
        "rules": Level(
            about="Node rules: a median, or a weak player.",
            skills=(NODE_RULES,),
            exam_about="Nodes with rules: values and the best move.",
            exam_parts=(VALUES, BEST_MOVE),
        )
    }
    parts: ClassVar[Mapping[str, int]] = {VALUES: 4, BEST_MOVE: 1}
    instructions: ClassVar[Mapping[str, str]] = {VALUES: "Write in each node its value."}
    shape: ClassVar[Sequence[int]] = (3, 3, 2)
    sample_size = 300

    def has_conventions(self) -> bool:
        return False

    def prepare_practice(self, document: Document) -> Document:
        """Return the document under minimax, since every value is asked for."""
        if not document.tree.rules:
            raise TutorError("No node of this tree has a rule. Give one a rule in the editor.")
        require_values(document.tree, document.settings.depth)
        return document._replace(settings=document.settings.with_changes(algorithm=EXHAUSTIVE))

    def prepare_sheet(self, document: Document) -> Document:
        return self.prepare_practice(document)

    def step_questions(self, trace: Trace, level: str, is_thorough: bool) -> Iterator[Question]:
        end = Frame.last(trace)
        tree = end.tree
        for node in end.move_order.postorder():
            if children := end.move_order.children(node):
                question = depth_first.numbers_only(_value_question(end, node))
                below = f"The search has found {_worths(end, children)}."
                rule = "A node with a rule follows it. Any other is worth its player's best child."
                frame = Frame.at(trace, end.return_index(node))
                question.context = depth_first.step_context(
                    frame, _premise(tree, node), (rule, below), spoken=below, hides=True
                )
                yield question
        if _has_a_choice(tree):
            yield self._move_at_the_start(end)

    def _move_at_the_start(self, end: Frame) -> Question:
        """Return the question of the best move, asked with no value on show."""
        tree = end.tree
        hints = (
            "Work out each move's value by its own rule, and then choose as usual.",
            f"The moves are worth {_worths(end, end.move_order.children(ROOT))}.",
        )
        situation = " ".join(rules.node_rule_sentences(tree))
        blank = unsearched_frame(tree, end.settings)
        question = _move_question(end)
        question.context = lambda: StepContext(ROOT, blank, end, situation, hints)
        return question

    def parts_for(self, document: Document) -> list[str]:
        return [VALUES, BEST_MOVE] if _has_a_choice(document.tree) else [VALUES]

    def rules(self, document: Document) -> list[str]:
        return rules.tree_rules(document)

    def part_questions(self, end: Frame, part: str) -> Iterable[Question]:
        if part == BEST_MOVE:
            return [_move_question(end)]
        return [_value_question(end, node) for node in depth_first.inner_nodes(end.move_order)]

    def random_practice_tree(self, random: Random, root: Kind) -> Tree:
        """Return a tree of three moves, two of which lead to nodes with different rules."""
        values = shuffled(random, range(1, 20))
        widths = shuffled(random, (3, 3, one_of(random, (3, 5))))
        moves = [Draft([Draft(value=values.pop()) for _ in range(width)]) for width in widths]
        tree = StoredTree(Draft(moves, kind=root))
        specs = [
            RuleSpec(keyword, _USUAL_ARGUMENT if rule_class(keyword).argument_name else "")
            for keyword in shuffled(random, NAMED_RULES)[:2]
        ]
        nodes = shuffled(random, tree.children(ROOT))
        return _with_rules(tree, dict(zip(nodes, specs, strict=False)))

    def is_worth_practising(self, document: Document) -> bool:
        """Return whether the rules change the best move, and each misconception would show."""
        questions = self.steps(self.prepare_practice(document), "rules").questions
        changes_the_move = IGNORING_THE_RULE in shown_misconceptions(questions[-1:])
        return changes_the_move and TAKING_THE_MEAN in shown_misconceptions(questions)

    def random_document(self, spec: TreeSpec, settings: Settings, random: Random) -> Document:
        """Return a tree in which each child of the root has the rule."""
        if len(spec.shape) < 2:
            raise TutorError("The rule goes on the root's children, so it needs 2 or more levels.")
        settings = settings.with_changes(algorithm=EXHAUSTIVE)
        tree = random_tree(spec, settings, random)
        specs = dict.fromkeys(tree.children(ROOT), _rule_spec(spec.rule))
        return Document(_with_rules(tree, specs), settings)

    def survey(self, document: Document, parts: Sequence[str]) -> TreeSurvey:
        """Return a tree's survey. It is better with one best move, which is not minimax's."""
        tree = document.tree
        value_of = true_values(tree, document.settings)
        plain = _values_without_rules(tree, document.settings)
        best = [move for move in tree.children(ROOT) if value_of(move) == value_of(ROOT)]
        has_one_move = _has_a_choice(tree) and len(best) == 1
        merit = rank(has_one_move, has_one_move and plain(best[0]) != plain(ROOT))
        move = best[0] if has_one_move else NO_NODE
        return TreeSurvey(work={}, move=move, answer=value_of(ROOT), merit=lambda: merit)
