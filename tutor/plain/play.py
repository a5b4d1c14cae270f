"""Moved to match.py and explore.py. Delete this file once its importers use those."""

from tutor.plain import explore, match

Player = explore.new_match_dialogue
choose_game = match.ask_for_game
