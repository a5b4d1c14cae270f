"""Part of checking a program: sandbox."""
