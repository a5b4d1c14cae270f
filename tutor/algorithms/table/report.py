"""What a table adds to a result."""

from collections.abc import Hashable

from tutor.explain import phrases
from tutor.explain.wrapping import WrappedReport
from tutor.games.position_tree import PositionTree
from tutor.system.text import counted


class TableReport(WrappedReport):
    def savings(self) -> str:
        hits = counted(self.recorder.result.counts.table_hits, "table hit")
        others = self.inner.savings()
        return f"{others} and {hits}" if others else f", with {hits}"

    def remarks(self) -> list[str]:
        remarks = self.inner.remarks()
        if deeper := self.recorder.result.deeper_hits:
            remarks.append(
                f"{counted(deeper, 'hit')} used a deeper entry, so without the table the value at "
                "this depth may differ."
            )
        if name := self._unshared_name():
            remarks.append(
                f"The nodes called {name} are not all alike, in their subtrees and who moves, so "
                "the table takes them for different positions."
            )
        return remarks

    def _unshared_name(self) -> str:
        tree, keys = self.recorder.tree, dict[str, Hashable]()
        for node, name in (
            () if isinstance(tree, PositionTree) else tree.stored().given_names.items()
        ):
            if (
                not tree.is_leaf(node)
                and keys.setdefault(name, key := tree.position_key(node, None)) != key
            ):
                return phrases.short_name(tree, node)
        return ""
