"""What is said of games is true: by the coach, and at each step of a search."""

import re
from functools import cache
from random import Random

import pytest

from tests.support.positions import generated, settled, worth
from tests.support.samples import MIXES, frames
from tests.support.sampling import sampled
from tutor.core.run import record_trace
from tutor.core.settings import Settings
from tutor.explain import coaching
from tutor.formats.options import open_source
from tutor.games.analysis import appraisals
from tutor.games.position import load_position
from tutor.session import commentary
from tutor.session.match import Match, resume, resume_match
from tutor.session.opponent import Opponent
from tutor.session.saved_games import unfinished_games

NAMES = {1: "win", 0: "draw", -1: "loss"}


def sign(value):
    return (value > 0) - (value < 0)


@pytest.mark.parametrize("kind", ["tictactoe", "nim", "limited nim", "connect4", "checkers"])
def test_each_moves_value_is_the_references(kind):
    for options in generated(kind, 8):
        position = load_position(options["game"], options["position"], options["moves"])
        depth = options["depth"]
        game = position.game
        side = 1 if position.is_first_players_turn else -1
        for appraisal in appraisals(position, Settings(depth=depth)):
            right = side * worth(game, game.play(position.state, appraisal.move), depth, 1, cost=1)
            assert appraisal.value == right
            if abs(right) >= game.win - game.longest:
                assert (appraisal.outcome, appraisal.plies) == (
                    NAMES[sign(right)],
                    game.win - abs(right),
                )
                assert len(appraisal.line) == appraisal.plies
            else:
                assert appraisal.outcome == ("estimate" if depth else "draw")


def test_a_review_names_the_change_and_a_move_that_was_better():
    changes_seen = set()
    for options in generated("tictactoe", 40):
        position = load_position("tictactoe", moves=options["moves"])
        game = position.game
        side = 1 if position.is_first_players_turn else -1
        results = {
            move: sign(side * worth(game, game.play(position.state, move)))
            for move in game.moves(position.state)
        }
        appraised = list(appraisals(position, Settings()))
        best = max(results.values())
        outlook = coaching.outlook(position, appraised)
        assert ("You can" in outlook, "is a draw" in outlook) == (best == 1, best == 0)
        for move, result in results.items():
            said = coaching.review(position, appraised, str(move + 1))
            assert (
                coaching.is_a_mistake(appraised, str(move + 1))
                == (result < best)
                == ("turned" in said)
            )
            if result < best:
                change = f"That turned a {NAMES[best]} into a {NAMES[result]}; "
                best_moves = [
                    game.move_in_words(position.state, other)
                    for other in results
                    if results[other] == best
                ]
                assert any(said.startswith(change + name) for name in best_moves)
                changes_seen.add(change)
    assert len(changes_seen) == 3


def test_why_goes_back_to_the_move_that_lost_and_the_reply_is_named():
    match = settled(Match(load_position("tictactoe", moves="5 2"), Opponent(Settings())))
    match.play("8")
    assert "a win into a draw" in settled(match).after_your_move.review
    match = settled(Match(load_position("tictactoe", moves="1 5 2 3"), Opponent(Settings())))
    match.play("9")
    said = settled(match).after_your_move.review
    assert "O can take the bottom left, and win at once. That turned a draw" in said
    match = settled(Match(load_position("tictactoe", moves="5"), Opponent(Settings())))
    match.play("2")
    while not settled(match).is_over:
        match.play(max(match.turn.appraised, key=lambda move: move.value).label)
    assert len(match.position.moves) == 7
    assert (
        commentary.turning_point(match)
        == "After your 1st move, 2, the top middle, X could force a win."
    )
    assert commentary.alternatives(match).position.moves == ("5", "2")
    assert commentary.small_tree_task(match)().tree.position.moves == ("5", "2")


def test_no_unfinished_game_is_lost_to_another_or_to_setting_up():
    first = settled(Match(load_position("connect4"), Opponent(Settings(depth=1))))
    first.play("1")
    settled(first).begin_at(first.position.with_start("." * 41 + "X"))
    settled(Match(load_position("tictactoe"), Opponent(Settings()))).play("5")
    listed = list(unfinished_games([]))
    assert len(listed) == 3
    (saved,) = (game for *words, game in listed if words == ["Connect Four", "After 2 moves."])
    assert resume(saved).position.moves[0] == "1" and len(list(unfinished_games([]))) == 3
    first.take_back()
    assert first.position.moves[0] == "1" and first.is_your_turn


