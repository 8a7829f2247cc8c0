"""Time and peak memory at sizes that the peers do not reach, each at two sizes."""

from functools import cache, partial

from benchmarks import THREADS
from benchmarks.runner import Row
from skgraph import WLKernel
from skgraph.datasets import make_graph_classification


@cache
def molecule_sized(n_graphs):
    return make_graph_classification(n_graphs, min_nodes=20, max_nodes=40, random_state=0)[0]


def wl(n_graphs, **parameters):
    return partial(WLKernel(n_jobs=THREADS, **parameters).fit_transform, molecule_sized(n_graphs))


ROWS = [
    *(
        Row(f"Scale: WL features, {n:,} graphs", partial(wl, n, output="features"))
        for n in (100_000, 1_000_000)
    ),
    *(
        Row(f"Scale: WL Gram, {n:,} graphs, matrix {8 * n * n / 1e6:,.0f} MB", partial(wl, n))
        for n in (10_000, 30_000)
    ),
]
