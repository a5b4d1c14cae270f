"""No edit in the plain dialogue ends in a traceback, on any node of any example."""

import io

import pytest

from tests.support.sampling import with_quick
from tutor.formats.sources import example, example_names
from tutor.plain.console import Console
from tutor.plain.explore import ExploreDialogue
from tutor.session.session import Session
from tutor.session.workspace import Workspace

NODE_EDITS = [
    "value {} 3",
    "value {} x",
    "value {} _",
    "value {} 1/2",
    "add {}",
    "delete {}",
    "rename {} Zed",
    "move {} up",
    "kind {} chance",
    "kind {} min",
    "probability {} 0.5",
    "counts {} 1/2",
    "shift {} left",
    "shift {} right",
]
TREE_EDITS = ["edit 1", "random", "root", "best", "worst", "depth 1", "new 2 2", "let x=1"]


def explorer_on(name):
    workspace = Workspace(example(name))
    return ExploreDialogue(Console(io.BytesIO(), False), Session(workspace), workspace)


def some_node_names(explorer):
    """Return the root, two nodes within, and the last node, which the search may have added."""
    cursor = explorer.workspace.cursor
    cursor.recording.wait()
    tree = cursor.trace.tree
    nodes = {0, min(1, len(tree) - 1), len(tree) // 2, len(tree) - 1}
    return [f'"{tree.name(node)}"' for node in sorted(nodes)]


@pytest.mark.parametrize("name", with_quick(example_names(), lambda _, name: name == "aima-mcts"))
def test_every_edit_is_refused_or_can_be_undone(name, capsys):
    explorer = explorer_on(name)
    original = explorer.workspace.document
    nodes = some_node_names(explorer)
    for line in [*TREE_EDITS, *(edit.format(node) for edit in NODE_EDITS for node in nodes)]:
        explorer.handle(line)
        assert capsys.readouterr().out or explorer.workspace.document is original, line
        if explorer.workspace.document is not original:
            explorer.handle("end")
            explorer.handle("undo")
        assert explorer.workspace.document is original, line


@pytest.mark.parametrize("edit", NODE_EDITS)
def test_a_node_that_the_search_added_cannot_be_edited(edit, capsys):
    explorer = explorer_on("aima-mcts")
    explorer.workspace.cursor.recording.wait()
    explorer.handle(edit.format("M"))
    assert "The search added M. Only the nodes of the given tree" in capsys.readouterr().out


@pytest.mark.parametrize("sizes", ["0 2", "00 2", "2 0", "2 00", "00 2 blank"])
def test_a_new_tree_with_a_size_of_zero_is_refused(sizes, capsys):
    explorer = explorer_on("aima-mcts")
    original = explorer.workspace.document
    explorer.handle(f"new {sizes}")
    assert "Give the depth and the branching" in capsys.readouterr().out
    assert explorer.workspace.document is original
