"""Merged into match.py. Delete this file once its importers use that."""

from tutor.session import match

SavedGame = match.SavedGame
unfinished = match.unfinished_games
resume_match = match.resume_match
