"""Evaluating the equations and comparisons in any text that a search displays.

This knows arithmetic, and nothing of any algorithm. It finds each chain of terms and relations,
such as `v = min(1, 5) = 1` or `v = -3 ≤ α = 4`, and checks it. A word that has not been given a
value, and a formula that ends in `…`, may be equal to anything.
"""

import ast
import math
import operator
import re
from fractions import Fraction
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from tests.support.samples import frames
from tutor.core.frame import Frame
from tutor.core.panels import CallStack, find_panel, table_panels
from tutor.core.steps import Event
from tutor.explain.working import sums, worked_answer

COMPARISONS = {"<": operator.lt, "≤": operator.le, "≥": operator.ge, ">": operator.gt}
FUNCTIONS = {
    "max": lambda *numbers: max(numbers),
    "min": lambda *numbers: min(numbers),
    "median": lambda *numbers: median(numbers),
    "smallest": lambda place, *numbers: sorted(numbers)[int(place) - 1],
    "largest": lambda place, *numbers: sorted(numbers)[-int(place)],
    "ln": math.log,
    "sqrt": math.sqrt,
}
_RELATION = re.compile(r" ([=≈<≤≥>]) ")
_DECIMAL = re.compile(r"\d+\.(\d+)")
# A test as the panel writes it: `v ≥ β ?  3 ≥ 1  yes`, or `([4], 6) > ([3], 1) ?  yes`.
_TEST = re.compile(r"(?P<asked>.+?) \?(?:  (?P<numbers>\S.*?))??(?:  (?P<answer>yes|no)\b.*)?")
_CHECKERS_MOVE = re.compile(r"\d-\d")  # a subtraction has spaces round its sign
_CALL = re.compile(r"\b([a-z_]+)\(-?[\d∞]")
_TERMS_NAME = re.compile(r"(?<=\d) \([A-Za-z][^()]*\)")  # as in `2 (X's open lines)`

# A player's sum in the worked answer: `C = min(≥5, -3, …) ≤ -3`.
_CHOICE = re.compile(
    r".+? = (?P<function>max|min)\((?P<terms>.*)\) (?P<relation>[=≤≥]) (?P<result>[^;]+)"
)


class Marked(NamedTuple):
    """The number in a tuple that is in brackets, because it is the one that is compared."""

    number: Fraction


class Term(NamedTuple):
    value: object  # a number, a tuple of numbers, or None if it is not known
    rounding: float  # how far off it may be, if its decimals were rounded


def evaluate(text):
    """Return the value of a formula such as `0.5×(-3) + 1/3`. Raise ValueError if it is none."""
    if _CHECKERS_MOVE.search(text):
        raise ValueError(text)
    source = re.sub(r"^v=|[≤≥]", "", text)  # a bound counts as its number
    source = re.sub(r"^best of (.*)", r"best(\1)", source).replace(" and ", ", ")
    source = re.sub(r"(\d+)\w\w-(smallest|largest)\(", r"\2(\1, ", source)
    source = re.sub(r"(ln |√)([\d.]+)", r"\1(\2)", source)
    source = source.replace("√", "sqrt").replace("×", "*").replace("∞", "inf")
    try:
        (statement,) = ast.parse(f"[{source}]", mode="eval").body.elts
        return _value_of(statement)
    except (SyntaxError, AttributeError, TypeError, ZeroDivisionError) as error:
        raise ValueError(text) from error


def _value_of(node):
    match node:
        case ast.Constant(value=int() | float() as number):
            return Fraction(str(number))
        case ast.Name(id="inf"):
            return math.inf
        case ast.UnaryOp(op=ast.USub()):
            return -_value_of(node.operand)
        case ast.BinOp():
            return _apply(node.op, _value_of(node.left), _value_of(node.right))
        case ast.Tuple():
            return tuple(_value_of(item) for item in node.elts)
        case ast.List(elts=[item]):
            return Marked(_value_of(item))
        case ast.Call(func=ast.Name(id="best")):
            return max((_value_of(item) for item in node.args), key=_compared_number)
        case ast.Call(func=ast.Name(id=name)) if name in FUNCTIONS:
            return FUNCTIONS[name](*(_value_of(item) for item in node.args))
    raise ValueError(ast.unparse(node))


