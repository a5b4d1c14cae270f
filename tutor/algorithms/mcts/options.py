"""The options of MCTS: how each is typed, and what the search reads from them."""

import re
from functools import lru_cache
from math import sqrt

from tutor.core.options import Option
from tutor.core.settings import Settings
from tutor.core.values import is_finite, parse_value, parse_values, show_ascii
from tutor.system.errors import TutorError
from tutor.system.text import quoted

MOST_ITERATIONS = 250_000
RESULT_WORDS = ("win", "draw", "loss", "max", "min")
_MOST_GIVEN_RESULTS = 150  # each may add a level to the tree
_ROOT_TWO = "sqrt2"  # courses often write √2, which no exact value can hold


def given_results(settings: Settings) -> list[str]:
    """Return the results that are given for the next playouts. Each is a word or a number."""
    return [result for result in settings.choice("playouts").split(",") if result]


def exploration_constant(settings: Settings) -> float:
    """Return C, the weight of the bonus for having few visits."""
    return _constant_value(settings.choice("exploration"))


@lru_cache(maxsize=8)
def _constant_value(text: str) -> float:
    return sqrt(2) if text == _ROOT_TWO else float(parse_value(text))


def exploration_text(settings: Settings) -> str:
    """Return C as a formula shows it: `1.4` or `√2`."""
    text = settings.choice("exploration")
    return "√2" if text == _ROOT_TWO else text


def score_rule(settings: Settings) -> str:
    """Return the formula for a score, with this search's constant."""
    return f"U/n + {exploration_text(settings)}×√(ln N / n)"


# Each of these returns typed text in its one spelling, or raises TutorError.


def _parse_iterations(text: str) -> str:
    digits = re.sub(r"(?<=[0-9])[,_ ](?=[0-9]{3}\b)", "", text)  # as in 20,000
    if not re.fullmatch("[0-9]{1,9}", digits) or not 1 <= int(digits) <= MOST_ITERATIONS:
        raise TutorError(
            f"Give a whole number from 1 to {MOST_ITERATIONS:,}, which is the limit; "
            f"not {quoted(text)}."
        )
    return str(int(digits))


def _parse_exploration(text: str) -> str:
    if re.fullmatch(r"(?:sqrt|√) *(?:2|\(2\))", text):
        return _ROOT_TWO
    constant = parse_value(text)
    if not 0 <= constant <= 10**6:
        raise TutorError(
            f"Give a number from 0 to 1,000,000, such as 1.4, or sqrt2; not {quoted(text)}."
        )
    return show_ascii(constant)


def _parse_seed(text: str) -> str:
    if not re.fullmatch(r"[\w.+-]{1,40}", text):
        raise TutorError(f"Give a number or one short word, not {quoted(text)}.")
    return text


def _parse_rewards(text: str) -> str:
    rewards = parse_values(text)
    if len(rewards) != 3 or not all(map(is_finite, rewards)):
        raise TutorError(
            f"Give the rewards for a win, a draw and a loss, such as 1,0.5,0; not {quoted(text)}."
        )
    win, draw, loss = rewards
    if not (win > loss and win >= draw >= loss):
        raise TutorError(
            "A win comes first, then a draw, then a loss. Each must be worth no more than the one "
            f"before, and a loss less than a win; not {quoted(text)}."
        )
    return ",".join(map(show_ascii, rewards))


def _parse_results(text: str) -> str:
    words = re.findall(r"[^\s,;\[\]]+", text)
    problem = TutorError(
        f"Give up to {_MOST_GIVEN_RESULTS} results, each win, draw, loss, max, min or a number; "
        f"not {quoted(text)}."
    )
    if len(words) > _MOST_GIVEN_RESULTS:
        raise problem
    try:
        return ",".join(
            word if word in RESULT_WORDS else show_ascii(parse_value(word)) for word in words
        )
    except TutorError:
        raise problem from None


OPTIONS = (
    Option(
        key="iterations",
        choices=(),
        default="",
        help="For mcts: how many to run. Default: 100 on a tree, and up to 1,000 in a game.",
        parse=_parse_iterations,
        metavar="N",
    ),
    Option(
        key="exploration",
        choices=(),
        default="1.4",
        help="For mcts: C in U/n + C×√(ln N / n).",
        parse=_parse_exploration,
        metavar="C",
    ),
    Option(
        key="seed",
        choices=(),
        default="1",
        help="For mcts: the same seed gives the same run.",
        parse=_parse_seed,
        metavar="S",
    ),
    Option(
        key="rollout",
        choices=("random", "first"),
        default="random",
        help="For mcts: which move a playout takes.",
    ),
    Option(
        key="expand",
        choices=("one", "second-visit", "all"),
        default="one",
        help="For mcts: how the tree grows.",
        choice_help={
            "one": "one adds the next untried child, as in AIMA and CS188.",
            "second-visit": "second-visit adds all children when a node is met again, "
            "as in OpenSpiel.",
            "all": "all adds every child at once, as in aima-python.",
        },
    ),
    Option(
        key="rewards",
        choices=(),
        default="1,0.5,0",
        help="For mcts: what each result is worth to a player.",
        parse=_parse_rewards,
        metavar="WIN,DRAW,LOSS",
    ),
    Option(
        key="playouts",
        choices=(),
        default="",
        help="For mcts: the next results. win, draw or loss is for who moved into the node; "
        "max or min is the winner; a number is MAX's reward.",
        parse=_parse_results,
        metavar="RESULT,...",
    ),
)
