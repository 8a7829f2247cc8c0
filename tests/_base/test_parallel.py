import joblib
import networkx as nx
import pytest

import skgraph as sg
from skgraph._base.parallel import JobRunner


@pytest.mark.parametrize("backend", [{}, {"backend": "threading"}, {"backend": "loky"}])
def test_n_jobs_follows_parallel_config_unless_it_is_set(backend):
    def n_workers(n_jobs):
        return JobRunner("job", n_jobs).n_workers

    assert n_workers(None) == 1
    with joblib.parallel_config(n_jobs=3, **backend):
        assert (n_workers(None), n_workers(2)) == (3, 2)


RING = nx.cycle_graph(400)


@pytest.mark.parametrize(
    ("estimator", "X"),
    [
        *(
            (kind(), RING)
            for kind in (sg.LaplacianEmbedding, sg.HOPE, sg.SpectralCommunities, sg.RolX)
        ),
        *((kind(), [RING]) for kind in (sg.WLKernel, sg.MotifProfile, sg.AnonymousWalkEmbedding)),
        (sg.LinkPairFeaturizer(RING), [(0, 2)]),
    ],
)
def test_progress_shows_only_with_verbose(estimator, X, capsys):
    for verbose in 0, 1:
        getattr(estimator.set_params(verbose=verbose), "fit_transform", estimator.fit)(X)
        assert (f"{type(estimator).__name__}: " in capsys.readouterr().err) == verbose
