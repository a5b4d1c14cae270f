"""The questions on MCTS: a child's score, the selection, the back-up, and the move played."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from math import log, log2, log10, sqrt
from random import Random
from typing import ClassVar

from tutor.algorithms.mcts.frame import MonteCarloFrame
from tutor.algorithms.mcts.journal import Phase, journal_of
from tutor.algorithms.mcts.narration import IterationNarrator
from tutor.algorithms.mcts.options import exploration_text, given_results, score_rule
from tutor.algorithms.mcts.rewards import DRAW, owner_seat
from tutor.algorithms.mcts.scores import Scoreboard, owner_name, rounded
from tutor.core.draft import Draft
from tutor.core.frame import Frame
from tutor.core.run import record_trace
from tutor.core.settings import Settings
from tutor.core.stored_tree import StoredTree
from tutor.core.trace import Trace
from tutor.core.tree import CHANCE, NO_NODE, ROOT, Kind, PlayoutCounts, Tree
from tutor.core.values import Value, simplify
from tutor.explain import phrases
from tutor.formats.document import Document
from tutor.learning.answers.nodes import move_type, node_type
from tutor.learning.answers.numbers import COUNTS, SCORE
from tutor.learning.question import (
    Answers,
    Misconception,
    Question,
    StepContext,
    fixed_explanation,
    fixed_predictions,
)
from tutor.learning.questions.generator import (
    Level,
    QuestionGenerator,
    TreeSurvey,
    rank,
    shown_misconceptions,
)
from tutor.learning.questions.tree_spec import TreeSpec, blank_tree_for, one_of
from tutor.system.errors import TutorError
from tutor.system.text import listed

# Each is both a skill and a part of a sheet.
SCORES = "scores"
SELECTION = "selection"
BACK_UP = "back-up"

_BACK_UP_LESSON = "backup"
_SELECTION_LESSON = "selection"
_WARM_UP = 12  # iterations, where no counts are given
_ITERATIONS_ASKED = 2
_MOST_NODES = 40  # on a sheet; past this its figures are abridged
_CLEAR_GAP = 0.04  # between the top two scores, so that rounding decides nothing
_SELECTED_LABEL = "selected"
_SYMBOLS_OF_A_SCORE = (
    "U is the child's total reward, n is its visits, and N is its parent's visits."
)

GREEDY = Misconception(
    "leaving out the bonus",
    "A score is the mean and a bonus, which is large for a child with few visits.",
    _SELECTION_LESSON,
)
WRONG_LOG = Misconception(
    "the wrong logarithm",
    "ln is the natural logarithm, not that to base 2 or 10.",
    _SELECTION_LESSON,
)
NO_CONSTANT = Misconception(
    "leaving out the constant", "The square root is multiplied by the constant.", _SELECTION_LESSON
)
BY_VISITS = Misconception(
    "selecting by visits",
    "Selection goes by the score. Visits decide only the last move.",
    _SELECTION_LESSON,
)
FROM_THE_ROOT = Misconception(
    "taking N from the root", "N is the visits of the child's own parent.", _SELECTION_LESSON
)
ONE_SIDED = Misconception(
    "scoring every level for one player",
    "Each node holds the reward of the player who moved into it.",
    _BACK_UP_LESSON,
)
ONLY_THE_NEW_NODE = Misconception(
    "backing up only to the new node",
    "Every node from the new one up to the root gains a visit.",
    _BACK_UP_LESSON,
)
DRAW_AS_LOSS = Misconception(
    "counting a draw as a loss",
    "A draw has a reward of its own, for both players.",
    _BACK_UP_LESSON,
)
BEST_MEAN = Misconception(
    "playing the best mean",
    "The move that is played is the most visited: a mean of few playouts is luck.",
    _SELECTION_LESSON,
)

ScoreOf = Callable[[int], float]


# Reading a frame


def _wrong_scores(frame: MonteCarloFrame, node: int) -> list[tuple[Misconception, float]]:
    """Return the score that each misconception gives a node that has been visited."""
    journal = frame.journal
    tree = frame.tree
    weight = journal.exploration
    visits = frame.scoreboard.visits(node)
    parent_visits = frame.scoreboard.visits(tree.parents[node])
    mean = frame.scoreboard.mean(node)
    bonus = frame.scoreboard.bonus(node)
    first_players_mean = mean
    if owner_seat(tree, node) != owner_seat(tree, tree.lineage(node)[1]):
        first_players_mean = float(journal.rewards.win + journal.rewards.loss) - mean
    return [
        (GREEDY, mean),
        (ONE_SIDED, first_players_mean + bonus),
        (FROM_THE_ROOT, mean + weight * sqrt(log(frame.scoreboard.visits(ROOT)) / visits)),
        (WRONG_LOG, mean + weight * sqrt(log10(parent_visits) / visits)),
        (WRONG_LOG, mean + weight * sqrt(log2(parent_visits) / visits)),
        (NO_CONSTANT, mean + sqrt(log(parent_visits) / visits)),
    ]


def _describe_family(frame: MonteCarloFrame, parent: int) -> str:
    """Return a sentence with the counts of a node and of each of its children."""
    first, *children = (
        f"{phrases.short_name(frame.tree, node)} {frame.scoreboard.counts_text(node)}"
        for node in [parent, *frame.move_order.children(parent)]
    )
    return f"{first} has the children {listed(children)}."


def _step_before(frame: Frame) -> Frame:
    return Frame.at(frame.trace, frame.index - 1)


def _has_a_clear_winner(frame: MonteCarloFrame, rivals: Sequence[int]) -> bool:
    """Return whether the top score is so far ahead of the next that rounding decides nothing."""
    scores = sorted(frame.scoreboard.score(node) for node in rivals)
    # Two unvisited nodes both score infinity. Their difference is NaN, which is not close.
    is_close = len(scores) > 1 and scores[-1] - scores[-2] < _CLEAR_GAP
    return not is_close


# The questions


def _score_label(tree: Tree, node: int) -> str:
    return f"score {tree.name(node)}"


def _score_reminder(settings: Settings) -> str:
    """Return a sentence with the formula for a score, which a learner need not know by heart."""
    return f"A child's score is {score_rule(settings)}."


def _score_question(frame: MonteCarloFrame, node: int) -> Question:
    """Return the question of a child's score, at a step of selection."""
    tree = frame.tree
    before = _step_before(frame)
    working = frame.scoreboard.score_formula(node)
    return Question(
        label=_score_label(tree, node),
        answer_type=SCORE,
        answer=frame.scoreboard.score(node),
        node=node,
        part=SCORES,
        skill=SCORES,
        prompt=f"What is the score of {phrases.node_name(tree, node)}, to two decimals?",
        aliases=[tree.name(node)],
        step=frame.index,
        explain=fixed_explanation(f"{working} {frame.scoreboard.score_sum(node)}."),
        predict=fixed_predictions(*_wrong_scores(frame, node)),
        context=lambda: StepContext(
            node=node,
            before=before,
            after=before,
            situation=_score_reminder(frame.settings),
            hints=(_SYMBOLS_OF_A_SCORE, working),
            spoken=_describe_family(frame, tree.parents[node]),
        ),
    )


