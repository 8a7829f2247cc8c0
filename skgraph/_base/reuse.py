"""Results that the clones of one estimator share, so that a search computes each only once.

A key holds all that its result depends on, seeds included, so reuse never changes a result. What
is kept is freed with the original estimator.
"""

import itertools
import pickle
import sys
import time
import weakref
from collections.abc import Callable
from hashlib import sha256
from typing import Any, Self, TypeVar

import numpy as np
from sklearn.base import BaseEstimator, clone

from skgraph._algorithms.pairs.candidates import among
from skgraph._base.shelf import SHELF, Label
from skgraph.graph.storage.values import Array

T = TypeVar("T")
Key = tuple[Any, ...]

_SMALL_BYTES = 2**22
_SECONDS_TO_COPY_A_BYTE = 2e-9  # in and out. A large result that is cheaper is computed again.
_UNPICKLED = -1  # the family of the clones that a search sends to a worker process
_NUMBERS = itertools.count()
_FAMILY_OF_ORIGINAL: dict[int, int] = {}  # by id, since a subclass need not be hashable
_LIVING = {_UNPICKLED}


class ClonesShareWork(BaseEstimator):
    _family: int | None = None  # set on clones only
    _fit_digest = b""  # where a result depends on what was fitted

    def __sklearn_clone__(self) -> Self:
        twin = self._plain_clone()
        twin._family = self._family if self._family in _LIVING else _family_founded_by(self)
        return twin

    def _plain_clone(self) -> Self:
        return super().__sklearn_clone__()

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        return twin

    def __getstate__(self) -> dict[str, Any]:
        state = dict(super().__getstate__())
        state.pop("_fit_digest", None)
        is_fitted = any(name.endswith("_") for name in state)
        if state.pop("_family", None) is not None and not is_fitted:
            state["_family"] = _UNPICKLED
        return state


def _family_founded_by(original: Any) -> int:
    family = _FAMILY_OF_ORIGINAL.setdefault(id(original), new := next(_NUMBERS))
    if family == new:
        _LIVING.add(family)
        weakref.finalize(original, _end, id(original))
    return family


def _end(original_id: int) -> None:
    _LIVING.discard(family := _FAMILY_OF_ORIGINAL.pop(original_id))
    SHELF.forget(family)


def clone_part(owner: Any, part: Any) -> Any:
    """A clone for `owner` to fit. It shares work as far as `owner` does."""
    twin, uncopied = clone(part), set(map(id, part.get_params().values()))  # as when frozen
    for estimator in twin, *twin.get_params().values():
        if isinstance(estimator, ClonesShareWork) and id(estimator) not in uncopied:
            estimator._family = owner._family
    return twin


def shares_work(estimator: ClonesShareWork) -> bool:
    """A user's subclass does not: no key would know what it overrides."""
    return estimator._family in _LIVING and type(estimator).__module__.split(".")[0] == "skgraph"


def digest_of(key: Key) -> bytes:
    """A key holds plain values, arrays of numbers, and graphs."""
    digest = sha256()
    for part in key:
        if isinstance(part, np.ndarray):
            digest.update(np.ascontiguousarray(part).data)
            part = part.dtype, part.shape
        digest.update(ascii([getattr(part, "fingerprint", part)]).encode())
    return digest.digest()


def _label(estimator: Any, key: Key) -> Label:
    return estimator._family, digest_of((type(estimator), *key))


def settings(estimator: ClonesShareWork) -> Key:
    """The parameters that decide a result, for estimators whose parameters are plain values."""
    ignored = "graph", "random_state", "n_jobs"
    return tuple(item for item in estimator.get_params(False).items() if item[0] not in ignored)


def reused(estimator: ClonesShareWork, key: Key, compute: Callable[[], T]) -> T:
    """`compute()`, unless a clone of the same original has done that under the same key."""
    if not shares_work(estimator):
        return compute()
    if pickled := SHELF.get(label := _label(estimator, key)):
        return pickle.loads(pickled[0], buffers=map(bytearray, pickled[1:]))
    start, arrays = time.perf_counter(), list[pickle.PickleBuffer]()
    value = compute()
    worth = max(_SMALL_BYTES, (time.perf_counter() - start) / _SECONDS_TO_COPY_A_BYTE)
    # Kept as a pickle, which no caller can change.
    parts = [pickle.dumps(value, 5, buffer_callback=arrays.append), *(a.raw() for a in arrays)]
    if (size := sum(map(len, parts))) <= min(worth, SHELF.capacity):
        SHELF.put(label, list(map(bytes, parts)), size)
    return value


def reused_rows(
    estimator: ClonesShareWork,
    key: Key,
    n_samples: int,
    identify: Callable[[], Array],
    compute: Callable[[Array], Any],
    join: Callable[[list[Any]], Any] = np.vstack,
) -> Any:
    """The same sample by sample, so that folds share rows too.

    `identify` gives a hash of each sample, and `compute` the rows at some positions.
    """
    if not (shares_work(estimator) and n_samples):
        return compute(np.arange(n_samples))
    label, ids = _label(estimator, key), identify()
    kept: Any
    known, kept = SHELF.get(label) or (ids[:0], None)
    is_known = among(ids, known)
    old, new = np.flatnonzero(is_known), np.flatnonzero(~is_known)
    parts = [kept[np.searchsorted(known, ids[old])]] if len(old) else []
    if not len(new):
        return parts[0]
    fresh = compute(new)
    if 20 * len(new) > len(known):  # adding copies all that is kept
        known, firsts = np.unique(np.append(known, ids[new]), return_index=True)
        kept = (fresh if kept is None else join([kept, fresh]))[firsts]
        SHELF.put(label, (known, kept), known.nbytes + sys.getsizeof(kept))
    return join([*parts, fresh])[np.argsort(np.append(old, new))] if parts else fresh
