"""Leaves stand in one row, whole and in order, whenever their values alone would fit."""

from itertools import pairwise
from random import Random

import pytest

from tests.support.sampling import seed_ranges
from tutor.core.frame import BEFORE_START, Frame
from tutor.core.run import empty_trace, record_trace
from tutor.core.tree import NO_NODE
from tutor.formats.sources import load
from tutor.render.terminal.canvas import Canvas
from tutor.render.terminal.glyphs import ASCII, UNICODE
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.labels import leaf_text
from tutor.render.terminal.levels import draw_levels
from tutor.render.terminal.styles.label import LabelStyle
from tutor.render.terminal.styles.miniature import draw_miniature
from tutor.render.terminal.view import draw_tree

VALUES = {
    "digits": lambda random: str(random.choice([*range(10), 12])),
    "negatives": lambda random: str(random.randint(-120, 120)),
    "fractions": lambda random: random.choice(["1/3", "-2/7", "0.25", "4", "-1"]),
    "blanks": lambda random: random.choice(["?", "?", "7", "-10"]),
    "tuples": lambda random: f"({random.randint(0, 11)},{random.randint(0, 9)},3)",
}
AROUND_A_LABEL = " []{}"


def random_tree(random, kind, levels, is_ragged, depth=0):
    if depth == levels or (is_ragged and depth and random.random() < 0.2):
        return VALUES[kind](random)
    count = random.choice([1, 2, 2, 3, 3, 4] if is_ragged else [2, 3])
    children = [random_tree(random, kind, levels, is_ragged, depth + 1) for _ in range(count)]
    return f"[{','.join(children)}]"


def some_frames(random, kind, text):
    algorithm = "maxn" if kind == "tuples" else random.choice(["minimax", "alphabeta", "negamax"])
    document = load(text).with_overrides({"algorithm": algorithm})
    frames = [Frame.at(empty_trace(document.tree, document.settings), BEFORE_START)]
    if "?" not in text:
        trace = record_trace(document.tree, document.settings)
        frames += [Frame.at(trace, random.randrange(len(trace))) for _ in range(3)]
        frames.append(Frame.at(trace, len(trace) - 1))
    return frames


def width_of_values(tree):
    return len(" ".join(leaf_text(tree, leaf) for leaf in tree.leaves()))


def assert_labels_are_whole_and_in_rows(canvas, frame):
    tree = frame.tree
    labels = {}
    for target in canvas.targets:  # a node's label is written before its small print
        labels.setdefault(target.number, target)
    for level in tree.levels():
        assert len({labels[node].y for node in level}) == 1
        for left, right in pairwise(level):
            assert labels[left].columns.start < labels[right].columns.start
        for node in level:
            y, columns = labels[node].y, labels[node].columns
            row = [" ", " ", *canvas.rows[y], " ", " "]
            before, *inside, after = row[columns.start + 2 : columns.stop + 2]
            text = "".join(inside)
            if text[0] not in AROUND_A_LABEL:
                assert {before, after} <= set(AROUND_A_LABEL)
            text = text.strip(AROUND_A_LABEL)
            if tree.is_leaf(node):
                assert text in (leaf_text(tree, node), f"({leaf_text(tree, node)})")
            elif any(map(str.isdigit, text)):
                assert text.endswith(canvas.glyphs.tight(frame.presenter.node_view(node).label))


@pytest.mark.parametrize("seeds", seed_ranges(150, quick=12))
@pytest.mark.parametrize("kind", VALUES)
def test_leaves_whose_values_fit_stand_in_one_row(kind, seeds):
    for seed in seeds:
        random = Random(seed)
        text = random_tree(random, kind, random.randint(2, 4), is_ragged=seed % 2)
        glyphs = ASCII if seed % 3 == 0 else UNICODE
        for frame in some_frames(random, kind, text):
            needed = max(width_of_values(frame.tree), 20)
            selected = random.choice([NO_NODE, random.randrange(len(frame.tree))])
            for width in (needed, needed + 1, needed + random.randint(2, 25)):
                canvas = Canvas(width, 14, glyphs)
                panning = draw_levels(LabelStyle(canvas, frame, Highlights(selected=selected)))
                assert not panning.is_wide
                assert_labels_are_whole_and_in_rows(canvas, frame)
                assert draw_miniature(frame, width, 14, glyphs)


def homework_tree(leaves):
    threes = [str(leaves[index : index + 3]) for index in range(0, 27, 3)]
    return "[" + ",".join(f"[{','.join(threes[index : index + 3])}]" for index in (0, 3, 6)) + "]"


def draw_step(text, width, index):
    document = load(text).with_overrides({"algorithm": "alphabeta"})
    canvas = Canvas(width, 14, UNICODE)
    frame = Frame.at(record_trace(document.tree, document.settings), index)
    draw_tree(canvas, frame, Highlights(), folded=False)
    return [line.replace("[", " ").replace("]", " ").split() for line in canvas.lines()]


def test_names_give_way_first_and_then_the_labels_of_the_levels():
    leaves = [8, 7, 3, 9, 12, *range(1, 10), *range(1, 10), 1, 2, 3, 4]
    values = list(map(str, leaves))
    for width, has_names, label_count in ((80, True, 3), (74, False, 3), (54, False, 2)):
        rows = draw_step(homework_tree(leaves), width, BEFORE_START)
        assert values in rows
        assert any("AN" in row for row in rows) == has_names
        assert sum(row[:1] in (["MAX"], ["MIN"]) for row in rows) == label_count


def test_the_current_leaf_keeps_its_name():
    rows = draw_step(homework_tree(list(range(10, 37))), 80, index=3)
    assert ["N"] in rows


def test_probabilities_stay_when_names_go():
    children = "".join(f"  {name} chance\n    p=0.25 1\n    p=0.75 2\n" for name in "BCDEFGH")
    rows = draw_step(f"minimax-tutor tree 1\n\nA\n{children}", 76, BEFORE_START)
    assert sum("".join(row).count("0.75") for row in rows) == 7
    assert ["1", "2"] * 7 in rows
