"""The one cache: results that an estimator's clones share, so that a search computes each once.

An estimator and its clones are a family. A key holds all that its result depends on, seeds
included, so the cache never changes a result. A family's results are freed with its original.
With `memory=`, the same key leads to a file on disk.
"""

import itertools
import os
import pickle
import sys
import threading
import time
import weakref
from collections import OrderedDict
from collections.abc import Callable
from hashlib import sha256
from typing import Any, TypeVar

import numpy as np
from sklearn.utils import Bunch
from sklearn.utils.validation import check_memory

import skgraph
from skgraph._algorithms.core.jit import source_digest
from skgraph._algorithms.core.runner import N_CORES
from skgraph._algorithms.pairs.candidates import among
from skgraph._base.limits import available_memory
from skgraph._base.parameters import check_real
from skgraph.graph.storage.values import Array

T = TypeVar("T")
Key = tuple[Any, ...]  # of plain values, arrays of numbers, and graphs
Slot = tuple[int, bytes]  # a family, and the digest of a key

IN_WORKER = -1  # the family of the clones that a search sends to a worker process
_ENTRY_BYTES = 1000
_SMALL_BYTES = 2**22
_SECONDS_TO_COPY_A_BYTE = 2e-9  # A large result that is cheaper than its copy is computed again.


class LRUCache:
    """Evicts the least recently used entry when full."""

    def __init__(self, max_bytes: float) -> None:
        self.max_bytes, self.n_bytes = max_bytes, 0
        self._entries: OrderedDict[Slot, tuple[Any, int]] = OrderedDict()
        self._lock = threading.RLock()  # the garbage collector may call `clear` while it is held

    def get(self, slot: Slot) -> Any:
        with self._lock:
            if entry := self._entries.pop(slot, None):
                self._entries[slot] = entry
            return entry and entry[0]

    def put(self, slot: Slot, value: Any, n_bytes: int) -> None:
        if (size := n_bytes + _ENTRY_BYTES) <= self.max_bytes:
            with self._lock:
                self._drop(slot)
                self._entries[slot] = value, size
                self.n_bytes += size
                self.resize(self.max_bytes)

    def resize(self, max_bytes: float) -> None:
        with self._lock:
            self.max_bytes = max_bytes
            while self.n_bytes > max_bytes and self._entries:
                self._drop(next(iter(self._entries)))

    def clear(self, family: int | None = None) -> None:
        with self._lock:
            for slot in list(self._entries):
                if family in (None, slot[0]):
                    self._drop(slot)

    def _drop(self, slot: Slot) -> None:
        if entry := self._entries.pop(slot, None):
            self.n_bytes -= entry[1]


_DEFAULT_BYTES = min(1e9, available_memory() / 4 / N_CORES)  # A search may start a process a core.
_CACHE = LRUCache(_DEFAULT_BYTES)
_NUMBERS = itertools.count()
_FAMILY_OF_ORIGINAL: dict[int, int] = {}  # by id, since a subclass need not be hashable
_LIVING = {IN_WORKER}


def set_cache_size(max_bytes: float | None) -> None:
    """Limit the memory in which the clones of an estimator share their results.

    Parameters
    ----------
    max_bytes : float or None
        0 turns sharing off, in a search's worker processes too. None restores the default: 1 GB,
        or a quarter of a core's share of the free memory if that is less.
    """
    if max_bytes is not None:
        check_real(max_bytes, "max_bytes", 0)
    _CACHE.resize(_DEFAULT_BYTES if max_bytes is None else max_bytes)


def clear_cache() -> None:
    """Free all shared results of this process. Folders given as `memory=` are not touched."""
    _CACHE.clear()


def cache_info() -> Bunch:
    """The bytes of shared results in this process, `n_bytes`, and their limit, `max_bytes`."""
    return Bunch(n_bytes=_CACHE.n_bytes, max_bytes=_CACHE.max_bytes)


