"""A lecture to take away: many steps as one web page, or as slides.

1. `selection.py` searches each tree of a lecture, and picks the steps that `--steps` names.
2. `pages.py` asks the presenter what each of those steps shows.
3. `web_page.py`, `slides.py` and `beamer.py` each write those pages in one way.

`export.py` is the way in. Nothing here, or in what is written, works out a step for itself.
"""
