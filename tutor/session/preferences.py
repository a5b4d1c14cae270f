"""Merged into saved_work.py. Delete this file once its importers use that."""

from tutor.session import saved_work

remembered = saved_work.read_preference
remember = saved_work.write_preference
