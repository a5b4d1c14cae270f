"""The context of an alpha-beta question at its step: where the search stands, and the hints."""

from tutor.algorithms.alphabeta.cuts import chance_above
from tutor.core.frame import Frame
from tutor.core.node_rules import player_rule, weighted_term
from tutor.core.steps import Bound
from tutor.core.tree import CHANCE, NO_NODE
from tutor.core.values import show
from tutor.explain import phrases
from tutor.learning.question import StepContext
from tutor.learning.questions import rules
from tutor.learning.questions.alphabeta.situation import Decision, Situation
from tutor.render.terminal.highlights import Highlights
from tutor.system.text import listed

_MOST_LISTED = 12


def context_for(situation: Situation, before: Frame, after: Frame) -> StepContext:
    """Return what a learner is shown while asked this decision, between these two frames."""
    node = situation.node
    highlights = None
    spoken = ""
    if situation.decision is Decision.WINDOW:
        highlights = Highlights(asked=situation.child, windowless=before.stack)
        spoken = _describe_callers(situation)
    elif situation.decision is Decision.RETURN:
        highlights = Highlights(asked=node, masked={node: "?"}, windowless=[node])
    hints = _chance_hints(situation) if situation.player is CHANCE else _player_hints(situation)
    return StepContext(
        node=node,
        before=before,
        after=after,
        situation=_describe_situation(situation, before),
        hints=hints,
        spoken=spoken,
        marks=highlights,
    )


def without_windows(context: StepContext, situation: Situation) -> StepContext:
    """Return the context of a cut test with α and β hidden.

    With them on show, a deep cut would be no harder than any other.
    """
    return context._replace(
        situation=f"{_describe_searched(situation)} Work out its α and β from the nodes above.",
        spoken=_describe_callers(situation),
        marks=Highlights(asked=situation.node, windowless=context.before.stack),
    )


def _describe_searched(situation: Situation) -> str:
    """Return a sentence on how many of a node's children have been searched."""
    tree = situation.tree
    place = f"{phrases.node_subject(tree, situation.node)} ({situation.player.name})"
    count = f"{len(situation.returned)} of {len(tree.children(situation.node))}"
    return f"{place} has searched {phrases.node_name(tree, situation.child)}, child {count}."


def _describe_returned(situation: Situation, before: Frame) -> str:
    """Return a list, in words, of what each child has returned so far, as in `D = 3 and E ≥ 5`."""
    steps = before.returned_children(situation.node)
    facts = []
    for step in steps[:_MOST_LISTED]:
        claim = f"= {step.bound_text}" if step.bound is Bound.EXACT else step.bound_text
        facts.append(f"{phrases.short_name(situation.tree, step.node)} {claim}")
    return listed(facts, len(steps))


def _describe_situation(situation: Situation, before: Frame) -> str:
    """Return the sentences that say where the search stands, just before a decision."""
    tree = situation.tree
    place = f"{phrases.node_subject(tree, situation.node)} ({situation.player.name})"
    child = phrases.node_name(tree, situation.child)
    state = f"v = {show(situation.v)}, {phrases.window_text(*situation.window)}"
    match situation.decision:
        case Decision.WINDOW:
            return f"{place} is about to search {child}."
        case Decision.V if len(situation.returned) == 1:
            return f"{place} gets its first child's value: {_describe_returned(situation, before)}."
        case Decision.V:
            news = show(situation.returned[-1].value)
            return f"{place} has v = {show(situation.v)}, and now {child} returns {news}."
        case Decision.BOUNDS:
            return f"{place} has updated v with {child}. It has {state}."
        case Decision.CUT:
            return f"{_describe_searched(situation)} It has {state}."
    finished = f"{place} is finished. Its children gave {_describe_returned(situation, before)}."
    alpha, beta = situation.window
    if situation.decision is Decision.RETURN and not alpha <= situation.v <= beta:
        return f"{finished} {rules.return_rule(situation.settings)}"  # courses differ here
    return finished


def _describe_callers(situation: Situation) -> str:
    """Return a sentence that gives v at this node, and at each player's node above it."""
    tree = situation.tree
    facts = [
        f"{phrases.short_name(tree, node)} ({tree.kinds[node].name}) has v = {show(v)}"
        for node, v in [*situation.callers, (situation.node, situation.v)]
    ]
    return f"{listed(facts)}."


def _window_rule(situation: Situation) -> str:
    """Return the hint on how α and β come from the nodes above."""
    chance = chance_above(situation.tree, situation.node)
    if chance == NO_NODE:
        return "α is the largest v at any MAX node above; β is the smallest at any MIN."
    name = phrases.node_name(situation.tree, chance)
    return (
        f"No bound passes {name}, where chance decides. Below it, "
        "α is the largest v at a MAX node on the way here, and β the smallest at a MIN."
    )


def _player_hints(situation: Situation) -> tuple[str, str]:
    """Return the two hints at a player's node: the rule, and then the numbers to put into it."""
    player = player_rule(situation.player)
    v = show(situation.v)
    sign = player.relation(situation.settings.prune)
    test = f"v {sign} {player.other_bound}"
    choice = f"{player.function}({', '.join(show(child.value) for child in situation.returned)})"
    match situation.decision:
        case Decision.WINDOW:
            return _window_rule(situation), _describe_callers(situation)
        case Decision.V:
            rule = f"{player.name} keeps the {player.best} value so far, from {player.worst} on."
            return rule, f"v = {player.function}({v}, {show(situation.returned[-1].value)})"
        case Decision.BOUNDS:
            rule = f"{player.name} changes only {player.own_bound}, and only if v beats it."
            return rule, f"{player.own_bound} = {player.function}({show(situation.own_bound)}, {v})"
        case Decision.CUT:
            rule = f"{player.name} cuts when {test} and a child is left to skip."
            left = f"Children left: {len(situation.remaining)}."
            return rule, f"Is {v} {sign} {show(situation.limit)}? {left}"
        case Decision.RETURN if situation.fails_hard:
            rule = f"Fail-hard returns {player.other_bound} if {test}, or else {player.own_bound}."
            return rule, f"v = {v}, {phrases.window_text(*situation.window)}"
        case Decision.RETURN:
            rule = f"{player.name} returns the {player.best} value that its children returned."
            return rule, choice
    rule = f"{player.name} moves to the first child that returned the {player.best} value."
    return rule, f"Which child first gave {choice}?"


def _chance_hints(situation: Situation) -> tuple[str, str]:
    """Return the two hints at a chance node: the rule, and then the numbers to put into it."""
    if situation.decision is Decision.WINDOW:
        return "An average needs exact values.", "No bound from above may be used below it."
    terms = [weighted_term(situation.tree, child.node, child.value) for child in situation.returned]
    return "A chance node returns its children's weighted average.", " + ".join(terms)
