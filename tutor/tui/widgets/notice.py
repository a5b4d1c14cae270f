"""Lines of text that come and go."""

from textual.widgets import Static

from tutor.tui.host import host_of


class Notice(Static):
    """A message, which takes no room while it is empty. Its text is never read as markup."""

    def __init__(self, id: str) -> None:
        super().__init__(id=id, markup=False)
        self._text = ""

    def show(self, text: str, is_error: bool = False) -> None:
        """Show a message, or hide the notice if the text is empty."""
        if text == self._text:
            return
        self._text = text
        self.update("\n".join(map(host_of(self).glyphs.text, text.split("\n"))))
        if not text:
            self.set_classes("")
        elif is_error:
            self.set_classes("-shown -error")
        else:
            self.set_classes("-shown")
