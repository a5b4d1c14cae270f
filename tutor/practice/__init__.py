"""Rounds of questions, with hints, progress and diagnosis. Each algorithm brings its own."""
