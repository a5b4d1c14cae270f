"""The command line. `group.py` lists the commands, and each has a module in `commands/`."""

import gc


def main() -> None:
    """Run `minimax-tutor` with the process's arguments."""
    # Imports and searches make many objects and next to no cycles, so collect less often. The
    # import comes afterwards so that it gains from this too.
    gc.set_threshold(50_000)
    from tutor.cli.group import run_cli

    run_cli()
