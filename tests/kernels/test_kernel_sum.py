import numpy as np
import pandas as pd
import pytest
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import check_estimator

from skgraph import BagOfNodes, KernelSum, NumericKernel, ShortestPathKernel, WLKernel
from skgraph.datasets import make_graph_classification
from tests.kit.contract import assert_same

GRAPHS, Y = make_graph_classification(60, random_state=0)
NOISE = np.random.default_rng(0).normal(size=(60, 2))
FRAME = pd.DataFrame({"graph": GRAPHS, "a": NOISE[:, 0], "b": NOISE[:, 1] + 9 * Y})


@pytest.mark.parametrize(
    ("X", "graph", "a", "b"), [(FRAME, "graph", "a", "b"), (FRAME.to_numpy(), 0, 1, 2)]
)
def test_equals_the_sum_of_its_parts(X, graph, a, b):
    total = KernelSum(
        [
            ("wl", WLKernel(), graph),
            ("degrees", BagOfNodes(), [graph]),
            ("plain", "rbf", [a, b]),
            ("scaled", make_pipeline(StandardScaler(), NumericKernel("linear")), b),
            ("unused", "drop", a),
        ],
        weights={"wl": 2, "plain": 0.5},
    ).set_params(plain__gamma=0.1)
    degrees = BagOfNodes().fit(GRAPHS[:40]).transform(GRAPHS)
    scaled = StandardScaler().fit(FRAME[["b"]][:40]).transform(FRAME[["b"]])
    expected = 2 * WLKernel().fit_transform(GRAPHS) + degrees @ degrees.T + scaled @ scaled.T
    expected += 0.5 * rbf_kernel(FRAME[["a", "b"]], gamma=0.1)
    assert_same(total.fit_transform(X[:40]), expected[:40, :40])
    assert_same(total.transform(X[40:]), expected[40:, :40])


def test_a_search_tunes_weights_parts_and_their_parameters():
    parts = [("graphs", WLKernel(n_iter=0), "graph"), ("numbers", "rbf", ["b"])]
    grid = {
        "kernelsum__weights": [[1, 0], [0, 1]],
        "kernelsum__graphs": [WLKernel(n_iter=0), ShortestPathKernel(initial_labels="uniform")],
        "kernelsum__numbers__gamma": [1e6, 0.1],
    }
    pipeline = make_pipeline(KernelSum(parts), SVC(kernel="precomputed"))
    best = GridSearchCV(pipeline, grid, cv=3, error_score="raise").fit(FRAME, Y).best_params_
    assert (best["kernelsum__weights"], best["kernelsum__numbers__gamma"]) == ([0, 1], 0.1)
    assert parts[1][1] == "rbf"


@pytest.mark.parametrize(
    ("kernels", "weights", "message"),
    [
        ([WLKernel()], None, r"list of \(name, kernel\)"),
        ([("a", WLKernel()), ("a", WLKernel())], None, "'a' is repeated"),
        ([("a", "gauss")], None, "'a'.*rbf.*'gauss'"),
        ([("a", WLKernel())], [-1], "weight of 'a'"),
        ([("a", WLKernel())], [1, 2], "one number for each"),
        ([("a", WLKernel())], {"b": 1}, "key of weights"),
        ([("a", WLKernel())], [0], "weight 0"),
        ([("a", WLKernel(), "graph")], None, "must be a dataframe"),
    ],
)
def test_errors_name_the_cause(kernels, weights, message):
    with pytest.raises(ValueError, match=message):
        KernelSum(kernels, weights).fit(GRAPHS)


def test_numeric_kernel_passes_scikit_learns_checks():
    assert (
        sum(
            result["status"] == "passed"
            for result in check_estimator(NumericKernel(), on_skip=None)
        )
        > 40
    )
