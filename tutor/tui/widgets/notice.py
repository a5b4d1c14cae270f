"""Lines of text that come and go. What they show is never markup."""

from textual.widgets import Static

from tutor.tui.host import host


class Notice(Static):
    def __init__(self, id: str) -> None:
        super().__init__(id=id, markup=False)
        self._text = ""

    def show(self, text: str, is_error: bool = False) -> None:
        if text != self._text:
            self._text = text
            self.update("\n".join(map(host(self).glyphs.text, text.split("\n"))))
            self.set_classes("-shown -error" if text and is_error else "-shown" if text else "")
