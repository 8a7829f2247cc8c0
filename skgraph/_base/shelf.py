"""A bounded store of results in memory, each of which belongs to a family."""

import threading
from collections import OrderedDict
from typing import Any

from skgraph._algorithms.core.runner import N_CORES
from skgraph._base.limits import available_memory

Label = tuple[int, bytes]  # a family, and a digest
_ENTRY_BYTES = 1000


class Shelf:
    """What was used longest ago gives way."""

    def __init__(self, capacity: float) -> None:
        self.capacity, self.size = capacity, 0
        self._entries: OrderedDict[Label, tuple[Any, int]] = OrderedDict()
        self._lock = threading.RLock()  # the garbage collector may call `forget` while it is held

    def get(self, label: Label) -> Any:
        with self._lock:
            if entry := self._entries.pop(label, None):
                self._entries[label] = entry
            return entry and entry[0]

    def put(self, label: Label, value: Any, n_bytes: int) -> None:
        if (size := n_bytes + _ENTRY_BYTES) <= self.capacity:
            with self._lock:
                self._drop(label)
                self._entries[label] = value, size
                self.size += size
                while self.size > self.capacity and self._entries:
                    self._drop(next(iter(self._entries)))

    def forget(self, family: int) -> None:
        with self._lock:
            for label in list(self._entries):
                if label[0] == family:
                    self._drop(label)

    def _drop(self, label: Label) -> None:
        if entry := self._entries.pop(label, None):
            self.size -= entry[1]


# One for the process. A search may start a process for each core.
SHELF = Shelf(min(1e9, available_memory() / 4 / N_CORES))
