"""Monte Carlo tree search beside OpenSpiel's Python bot, and a long recorded run on the screen."""

from random import Random
from statistics import median
from time import perf_counter as now

import numpy
import pyspiel
from open_spiel.python.algorithms.mcts import MCTSBot, RandomRolloutEvaluator

from benchmarks.games import click_timeline
from benchmarks.rig import TUTOR, Running, heading, report
from tutor import api

SIMULATIONS, RUNS, RECORDED = 5_000, 9, 100_000
GAMES = {"tictactoe": ("Tic-tac-toe", "tic_tac_toe"), "connect4": ("Connect Four", "connect_four")}


def ours(game, seed):
    """Under OpenSpiel's rules for growing the tree and for rewards."""
    options = {"expand": "second-visit", "rewards": "1,0,-1", "seed": seed}
    found = api.solve(game=game, algorithm="mcts", iterations=SIMULATIONS, **options)
    return found["iterations"]


def theirs(game, seed):
    """With no solver, which would stop it early."""
    rules, random = pyspiel.load_game(GAMES[game][1]), numpy.random.RandomState(seed)
    evaluator = RandomRolloutEvaluator(1, random)
    bot = MCTSBot(rules, 1.4, SIMULATIONS, evaluator, solve=False, random_state=random)
    return bot.mcts_search(rules.new_initial_state()).explore_count


def microseconds_each(search, game, seed):
    start = now()
    assert search(game, seed) == SIMULATIONS
    return (now() - start) / SIMULATIONS * 1e6


def main():
    heading()
    for game, (title, _) in GAMES.items():
        runs = [[microseconds_each(s, game, seed) for s in (ours, theirs)] for seed in range(RUNS)]
        own, beside = map(median, zip(*runs, strict=True))
        report(f"{title}: a simulation, beside `MCTSBot`'s", own, "µs", 0.5, beside)
    for game, (title, _) in GAMES.items():
        with Running(TUTOR) as usual:
            on_a_tree = usual.steps(35)[0]
        command = [*TUTOR, "--game", game, "--algorithm", "mcts", "--iterations"]
        with Running([*command, "100"]) as short:
            ordinary = short.steps(100)[0]
        with Running([*command, str(RECORDED)]) as running:
            running.drain(2)  # the progress bar stops when the recording is complete
            columns = Random(0).sample(range(2, 79), 50)
            far = median(click_timeline(running, column) for column in columns)
            report(
                f"{title}: any step of 100,000 iterations, beside a step", far, "ms", 2, ordinary
            )
            beside = f"{on_a_tree:.1f} ms | {far / on_a_tree:.2f}×"
            print(f"| The same, beside a step of minimax on 15 nodes | {far:.1f} ms | {beside} | |")
            report("Its peak memory", running.peak_megabytes(), "MB", 250)
