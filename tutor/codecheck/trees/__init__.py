"""Part of checking a program: trees."""
