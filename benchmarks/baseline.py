"""The obvious way to build the tutor: Textual's own Tree above a ten-line Static panel.

It is a fair one: no scrollbars, no animation, no layout on update, and its steps are worked out
before it starts. With no argument it is an empty app.
"""

import json
import sys
from pathlib import Path

from textual.app import App
from textual.widgets import Static


class Empty(App):
    def compose(self):
        yield Static("step 1/")


class Baseline(App):
    CSS = """
    Tree { height: 14; scrollbar-size: 0 0; }
    Static { height: 10; }
    """

    def __init__(self, data):
        super().__init__()
        self.animation_level = "none"
        self.parents = data["parents"]
        self.steps = data["steps"]
        self.index = 0

    def compose(self):
        from textual.widgets import Tree

        self.outline = Tree("0")
        self.panel = Static("step 1/", markup=False)
        self.nodes = [self.outline.root.expand()]
        for parent in self.parents[1:]:
            self.nodes.append(self.nodes[parent].add(str(len(self.nodes)), expand=True))
        yield from (self.outline, self.panel)

    def key_l(self):
        self.index += 1
        node, label, panel = self.steps[self.index]
        self.nodes[node].set_label(label)
        self.outline.move_cursor(self.nodes[node], animate=False)
        self.panel.update(panel, layout=False)


if __name__ == "__main__":
    (Baseline(json.loads(Path(sys.argv[1]).read_text())) if sys.argv[1:] else Empty()).run()
