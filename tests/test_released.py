"""The JSON of `solve` and `trace` keeps every field and value that it had when it was released."""

import hashlib
import json
from pathlib import Path
from random import Random

import pytest

from tests.support.reference import random_tree
from tests.support.samples import MIXES
from tests.support.sampling import sampled
from tutor import api

STORED_DIGESTS = Path(__file__).with_name("stored") / "v1" / "results.json"
RESULT_FIELDS = (
    "value exact_value best_move line counts algorithm convention convention_name depth "
)
RESULT_FIELDS += "visited evaluated pruned"
STEP_FIELDS = "step kind node child best v bound alpha beta skipped"  # the wording may change
GAMES = {"tictactoe": {"moves": "1 2 5 3"}, "nim": {"position": "1 2 3"}, "connect4": {"depth": 2}}


def digest(case):
    """Return a hash of one tree's results and steps, under minimax and every mix of switches."""
    source = {"game": case, **GAMES[case]} if case in GAMES else {}
    if not source:
        tree = random_tree(Random(int(case)), chance=int(case) % 3 == 0)
        source = {"tree": json.dumps(tree.as_json()), "depth": [None, None, 2][int(case) // 3 % 3]}
    fields = []
    for rules in [{"algorithm": "minimax"}, *MIXES]:
        result = api.solve(**source, **rules, nodes=True)
        fields.append([result[key] for key in RESULT_FIELDS.split()])
        fields += [
            [step[key] for key in STEP_FIELDS.split()] for step in api.trace(**source, **rules)
        ]
    return hashlib.sha256(json.dumps(fields).encode()).hexdigest()[:16]


@pytest.mark.parametrize("case", sampled([*map(str, range(30)), *GAMES], every=7))
def test_the_released_json_is_unchanged(case):
    assert digest(case) == json.loads(STORED_DIGESTS.read_text())[case]
