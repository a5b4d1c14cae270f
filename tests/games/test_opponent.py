"""In a game, the opponent takes the quickest win, and it and the coach follow captures."""

import json
import shutil
from functools import cache
from pathlib import Path
from random import Random

import chess
import pytest

from tests.support.positions import after_random_moves, generated, quiet_worth, settled, worth
from tests.support.samples import MIXES
from tests.support.sampling import sampled
from tests.support.terminal import run
from tutor.core.run import record_trace
from tutor.core.settings import Settings
from tutor.core.tree import MAX, MIN
from tutor.explain import coaching
from tutor.games.analysis import ESTIMATE, appraisals, best_first
from tutor.games.position import load_position
from tutor.session import commentary
from tutor.session.match import Match, new_match, resume_match
from tutor.session.opponent import Opponent
from tutor.session.turn import Turn
from tutor.system.files import state_folder

STORED = Path(__file__).parents[1] / "stored"
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
MATE_IN_ONE = "7k/8/5K2/8/8/8/8/6Q1 w - - 0 1"  # slower mates come first in the move order
MATE_IN_TWO = "r2qkb1r/pp2nppp/3p4/2pNN1B1/2BnP3/3P4/PPP2PPP/R2bK2R w KQkq - 1 10"
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"


def after_first_reply(position, settings):
    """Return a match in which the opponent has made the first move. The coach is stopped."""
    you = MIN if position.is_first_players_turn else MAX
    match = Match(position, Opponent.for_game(position, settings), you)
    match.thinking.wait()
    match.take_reply()
    match.thinking.cancel()
    return match


def shown_move(match):
    """Return the best move of the search that the match shows as the opponent's."""
    document = commentary.opponents_search(match)
    return document.tree.move(record_trace(document.tree, document.settings).result.line[0])


@cache
def tic_tac_toe_score(cells, mover):
    """Return the mover's score: a win is worth 1, and 1 more for each empty cell."""
    if any(cells[a] == cells[b] == cells[c] != "." for a, b, c in LINES):
        return -1 - cells.count(".")
    other = "O" if mover == "X" else "X"
    after = [cells[:at] + mover + cells[at + 1 :] for at in range(9) if cells[at] == "."]
    return max((-tic_tac_toe_score(board, other) for board in after), default=0)


def test_it_wins_at_once_when_the_coach_says_that_it_can():
    output = run("play", "tictactoe", "--plain", input="2\n4\n8\n")[1]
    assert "and win at once" in output and "O has won" in output


@pytest.mark.parametrize("mix", sampled(range(len(MIXES)), every=5))
def test_it_takes_the_quickest_win_and_the_slowest_loss_in_tic_tac_toe(mix):
    def score(position):
        cells = "".join(map("".join, position.game.editable_rows(position.state)))
        return tic_tac_toe_score(cells, position.mover)

    for seed in range(12):
        position = after_random_moves("tictactoe", "", 3 + seed % 3, Random(100 * mix + seed))
        match = after_first_reply(position, Settings(**MIXES[mix]))
        assert -score(match.position) == score(position)
        assert shown_move(match) == match.position.moves[-1]


@pytest.mark.parametrize("kind", ["nim", "limited nim", "connect4"])
def test_its_move_is_the_references_best_with_quick_wins(kind):
    for options in generated(kind, 6):
        position = load_position(options["game"], options["position"], options["moves"])
        game = position.game
        depth = options["depth"]
        after = after_first_reply(position, Settings(depth=depth)).position
        assert worth(game, after.state, depth, 1, cost=1) == worth(
            game, position.state, depth, cost=1
        )


@pytest.mark.parametrize(
    "flags",
    [[], ["--quick-wins"], ["--no-quiet-leaves"], ["--time=0.1"], ["--algorithm=mcts"]],
)
def test_it_mates_in_one(flags):
    arguments = ["play", "chess", "--position", MATE_IN_ONE, "--second", "--plain", *flags]
    assert "White plays Qg7#" in run(*arguments)[1]


