"""What every algorithm in the catalogue must do, alone and under each wrapper."""

import json
import re
from itertools import islice, product
from random import Random

import pytest

from tests.support.equations import check_search
from tests.support.mixes import allowed_mixes, case
from tests.support.samples import frames, sample
from tests.support.sampling import sampled, with_quick
from tutor import api
from tutor.core import catalogue
from tutor.core.editing import with_probability, with_random_leaves
from tutor.core.frame import Frame, Status
from tutor.core.linear import UnknownProbability
from tutor.core.panels import Counters, find_panel, table_panels
from tutor.core.run import record_trace, solve, solve_for_counts, true_values
from tutor.core.settings import Settings
from tutor.core.steps import Bound, Event
from tutor.core.tree import CHANCE, NO_NODE
from tutor.core.values import show
from tutor.explain.json_data import result_data, step_data
from tutor.explain.summary import summary
from tutor.explain.working import worked_answer, worked_result
from tutor.formats.document import Document
from tutor.formats.options import open_source
from tutor.formats.reading import read_text
from tutor.formats.writing import write_text
from tutor.render.figures import TEXT_FORMATS
from tutor.render.figures.export import BLANK, SOLVED, export
from tutor.render.terminal.canvas import Canvas
from tutor.render.terminal.glyphs import ASCII, UNICODE
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.outline import outline
from tutor.render.terminal.panel import StepPanel
from tutor.render.terminal.view import draw_tree
from tutor.system.errors import TutorError

TURNED_ON = {"bounds": "-4,4", "window": "-1,2", "let": "x=1", "transform": "u^3 - 2*u"}
SEARCHES = [
    {"algorithm": name, **{key: TURNED_ON.get(key, True) for key in keys}}
    for name, keys in product(
        catalogue.ALGORITHMS,
        [
            (),
            *zip(catalogue.WRAPPERS),
            ("table", "deepen"),
            ("quiet_leaves", "table", "deepen"),
            ("bounds", "window", "let"),
            ("table", "window"),
        ],
    )
    if all(Settings(name).accepts(key) for key in keys)
]
# Those whose steps are calls, and of them, those whose every number is a step's own.
BY_CALLS = [options for options in SEARCHES if options["algorithm"] != "mcts"]
AS_RECORDED = [
    options
    for options in SEARCHES
    if options["algorithm"] in ("minimax", "alphabeta")
    and not options.keys() & {"bounds", "let", "transform"}
]
MINIMAX_VALUED = [
    options
    for options in SEARCHES
    if catalogue.algorithm(options["algorithm"]).is_exact
    and not catalogue.algorithm(options["algorithm"]).uses_utilities
]


def name_of(options):
    return "-".join([options["algorithm"], *list(options)[1:]])


QUICK = {"maxn", "mcts", "alphabeta-bounds-window-let"}


def each_of(searches):
    cases = with_quick(searches, lambda index, options: name_of(options) in QUICK)
    return pytest.mark.parametrize("options", cases, ids=name_of)


every_search = each_of(SEARCHES)
NUMBER = re.compile(r"(?<![\w.:/])-?(?:∞|\d+(?:[./]\d+)?)")
# Numbers that count things or round a value, and are not values themselves.
NOT_A_VALUE = re.compile(
    r"\d+ (?:of \d+|levels|more|leaves|leaf|values?|cuts?|table hits?|pass|plies|ply)"
    r"|(?:[Pp]ass|depth|step|limit of) \d+|≈ \S+|\d+ (?:is|are) needed|with \d+ of its \d+"
)


def with_an_unknown_probability(tree):
    """Return the tree with x as a probability, if some chance node has several outcomes."""
    for node in range(len(tree)):
        if tree.kinds[node] is CHANCE and len(tree.children(node)) > 1:
            return with_probability(tree, tree.children(node)[0], UnknownProbability("x"))
    return tree


