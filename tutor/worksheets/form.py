"""The answer form, blank or filled in."""

from tutor.search.frame import Frame, Status

VERSION = 1
SKIPPED, BEST = "skipped", "best move"


def form_entries(frame: Frame) -> list[tuple[str, str]]:
    """Each line's label and right answer, for a finished search. Pruned nodes have a line too."""
    tree, entries = frame.tree, []
    for node in range(len(tree)):
        if not tree.is_leaf(node):
            state = frame.state(node)
            claim = state.claim.replace("≤", "<= ").replace("≥", ">= ") if state else "x"
            entries.append((tree.name(node), claim))
    skipped = [tree.name(n) for n in tree.leaves() if frame.status(n) is Status.PRUNED]
    best = tree.name(frame.best_line[0])
    return [*entries, (SKIPPED, " ".join(skipped) or "none"), (BEST, best)]


def form_lines(frame: Frame, is_filled: bool) -> list[str]:
    lines = [f"{label} = {answer if is_filled else ''}" for label, answer in form_entries(frame)]
    return [f"# minimax-tutor form {VERSION}", *lines]
