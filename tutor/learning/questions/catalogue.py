"""The table of question generators. Its keys are those of the table of algorithms."""

from collections.abc import Mapping
from functools import cache

from tutor.core import catalogue
from tutor.core.options import LET
from tutor.core.settings import Settings
from tutor.core.tree import Tree
from tutor.learning.questions.alphabeta.generator import AlphaBetaQuestions, MinimaxQuestions
from tutor.learning.questions.bounds import BoundsQuestions
from tutor.learning.questions.deepening import DeepeningQuestions
from tutor.learning.questions.generator import QuestionGenerator, WrappingGenerator
from tutor.learning.questions.maxn import MaxNQuestions
from tutor.learning.questions.mcts import MonteCarloQuestions
from tutor.learning.questions.negamax import NegamaxQuestions
from tutor.learning.questions.table import TableQuestions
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
# For algorithms that run another, by the option that turns each on.
WRAPPING_GENERATORS: Mapping[str, type[WrappingGenerator]] = {
    "bounds": BoundsQuestions,
    "table": TableQuestions,
    "window": WindowQuestions,
    "deepen": DeepeningQuestions,
    LET: UnknownQuestions,
}


@cache
def generator(algorithm: str, option: str = "") -> QuestionGenerator:
    """Return the generator of an algorithm, or of the search that `option` wraps around it.

    Raise TutorError if the algorithm has no questions.
    """
    if algorithm not in GENERATORS:
        raise TutorError(f"There are no questions on {algorithm}.")
    inner = GENERATORS[algorithm]()
    return WRAPPING_GENERATORS[option](inner) if option else inner


def generator_for(tree: Tree, settings: Settings) -> QuestionGenerator:
    """Return the generator for this search. Raise TutorError if it has no questions."""
    options = [key for key in catalogue.WRAPPERS if key in settings.active_options and key != LET]
    if tree.unknowns:
        options.append(LET)
    if len(options) > 1:
        names = ["an unknown leaf" if option == LET else option for option in options]
        raise TutorError(
            f"A question is on one thing at a time. Choose {listed(names, joiner='or')}."
        )
    option = options[0] if options else ""
    if option and not (option in WRAPPING_GENERATORS and settings.accepts(option)):
        settings.implementation_for(tree).validate(tree, settings)
        raise TutorError(f"There are no questions on {settings.describe()}.")
    return generator(settings.algorithm, option)
