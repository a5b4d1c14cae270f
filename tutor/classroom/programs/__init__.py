"""Checking and scoring the programs that a class handed in."""