def test_an_estimate_is_called_one():
    match = settled(Match(load_position("connect4"), Opponent(Settings(depth=3))))
    _, note = commentary.notes_on_advice(match)
    assert "3 plies ahead" in note and "estimates" in note
    match.play("1")
    assert re.search(r"It scores \S+ points? for X", settled(match).after_your_move.review)


def test_a_deliberate_mistake_is_really_worse_and_minimax_never_gets_less_than_it_promised():
    mistakes = 0
    for seed in range(6):
        match = Match(
            load_position("tictactoe", moves="5 1"), Opponent(Settings(), mistake_rate="always")
        )
        match.random = Random(seed)
        while not settled(match).is_over:
            if (turn := match.turn).was_a_deliberate_mistake:
                game = turn.position.game
                mistakes += 1
                assert worth(game, turn.position.state) > worth(game, turn.before.position.state)
                assert "slipped on purpose" in commentary.last_reply(match)
            match.play(max(turn.appraised, key=lambda move: move.value).label)
        assert match.turn.result >= 0
    assert mistakes


def test_with_a_time_it_says_its_depth_and_that_search_gives_its_move():
    match = Match(load_position("connect4"), Opponent(Settings(depth=5)).with_limits(0.3))
    match.play("4")
    depth = int(re.search(r"reached depth (\d+)", commentary.last_reply(settled(match)))[1])
    document = commentary.opponents_search(match)
    trace = record_trace(document.tree, document.settings)
    assert (
        len(trace.passes) == depth
        and trace.tree.move(trace.result.line[0]) == match.position.moves[1]
    )
    match.set_mistake_rate("sometimes")
    assert settled(resume_match([])).opponent == match.opponent


PLAYER = r"(X|O|Player \d)"
CLAIM = re.compile(
    rf"(?:{PLAYER} (wins|draws|cannot win)(?: (?:at|before) ply (\d+))?"
    r"( at best| at worst| or sooner|)|it is a (draw)) \([≥≤]?-?\d+\)"
)
SURE = re.compile(
    rf"{PLAYER} (?:is (?:now |already )?sure of|has so far found only) a (win for|win|draw)"
    r"[^(]*?(?: at ply (\d+))? \(-?\d+\) at (the start|\d+:\w+)"
)


@pytest.mark.parametrize("kind", sampled(["limited nim", "tictactoe"], every=2))
def test_each_sentence_about_a_game_is_true(kind):
    checked = 0
    for number, options in enumerate(generated(kind, 16)):
        options |= {"position": "6 take 2 misere", "moves": ""} if "nim" in kind else {}
        tree, settings, *_ = open_source(
            None, {**options, **MIXES[number], "table": number % 3 == 0}
        )
        game = tree.game
        cost = options["quick_wins"]
        truth = cache(lambda node: worth(game, tree.state(node), None, tree.depths[node], cost))  # noqa: B023

        def value(word, ply):
            return {"win for": -1, "draw": 0, "draws": 0}.get(word, 1) * (game.win - int(ply or 0))  # noqa: B023

        for frame in list(frames(record_trace(tree, settings)))[-400:]:
            why = frame.presenter.narration().why
            step = frame.step
            node = step.child if step.event.name == "FOLD" else step.node
            for player, verb, ply, hedge, draw in CLAIM.findall(why):
                actual = truth(node) * (-1 if player == game.players[1] else 1)
                claimed = value(verb or draw, ply)
                if "cannot" in verb or hedge == " at best":
                    assert actual <= claimed, why
                elif hedge:
                    assert actual >= claimed, why
                else:
                    assert actual == claimed, why
                checked += 1
            for player, noun, ply, place in SURE.findall(why):
                (where,) = (n for n in frame.stack if tree.name(n) == place.removeprefix("the "))
                assert truth(where) * (-1 if player == game.players[1] else 1) >= value(
                    noun, ply
                ), why
                checked += 1
    assert checked > 500
