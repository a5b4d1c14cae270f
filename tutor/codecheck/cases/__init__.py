"""Part of checking a program: cases."""
