"""Merged into explore.py. Delete this file once its importers use that."""

from tutor.plain import explore

take_lesson = explore.run_lesson
