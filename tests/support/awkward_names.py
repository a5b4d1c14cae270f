"""A tree whose names and moves would be markup, if they were not kept as text."""

import json

NAMES = ['<script>&amp;"', r"\input{x} $%#_^~", "a],[b=c", "é漢α", "\\N\\", "}{"]
HOSTILE = json.dumps(
    {"name": NAMES[0], "children": [{"name": n, "move": n, "children": [1, -2]} for n in NAMES]}
)
