"""Drawing a frame as character cells. `view.py` draws the tree, and `panel.py` what is under it."""
