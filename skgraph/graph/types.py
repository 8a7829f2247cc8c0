"""What users may pass, as types."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Protocol, TypeAlias

import numpy as np
from joblib import Memory
from numpy.typing import ArrayLike


class _Matrix(Protocol):
    """A Graph, a sparse matrix, an array or a dataframe."""

    @property
    def shape(self) -> tuple[int, ...]: ...


class _Network(Protocol):
    """A networkx or igraph graph."""

    def is_directed(self) -> bool: ...


class _Molecule(Protocol):
    def GetNumAtoms(self) -> int: ...


GraphLike: TypeAlias = (
    _Matrix | _Network | _Molecule | Mapping[Any, Any] | Sequence[Sequence[float]]
)
Graphs: TypeAlias = Iterable[GraphLike]
NodeSamples: TypeAlias = Iterable[Any] | GraphLike  # ids, `Nodes`, or a whole graph
PairSamples: TypeAlias = Iterable[Any] | GraphLike  # rows of two ids or `Pairs`; for a fit, a graph
Targets: TypeAlias = ArrayLike | None
Seed: TypeAlias = int | np.random.RandomState | None
MemoryLike: TypeAlias = str | PathLike[str] | Memory | None
