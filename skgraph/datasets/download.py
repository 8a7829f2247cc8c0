"""Downloading TU data sets."""

import re
from http.client import HTTPException
from os import PathLike
from pathlib import Path
from typing import Any

from skgraph.datasets.tu import read_tu
from skgraph.datasets.tu_files import DamagedZipError

TU_URL = "https://www.chrsmrrs.com/graphkerneldatasets"


def fetch_tu(
    name: str,
    *,
    data_home: str | PathLike[str] | None = None,
    base_url: str = TU_URL,
    n_retries: int = 3,
    target: str = "auto",
    return_X_y: bool = False,
) -> Any:
    """Download a TU data set, unless it is cached, and read it with `read_tu`.

    Parameters
    ----------
    name : str
        As the collection spells it, such as "MUTAG" or "IMDB-BINARY".
    data_home : path, optional
        The zip is kept in its subfolder ``tu``. By default scikit-learn's data folder.
    base_url : str
        Where ``NAME.zip`` is served, for a mirror.
    n_retries : int, default=3
        Further attempts after a failed download.
    target, return_X_y
        As for `read_tu`.
    """
    from sklearn.datasets import fetch_file, get_data_home  # slow to import

    if not isinstance(name, str) or not re.fullmatch(r"\w[\w.+-]*", name, re.ASCII):
        raise ValueError(f"{name!r} is not the name of a TU data set. For a path, use read_tu.")
    folder = Path(get_data_home(data_home)) / "tu"
    folder.mkdir(exist_ok=True)
    url = f"{base_url.rstrip('/')}/{name}.zip"
    try:
        path = fetch_file(url, folder=folder, local_filename=f"{name}.zip", n_retries=n_retries)
    except (OSError, HTTPException) as error:
        raise OSError(
            f"Could not download {url}: {error}. Check the name, letter case included, or pass a "
            "copy of the zip to read_tu."
        ) from error
    try:
        return read_tu(path, target=target, return_X_y=return_X_y)
    except DamagedZipError as error:
        path.unlink()  # or every later call would find it cached
        raise OSError(
            f"The download of {url} was cut off or is not a zip file. It was deleted: try again."
        ) from error
