import os

import pytest

os.environ["MPLBACKEND"] = "agg"


@pytest.fixture(autouse=True)
def no_cache():
    """So that a test which compares two clones compares two computations."""
    from skgraph import set_cache_size

    set_cache_size(0)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    from devtools.data import NoDataError

    try:
        return (yield)
    except NoDataError as error:
        pytest.skip(str(error))
