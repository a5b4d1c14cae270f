"""Fixed samples of large families of tests, which keep `make test` quick."""

import pytest


def sampled(cases, every):
    """Return the cases for `parametrize`, with all but one in `every` marked as slow.

    The sample is the same on each run: the first case, and then every `every`-th.
    """
    return with_quick(cases, lambda index, case: index % every == 0)


def seed_ranges(count, quick):
    """Return the seeds below `count` for `parametrize`: the first `quick`, and the rest as slow."""
    return [
        pytest.param(range(quick), id="first seeds"),
        pytest.param(range(quick, count), id="other seeds", marks=pytest.mark.slow),
    ]


def with_quick(cases, is_quick):
    """Return the cases for `parametrize`, marked as slow unless `is_quick(index, case)`.

    A plain tuple is taken as several arguments, so give a list where one argument is meant.
    """
    marked = []
    for index, case in enumerate(cases):
        if is_quick(index, case):
            marked.append(case)
        elif type(case) is tuple:
            marked.append(pytest.param(*case, marks=pytest.mark.slow))
        else:
            marked.append(pytest.param(case, marks=pytest.mark.slow))
    return marked
