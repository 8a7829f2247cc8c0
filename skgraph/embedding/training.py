"""From an estimator's skip-gram parameters to trained vectors."""

from typing import Any

from skgraph._algorithms.embedding.skipgram import Settings, SkipGram, block_count
from skgraph._base.caching import cached
from skgraph._base.limits import require_memory
from skgraph._base.parallel import EstimatorRunner
from skgraph._base.parameters import check_flag, check_integer, check_positive, seed_from
from skgraph.embedding.walks import check_walk_parameters, walker_of
from skgraph.graph import Graph
from skgraph.graph.storage.values import Array


def settings_of(estimator: Any) -> Settings:
    """Checked, and as plain numbers: one compiled signature, and one key in the cache."""
    given = Settings(*(getattr(estimator, name) for name in Settings._fields))
    check_walk_parameters(given.p, given.q, given.walk_length, given.n_walks)
    check_integer(given.walk_length, "walk_length", 2, 10**6)
    for name in ("n_components", "window", "n_epochs"):
        check_integer(getattr(given, name), name, 1, 10**6)
    check_integer(given.n_negative, "n_negative", 1, 1000)
    check_positive(given.learning_rate, "learning_rate", 1)
    return Settings(*(kind(value) for kind, value in zip(Settings.__annotations__.values(), given)))


def trained_vectors(estimator: Any, graph: Graph) -> tuple[Array, Array, Array]:
    """The input vectors, the output vectors and the loss curve."""
    settings, runner = settings_of(estimator), EstimatorRunner(estimator)
    check_flag(estimator.directed, "directed")
    seed, directed = seed_from(estimator.random_state), bool(estimator.directed)

    def compute() -> tuple[Array, Array, Array]:
        job = f"Embedding {graph.n_nodes:,} nodes"
        require_memory(8 * graph.n_nodes * settings.n_components, job, "Lower n_components.")
        runner.refuse_if_too_slow(
            settings.cost(graph.n_nodes), job, "Lower n_walks, or raise n_jobs"
        )
        inputs, outputs, losses = SkipGram(
            walker_of(graph, directed), settings, seed, runner
        ).train()
        if inputs.size and not max(inputs.max(), -inputs.min()) < 1e3:
            raise ValueError(f"Training diverged. Lower learning_rate={settings.learning_rate}.")
        return inputs, outputs, losses

    # With `memory` and no seed, any earlier fit is as good as a new one.
    state = None if estimator.random_state is None and estimator.memory is not None else seed
    key = "skip-gram", *settings, directed, state, block_count(graph.n_nodes, runner.n_workers)
    return cached(estimator, graph, key, compute)
