"""One module for each command. Only the module of the command that is run is imported.

A command that has two front ends imports the line-by-line one inside the function that runs it,
because that takes tens of milliseconds or more, which the full screen's start should not pay.
"""
