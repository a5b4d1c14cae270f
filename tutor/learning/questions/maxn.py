"""The questions on max^n: each node's tuple, the best move, and whether anything can be pruned."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import itemgetter
from random import Random
from typing import ClassVar

from tutor.algorithms.maxn.report import show_tuple, why_no_pruning
from tutor.algorithms.maxn.search import players_in, seat_at, tuples_of
from tutor.core.editing import filled_tree
from tutor.core.frame import Frame
from tutor.core.run import record_trace, solve
from tutor.core.settings import Settings
from tutor.core.steps import Event
from tutor.core.trace import Trace
from tutor.core.tree import NO_NODE, ROOT, Kind, Tree
from tutor.core.values import Utilities, show
from tutor.explain import phrases
from tutor.formats.document import Document
from tutor.learning.answers.numbers import YES_OR_NO, is_close, tuple_type
from tutor.learning.question import (
    BEST_MOVE,
    VALUES,
    Answers,
    Misconception,
    Prediction,
    Question,
    StepContext,
    fixed_explanation,
    fixed_predictions,
)
from tutor.learning.questions import depth_first, rules
from tutor.learning.questions.depth_first import frames_of, step_context
from tutor.learning.questions.generator import Level, QuestionGenerator, TreeSurvey
from tutor.learning.questions.tree_spec import TreeSpec, blank_tree_for, shuffled
from tutor.render.terminal.highlights import VALUE
from tutor.system.text import listed

_LESSON = "players"
_SKILL = "tuples"
_TIED = "It is just as good for the player who moves. The search keeps the first of them."

ZERO_SUM = Misconception(
    "playing against player 1",
    "A player wants its own number large, and does not care about the others'.",
    _LESSON,
)
WRONG_PLAYER = Misconception(
    "going by another player's number",
    "Each node goes by the number of the player who moves there.",
    _LESSON,
)
MIXED = Misconception(
    "mixing the tuples",
    "A node takes one child's whole tuple, not each player's best number.",
    _LESSON,
)
FOR_ALL = Misconception(
    "choosing the largest sum",
    "A player goes by its own number alone, even if all would gain from another move.",
    _LESSON,
)
PRUNING = Misconception(
    "pruning as in alpha-beta",
    "A cut needs one player's gain to be another's loss, and here it need not be.",
    _LESSON,
)


def _wrong_tuples(offers: Sequence[Utilities], seat: int) -> list[tuple[Misconception, Utilities]]:
    """Return the tuple that each misconception takes from `offers`, where `seat` moves."""
    wrong = []
    if seat > 0:
        wrong.append((ZERO_SUM, min(offers, key=itemgetter(0))))
    for player in range(len(offers[0])):
        if player != seat:
            wrong.append((WRONG_PLAYER, max(offers, key=itemgetter(player))))
    wrong.append((FOR_ALL, max(offers, key=sum)))
    wrong.append((MIXED, tuple(map(max, zip(*offers, strict=True)))))
    return wrong


def _learners_offers(tree: Tree, node: int, answers: Answers) -> dict[int, Utilities]:
    """Return the tuples of a node's children as the learner has them; none, if any is missing."""
    offers = {
        child: tree.utilities.get(child) or answers.get((child, VALUE), ())
        for child in tree.children(node)
    }
    return offers if all(offers.values()) else {}


def _is_best(tree: Tree, node: int, choice: Utilities, offers: Mapping[int, Utilities]) -> bool:
    """Return whether a node may take the tuple `choice`, when its children have `offers`."""
    if not offers:
        return False
    seat = seat_at(tree, node)
    if seat is not None:
        best = max(offer[seat] for offer in offers.values())
        return choice in offers.values() and choice[seat] == best
    averages = tuple(
        depth_first.backed_up_value(
            tree, node, [(child, offer[player]) for child, offer in offers.items()]
        )
        for player in range(len(choice))
    )
    return is_close(choice, averages)