class _Selection:
    """The choices that selection makes, among the children that `rivals_under` gives for a node."""

    def __init__(
        self, frame: MonteCarloFrame, rivals_under: Callable[[int], Sequence[int]]
    ) -> None:
        self._frame = frame
        self._rivals_under = rivals_under

    def score(self, node: int) -> float:
        return self._frame.scoreboard.score(node)

    def ends(self, top: int, score: ScoreOf) -> list[int]:
        """Return each node at which selection from `top` could end, going by these scores."""
        rivals = self._rivals_under(top)
        if not rivals:
            return [top]
        best = max(map(score, rivals))
        return [end for node in rivals if score(node) == best for end in self.ends(node, score)]

    def _wrong_ends(self, top: int) -> list[tuple[Misconception, int]]:
        """Return the node at which selection from `top` ends, under each misconception."""
        frame = self._frame
        wrong = []
        visited = next(node for node in self._rivals_under(top) if frame.scoreboard.visits(node))
        for index, (misconception, _) in enumerate(_wrong_scores(frame, visited)):

            def wrong_score(node: int, index: int = index) -> float:
                if not frame.scoreboard.visits(node):
                    return self.score(node)
                return _wrong_scores(frame, node)[index][1]

            wrong.append((misconception, self.ends(top, wrong_score)[0]))
        return [*wrong, (BY_VISITS, self.ends(top, frame.scoreboard.visits)[0])]

    def question(self, top: int, selected: int) -> Question:
        """Return the question of where selection from `top` ends."""
        tree = self._frame.tree
        path = tree.lineage(selected)[tree.depths[top] :]
        choices = [
            listed(
                [
                    f"{phrases.short_name(tree, child)} scores {rounded(self.score(child), 3)}"
                    for child in self._rivals_under(node)
                ]
            )
            for node in path[:-1]
        ]

        def follows(node: int, answers: Answers) -> bool:
            def learners_score(child: int) -> float:
                return float(answers.get((child, _score_label(tree, child)), self.score(child)))

            return node in self.ends(top, learners_score)

        tied = "It ties for the top score. The search takes the first."
        return Question(
            label=_SELECTED_LABEL,
            answer_type=node_type(tree),
            answer=selected,
            node=top,
            part=SELECTION,
            skill=SELECTION,
            prompt="At which node does it end?",
            aliases=("selection", "path"),
            step=self._frame.index + len(path) - 2,
            explain=fixed_explanation("; then ".join(choices) + "."),
            accepts=lambda node: node in self.ends(top, self.score),
            comment=lambda response: "" if response.value == selected else tied,
            predict=lambda: fixed_predictions(*self._wrong_ends(top))(),
            follows=follows,
        )


