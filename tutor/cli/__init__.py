"""The command line."""

import gc


def main() -> None:
    gc.set_threshold(50_000)  # imports and searches make many objects, and next to no cycles
    from tutor.cli.group import run

    run()
