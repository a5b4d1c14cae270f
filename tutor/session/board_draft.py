"""Merged into setting_up.py. Delete this file once its importers use that."""

from tutor.session import setting_up

BoardDraft = setting_up.BoardDraft