@pytest.mark.parametrize(
    ("name", "start", "moves", "winning"),
    [
        ("tictactoe", "", "1 2 5 3", "9"),
        ("connect4", "", "7 1 7 1 7 2", "7"),
        ("nim", "9, last stick loses", "", "A8"),
        ("nim", "0 0 9", "", "C9"),
        ("checkers", "B:W14:B10,1", "", "10x17"),
    ],
)
def test_mcts_takes_a_win_in_one_move_and_shows_the_search_that_saw_it(name, start, moves, winning):
    settings = Settings("mcts").with_changes(
        iterations=2, order="right" if name == "nim" else "left"
    )
    match = after_first_reply(load_position(name, start, moves), settings)
    assert match.position.moves[-1] == winning == shown_move(match)


def test_a_position_that_is_set_up_is_played_with_quick_wins():
    match = new_match("tictactoe")
    match.begin_at(load_position("tictactoe", moves="1 2 5"))
    match.play("3")
    assert settled(match).position.moves[-1] == "9"


def test_a_game_that_was_saved_without_quick_wins_is_resumed_with_them():
    folder = state_folder() / "games"
    folder.mkdir(parents=True)
    tree = "minimax-tutor tree 1\ndepth: none\ngame: tictactoe\nmoves: 1 2 5 3\n"
    (folder / "old.json").write_text(json.dumps({"version": 2, "tree": tree, "you": "min"}))
    match = settled(resume_match([]))
    assert match.position.moves[-1] == "9" == shown_move(match)


@pytest.mark.parametrize(("version", "is_quiet"), [("v2", True), ("v3", False)])
def test_only_a_game_saved_since_version_3_can_lack_quiet_leaves(version, is_quiet):
    shutil.copytree(STORED / version / "state" / "games", state_folder() / "games")
    match = settled(resume_match([]))
    assert match.position.moves == ("11-15", "23-19")
    assert match.settings.is_on("quiet_leaves") == is_quiet
    assert match.turn.coach.is_on("quiet_leaves")


@pytest.mark.parametrize(("flags", "is_quiet"), [([], True), (["--no-quiet-leaves"], False)])
def test_the_choice_of_quiet_leaves_outlasts_saving_and_other_changes(flags, is_quiet):
    run("play", "checkers", "--depth=1", "--plain", *flags, input="11-15\n")
    match = settled(resume_match([]))
    match.set_algorithm("mcts")
    match = settled(resume_match([]))
    match.set_algorithm("alphabeta")
    match.begin_at(match.position.with_start("B:W21:B1"))
    assert settled(match).settings.is_on("quiet_leaves") == is_quiet


def test_solve_keeps_the_textbooks_defaults():
    result = json.loads(run("solve", "--game=chess", "--moves=1. e4 Nf6", "--json")[1])
    assert [node["move"] for node in result["line"]] == ["Qf3", "Ng8", "Qxf7+"]


@pytest.mark.parametrize("flags", sampled([[], ["--no-quiet-leaves"], ["--algorithm=negamax"]], 3))
def test_the_coach_does_not_give_up_the_queen_for_a_pawn(flags):
    output = run("play", "chess", "--moves=1. e4 Nf6", "--plain", *flags)[1]
    line = output.partition("Likely play: ")[2].partition("\n")[0].split()
    board = chess.Board()
    for move in ["e4", "Nf6", *line]:
        board.push_san(move)
    (queen,) = board.pieces(chess.QUEEN, chess.WHITE)
    assert len(line) >= 3 and not board.is_attacked_by(chess.BLACK, queen)


def reference_values(position, depth):
    """Return each move's value for the mover, by its label."""
    game = position.game
    state = position.state
    return {
        game.label(state, move): -quiet_worth(position, game.play(state, move), depth, ply=1)
        for move in game.moves(state)
    }


