"""Running the tutor as `python -m tutor`."""

from tutor.cli import main

main()