def family_of_clones(estimator: Any) -> int | None:
    """The estimator's own family if it is a clone, and otherwise one that it founds."""
    if not _CACHE.max_bytes:
        return None
    if estimator._family in _LIVING:
        return estimator._family
    family = _FAMILY_OF_ORIGINAL.setdefault(id(estimator), new := next(_NUMBERS))
    if family == new:
        _LIVING.add(family)
        weakref.finalize(estimator, _end_family, id(estimator))
    return family


def _end_family(original_id: int) -> None:
    _LIVING.discard(family := _FAMILY_OF_ORIGINAL.pop(original_id))
    _CACHE.clear(family)


def shares_results(estimator: Any) -> bool:
    """A user's subclass shares nothing, since no key would know what it overrides."""
    return estimator._family in _LIVING and type(estimator).__module__.startswith("skgraph.")


def digest_of(key: Key) -> bytes:
    digest = sha256()
    for part in key:
        if isinstance(part, np.ndarray):
            digest.update(np.ascontiguousarray(part).data)
            part = part.dtype, part.shape
        digest.update(ascii([getattr(part, "fingerprint", part)]).encode())
    return digest.digest()


def settings(estimator: Any) -> Key:
    """The parameters that decide a result, for estimators whose parameters are plain values."""
    ignored = "graph", "random_state", "n_jobs"
    return tuple(item for item in estimator.get_params(False).items() if item[0] not in ignored)


def cached(estimator: Any, key: Key, compute: Callable[[], T], keep: bool = True) -> T:
    """Return the result that `memory=` or the estimator's family has stored, or compute it."""
    if (memory := getattr(estimator, "memory", None)) is not None:
        memory = check_memory(os.fspath(memory) if isinstance(memory, os.PathLike) else memory)
        digest = digest_of((skgraph.__version__, source_digest(), *key))
        return memory.cache(_call, ignore=["compute"])(digest, compute)
    if not shares_results(estimator):
        return compute()
    if pickled := _CACHE.get(slot := (estimator._family, digest_of((type(estimator), *key)))):
        return pickle.loads(pickled[0], buffers=map(bytearray, pickled[1:]))
    start, arrays = time.perf_counter(), list[pickle.PickleBuffer]()
    value = compute()
    if keep:  # as a pickle, which no caller can change
        worth = max(_SMALL_BYTES, (time.perf_counter() - start) / _SECONDS_TO_COPY_A_BYTE)
        parts = [pickle.dumps(value, 5, buffer_callback=arrays.append), *(a.raw() for a in arrays)]
        if (size := sum(map(len, parts))) <= min(worth, _CACHE.max_bytes):
            _CACHE.put(slot, list(map(bytes, parts)), size)
    return value


def _call(digest: bytes, compute: Callable[[], T]) -> T:
    return compute()


def cached_rows(
    estimator: Any,
    key: Key,
    n_samples: int,
    identify: Callable[[], Array],
    compute: Callable[[Array], Any],
    join: Callable[[list[Any]], Any] = np.vstack,
) -> Any:
    """Cache a result sample by sample, in memory alone, so that folds share rows too.

    `identify` gives a hash of each sample, and `compute` the rows at some positions.
    """
    if not (shares_results(estimator) and n_samples):
        return compute(np.arange(n_samples))
    slot, ids = (estimator._family, digest_of((type(estimator), *key))), identify()
    kept: Any
    known, kept = _CACHE.get(slot) or (ids[:0], None)
    is_known, keep = among(ids, known), estimator._may_be_scoring()
    old, new = np.flatnonzero(is_known), np.flatnonzero(~is_known)
    parts = [kept[np.searchsorted(known, ids[old])]] if len(old) else []
    if not len(new):
        return parts[0]
    fresh = compute(new)
    if keep and 20 * len(new) > len(known):  # adding a few rows is not worth copying all
        known, firsts = np.unique(np.append(known, ids[new]), return_index=True)
        kept = (fresh if kept is None else join([kept, fresh]))[firsts]
        _CACHE.put(slot, (known, kept), known.nbytes + sys.getsizeof(kept))
    return join([*parts, fresh])[np.argsort(np.append(old, new))] if parts else fresh
