import os

import pytest

from devtools.numba_cache import key_numba_cache

key_numba_cache()
os.environ["MPLBACKEND"] = "agg"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    from devtools.data import NoDataError

    try:
        return (yield)
    except NoDataError as error:
        pytest.skip(str(error))
