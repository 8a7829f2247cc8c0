"""What `Graph` and `GraphCollection` share: immutability, pickling and the adjacency matrix."""

from typing import Any, Self

from scipy import sparse

from skgraph.graph.storage.lazy import computed_once
from skgraph.graph.storage.lookup import NodeIndex
from skgraph.graph.storage.pickling import reduce_by_public_name
from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import Array
from skgraph.graph.structure import adjacency_arrays, is_reciprocal


class Stored:
    """An immutable holder of a Store."""

    _store: Store
    __reduce_ex__ = reduce_by_public_name

    @classmethod
    def _of(cls, store: Store) -> Self:
        holder = object.__new__(cls)
        holder._hold(store)
        return holder

    def _hold(self, store: Store) -> None:
        vars(self)["_store"] = store

    @computed_once
    def _adjacency_arrays(self) -> tuple[Array, Array, Array]:
        return adjacency_arrays(self._store)

    @computed_once
    def _index(self) -> NodeIndex:
        return NodeIndex(self._store)

    @computed_once
    def _is_reciprocal(self) -> bool:
        return is_reciprocal(self._store)

    @property
    def adjacency(self) -> sparse.csr_array:
        """The weighted adjacency matrix, read-only. Parallel edges add up."""
        return sparse.csr_array(self._adjacency_arrays, shape=(self._store.n_nodes,) * 2)

    @property
    def fingerprint(self) -> str:
        """A digest of the content: structure, ids, labels, weights, attributes and times."""
        return self._store.fingerprint

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(f"A {type(self).__name__} is immutable: build a new one.")

    def __sizeof__(self) -> int:
        """Dask sends an argument once, not with every task, if it knows that it is large."""
        store = self._store
        return sum(
            a.nbytes
            for a in (store.indptr, store.indices, *store.nodes.values(), *store.arcs.values())
        )

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    def __getstate__(self) -> dict[str, Any]:
        return self._store.to_state()

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._hold(Store.from_state(state))


def store_of(holder: Stored) -> Store:
    """The arrays of a `Graph` or `GraphCollection`, for the layers above."""
    return holder._store


def index_of(graph: Stored) -> NodeIndex:
    return graph._index


def links_go_both_ways(graph: Stored) -> bool:
    """Whether (u, v) and (v, u) are one link, which is then hidden and split as one."""
    return not graph._store.directed[0] or graph._is_reciprocal