def _tuple_question(frame: Frame) -> Question:
    """Return the question of which tuple the current node takes, at the step where it returns."""
    tree = frame.tree
    node = frame.current
    tuples = tuples_of(frame.trace)
    children = frame.move_order.children(node)
    seat = seat_at(tree, node)
    here = phrases.node_name(tree, node)
    offers = [tuples.returned[child] for child in children]
    tied = [tuples.returned[child] for child in tuples.ties.get(node, ())]
    wrong = fixed_predictions() if seat is None else fixed_predictions(*_wrong_tuples(offers, seat))
    if seat is None:
        situation = f"Chance decides at {here}."
        rule = "Average each player's number."
    else:
        situation = f"Player {seat + 1} moves at {here}."
        rule = "Take the whole tuple that is best for the mover."

    def predict() -> Iterator[Prediction]:
        yield from wrong()
        leaves = list(tree.leaves(node))
        yield Prediction(depth_first.FIRST_LEAF, tree.utilities.get(leaves[0], offers[0]))
        yield Prediction(depth_first.LAST_LEAF, tree.utilities.get(leaves[-1], offers[-1]))

    named = {tree.name(child): tuples.returned[child] for child in children}
    named |= {move: tuples.returned[child] for child in children if (move := tree.move(child))}
    return Question(
        label=tree.name(node),
        answer_type=tuple_type(players_in(tree), named),
        answer=tuples.returned[node],
        node=node,
        slot=VALUE,
        part=VALUES,
        skill=_SKILL,
        prompt=f"Which tuple does {here} take?",
        step=frame.index,
        explain=lambda given: frame.presenter.narration().why,
        accepts=tied.__contains__,
        comment=lambda response: "" if is_close(response.value, tuples.returned[node]) else _TIED,
        predict=predict,
        follows=lambda given, answers: _is_best(
            tree, node, given, _learners_offers(tree, node, answers)
        ),
        context=step_context(
            frame,
            situation,
            (rule, listed([show_tuple(offer, seat) for offer in offers])),
            spoken=f"Its children are worth {listed([show_tuple(offer) for offer in offers])}.",
            hides=True,
        ),
    )


def _move_question(end: Frame) -> Question:
    """Return the question of the root's best move under max^n. Any that ties is right."""
    tree = end.tree
    tuples = tuples_of(end.trace)
    best = end.trace.result.line[0]

    def follows(move: int, answers: Answers) -> bool:
        offers = _learners_offers(tree, ROOT, answers)
        if not offers:
            return False
        is_learners_choice = offers[move] == answers.get((ROOT, VALUE))
        return is_learners_choice or _is_best(tree, ROOT, offers[move], offers)

    question = depth_first.best_move_question(end, best)
    question.skill = _SKILL
    question.explain = fixed_explanation(
        f"The root takes {show(tuples.returned[best])}, from {phrases.node_name(tree, best)}."
    )
    question.accepts = lambda move: move in tuples.ties.get(ROOT, ())
    question.follows = follows
    return question


def _might_cut(frame: Frame) -> bool:
    """Return whether alpha-beta would have something to test at this step."""
    has_more = frame.event is Event.FOLD and frame.move_order.siblings_after(frame.step.child)
    return bool(has_more and any(map(frame.returned_children, frame.stack[:-1])))


def _pruning_question(frame: Frame) -> Question:
    """Return the question of whether the remaining children can be skipped. They cannot."""
    tree = frame.tree
    node = frame.current
    here = phrases.node_name(tree, node)
    remaining = frame.move_order.siblings_after(frame.step.child)
    situation = f"A node above has already found a tuple, and {here} has read one child."
    hints = (
        "A leaf can be skipped only if no tuple there could change the root.",
        "Suppose that it were very large for every player.",
    )
    return Question(
        label="pruning",
        answer_type=YES_OR_NO,
        answer=False,
        node=node,
        skill=_SKILL,
        prompt=f"Can {phrases.node_names(tree, remaining)} be skipped?",
        step=frame.index,
        explain=fixed_explanation(why_no_pruning(tree)),
        predict=fixed_predictions((PRUNING, True)),
        context=lambda: StepContext(
            node=node, before=frame, after=frame, situation=situation, hints=hints
        ),
    )


