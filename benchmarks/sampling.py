"""How far centralities from sampled sources lie from the exact ones."""

from dataclasses import dataclass

import numpy as np
from scipy.stats import spearmanr

from benchmarks import THREADS
from benchmarks.inputs import graph_named
from benchmarks.runner import table_row
from skgraph import NodeFeatureTransformer

FEATURES = ["closeness", "harmonic", "betweenness"]


@dataclass
class SamplingError:
    graph: str
    n_sources: int

    @property
    def name(self):
        return f"Sampling error: {self.n_sources:,} sources, {self.graph}"

    def run(self):
        """For each feature, Σ|error| / Σ exact and the rank correlation, as means of five seeds."""
        graph = graph_named(self.graph)
        transformer = NodeFeatureTransformer(features=FEATURES, n_jobs=THREADS)
        exact = transformer.fit_transform(graph)
        transformer.set_params(n_sources=self.n_sources)
        draws = [transformer.set_params(random_state=s).fit_transform(graph) for s in range(5)]
        errors = np.abs(np.array(draws) - exact).sum(axis=1).mean(axis=0) / exact.sum(axis=0)
        ranks = np.mean(
            [[spearmanr(*pair)[0] for pair in zip(d.T, exact.T)] for d in draws], axis=0
        )
        cells = (f"{name} {e:.1%} (ρ = {r:.3f})" for name, e, r in zip(FEATURES, errors, ranks))
        return table_row(self.name, *cells)


ROWS = [SamplingError(g, k) for g in ("scale-free 10,000", "roads 10,000") for k in (100, 1000)]
