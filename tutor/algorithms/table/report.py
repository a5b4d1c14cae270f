"""What a table adds to a result."""

from collections.abc import Hashable

from tutor.explain import phrases
from tutor.explain.wrapping import WrappedReport
from tutor.system.text import counted


class TableReport(WrappedReport):
    """Adds the table's hits to the inner search's report."""

    def savings(self) -> list[str]:
        hits = counted(self.recorder.result.counts.table_hits, "table hit")
        return [*self.inner.savings(), hits]

    def remarks(self) -> list[str]:
        remarks = self.inner.remarks()
        if deeper_hits := self.recorder.result.deeper_hits:
            remarks.append(
                f"{counted(deeper_hits, 'hit')} used a deeper entry, so without the table the "
                "value at this depth may differ."
            )
        if name := self._name_of_unlike_nodes():
            remarks.append(
                f"The nodes called {name} are not all alike, in their subtrees and who moves, so "
                "the table takes them for different positions."
            )
        return remarks

    def _name_of_unlike_nodes(self) -> str:
        """Return a name that inner nodes share though they are different positions, or nothing."""
        tree = self.tree
        if tree.is_game:
            return ""
        first_keys: dict[str, Hashable] = {}
        for node, name in tree.stored().given_names.items():
            if tree.is_leaf(node):
                continue
            key = tree.position_key(node, None)
            if first_keys.setdefault(name, key) != key:
                return phrases.short_name(tree, node)
        return ""
