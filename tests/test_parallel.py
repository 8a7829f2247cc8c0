from types import SimpleNamespace

import joblib
import pytest

from skgraph.base.parallel import EstimatorRunner


@pytest.mark.parametrize("backend", [{}, {"backend": "threading"}, {"backend": "loky"}])
def test_n_jobs_follows_parallel_config_unless_it_is_set(backend):
    def n_workers(n_jobs):
        return EstimatorRunner(SimpleNamespace(n_jobs=n_jobs, verbose=0)).n_workers

    assert n_workers(None) == 1
    with joblib.parallel_config(n_jobs=3, **backend):
        assert (n_workers(None), n_workers(2)) == (3, 2)
