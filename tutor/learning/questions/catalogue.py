"""The tables of question generators, and the choice of one for a tree and its settings."""

from collections.abc import Mapping, Sequence
from functools import cache

from tutor.core import catalogue
from tutor.core.options import LET, NONE, TRANSFORM
from tutor.core.settings import Settings
from tutor.core.tree import Tree
from tutor.core.unknowns import free_letters, unknown_values, with_blanks_as_letters
from tutor.learning.questions.alphabeta.generator import AlphaBetaQuestions, MinimaxQuestions
from tutor.learning.questions.bounds import BoundsQuestions
from tutor.learning.questions.deepening import DeepeningQuestions
from tutor.learning.questions.generator import QuestionGenerator, WrappingGenerator
from tutor.learning.questions.letters import LetterQuestions, reads_several_letters
from tutor.learning.questions.maxn import MaxNQuestions
from tutor.learning.questions.mcts import MonteCarloQuestions
from tutor.learning.questions.negamax import NegamaxQuestions
from tutor.learning.questions.node_rules import RuleQuestions
from tutor.learning.questions.probability import ProbabilityQuestions, asks_about_a_probability
from tutor.learning.questions.prunable import PrunableQuestions, has_only_unknown_leaves
from tutor.learning.questions.random_play import RandomPlayQuestions
from tutor.learning.questions.table import TableQuestions
from tutor.learning.questions.transform import TransformQuestions
from tutor.learning.questions.unknown import UnknownQuestions
from tutor.learning.questions.window import WindowQuestions
from tutor.system.errors import TutorError
from tutor.system.text import listed

GENERATORS: Mapping[str, type[QuestionGenerator]] = {
    "minimax": MinimaxQuestions,
    "alphabeta": AlphaBetaQuestions,
    "negamax": NegamaxQuestions,
    "maxn": MaxNQuestions,
    "mcts": MonteCarloQuestions,
}
# The topics that come from what a tree holds, or from what is asked, and not from an option.
LETTERS = "letters"
ONLY_LETTERS = "only letters"
NODE_RULES = "node rules"
RANDOM_PLAY = "random play"
PROBABILITY = "probability"

# For what is added to an algorithm, by topic: the option that turns it on, or one of those above.
WRAPPING_GENERATORS: Mapping[str, type[WrappingGenerator]] = {
    "bounds": BoundsQuestions,
    "table": TableQuestions,
    "window": WindowQuestions,
    "deepen": DeepeningQuestions,
    LET: UnknownQuestions,
    LETTERS: LetterQuestions,
    ONLY_LETTERS: PrunableQuestions,
    NODE_RULES: RuleQuestions,
    RANDOM_PLAY: RandomPlayQuestions,
    TRANSFORM: TransformQuestions,
    PROBABILITY: ProbabilityQuestions,
}
_TOPICS_IN_WORDS = {
    LET: "an unknown leaf",
    ONLY_LETTERS: "letters",
    PROBABILITY: "an unknown probability",
}
# The algorithms that a topic's questions are worded for, where that is not all that accept it.
_PLAIN = (catalogue.EXHAUSTIVE, catalogue.DEFAULT)
_ALGORITHMS_FOR = {
    LET: (*_PLAIN, "negamax"),
    **dict.fromkeys((LETTERS, ONLY_LETTERS, NODE_RULES, TRANSFORM, PROBABILITY), _PLAIN),
}


@cache
def generator(algorithm: str, topic: str = "") -> QuestionGenerator:
    """Return the generator of an algorithm, or of a topic that is added to it.

    Raise TutorError if the algorithm has no questions.
    """
    if algorithm not in GENERATORS:
        raise TutorError(f"There are no questions on {algorithm}.")
    inner = GENERATORS[algorithm]()
    return WRAPPING_GENERATORS[topic](inner) if topic else inner


def _topic_of_unknowns(tree: Tree, settings: Settings) -> str:
    """Return the topic of a tree's letters or blanks, or nothing if they need no questions."""
    if has_only_unknown_leaves(tree) and not unknown_values(settings):
        lettered = with_blanks_as_letters(tree.stored())
        if reads_several_letters(lettered, settings):
            return ONLY_LETTERS
    if not tree.has_unknowns:
        return ""
    if asks_about_a_probability(tree, settings):
        return PROBABILITY
    if not free_letters(tree, settings):  # as they are once a learner has moved each
        settings = settings.with_changes(let=NONE)
    return LETTERS if reads_several_letters(tree, settings) else LET


def topics_in(tree: Tree, settings: Settings) -> list[str]:
    """Return each thing about a tree that needs questions of its own, whatever the options are."""
    topics = [_topic_of_unknowns(tree, settings), NODE_RULES if tree.rules else ""]
    return [topic for topic in topics if topic]


def generator_on(topics: Sequence[str], settings: Settings) -> QuestionGenerator:
    """Return the generator for a search of a tree that has these topics.

    Raise TutorError if it has no questions.
    """
    options = [key for key in catalogue.WRAPPERS if key in settings.active_options and key != LET]
    topics = [*options, *topics]
    names = [_TOPICS_IN_WORDS.get(topic, topic) for topic in topics]
    if len(topics) > 1:
        raise TutorError(
            f"A question is on one thing at a time. Choose {listed(names, joiner='or')}."
        )
    if not topics:
        return generator(settings.algorithm)
    topic = topics[0]
    algorithms = _ALGORITHMS_FOR.get(topic)
    if algorithms and settings.algorithm not in algorithms:
        raise TutorError(f"Questions on {names[0]} are for {listed(algorithms)}.")
    if topic not in WRAPPING_GENERATORS:
        raise TutorError(f"There are no questions on {settings.describe()}.")
    return generator(settings.algorithm, topic)


def generator_for(tree: Tree, settings: Settings) -> QuestionGenerator:
    """Return the generator for this search. Raise TutorError if it has no questions."""
    return generator_on(topics_in(tree, settings), settings)
