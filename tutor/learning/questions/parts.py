"""The parts of a sheet that several algorithms have, by their names in an assignment's `ask`."""

VALUES = "values"
PRUNED = "pruned"
WINDOWS = "alpha-beta"  # each node's last α and β
BEST_MOVE = "best-move"
ROOT_VALUE = "value"

INSTRUCTIONS = {
    VALUES: "Write in each node the value that it returns, or x if it is never visited.",
    PRUNED: "Name the leaves that are skipped, or strike out the edges that are pruned.",
    BEST_MOVE: "Name the child of the root that is the best move.",
    ROOT_VALUE: "Give the value that the root returns.",
}
_TOPICS = {PRUNED: "pruning", BEST_MOVE: "the best move", WINDOWS: "α and β"}


def topic_of(part: str) -> str:
    """Return what a part is about, for a sentence."""
    return _TOPICS.get(part, part)
