"""Monte Carlo tree search beside OpenSpiel's Python bot, and a long recorded run on the screen."""

from random import Random
from statistics import median
from time import perf_counter

import numpy
import pyspiel
from open_spiel.python.algorithms.mcts import MCTSBot, RandomRolloutEvaluator

from benchmarks.games import click_timeline
from benchmarks.rig import TUTOR, Running, heading, report
from tutor import api

SIMULATIONS = 5_000
RUNS = 9
RECORDED_ITERATIONS = 100_000
GAMES = {"tictactoe": ("Tic-tac-toe", "tic_tac_toe"), "connect4": ("Connect Four", "connect_four")}


def run_tutor(game, seed):
    """Run our MCTS under OpenSpiel's rules for growth and rewards. Return its iterations."""
    options = {"expand": "second-visit", "rewards": "1,0,-1", "seed": seed}
    result = api.solve(game=game, algorithm="mcts", iterations=SIMULATIONS, **options)
    return result["iterations"]


def run_open_spiel(game, seed):
    """Run OpenSpiel's bot with no solver, which would stop it early. Return its iterations."""
    rules = pyspiel.load_game(GAMES[game][1])
    random = numpy.random.RandomState(seed)
    evaluator = RandomRolloutEvaluator(1, random)
    bot = MCTSBot(rules, 1.4, SIMULATIONS, evaluator, solve=False, random_state=random)
    return bot.mcts_search(rules.new_initial_state()).explore_count


def microseconds_per_simulation(search, game, seed):
    start = perf_counter()
    assert search(game, seed) == SIMULATIONS
    return (perf_counter() - start) / SIMULATIONS * 1e6


def main():
    heading()
    for game, (title, _) in GAMES.items():
        runs = [
            [
                microseconds_per_simulation(search, game, seed)
                for search in (run_tutor, run_open_spiel)
            ]
            for seed in range(RUNS)
        ]
        our_time, peer_time = map(median, zip(*runs, strict=True))
        report(f"{title}: a simulation, beside `MCTSBot`'s", our_time, "µs", 0.5, peer_time)
    for game, (title, _) in GAMES.items():
        with Running(TUTOR) as usual:
            minimax_step_ms = usual.steps(35)[0]
        command = [*TUTOR, "--game", game, "--algorithm", "mcts", "--iterations"]
        with Running([*command, "100"]) as short:
            step_ms = short.steps(100)[0]
        with Running([*command, str(RECORDED_ITERATIONS)]) as running:
            running.drain(2)  # the progress bar stops when the recording is complete
            columns = Random(0).sample(range(2, 79), 50)
            seek_ms = median(click_timeline(running, column) for column in columns)
            report(
                f"{title}: any step of 100,000 iterations, beside a step", seek_ms, "ms", 2, step_ms
            )
            beside = f"{minimax_step_ms:.1f} ms | {seek_ms / minimax_step_ms:.2f}×"
            label = "The same, beside a step of minimax on 15 nodes"
            print(f"| {label} | {seek_ms:.1f} ms | {beside} | |")
            report("Its peak memory", running.peak_megabytes(), "MB", 250)
