"""The real data sets, in the folder that SKGRAPH_DATA names."""

import os
from functools import cache
from pathlib import Path

from skgraph.datasets import read_tu


class NoDataError(RuntimeError):
    pass


def data_path(relative):
    if "SKGRAPH_DATA" not in os.environ:
        raise NoDataError("Set SKGRAPH_DATA to the folder of real data sets (docs/development.md).")
    return Path(os.environ["SKGRAPH_DATA"]) / relative


@cache
def tu(name):
    return read_tu(data_path(f"tu/{name}.zip"), return_X_y=True)