def candidates(options):
    """Games; and random trees, with each option at each of its choices in turn."""
    small = {"iterations": 6} if options["algorithm"] == "mcts" else {}
    games = {"chess-exchange": 2, "checkers-exchange": 3, "nim-table": None}
    for name, depth in games.items():
        document = open_source(name, {"quiet_leaves": False, "table": False, "depth": depth})
        yield document.with_overrides({**options, **small})
    yield open_source(None, {"game": "tictactoe", "moves": "1 5 9 2 8", **options, **small})
    for seed in range(0 if "quiet_leaves" in options else 400):
        _, tree, depth = sample(seed)
        settings = Settings(depth=depth).with_overrides({**options, **small})
        for key, option in catalogue.options().items():
            is_free = key not in options and option.choices and not option.is_switch
            if is_free and (not option.needs or option.needs in options):
                settings = settings.with_changes(
                    **{key: option.choices[seed // 2 % len(option.choices)]}
                )
        if "let" in options and settings.implementation.uses_utilities:
            tree = with_an_unknown_probability(tree)
        elif "let" in options:
            tree = tree.with_values({Random(seed).choice([*tree.leaves()]): "x"})
        if settings.implementation.uses_utilities:
            tree = with_random_leaves(tree, Random(seed), players=2 + seed % 2)
        yield Document(tree, settings)


def is_taken(document):
    try:
        document.settings.implementation_for(document.tree).validate(*document[:2])
    except TutorError:
        return False
    return True


def documents(options, count=24):
    found = [*islice(filter(is_taken, candidates(options)), count + 4)]
    assert len(found) >= (2 if "quiet_leaves" in options else count)
    return found


def traces(options):
    return (record_trace(document.tree, document.settings) for document in documents(options))


def view(frame):
    nodes = range(len(frame.tree))
    states = [(frame.state(n), frame.status(n), frame.presenter.inspection(n)) for n in nodes]
    panels = frame.presenter.panels()
    tables = [panel.contents(None) for panel in table_panels(panels)]
    return states, step_data(frame), tables, find_panel(panels, Counters)


@every_search
def test_every_step_has_a_listing_line_and_a_sentence(options):
    for trace in traces(options):
        for frame in frames(trace):
            code, explanation = frame.presenter.listing(), frame.presenter.narration()
            assert frame.is_done or code.lines[code.current].strip()
            assert explanation.working and explanation.why.endswith(".")
            assert json.loads(json.dumps(step_data(frame)))["step"] == frame.index + 1


@every_search
def test_every_equation_and_comparison_that_is_displayed_is_true(options):
    assert sum(check_search(trace) for trace in traces(options)) > 0


@pytest.mark.parametrize("mix", sampled([list(mix) for mix in allowed_mixes()], 9), ids="-".join)
def test_the_equations_are_true_under_every_mix_of_options_and_convention(mix):
    for seed in range(16):
        document = case(tuple(mix), seed).document
        assert check_search(record_trace(document.tree, document.settings)) > 0


@every_search
@pytest.mark.parametrize("source", ["trees", pytest.param("games", marks=pytest.mark.slow)])
def test_stepping_back_gives_the_same_frame(options, source):
    for document in documents(options, 8):
        if document.tree.is_lazy != (source == "games"):
            continue
        forwards = list(map(view, frames(record_trace(document.tree, document.settings))))
        again = record_trace(document.tree, document.settings)
        backwards = [view(Frame.at(again, index)) for index in reversed(range(len(again)))]
        assert backwards[::-1] == forwards


@each_of(BY_CALLS)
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


@pytest.mark.parametrize("options", sampled(AS_RECORDED, every=7), ids=name_of)
def test_every_number_that_is_said_is_in_the_trace_so_far(options):
    for trace in traces(options):
        tree, known = trace.tree, set()
        if tree.is_lazy:
            continue
        shares = {show(tree.probability(node)) for node in range(1, len(tree))}
        for frame in frames(trace):
            known |= {show(value) for value in (frame.step.v, frame.step.alpha, frame.step.beta)}
            known |= {show(entry.v) for at, entry in trace.entries.items() if at == frame.index}
            for explanation in (
                frame.presenter.narration(),
                frame.presenter.inspection(frame.index % len(tree)),
            ):
                text = NOT_A_VALUE.sub("", " ".join([*explanation.working, explanation.why]))
                assert set(NUMBER.findall(text)) <= known | shares, text


def with_wider_leaves(document):
    """Return a stored tree with its values spread out, unless an option states their range."""
    tree = document.tree
    if tree.is_lazy or tree.unknowns or document.settings.active_options.keys() & TURNED_ON.keys():
        return document
    values = {node: tree.value(node) for node in range(len(tree))}
    wider = {node: value * 25 for node, value in values.items() if value is not None}
    return document._replace(tree=tree.with_values(wider))


def holds(v, bound, true_value):
    is_too_high = bound & Bound.LOWER and v > true_value
    is_too_low = bound & Bound.UPPER and v < true_value
    return not (is_too_high or is_too_low)


@each_of(MINIMAX_VALUED)
def test_every_value_and_bound_holds_against_minimax(options):
    for document in map(with_wider_leaves, documents(options)):
        trace = record_trace(document.tree, document.settings)
        result = trace.result
        assert result.bound == trace[len(trace) - 1].bound, "see `may_return_a_bound`"
        if document.tree.is_lazy or document.settings.is_on("deepen"):
            continue  # other tests have references for games, and for each pass
        value_of = true_values(trace.tree, document.settings)
        for step in trace:
            assert holds(step.v, step.bound, value_of(step.node))


@every_search
def test_the_result_can_be_printed(options):
    for document in documents(options, 4):
        assert summary(solve_for_counts(document.tree, document.settings), "")


@every_search
def test_the_tally_and_the_trace_agree(options):
    for document in documents(options):
        tally, trace = solve(*document[:2]), record_trace(*document[:2])
        assert tally.result == trace.result
        assert len(tally) == len(trace) or options not in BY_CALLS
        assert [search_pass.outcome for search_pass in tally.passes] == [
            search_pass.outcome for search_pass in trace.passes
        ]


@every_search
@pytest.mark.parametrize("form", sampled(TEXT_FORMATS, every=9))
def test_every_export_works(options, form):
    for document in documents(options, 4):
        trace = record_trace(document.tree, document.settings)
        for index in (BLANK, SOLVED, 0, len(trace) // 2, len(trace) - 2):
            figure = export(document, form, index)
            assert document.tree.name(0) in figure or (form == "text" and document.tree.is_lazy)
            assert index in (BLANK, SOLVED) or f"Step {index + 1} of {len(trace)}" in figure


@every_search
def test_its_options_are_a_files_settings_and_the_apis_keywords(options):
    for document in documents(options, 8):
        text = write_text(document)
        assert read_text(text).settings == document.settings
    text, chosen = write_text(document._replace(settings=Settings())), document.settings
    keywords = {**chosen._asdict(), **chosen.active_options, "depth": chosen.depth_limit}
    del keywords["extras"]
    assert api.solve(text, **keywords) == result_data(solve(*document[:2]))


@every_search
def test_every_step_can_be_drawn_and_worked(options):
    for number, document in enumerate(documents(options, 6)):
        trace, glyphs = record_trace(*document[:2]), (UNICODE, ASCII)[number % 2]
        assert worked_answer(trace, "")[1:] and worked_result(solve(*document[:2]), trace)
        for frame in islice(frames(trace), 0, None, 1 + len(trace) // 25):
            above, below = Canvas(130, 24, glyphs), Canvas(200, 11, glyphs)
            draw_tree(above, frame, Highlights(), False)
            StepPanel().draw(below, frame, frame.presenter.narration(), NO_NODE)
            assert "".join(above.lines()).strip() and "Code" in below.lines()[0]
            assert next(outline(frame)).startswith(frame.tree.name(0))
