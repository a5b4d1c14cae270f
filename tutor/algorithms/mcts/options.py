"""Its options, and the reading of those that are typed."""

import re

from tutor.core.options import Option
from tutor.core.values import is_finite, parse_value, parse_values, show_ascii
from tutor.system.errors import TutorError
from tutor.system.text import quoted

MOST_ITERATIONS = 250_000
RESULTS = ("win", "draw", "loss", "max", "min")


def _iterations(text: str) -> str:
    digits = re.sub(r"(?<=[0-9])[,_ ](?=[0-9]{3}\b)", "", text)
    if not re.fullmatch("[0-9]{1,9}", digits) or not 1 <= int(digits) <= MOST_ITERATIONS:
        raise TutorError(
            f"Give a whole number from 1 to {MOST_ITERATIONS:,}, which is the limit; "
            f"not {quoted(text)}."
        )
    return str(int(digits))


def _exploration(text: str) -> str:
    """Courses often write √2."""
    if re.fullmatch(r"(?:sqrt|√) *(?:2|\(2\))", text):
        return "sqrt2"
    if not 0 <= (constant := parse_value(text)) <= 10**6:
        raise TutorError(
            f"Give a number from 0 to 1,000,000, such as 1.4, or sqrt2; not {quoted(text)}."
        )
    return show_ascii(constant)


def _seed(text: str) -> str:
    if not re.fullmatch(r"[\w.+-]{1,40}", text):
        raise TutorError(f"Give a number or one short word, not {quoted(text)}.")
    return text


def _rewards(text: str) -> str:
    rewards = parse_values(text)
    if len(rewards) != 3 or not all(map(is_finite, rewards)):
        raise TutorError(
            f"Give those of a win, a draw and a loss, such as 1,0.5,0; not {quoted(text)}."
        )
    win, draw, loss = rewards
    if not (win > loss and win >= draw >= loss):
        raise TutorError(
            "A win comes first, and must be worth more than a loss, with a draw between; "
            f"unlike in {quoted(text)}."
        )
    return ",".join(map(show_ascii, rewards))


def _playouts(text: str) -> str:
    words = re.findall(r"[^\s,;\[\]]+", text)
    try:
        if len(words) <= 150:  # each may add a level
            return ",".join(
                word if word in RESULTS else show_ascii(parse_value(word)) for word in words
            )
    except TutorError:
        pass
    raise TutorError(
        f"Give up to 150 of win, draw, loss, max, min or a number; not {quoted(text)}."
    )


OPTIONS = (
    Option(
        "iterations",
        (),
        "",
        "For mcts: how many. Default: 100 on a tree, and up to 1,000 in a game.",
        parse=_iterations,
        metavar="N",
    ),
    Option(
        "exploration",
        (),
        "1.4",
        "For mcts: C in U/n + C×√(ln N / n).",
        parse=_exploration,
        metavar="C",
    ),
    Option(
        "seed", (), "1", "For mcts: the same seed gives the same run.", parse=_seed, metavar="S"
    ),
    Option("rollout", ("random", "first"), "random", "For mcts: which move a playout takes."),
    Option(
        "expand",
        ("one", "second-visit", "all"),
        "one",
        "For mcts: how the tree grows.",
        choice_help={
            "one": "one adds the next untried child, as in AIMA and CS188.",
            "second-visit": "second-visit adds all children when a node is met again, "
            "as in OpenSpiel.",
            "all": "all adds every child at once, as in aima-python.",
        },
    ),
    Option(
        "rewards",
        (),
        "1,0.5,0",
        "For mcts: what each result is worth to a player.",
        parse=_rewards,
        metavar="WIN,DRAW,LOSS",
    ),
    Option(
        "playouts",
        (),
        "",
        "For mcts: the next results. win, draw or loss is for who moved into the node; "
        "max or min is the winner; a number is MAX's reward.",
        parse=_playouts,
        metavar="RESULT,...",
    ),
)
