"""What a table adds to a result."""

from tutor.explain.wrapping import WrappedReport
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
        return remarks