@pytest.mark.parametrize(("kind", "depth"), [("checkers", 3), ("kings", 3), ("chess", 2)])
def test_the_coach_and_the_opponent_agree_with_a_reference_that_follows_captures(kind, depth):
    for options in generated(kind, 4):
        position = load_position(options["game"], options["position"], options["moves"])
        right = reference_values(position, depth)
        match = after_first_reply(position, Settings(depth=depth))
        assert right[match.position.moves[-1]] == max(right.values())
        assert {move.label: move.value for move in match.turn.before.appraise()} == right


@pytest.mark.parametrize("side", ["", "a3"])
def test_with_less_budget_the_coach_says_less_but_nothing_false(side):
    position = load_position("chess", "4k3/p2n4/2p5/3p4/2P1P3/2N5/P7/4K3 w - - 0 1", side)
    references = {depth: reference_values(position, depth) for depth in (2, 3)}
    kinds = []
    for depth, budget in [(3, 500_000), (3, 20_000), (2, 3_000)]:
        position.game.step_budget = budget
        appraised = list(
            appraisals(position, Settings(depth=depth).with_changes(quiet_leaves=True))
        )
        best = best_first(appraised)[0]
        right = references[best.search.depth]
        assert best.value == max(right.values()) and not best.is_upper_bound
        for move in appraised:
            assert move.value >= right[move.label]
            assert move.value == right[move.label] or coaching.in_full(move).startswith("≤")
        assert f"Looking {best.search.depth} plies ahead" in coaching.explain_estimates(
            position, appraised
        )
        kinds.append((best.search.depth, any(move.is_upper_bound for move in appraised)))
    assert kinds == [(3, False), (2, False), (2, True)]


def test_past_its_budget_the_opponent_looks_less_far_and_says_so():
    position = load_position("chess", moves="e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d4 exd4 cxd4 Bb4+")
    position.game.step_budget = 5_000
    match = after_first_reply(position, Settings(depth=3))
    assert "reached depth 2. There were too many captures" in commentary.last_reply(match)
    right = reference_values(position, 2)
    assert right[match.position.moves[-1]] == max(right.values())
    assert shown_move(match) == match.position.moves[-1]


def test_minimax_gives_up_on_captures_well_before_the_budget():
    position = load_position("chess", KIWIPETE)
    position.game.step_budget = 20_000
    opponent = Opponent.for_game(position, Settings("minimax", depth=1))
    searches = []
    reply = opponent.reply(Turn(position, opponent.settings), Random(0), searches.append)
    assert "too many captures" in reply.remark and sum(map(len, searches)) < 4_000


def test_with_no_budget_for_captures_both_say_that_they_stopped_at_the_limit():
    position = load_position("chess", KIWIPETE)
    position.game.step_budget = 1_000
    match = after_first_reply(position, Settings(depth=1))
    assert "so it stopped at the depth limit" in commentary.last_reply(match)
    assert "too many captures" in coaching.explain_estimates(position, match.turn.before.appraise())


@pytest.mark.slow
def test_a_mate_within_the_depth_is_found_even_if_captures_pass_the_budget():
    position = load_position("chess", MATE_IN_TWO)
    position.game.step_budget = 12_000
    match = after_first_reply(position, Settings(depth=3))
    assert match.position.moves == ("Nf6+",) and match.turn.opponent_move.remark
    said = coaching.outlook(position, match.turn.before.appraise())
    assert said.startswith("You can force a win in 2 moves: play Nf6+")


@pytest.mark.slow
def test_a_very_sharp_position_fits_the_usual_budget():
    match = after_first_reply(load_position("chess", KIWIPETE), Settings(depth=3))
    assert match.turn.opponent_move.search == match.settings
    estimates = [move for move in match.turn.before.appraise() if move.outcome == ESTIMATE]
    assert estimates and all(move.search.is_on("quiet_leaves") for move in estimates)
