"""The Weisfeiler–Lehman subtree kernel."""

from typing import Any

import numpy as np
from sklearn.utils import Bunch

from skgraph._algorithms.kernels.bags import tally
from skgraph._base.graphs import as_store
from skgraph._base.kernel import allocate_gram, count_matrix
from skgraph._base.parameters import check_integer
from skgraph.graph.types import Graphs
from skgraph.kernels.colors import ColorKernel, node_colors


class WLKernel(ColorKernel):
    """The Weisfeiler–Lehman subtree kernel (Shervashidze et al. 2011).

    A node's colour in round 0 is its label. In each further round it is its own colour with the
    multiset of its neighbours' colours. A graph's features count its colours over all rounds.
    Weights, loops and repeated edges are ignored; in- and out-neighbours are kept apart.

    Parameters
    ----------
    n_iter : int, default=3
        Rounds 0 … `n_iter` are summed.
    initial_labels : {"auto", "uniform", "degree"}, default="auto"
        "auto" uses the node labels if there are any, and else one label for all nodes.
    use_edge_labels : "auto" or bool, default="auto"
        Whether a neighbour's colour is paired with the label of the edge to it.
    normalize : bool, default=True
        Cosine normalisation. A graph's norm includes the colours that training never saw.
    output : {"gram", "features"}, default="gram"
        A dense kernel matrix, or the sparse map Φ whose ΦΦᵀ is that matrix.
    n_features : int, optional
        Fold the colours into this many columns. With ``output="features"`` no fit is needed.
    n_jobs : int, optional
        Threads. The result does not depend on it.
    verbose : int, default=0
        Show progress.

    Attributes
    ----------
    vocabulary_ : ndarray of uint64
        The colour of each feature column. Absent with `n_features`.
    labelled_ : dict
        Whether the training graphs had "node" and "edge" labels, where those were read.
    train_counts_, train_squares_ : sparse array, ndarray
        The training graphs' colour counts and squared norms. Only for ``output="gram"``.

    Examples
    --------
    >>> path, triangle = {0: [1], 1: [0, 2], 2: [1]}, {0: [1, 2], 1: [0, 2], 2: [0, 1]}
    >>> WLKernel(n_iter=1, normalize=False).fit_transform([path, triangle])
    array([[14., 12.],
           [12., 18.]])
    """

    def transform_nodes(self, X: Graphs) -> Any:
        """`transform`, split by node: one row a node, and a graph's rows add up to its row.

        Rows run through the graphs of `X` in order, and through each graph's nodes in order.
        """
        self._check_fitted()
        store = self._read_new(as_store(X))
        colors = node_colors(store, self.n_iter)
        squares = self._counts(tally(colors, store.offsets))[1][store.graph_of_nodes()]
        indptr = np.arange(store.n_nodes + 1) * len(colors)
        columns = self._columns(colors.T.ravel())
        shares = count_matrix(indptr, columns, np.ones(colors.size), self._width())
        shares.sum_duplicates()
        if self.output == "features":
            return self._features(shares, squares)
        return self._gram(shares, squares, allocate_gram(store.n_nodes, self._n_outputs()))

    def find_feature(self, X: Graphs, column: int) -> Bunch:
        """The nodes of the graphs `X` that carry a column of ``output="features"``.

        Returns
        -------
        Bunch
            `graph` (position in `X`), `node` (id) and `iteration`, with one entry an occurrence.
            The feature describes what lies within `iteration` hops of the node.
        """
        self._check_fitted()
        check_integer(column, "column", 0, self._width() - 1)
        store = as_store(X)
        colors = node_colors(self._read_new(store), self.n_iter).T
        rows, rounds = np.divmod(
            np.flatnonzero(self._columns(colors.ravel()) == column), self.n_iter + 1
        )
        return Bunch(
            graph=store.graph_of_nodes()[rows], node=store.node_ids()[rows], iteration=rounds
        )
