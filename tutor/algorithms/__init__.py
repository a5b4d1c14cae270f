"""One folder for each algorithm, holding its search and its presenter.

`minimax` is the smallest, and the one to copy. `tutor.core.catalogue` lists them all.
"""
