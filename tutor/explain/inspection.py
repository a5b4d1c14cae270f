"""Any node as of one step: where its value came from, or why it was never looked at."""

from tutor.explain import phrases
from tutor.explain.listing import role
from tutor.explain.phrases import Explanation, name, worth
from tutor.model.tree import CHANCE, MAX, NO_NODE
from tutor.model.values import show
from tutor.search.frame import Frame, Status
from tutor.search.steps import Bound, Event, Step

_MOST_TERMS = 9


def inspect(frame: Frame, node: int) -> Explanation:
    here = name(frame.tree, node)
    state = frame.state(node)
    if state is None:
        return _unvisited(frame, node, here)
    if frame.status(node) is Status.OPEN:
        return _open(frame, state, here)
    state = frame.trace[frame.trace.left(node)]
    if state.event is not Event.LEAF:
        return _finished(frame, state, here)
    source = "is a leaf" if frame.tree.is_leaf(node) else "is at the depth limit"
    what = "value" if frame.tree.is_leaf(node) else "evaluation"
    when = frame.trace.left(node) + 1
    return Explanation(
        [f"{here} = {show(state.v)}"], f"{here} {source}. Its {what} was read at step {when:,}."
    )


def _unvisited(frame: Frame, node: int, here: str) -> Explanation:
    status = frame.status(node)
    if status is Status.BEYOND:
        limit = frame.settings.depth
        return Explanation([], f"{here} lies below the depth limit of {limit}: it is never seen.")
    if (cut_index := frame.cut_above(node)) is None:
        is_blank = frame.tree.is_leaf(node) and frame.tree.value(node) is None
        news = "is blank: it needs a value" if is_blank else "has not been reached yet"
        return Explanation([], f"{here} {news}.")
    cut = Frame(frame.trace, cut_index)
    words, cause = role(frame.tree.kinds[cut.current]), cut.cut_cause()
    fact = f"{name(frame.tree, cut.current)} is worth {words.at_least} {show(cut.step.v)}"
    if cause:
        reason = phrases.assured(cut, cause, cut.current)
    else:
        reason = f"nothing is better for {words.name}"
    return Explanation(
        [f"{here} was pruned at step {cut_index + 1:,}"],
        f"{fact}, and {reason}. No value at {here} could change the result.",
    )


def _sum_or_pick(frame: Frame, node: int) -> str:
    """`min(3, ≥5, …)` or `0.5×3 + 0.5×4`, over the children that have returned."""
    tree, returned = frame.tree, frame.returned(node)
    shown = returned[:_MOST_TERMS]
    more = [] if len(shown) == len(tree.children(node)) else ["…"]
    if tree.kinds[node] is CHANCE:
        return " + ".join([phrases.term(tree, step.node, step.v) for step in shown] + more)
    return f"{role(tree.kinds[node]).pick}({', '.join([step.claim for step in shown] + more)})"


def _open(frame: Frame, state: Step, here: str) -> Explanation:
    tree, node = frame.tree, state.node
    lines = [f"v = {show(state.v)}"]
    if frame.settings.prunes:
        lines.append(phrases.window(state.alpha, state.beta))
    total = len(tree.children(node))
    done = 0 if state.child == NO_NODE else total - len(frame.settings.after(tree, state.child))
    why = f"{here} is on the call stack, with {done:,} of its {total:,} children taken into v."
    if total == 1:
        why = f"{here} is on the call stack; its only child is {'' if done else 'not '}in v."
    if state.bound is not Bound.NONE:
        why += f" So far it is known to be worth {worth(state)}."
    elif done:
        why += " v is not yet a bound on its value."
    return Explanation(lines, why)


def _finished(frame: Frame, state: Step, here: str) -> Explanation:
    tree, node = frame.tree, state.node
    kind = tree.kinds[node]
    lines = [f"{here} = {_sum_or_pick(frame, node)}"]
    if kind is CHANCE:
        total = phrases.about(state.v)
        return Explanation(lines, f"{here} is worth {total}, the weighted average of its children.")
    why = f"{here} is worth {worth(state)}"
    if (found := frame.trace[frame.trace.left(node) - 1].v) != state.v:
        why += f": fail-hard returns the window's edge in place of v = {show(found)}"
    elif (chosen := frame.chosen(node)) != NO_NODE:
        origin = chosen
        while frame.chosen(origin) != NO_NODE:
            origin = frame.chosen(origin)
        why += f": {kind.name} can move to {name(tree, chosen)}"
        if origin != chosen and frame.trace[frame.trace.left(origin)].v == state.v:
            why += f", and the {show(state.v)} comes up from {name(tree, origin)}"
    elif not state.passed:
        words = role(kind)
        why += f": no child beat {words.own} = {show(state.alpha if kind is MAX else state.beta)}"
    why += "."
    if state.passed and (skipped := frame.settings.after(tree, state.child)):
        why += f" A cut skipped {phrases.names(tree, skipped)}."
    elif state.bound is not Bound.EXACT:
        why += " Its exact value was not needed."
    return Explanation(lines, why)
