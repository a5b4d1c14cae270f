"""The tutor as a line-by-line dialogue, for screen readers and the simplest terminals.

`dialogue.py` holds what every dialogue shares. Most other modules hold one dialogue each.
"""
