"""One module a place. Each names its `FIRST_SCREEN`, and any `ACTIVITY_SCREEN` over it."""
