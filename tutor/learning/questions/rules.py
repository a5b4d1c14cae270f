"""The rules of a search in words, and the other conventions that a learner may have been taught."""

from collections.abc import Iterator

from tutor.core.settings import Settings
from tutor.formats.document import Document
from tutor.learning.question import Evidence, Misconception


def order_rules(document: Document) -> list[str]:
    """Return the order of the search, then any depth limit, and any shapes that need explaining."""
    tree, settings = document.tree, document.settings
    other = "right" if settings.order == "left" else "left"
    rules = [f"Take each node's children from {settings.order} to {other}."]
    if (
        settings.depth_limit is not None
        and not tree.is_lazy
        and settings.depth_limit < tree.stored().height
    ):
        rules.append(
            f"Stop at depth {settings.depth_limit}, and take a node's evaluation as its value."
        )
    if tree.has_chance:
        rules.append("A circle is a chance node, worth the weighted average of its outcomes.")
        rules.append("Work exactly; an answer may then be rounded to two decimals.")
    elif not tree.alternates:
        rules.append("MAX moves at a triangle that points up, and MIN at one that points down.")
    return rules


def tie_rule(
    settings: Settings, tests: str = "MAX cuts when v {max} β, and MIN when v {min} α"
) -> str:
    if settings.prune == "equal":
        return f"Ties are pruned: {tests.format(max='≥', min='≤')}, so being equal is enough."
    return f"Ties are not pruned: {tests.format(max='>', min='<')}, so being equal is not enough."


def return_rule(settings: Settings) -> str:
    if settings.fail == "hard":
        return "A node returns its value kept between its α and β (fail-hard)."
    return "A node returns the best value that it has seen, even when it cuts."


def other_conventions(document: Document) -> Iterator[tuple[Misconception, Settings]]:
    """Yield the settings that change one switch and then both, with a name for following each."""
    settings = document.settings
    prune = "strict" if settings.prune == "equal" else "equal"
    fail = "hard" if settings.fail == "soft" else "soft"
    pruning = "strict pruning" if prune == "strict" else "cutting on equality"
    ties = "Here ties are pruned." if prune == "strict" else "Here ties are not pruned."
    returning = "Here a" + return_rule(settings).removeprefix("A")

    def following(name: str, rule: str, lesson: str) -> Misconception:
        return Misconception(
            f"following another convention, {name}",
            f"One convention holds for the whole tree. {rule}",
            lesson,
            Evidence.CONVENTION,
        )

    yield following(pruning, ties, "ties"), settings._replace(prune=prune)
    yield following(f"fail-{fail}", returning, "cut"), settings._replace(fail=fail)
    both = following(f"fail-{fail} with {pruning}", f"{ties} {returning}", "ties")
    yield both, settings._replace(prune=prune, fail=fail)
