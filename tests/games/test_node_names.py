"""People read a game's nodes by their moves in words. Scripts still get `2:O6`."""

import json
import re

import pytest

from tests.support.terminal import run
from tutor import api
from tutor.games.position import load_position
from tutor.games.tree import GameTree

IDENTIFIER = re.compile(r"\b\d+:(?:[XO]\d|[A-H]\d|\d+[-x]\d|[KQRBNa-h]x?[a-h]?\d|stand)")
EXAMPLES = ["tictactoe-endgame", "nim-endgame", "checkers-exchange", "chess-exchange"]


@pytest.mark.parametrize(
    ("game", "moves", "name", "identifier"),
    [
        ("tictactoe", "1 6", "O's middle right", "2:O6"),
        ("connect4", "4 4 3", "X's column 3", "3:X3"),
        ("connect4", "4 4 4 1 4", "X's column 4 (3rd)", "5:X4"),
        ("nim", "B2", "P1's 2 from B", "1:B2"),
        ("chess", "e4 Nf6", "Black's Nf6", "2:Nf6"),
        ("checkers", "11-15", "Black's 11-15", "1:11-15"),
    ],
)
def test_a_node_is_named_after_its_move(game, moves, name, identifier):
    tree = GameTree(load_position(game))
    node = 0
    for move in moves.split():
        node = next(child for child in tree.children(node) if tree.move(child) == move)
    assert (tree.name(node), tree.identifier(node)) == (name, identifier)


@pytest.mark.parametrize("example", EXAMPLES)
@pytest.mark.parametrize(
    "command", ["trace", "solve --working", "solve --nodes", "export --to dot", "--plain"]
)
def test_no_text_for_people_has_an_identifier(example, command):
    status, output, *_ = run(*command.split(), example, input="\n\n\ntree\n")
    assert status == 0 and not IDENTIFIER.search(output), output


def test_json_keeps_the_identifiers():
    result = api.solve("tictactoe-endgame")
    assert [node["name"] for node in result["line"]] == ["1:X5", "2:O2", "3:X6"]
    converted = json.loads(run("convert", "tictactoe-endgame", "--to", "json")[1])
    assert [child["name"] for child in converted["children"]] == ["1:X2", "1:X5", "1:X6"]


@pytest.mark.parametrize("typed", ["1:X5", "X's centre", "x's centre"])
def test_either_name_can_be_typed(typed):
    output = run("tictactoe-endgame", "--plain", input=f"end\nwhy {typed}\n")[1]
    assert "X's centre = min(100, 100)" in output
    output = run("practice", "tictactoe-endgame", "--exam", "--plain", input=f"{typed} 77\n")[1]
    assert "X's centre = 77" in output
