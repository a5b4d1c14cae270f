import re

from tests.support.reference import minimax
from tests.support.samples import frames, searches
from tutor.formats.sources import load
from tutor.model.values import parse_value
from tutor.search.frame import Frame
from tutor.search.run import record
from tutor.search.settings import Settings

NUMBER = r"(-?(?:∞|[\d./]*\d))"
CLAIM = re.compile(rf"\b([A-Z]+) is worth (at least |at most |){NUMBER}")
PICK = re.compile(rf"= (max|min)\({NUMBER}, {NUMBER}\) = {NUMBER}")
TEST = re.compile(rf"\?  {NUMBER} ([≥≤<>]) {NUMBER}  (yes|no)")
SUM = re.compile(rf"v = {NUMBER} \+ {NUMBER}×\(?{NUMBER}\)? = {NUMBER}")
SURE = re.compile(rf"(MAX|MIN) is (?:already )?sure of {NUMBER} at ([A-Z]+)")


def narrate(frame):
    return frame.words.narration()


def inspect(frame, node):
    return frame.words.inspection(node)


def holds(left, relation, right):
    return {
        "≥": left >= right, "at least ": left >= right, "MAX": left >= right, ">": left > right,
        "≤": left <= right, "at most ": left <= right, "MIN": left <= right, "<": left < right,
        "": left == right,
    }[relation]  # fmt: skip


def test_every_number_in_every_sentence_is_true():
    checked = 0
    for reference, tree, settings in searches(120):
        truth = {
            tree.name(node): minimax(
                reference.at(tree.path(node)), settings.depth and settings.depth - tree.depths[node]
            )
            for node in range(len(tree))
            if settings.depth is None or tree.depths[node] <= settings.depth
        }
        for frame in frames(record(tree, settings)):
            said = [narrate(frame), inspect(frame, frame.index % len(tree))]
            text = " ".join(line for one in said for line in [*one.working, one.why])
            for name, relation, number in CLAIM.findall(text):
                assert holds(truth[name], relation, parse_value(number)), text
                checked += 1
            for player, number, name in SURE.findall(text):
                assert holds(truth[name], player, parse_value(number)), text
            for pick, *numbers in PICK.findall(text):
                a, b, result = map(parse_value, numbers)
                assert {"max": max, "min": min}[pick](a, b) == result, text
            for a, relation, b, verdict in TEST.findall(text):
                assert holds(parse_value(a), relation, parse_value(b)) == (verdict == "yes"), text
            for numbers in SUM.findall(text):
                total, share, value, result = map(parse_value, numbers)
                assert total + share * value == result, text
    assert checked > 2000


def first_cut(source, **options):
    document = load(source).overridden({"algorithm": "alphabeta", **options})
    trace = record(document.tree, document.settings)
    return Frame(trace, trace.cut_steps[0])


def test_a_cut_shows_its_working_and_names_its_cause():
    told = narrate(first_cut("worked-example"))
    assert told.working == [
        "v = min(∞, -3) = -3",
        "β = min(∞, -3) = -3",
        "v ≤ α ?  -3 ≤ 4  yes: cut",
    ]
    assert "MAX is already sure of 4 at A, by moving to B" in told.why


def test_a_deep_cut_names_the_far_ancestor():
    why = narrate(first_cut("deep-cut")).why
    assert "sure of 10 at A, 3 levels up" in why and "deep cut" in why


def test_a_cut_that_the_parent_alone_would_make_is_not_called_deep():
    assert "deep" not in narrate(first_cut("[10, [20, [5, [4, 2]]]]")).why


def test_a_pruned_node_says_that_no_value_there_matters():
    frame = first_cut("worked-example")
    assert "No value at N could change the result" in inspect(frame, 13).why
    assert "not been reached" in inspect(Frame(frame.trace, frame.index - 1), 13).why


def test_a_fail_hard_value_says_where_it_came_from():
    trace = first_cut("[[3,5],[2,9]]", convention="fail-hard").trace
    assert "edge in place of v = 2" in inspect(Frame(trace, len(trace) - 1), 2).why


def test_the_listing_follows_the_convention():
    def body(convention):
        code = first_cut("worked-example", convention=convention).words.listing()
        assert code.lines[code.current].strip().startswith("if")
        return [line.strip() for line in code.lines[3:]]

    assert body("aima4") == ["β = min(β, v)", "if v ≤ α: return v", "return v"]
    assert body("aima3") == ["if v ≤ α: return v", "β = min(β, v)", "return v"]
    assert body("cs188") == ["if v < α: return v", "β = min(β, v)", "return v"]
    assert body("fail-hard") == ["if v ≤ α: return α", "β = min(β, v)", "return β"]


def whole_story(source):
    return " ".join(narrate(frame).why for frame in frames(record(load(source).tree, Settings())))


def test_a_test_passed_after_the_last_child_is_not_called_a_cut():
    assert "Nothing is left to skip, so this is not a cut" in whole_story("[[[1,4],[2,6]]]")


def test_the_last_step_says_when_the_other_equality_rule_differs():
    assert "Strict pruning would read different leaves" in whole_story("[[10],[10,0]]")
    assert "different leaves" not in whole_story("[[3,5],[2,9]]")


def test_a_chance_node_says_why_it_does_not_cut():
    assert "Any child can move an average, so there is no cut here" in whole_story("chance")
