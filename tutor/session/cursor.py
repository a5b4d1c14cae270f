"""Merged into workspace.py. Delete this file once its importers use that."""

from tutor.session import workspace

Cursor = workspace.Cursor
step_beside = workspace.nearest_step
