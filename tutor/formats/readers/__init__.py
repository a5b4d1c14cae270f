"""A reader for each text format. `detection.TextFormat` lists them.

Each has a function `read`, which takes a ReadingContext and returns a Document. It uses all the
text from `context.start` on, or raises SourceError.
"""