def _apply(operation, left, right):
    """Return the result of an arithmetic operation. Tuples are added and scaled item by item."""
    if isinstance(right, tuple):
        lefts = left if isinstance(left, tuple) else [left] * len(right)
        return tuple(_apply(operation, a, b) for a, b in zip(lefts, right, strict=True))
    match operation:
        case ast.Add():
            return left + right
        case ast.Sub():
            return left - right
        case ast.Mult():
            return left * right if left and right else 0  # 0 × ∞ is an outcome that never happens
        case ast.Div():
            return left / right
    raise ValueError(operation)


def _compared_number(value):
    if isinstance(value, tuple):
        (marked,) = [item for item in value if isinstance(item, Marked)]
        return marked.number
    return value


def _numbers_in(value):
    items = value if isinstance(value, tuple) else [value]
    return [item.number if isinstance(item, Marked) else item for item in items]


def _term(text, names):
    """Return the term that a whole text is, or None if it is prose."""
    rounding = sum(0.5 * 10 ** -len(digits) for digits in _DECIMAL.findall(text))
    try:
        return Term(evaluate(text), rounding)
    except ValueError:
        if " " not in text or "…" in text:
            return Term(names.get(text), 0)
        return None


def _longest_formula(candidates, names):
    """Return the first of these texts that has a value, as a term; or a term with no value."""
    for text in candidates:
        term = _term(text.rstrip(".,:;"), names)
        if term and term.value is not None:
            return term
    return Term(None, 0)


def _chains(text, names):
    """Yield each run of terms and relations in a text, as a list in which they alternate."""
    pieces = _RELATION.split(text)
    chain = []
    for index in range(0, len(pieces), 2):
        piece = pieces[index].strip()
        words = piece.split(" ")
        is_between_relations = 0 < index < len(pieces) - 1
        whole = _term(piece, names) if is_between_relations else None
        if whole:
            chain += [whole, pieces[index + 1]]
            continue
        if index > 0:
            starts = [" ".join(words[:count]) for count in range(len(words), 0, -1)]
            is_unfinished = re.match(r"[^.]*…", piece) is not None
            yield [*chain, Term(None, 0) if is_unfinished else _longest_formula(starts, names)]
        if index < len(pieces) - 1:
            ends = [" ".join(words[skipped:]) for skipped in range(len(words))]
            chain = [_longest_formula(ends, names), pieces[index + 1]]


def _holds(left, relation, right):
    if relation in COMPARISONS:
        return COMPARISONS[relation](_compared_number(left.value), _compared_number(right.value))
    lefts = _numbers_in(left.value)
    rights = _numbers_in(right.value)
    if relation == "=":
        return lefts == rights
    slack = left.rounding + right.rounding + 1e-9
    return all(a == b or abs(a - b) <= slack for a, b in zip(lefts, rights, strict=True))


def _verdicts(text, names):
    """Return whether each relation holds, for those that have a value on both sides."""
    verdicts = []
    for chain in _chains(text, names):
        valued = [index for index in range(0, len(chain), 2) if chain[index].value is not None]
        for first, second in pairwise(valued):
            # Across a name, as in `-3 ≤ α = 4`, the weakest relation is the one that is claimed.
            relation = max(chain[first + 1 : second : 2], key="=≈≤≥<>".index)
            verdicts.append(_holds(chain[first], relation, chain[second]))
    return verdicts


def check_text(text, names=None):
    """Assert that each equation and comparison in a text is true, and return how many it has.

    `names` gives the values of words that may stand in them, such as `v`.
    """
    for function in _CALL.findall(text):
        assert function in FUNCTIONS, f"cannot evaluate {text!r}: add {function} to FUNCTIONS"
    test = _TEST.fullmatch(text)
    if test:
        if not test["answer"]:  # it is a question for the learner
            return 0
        verdicts = _verdicts(test["numbers"] or test["asked"], {})
        assert verdicts == [test["answer"] == "yes"], f"false: {text!r}"
        return 1
    verdicts = _verdicts(_TERMS_NAME.sub("", text), names or {})
    assert all(verdicts), f"false: {text!r}, with {names}"
    return len(verdicts)


