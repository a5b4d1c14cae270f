"""Assignments: a sheet for each student, and the marking of what comes back."""