def _child_question(frame: MonteCarloFrame, rivals: Sequence[int]) -> Question:
    """Return the question of which child is selected, at the step that selects it."""
    tree = frame.tree
    parent = frame.tree.parents[frame.current]
    selection = _Selection(frame, lambda node: rivals if node == parent else ())
    workings = "; ".join(frame.scoreboard.score_formula(node) for node in rivals[:4])
    return replace(
        selection.question(parent, frame.current),
        answer_type=move_type(tree, rivals),
        prompt=f"Which child of {phrases.node_name(tree, parent)} is selected?",
        context=lambda: StepContext(
            node=parent,
            before=_step_before(frame),
            after=frame,
            situation=_score_reminder(frame.settings),
            hints=(_SYMBOLS_OF_A_SCORE, workings),
            spoken=_describe_family(frame, parent),
        ),
    )


def _counts_after(frame: MonteCarloFrame, node: int, seat: int) -> tuple[Value, int]:
    """Return a node's counts after this back-up, if it takes the reward of the player in `seat`."""
    narrator = IterationNarrator(frame)
    reward = frame.journal.rewards.from_units(narrator.iteration.result.rewards[seat])
    return _with_one_more_visit(narrator.before, node, reward)


def _with_one_more_visit(before: Scoreboard, node: int, reward: Value) -> tuple[Value, int]:
    """Return a node's total and visits once this reward is added."""
    return simplify(before.total(node) + reward), before.visits(node) + 1


def _counts_question(frame: MonteCarloFrame, node: int) -> Question:
    """Return the question of a node's new counts, at a step of back-up."""
    tree = frame.tree
    journal = frame.journal
    narrator = IterationNarrator(frame)
    seat = owner_seat(tree, node)
    before = _step_before(frame)
    wrong = [(ONE_SIDED, _counts_after(frame, node, 1 - seat))]
    if narrator.iteration.result.winner == DRAW:
        as_a_loss = _with_one_more_visit(narrator.before, node, journal.rewards.loss)
        wrong.append((DRAW_AS_LOSS, as_a_loss))
    if node != frame.current:
        wrong.append(
            (ONLY_THE_NEW_NODE, (narrator.before.total(node), narrator.before.visits(node)))
        )
    subject = phrases.node_subject(tree, node)
    holds = f"{subject} holds {owner_name(tree, node)}'s reward"
    situation = f"The playout's result: {narrator.result_text()}. {journal.rewards.describe()}"
    is_parent_asked_next = node == frame.current and node != ROOT
    return Question(
        label="counts",
        answer_type=COUNTS,
        answer=_counts_after(frame, node, seat),
        node=node,
        part=BACK_UP,
        skill=BACK_UP,
        prompt=f"What does {phrases.node_name(tree, node)} become?",
        step=frame.index,
        explain=fixed_explanation(f"{holds}: {narrator.update_text(node)}."),
        predict=fixed_predictions(*wrong),
        context=lambda: StepContext(
            node=node,
            before=before,
            after=before if is_parent_asked_next else frame,
            situation=situation,
            hints=(ONE_SIDED.rule, f"{holds}, and {narrator.rewards_text()}."),
            spoken=f"{subject} has {narrator.before.counts_text(node)}.",
        ),
    )


