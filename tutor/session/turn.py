"""Merged into match.py. Delete this file once its importers use that."""

from tutor.session import match

Turn = match.Turn
