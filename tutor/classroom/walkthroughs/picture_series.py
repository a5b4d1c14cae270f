"""Many pictures as one document, in which each piece of markup is written once.

A piece says in which pictures it is shown. So the document grows with what changes from picture to
picture, and not with the number of pictures times their size.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby

# What orders a piece among the others, and its markup.
Piece = tuple[tuple[int, ...], str]


class PictureSeries:
    """The pieces of a series of pictures, which are numbered from 0."""

    def __init__(self) -> None:
        self.count = 0
        self._shown: set[Piece] = set()  # in the last picture
        self._turns: dict[Piece, list[int]] = {}  # the pictures at which each comes and goes

    def add_picture(self, pieces: Iterable[Piece]) -> None:
        shown = set(pieces)
        for piece in shown ^ self._shown:
            self._turns.setdefault(piece, []).append(self.count)
        self._shown = shown
        self.count += 1

    def lines(self, tag: str) -> Iterator[str]:
        """Yield the pieces in order, inside elements with this tag that say when they are shown.

        `data-turns` lists the pictures at which an element is turned on, then off, then on again.
        Those that the last picture lacks are `off`, so that it can be seen without any script.
        """
        entries = sorted(
            (order, turns, markup) for (order, markup), turns in self._turns.items() if markup
        )
        for turns, group in groupby(entries, lambda entry: entry[1]):
            markup = "".join(markup for _, _, markup in group)
            attributes = ""
            if turns != [0]:
                attributes = f' data-turns="{" ".join(map(str, turns))}"'
            if len(turns) % 2 == 0:
                attributes += ' class="off"'
            yield f"<{tag}{attributes}>{markup}</{tag}>"
