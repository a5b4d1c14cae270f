"""A sheet for each student, and marking what comes back."""
