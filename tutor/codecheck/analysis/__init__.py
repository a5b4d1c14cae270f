"""Part of checking a program: analysis."""
