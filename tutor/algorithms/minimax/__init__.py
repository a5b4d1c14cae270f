"""Minimax."""