class MaxNQuestions(QuestionGenerator):
    """Asks for each node's tuple and the best move, in a game of several players."""

    lesson = _LESSON
    misconceptions: ClassVar[Sequence[Misconception]] = (
        ZERO_SUM,
        WRONG_PLAYER,
        MIXED,
        FOR_ALL,
        PRUNING,
    )
    levels: ClassVar[Mapping[str, Level]] = {
        "maxn": Level(
            about="More players, or not zero-sum: each node's tuple.",
            skills=(_SKILL,),
            exam_about="More players: tuples and the best move.",
            exam_parts=(VALUES, BEST_MOVE),
        )
    }
    parts: ClassVar[Mapping[str, int]] = {VALUES: 4, BEST_MOVE: 1}
    instructions: ClassVar[Mapping[str, str]] = {
        VALUES: "Write in each node the tuple that it takes."
    }
    sample_size = 200
    takes_players = True

    def step_questions(self, trace: Trace, level: str, is_thorough: bool) -> Iterator[Question]:
        tempting = next(filter(_might_cut, frames_of(trace)), None)
        for frame in frames_of(trace):
            if frame.event is Event.RETURN:
                yield _tuple_question(frame)
            elif tempting and frame.index == tempting.index:
                yield _pruning_question(frame)

    def rules(self, document: Document) -> list[str]:
        sentences = [
            f"A tuple has a number for each of the {players_in(document.tree)} players, P1 first.",
            "Each player wants its own number to be large.",
            f"Of moves that tie, take the one on the {document.settings.order}.",
        ]
        if document.tree.has_chance:
            sentences += rules.tree_rules(document)
        return sentences

    def part_questions(self, end: Frame, part: str) -> Iterable[Question]:
        if part == BEST_MOVE:
            return [_move_question(end)]
        returns = (frame for frame in frames_of(end.trace) if frame.event is Event.RETURN)
        return map(_tuple_question, returns)

    def random_practice_tree(self, random: Random, root: Kind) -> Tree:
        shape, players = random.choice([((2, 2, 2), 3), ((3, 3), 2)])
        columns = [random.sample(range(10), 9) for _ in range(players)]
        return filled_tree(shape, zip(*columns, strict=True), root)

    def is_worth_practising(self, document: Document) -> bool:
        """Return whether each misconception gives some answer that no earlier one does."""
        trace = record_trace(document.tree, document.settings.with_changes(algorithm="maxn"))
        shown: set[Misconception] = set()
        for question in self.step_questions(trace, "maxn", is_thorough=False):
            first_to_give = {
                prediction.answer: prediction.misconception
                for prediction in reversed(question.predictions)
            }
            first_to_give.pop(question.answer, None)
            shown.update(first_to_give.values())
        return shown.issuperset(self.misconceptions)

    def random_document(self, spec: TreeSpec, settings: Settings, random: Random) -> Document:
        tree = blank_tree_for(spec, random)
        leaves = list(tree.leaves())
        players = spec.players or min(3, max(2, len(spec.shape) - len(spec.chance)))
        columns = [shuffled(random, range(max(10, len(leaves)))) for _ in range(players)]
        tuples = dict(zip(leaves, zip(*columns, strict=True), strict=False))
        return Document(tree.with_values({**tuples}), settings)

    def survey(self, document: Document, parts: Sequence[str]) -> TreeSurvey:
        """Return a tree's survey. It is better if going by player 1's number alone would show."""
        tree = document.tree
        search = solve(document.tree, document.settings)
        returned = tuples_of(search).returned

        def differs_from_minimax(node: int) -> bool:
            offers = [returned[child] for child in tree.children(node)]
            if returned[node] not in (min(offers), max(offers)):
                return True
            return seat_at(tree, node) != 0 and returned[node] == max(offers)

        def merit() -> int:
            return min(
                2, sum(map(differs_from_minimax, depth_first.inner_nodes(search.move_order)))
            )

        best_move = next(iter(search.result.line), NO_NODE)
        return TreeSurvey(work={}, move=best_move, answer=returned[ROOT], merit=merit)
