"""A terminal tutor for minimax and alpha-beta. The public API is `tutor.api`."""

import sys

__version__ = "0.2.0"

# No installer checks the version for the offline file. This module is the first to be imported,
# so it holds nothing that an older Python 3 cannot parse.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "minimax-tutor needs Python 3.11 or later, and this is " + sys.version.split()[0] + "."
    )
