"""Checks that a text was read as its writer meant.

Text that would change the tree's value but cannot be used raises an UnusableTextError. Text with
two ordinary meanings gets a note that says which was taken, and how to get the other.
"""
