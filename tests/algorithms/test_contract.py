"""What every algorithm in the catalogue must do, alone and under each wrapper."""

import json
import re
from itertools import product

import pytest

from tests.support.samples import frames, sample
from tutor import api
from tutor.explain.data import step_data
from tutor.export import FORMS
from tutor.export.forms import BLANK, SOLVED, export
from tutor.formats.document import Document
from tutor.formats.options import open_source
from tutor.formats.reading import read_text
from tutor.formats.writing import write_text
from tutor.model.values import show
from tutor.search import catalogue
from tutor.search.frame import Frame, Status
from tutor.search.run import record, solve
from tutor.search.settings import Settings
from tutor.search.steps import Event

SEARCHES = [
    {"algorithm": name, **dict.fromkeys(switches, True)}
    for name, switches in product(
        catalogue.ALGORITHMS,
        [(), *zip(catalogue.WRAPPERS), ("table", "deepen"), catalogue.WRAPPERS],
    )
]
every_search = pytest.mark.parametrize(
    "options", SEARCHES, ids=lambda each: "-".join(map(str, each.values()))
)
NUMBER = re.compile(r"(?<![\w.:/])-?(?:∞|\d+(?:[./]\d+)?)")
# Numbers that count things or round a value, and are not values themselves.
NOT_A_VALUE = re.compile(
    r"\d+ (?:of \d+|levels|more|leaves|leaf|values?|cuts?|table hits?|pass|plies|ply)"
    r"|(?:[Pp]ass|depth|step|limit of) \d+|≈ \S+|\d+ (?:is|are) needed|with \d+ of its \d+"
)


def documents(options, count=24):
    """Random trees, with each option at each of its choices in turn; and games."""
    yield open_source("chess-exchange", {"quiet_leaves": False, "depth": 2, **options})
    yield open_source("checkers-exchange", {"depth": 3, **options})
    if "quiet_leaves" in options:
        return
    yield open_source("nim-table", {"table": False, **options})
    for seed in range(count):
        _, tree, depth = sample(seed)
        settings = Settings(depth=depth).overridden(options)
        for key, option in catalogue.options().items():
            is_free = key not in options and not option.is_switch
            if is_free and (not option.needs or option.needs in options):
                settings = settings.changed(
                    **{key: option.choices[seed // 2 % len(option.choices)]}
                )
        yield Document(tree, settings)
    yield open_source(None, {"game": "tictactoe", "moves": "1 5 9 2 8", **options})


def traces(options):
    return (record(each.tree, each.settings) for each in documents(options))


def view(frame):
    nodes = range(len(frame.tree))
    states = [(frame.state(n), frame.status(n), frame.words.inspection(n)) for n in nodes]
    tables = [frame.words.side_table(name) for name in frame.words.table_names()]
    return states, step_data(frame), tables, frame.words.counters()


@every_search
def test_every_step_has_a_listing_line_and_a_sentence(options):
    for trace in traces(options):
        for frame in frames(trace):
            code, told = frame.words.listing(), frame.words.narration()
            assert frame.is_done or code.lines[code.current].strip()
            assert told.working and told.why.endswith(".")
            assert json.loads(json.dumps(step_data(frame)))["step"] == frame.index + 1


@every_search
def test_stepping_back_gives_the_same_frame(options):
    for document in documents(options, 8):
        forwards = list(map(view, frames(record(document.tree, document.settings))))
        again = record(document.tree, document.settings)
        backwards = [view(Frame(again, index)) for index in reversed(range(len(again)))]
        assert backwards[::-1] == forwards


@every_search
def test_a_frame_is_what_replaying_its_pass_gives(options):
    for trace in traces(options):
        states = {}
        for frame in frames(trace):
            if frame.event is Event.BEGIN_PASS:
                states = {}
            elif frame.event is not Event.TABLE_STORE:  # the call has ended by then
                states[frame.step.node] = frame.step
            for node in range(len(trace.tree)):
                assert frame.state(node) == (
                    frame.step if node == frame.current else states.get(node)
                )
                assert (frame.status(node) in (Status.OPEN, Status.FINISHED)) == (node in states)


@every_search
def test_every_number_that_is_said_is_in_the_trace_so_far(options):
    for trace in traces(options):
        tree, known = trace.tree, set()
        if tree.grows:
            continue
        shares = {show(tree.probability(node)) for node in range(1, len(tree))}
        for frame in frames(trace):
            known |= {show(value) for value in (frame.step.v, frame.step.alpha, frame.step.beta)}
            known |= {show(entry.v) for at, entry in trace.entries.items() if at == frame.index}
            for told in (frame.words.narration(), frame.words.inspection(frame.index % len(tree))):
                text = NOT_A_VALUE.sub("", " ".join([*told.working, told.why]))
                assert set(NUMBER.findall(text)) <= known | shares, text


@every_search
def test_the_tally_and_the_trace_agree(options):
    for document in documents(options):
        tally, trace = solve(*document[:2]), record(*document[:2])
        assert tally.result == trace.result
        assert len(tally) == len(trace)
        assert [each.outcome for each in tally.passes] == [each.outcome for each in trace.passes]


@every_search
@pytest.mark.parametrize("form", FORMS)
def test_every_export_works(options, form):
    for document in documents(options, 4):
        trace = record(document.tree, document.settings)
        for index in (BLANK, SOLVED, 0, len(trace) // 2, len(trace) - 2):
            figure = export(document, form, index)
            assert document.tree.name(0) in figure or (form == "text" and document.tree.grows)
            assert index in (BLANK, SOLVED) or f"Step {index + 1} of {len(trace)}" in figure


@every_search
def test_its_options_are_a_files_settings_and_the_apis_keywords(options):
    for document in documents(options, 8):
        text = write_text(document)
        assert read_text(text).settings == document.settings
    options = {**dict.fromkeys(catalogue.WRAPPERS, False), **options}
    name, value = ("chess-exchange", 80) if options["quiet_leaves"] else ("deepening", 6)
    assert api.solve(name, **options)["value"] == value
