"""What a table adds to a result."""

from collections.abc import Hashable

from tutor.explain import phrases
from tutor.explain.wrapping import WrappedReport
from tutor.games.played import Played
from tutor.system.text import counted


class TableReport(WrappedReport):
    def savings(self) -> str:
        hits = counted(self.record.result.counts.table_hits, "table hit")
        others = self.inner.savings()
        return f"{others} and {hits}" if others else f", with {hits}"

    def remarks(self) -> list[str]:
        remarks = self.inner.remarks()
        if deeper := self.record.result.deeper_hits:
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
        tree, keys = self.record.tree, dict[str, Hashable]()
        for node, name in () if isinstance(tree, Played) else tree.stored().given_names.items():
            if not tree.is_leaf(node) and keys.setdefault(name, key := tree.key(node, None)) != key:
                return phrases.label(tree, node)
        return ""
