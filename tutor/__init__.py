"""A terminal tutor for minimax and alpha-beta. The public API is `tutor.api`."""

__version__ = "0.1.0"