def _played_question(end: MonteCarloFrame) -> Question:
    """Return the question of which move is played once the search is over."""
    tree = end.tree
    best = end.trace.result.line[0]
    visits = {move: end.scoreboard.visits(move) for move in end.move_order.children(ROOT)}
    luckiest = max(
        (move for move in visits if visits[move]),
        key=end.scoreboard.mean,
    )
    tied = "It ties for the most visits. The search takes the first."
    family = _describe_family(end, ROOT)
    return Question(
        label="played",
        answer_type=move_type(tree, list(visits)),
        answer=best,
        skill=SELECTION,
        prompt="The time is up. Which move is played?",
        explain=fixed_explanation(
            f"{phrases.node_subject(tree, best)} has the most visits: {visits[best]:,}."
        ),
        accepts=lambda move: visits[move] == visits[best],
        comment=lambda response: "" if response.value == best else tied,
        predict=fixed_predictions((BEST_MEAN, luckiest)),
        context=lambda: StepContext(
            node=ROOT,
            before=_step_before(end),
            after=end,
            situation="",
            hints=(BEST_MEAN.rule, family),
            spoken=family,
        ),
    )


class _FirstIteration:
    """The one iteration that a sheet asks about."""

    def __init__(self, trace: Trace) -> None:
        journal = journal_of(trace)
        self.tree = trace.tree
        self.start = MonteCarloFrame(trace, 1)
        self.end = MonteCarloFrame(trace, journal.last_steps[1])
        self.path = self.tree.lineage(journal.iteration(1).selected)

    def rivals_under(self, node: int) -> Sequence[int]:
        """Return the children to select among; none, if any has no counts."""
        children = self.tree.children(node)
        return children if all(child in self.tree.playout_counts for child in children) else ()

    def visited_moves(self) -> list[int]:
        """Return the root's children that were given at least one visit."""
        return [move for move in self.tree.children(ROOT) if self.tree.playout_counts[move].visits]

    def questions(self, part: str) -> list[Question]:
        """Return the questions of one part of the sheet."""
        if part == SCORES:
            return [_score_question(self.start, move) for move in self.visited_moves()]
        if part == SELECTION:
            return [_Selection(self.start, self.rivals_under).question(ROOT, self.path[-1])]
        places = [
            ("root", "the root", 0),
            ("child", "the child of the root that was selected", 1),
            ("last", "the node at which the selection ended", -1),
        ]
        return [self._counts_question(*place) for place in places[: len(self.path)]]

    def _counts_question(self, word: str, description: str, place: int) -> Question:
        """Return the question of the new counts at one index of the selected path.

        It does not name its node, which would give the selection away.
        """
        tree = self.tree

        def follows(counts: tuple[Value, int], answers: Answers) -> bool:
            path = tree.lineage(answers.get((ROOT, _SELECTED_LABEL), self.path[-1]))
            if place >= len(path):
                return False
            node = path[place]
            return COUNTS.same(counts, _counts_after(self.end, node, owner_seat(tree, node)))

        return replace(
            _counts_question(self.end, self.path[place]),
            label=f"{word} counts",
            node=ROOT,
            prompt=f"What are the counts of {description}?",
            aliases=[word],
            follows=follows,
        )


