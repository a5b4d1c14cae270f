"""Figures of trees, for slides, exams and printed sheets.

A layout turns a frame into a `Figure`, which says what is shown and where. A writer then turns the
`Figure` into SVG, TikZ or DOT. `export` is the way in for a whole document.

The formats' names are here, so that a menu can list them without loading any of the writers.
"""

# Each format's name, with the suffix of its files.
TEXT_FORMATS = {"text": ".txt", "svg": ".svg", "tikz": ".tex", "dot": ".dot"}
FIGURE_FORMATS = {**TEXT_FORMATS, "pdf": ".pdf", "png": ".png"}
STEP_FORMATS = {"html": ".html", "pdf": ".pdf", "beamer": ".tex", "png": ".png"}  # for many steps

FORMAT_BY_SUFFIX = {
    **{suffix: name for name, suffix in FIGURE_FORMATS.items()},
    ".gv": "dot",
    ".htm": "html",
    ".html": "html",
    ".tikz": "tikz",
}
