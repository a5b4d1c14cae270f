"""Seeded slips of the hand, for feeding to readers."""

from random import Random

PIECES = [*"[](){},;:=\"'“”#/\\-−.? \t\n0139eabA\x1b\0∞", "inf", "nan", "null", "max", "chance"]
PIECES += ['"""', "p=", "eval=", "children", "1/0", "%", "depth: ", "/*", "\\u", "\\ud800"]


def mutations(original, count):
    random = Random(original)
    for _ in range(count):
        text = original
        for _ in range(random.randint(1, 3)):
            start = random.randrange(len(text) + 1)
            end = start + random.choice([0, 0, 1, 1, 5])
            text = text[:start] + random.choice([*PIECES, "", text[start : start + 9]]) + text[end:]
        yield text