def _random_counts(random: Random, visits: int, levels: int, kind: Kind | None = None) -> Draft:
    """Return a tree whose counts add up, as those of a real run do."""
    if levels == 0 or visits < 6:
        wins = random.randint(visits // 5, visits - visits // 5)
        return Draft(extra=PlayoutCounts(wins, visits), kind=kind)
    cuts = sorted(random.sample(range(1, visits - 1), levels))
    shares = [high - low for low, high in pairwise([0, *cuts, visits - 1])]
    children = [_random_counts(random, share, levels - 1) for share in shares]
    losses = sum(child.extra.total for child in children if isinstance(child.extra, PlayoutCounts))
    return Draft(
        children, kind=kind, extra=PlayoutCounts(visits - 1 - losses + random.randint(0, 1), visits)
    )


def _practised_frames(trace: Trace) -> Iterator[MonteCarloFrame]:
    """Yield the frames of the first iterations after counts that are given; or else of the last."""
    ends = journal_of(trace).last_steps
    ends = (
        ends[: _ITERATIONS_ASKED + 1]
        if trace.tree.playout_counts
        else ends[-_ITERATIONS_ASKED - 1 :]
    )
    return (MonteCarloFrame(trace, index) for index in range(ends[0] + 1, ends[-1] + 1))


def _rivals_at(frame: MonteCarloFrame) -> Sequence[int]:
    """Return the children among which this step selects by their scores, if it does."""
    parent = frame.tree.parents[frame.current]
    if frame.event is not Phase.SELECT or parent == NO_NODE or frame.tree.kinds[parent] is CHANCE:
        return ()
    rivals = frame.move_order.children(parent)
    are_all_visited = all(frame.scoreboard.visits(node) for node in rivals)
    return rivals if len(rivals) > 1 and are_all_visited else ()


def _questions_on(trace: Trace, frames: Iterable[MonteCarloFrame]) -> Iterator[Question]:
    """Yield the questions on these steps of a search, and then the one on the move to play."""
    for frame in frames:
        questions = []
        if frame.event is Phase.BACK_UP:
            questions = [_counts_question(frame, node) for node in frame.stack[-2:][::-1]]
        elif rivals := _rivals_at(frame):
            scored = rivals[frame.iteration % len(rivals)]
            questions = [_score_question(frame, scored), _child_question(frame, rivals)]
        for question in questions:  # a node may be asked about in each iteration
            yield replace(question, label=f"{question.label} {frame.iteration}")
    if trace.result.line:
        yield _played_question(MonteCarloFrame(trace, len(trace) - 1))


class MonteCarloQuestions(QuestionGenerator):
    """Asks for the scores, the selection and the back-up of iterations of MCTS."""

    lesson = "mcts"
    other_lessons: ClassVar[Mapping[str, str]] = {
        SCORES: _SELECTION_LESSON,
        SELECTION: _SELECTION_LESSON,
        BACK_UP: _BACK_UP_LESSON,
    }
    misconceptions: ClassVar[Sequence[Misconception]] = (
        GREEDY,
        WRONG_LOG,
        NO_CONSTANT,
        BY_VISITS,
        FROM_THE_ROOT,
        ONE_SIDED,
        ONLY_THE_NEW_NODE,
        DRAW_AS_LOSS,
        BEST_MEAN,
    )
    levels: ClassVar[Mapping[str, Level]] = {
        "mcts": Level(
            about="Monte Carlo tree search: scores, selection and back-up.",
            skills=(SCORES, SELECTION, BACK_UP),
            exam_about="One iteration of Monte Carlo tree search.",
            exam_parts=(SCORES, SELECTION, BACK_UP),
        )
    }
    parts: ClassVar[Mapping[str, int]] = {SCORES: 2, SELECTION: 1, BACK_UP: 2}
    instructions: ClassVar[Mapping[str, str]] = {
        SCORES: "Score each child of the root, to two decimals.",
        SELECTION: "Follow the selection down the tree.",
    }
    shape: ClassVar[Sequence[int]] = (3, 2)
    sample_size = 200
    unfolds_games = False  # the search grows its own tree
    options_for_one_tree: ClassVar[Sequence[str]] = ("playouts", "iterations")

    def step_for_node(self, end: Frame, node: int) -> int:
        """Return the first step, since a node has no one step of its own."""
        return 0

    def prepare_practice(self, document: Document) -> Document:
        """Return the document with playouts' results or a number of iterations, as needed."""
        tree = document.tree
        settings = document.settings
        if tree.playout_counts and not given_results(settings) and tree.stored().has_blank_leaves:
            winner = Random(str(list(tree.playout_counts.values()))).choice(["max", "min"])
            settings = settings.with_changes(playouts=f"{winner},draw")
        elif not (given_results(settings) or settings.choice("iterations")):
            settings = settings.with_changes(
                iterations=_ITERATIONS_ASKED if tree.playout_counts else _WARM_UP
            )
        return document._replace(settings=settings)

    def step_questions(self, trace: Trace, level: str, is_thorough: bool) -> Iterator[Question]:
        return _questions_on(trace, _practised_frames(trace))

    def questions_after(self, trace: Trace, step: int) -> Iterator[Question]:
        later = (MonteCarloFrame(trace, index) for index in range(step + 1, len(trace) - 1))
        return _questions_on(trace, later)

    def prepare_sheet(self, document: Document) -> Document:
        """Return the document set to one iteration. Raise TutorError if it has no counts.

        The playout ends as the first that is given, or else MAX wins it.
        """
        tree = document.tree
        settings = document.settings
        moves = [] if tree.is_lazy else tree.children(ROOT)
        has_counts = all(move in tree.playout_counts for move in moves)
        has_visits = has_counts and any(tree.playout_counts[move].visits for move in moves)
        if tree.has_chance or not has_visits:
            raise TutorError(
                "A question on MCTS needs wins/visits at the root and at each of its children, "
                "and no chance nodes. The example called aima-mcts is one."
            )
        if len(tree) > _MOST_NODES:
            raise TutorError(f"A question on MCTS has at most {_MOST_NODES} nodes.")
        result = next(iter(given_results(settings)), "max")
        return document._replace(settings=settings.with_changes(playouts=result, iterations=1))

    def rules(self, document: Document) -> list[str]:
        end = _FirstIteration(record_trace(document.tree, document.settings)).end
        constant = exploration_text(end.settings)
        return [
            "Each node shows reward/visits. The reward is that of the player who moved into it, "
            f"so the root holds {owner_name(document.tree, ROOT)}'s.",
            end.journal.rewards.describe(),
            f"A child's score is reward/visits + {constant}×√(ln N / visits), where N is "
            "its parent's visits.",
            "Selection takes the top score. It ends at the first node that has no children, or "
            "that has a child with no counts.",
        ]

    def instruction(self, end: Frame, part: str) -> str:
        if part != BACK_UP:
            return super().instruction(end, part)
        result = IterationNarrator(_FirstIteration(end.trace).end).result_text()
        return (
            f"The playout's result is: {result}. "
            "Back it up, and give the new counts as reward/visits."
        )

    def part_questions(self, end: Frame, part: str) -> Iterable[Question]:
        return _FirstIteration(end.trace).questions(part)

    def random_practice_tree(self, random: Random, root: Kind) -> Tree:
        return StoredTree(_random_counts(random, random.randint(20, 40), 2, root))

    def is_worth_practising(self, document: Document) -> bool:
        """Return whether no choice is close, and every misconception shows."""
        document = self.prepare_practice(document.with_overrides({"algorithm": "mcts"}))
        trace = record_trace(document.tree, document.settings)
        if not all(
            _has_a_clear_winner(frame, _rivals_at(frame)) for frame in _practised_frames(trace)
        ):
            return False
        questions = self.step_questions(trace, "mcts", is_thorough=False)
        return shown_misconceptions(questions).issuperset(self.misconceptions)

    def random_document(self, spec: TreeSpec, settings: Settings, random: Random) -> Document:
        """Return a tree whose counts add up, as those of a real run do."""
        tree = blank_tree_for(spec, random)
        counts: dict[int, PlayoutCounts] = {}
        for node in reversed(range(len(tree))):
            children = [counts[child] for child in tree.children(node)]
            own_visits = 1 if children else one_of(random, range(2, 13))
            wins = sum(child.visits - child.total for child in children)
            visits = own_visits + sum(child.visits for child in children)
            counts[node] = PlayoutCounts(wins + one_of(random, range(own_visits + 1)), visits)
        result = next(iter(given_results(settings)), one_of(random, ("max", "min")))
        document = Document(tree.with_values({**counts}), settings.with_changes(playouts=result))
        return self.prepare_sheet(document)

    def survey(self, document: Document, parts: Sequence[str]) -> TreeSurvey:
        """Return a tree's survey. It is better with no close choice, and a bonus that decides."""
        iteration = _FirstIteration(record_trace(document.tree, document.settings))
        counts = iteration.tree.playout_counts
        path = iteration.path
        is_clear = all(
            _has_a_clear_winner(iteration.start, iteration.rivals_under(node)) for node in path[:-1]
        )
        means = {
            move: counts[move].total / counts[move].visits for move in iteration.visited_moves()
        }
        merit = rank(is_clear, means[path[1]] < max(means.values()))
        return TreeSurvey(work={}, move=path[1], answer=path[-1], merit=lambda: merit)
