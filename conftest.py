import os

import pytest

os.environ["MPLBACKEND"] = "agg"


@pytest.fixture(autouse=True)
def shelf(monkeypatch):
    """With no room, so that a test which compares two clones compares two computations."""
    from skgraph._base.shelf import Shelf

    monkeypatch.setattr("skgraph._base.reuse.SHELF", shelf := Shelf(0))
    return shelf


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    from devtools.data import NoDataError

    try:
        return (yield)
    except NoDataError as error:
        pytest.skip(str(error))
