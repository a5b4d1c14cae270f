"""Checking a learner's own minimax or alpha-beta."""
