"""Seeded typing errors, for feeding damaged text to readers."""

from random import Random

INSERTIONS = [*"[](){},;:=\"'“”#/\\-−.? \t\n0139eabA\x1b\0∞", "inf", "nan", "null", "max", "chance"]
INSERTIONS += ['"""', "p=", "eval=", "children", "1/0", "%", "depth: ", "/*", "\\u", "\\ud800"]


def mutations(original, count):
    """Yield `count` copies of the text, each with one to three random edits, seeded by the text."""
    random = Random(original)
    for _ in range(count):
        text = original
        for _ in range(random.randint(1, 3)):
            start = random.randrange(len(text) + 1)
            end = start + random.choice([0, 0, 1, 1, 5])
            replacement = random.choice([*INSERTIONS, "", text[start : start + 9]])
            text = text[:start] + replacement + text[end:]
        yield text
