"""A result and its steps as lines of text, or as data, for printing."""

from collections.abc import Iterable
from typing import Any

from tutor.explain import phrases
from tutor.explain.data import node_data
from tutor.explain.listing import listing
from tutor.explain.narration import narrate
from tutor.model.values import to_json
from tutor.search.frame import Frame
from tutor.search.steps import Event
from tutor.search.tally import Tally
from tutor.system.text import counted


def summary(tally: Tally, title: str, with_nodes: bool = False) -> list[str]:
    tree, settings, outcome = tally.tree, tally.settings, tally.outcome

    def names(nodes: Iterable[int]) -> str:
        return " ".join(map(tree.name, nodes)) or "none"

    visited = counted(outcome.counts.visited, "node")
    facts = [
        *phrases.result_lines(tree, outcome),
        ("Work", f"visited {visited} and {phrases.effort(tree, settings, outcome)}"),
        ("Search", settings.describe()),
    ]
    if settings.prunes:
        facts.append(("Rules", ", ".join(f"{k} {v}" for k, v in settings.switches.items())))
    if with_nodes:
        facts.append(("Visited", names(tally.visited)))
        facts.append(("Evaluated", names(tally.evaluated)))
        facts.append(("Pruned", names(tally.pruned())))
    lines = [f"{label} {fact}" if label == "Value" else f"{label}: {fact}" for label, fact in facts]
    return [*filter(None, [title]), *lines, *phrases.remarks(tree, settings, outcome)]


def step_lines(frame: Frame) -> list[str]:
    explanation = narrate(frame)
    working = explanation.working[-1:] if explanation.follows_on else explanation.working
    place = "result" if frame.is_done else phrases.trail(frame.tree, frame.stack)
    heading = f"step {frame.index + 1}/{len(frame.trace)}  {place}"
    return [heading, *(f"  {line}" for line in [*working, explanation.why])]


def step_data(frame: Frame) -> dict[str, Any]:
    step, tree, code = frame.step, frame.tree, listing(frame)
    prunes = frame.settings.prunes
    explanation = narrate(frame)
    skipped = frame.settings.after(tree, step.child) if step.event is Event.CUT else ()
    return {
        "step": frame.index + 1,
        "kind": step.event.name.lower(),
        "node": node_data(tree, step.node),
        "child": node_data(tree, step.child),
        "best": node_data(tree, step.best),
        "v": to_json(step.v),
        "bound": step.bound.name.lower(),
        "alpha": to_json(step.alpha) if prunes else None,
        "beta": to_json(step.beta) if prunes else None,
        "skipped": [node_data(tree, node) for node in skipped],
        "line": None if code.current is None else code.lines[code.current].strip(),
        "working": explanation.working,
        "text": explanation.why,
    }