def check_lines(lines, names=None):
    """Check each line as `check_text` does. One that begins with ≈ or = continues another."""
    joined = re.sub(r"\n *(?=[≈=] )", " ", "\n".join(lines))
    return sum(check_text(line.strip(), names) for line in joined.splitlines())


def _range_of(term, limits):
    """Return the least and the most that a term such as `3`, `≥3`, `-(≤3)` or `…` can be."""
    if term.startswith("-("):
        low, high = _range_of(term[2:-1], (-limits[1], -limits[0]))
        return -high, -low
    if term.startswith(("…", "v=")):
        return limits
    number = evaluate(term)
    return limits[0] if term[0] == "≤" else number, limits[1] if term[0] == "≥" else number


def check_sum(line, limits=(-math.inf, math.inf), is_abridged=False):
    """Assert that a line of the worked answer's sums is evaluated, and follows from its terms.

    A child that was skipped may be worth anything within `limits`. So may one that `is_abridged`
    leaves out, but then the line cannot prove its result, and must only agree with it.
    """
    if line.endswith("unproven"):  # it claims nothing
        return
    choice = _CHOICE.match(line)
    if not choice:
        assert check_text(line) > 0 or is_abridged, f"cannot evaluate {line!r}"
        return
    terms = [term for term in choice["terms"].split(", ") if not (is_abridged and term == "…")]
    lows, highs = zip(*(_range_of(term, limits) for term in terms), strict=True)
    choose = FUNCTIONS[choice["function"]]
    result = evaluate(choice["result"])
    assert choice["relation"] == "≤" or choose(*lows) >= result, f"not proven: {line!r}"
    assert choice["relation"] == "≥" or choose(*highs) <= result, f"not proven: {line!r}"


def _check_sums(trace):
    """Check the sums of a search's last pass, in full and abridged."""
    frame = Frame.last(trace)
    limits = trace.settings.option_range("bounds")
    for line in sums(frame, most_terms=len(trace.tree)):
        check_sum(line, limits)
    for line in sums(frame, most_terms=2):
        check_sum(line, limits, is_abridged=True)


def _named_value(name, label):
    """Return a table that gives a name the number in a node's label; empty if it has none."""
    try:
        return {name: evaluate(label)}
    except ValueError:
        return {}


def _check_step(presenter):
    frame = presenter.frame
    narration = presenter.narration()
    count = check_lines([*narration.working, narration.why])
    if frame.event is Event.FOLD:  # the new v must also be the one that the tree shows
        label = presenter.node_view(frame.current).label
        count += check_lines(narration.working[-1:], _named_value("v", label))
    if question := presenter.question():
        count += check_lines([*question.working, question.why])
    for panel in table_panels(presenter.panels()):
        table = panel.contents(None)
        count += check_lines([table.note, *(cell for row in table.rows for cell in row)])
    return count


def _check_inspection(presenter, node):
    """Check what is said about a node. In `B = max(3, 4)`, B is its value if that is exact."""
    inspection = presenter.inspection(node)
    label = presenter.node_view(node).label
    is_recursive = find_panel(presenter.panels(), CallStack) is not None
    is_exact = is_recursive and not label.startswith(("≤", "≥", "v="))
    names = _named_value(presenter.tree.name(node), label) if is_exact else {}
    return check_lines(inspection.working, names) + check_lines([inspection.why])


def check_search(trace):
    """Check each step of a search, and its worked answer. Return how many relations they have."""
    count = check_lines(worked_answer(trace, ""))
    _check_sums(trace)
    for frame in frames(trace):
        count += _check_step(frame.presenter)
        count += _check_inspection(frame.presenter, frame.index % len(frame.tree))
    return count
