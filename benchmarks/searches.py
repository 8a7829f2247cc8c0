"""A grid search over a pipeline, beside the floor: features computed once, outside it, by hand."""

from functools import partial

from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import GridSearchCV, ParameterGrid
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

import skgraph as sg
from benchmarks import catalog
from benchmarks.runner import Row
from devtools.data import network, tu
from skgraph.model_selection import sample_pairs

VALUES = [0.01, 0.1, 1, 10, 100]


def samples(name):
    if name not in ("Yeast", "Yeast pairs"):
        return tu(name)
    graph = network("Yeast")
    if name == "Yeast":
        return sg.Nodes(graph), graph.node_ids % 2
    pairs, y = sample_pairs(graph, random_state=0)
    return sg.Pairs(graph, pairs), y


def classifier(estimator):
    if getattr(estimator, "output", None) == "gram":
        return SVC(kernel="precomputed"), "C"
    return RidgeClassifier(solver="svd"), "alpha"


def in_a_pipeline(estimator, name, grid):
    (final, parameter), (X, y) = classifier(estimator), samples(name)
    pipeline = make_pipeline(catalog.new(estimator), final)
    (first, _), (last, _) = pipeline.steps
    grid = {f"{first}__{key}": values for key, values in grid.items()}
    search = GridSearchCV(pipeline, grid | {f"{last}__{parameter}": VALUES}, refit=False)
    return lambda: search.fit(X, y).cv_results_["mean_test_score"].max()


def by_hand(estimator, name, grid):
    (final, parameter), (X, y) = classifier(estimator), samples(name)
    search = GridSearchCV(final, {parameter: VALUES}, refit=False)
    tables = (catalog.new(estimator).set_params(**s).fit_transform(X) for s in ParameterGrid(grid))
    return lambda: max(
        search.fit(table, y).cv_results_["mean_test_score"].max() for table in tables
    )


def assert_same_score(estimator, ours, theirs):
    # By hand, all links are hidden in one call, so their features are other ones.
    assert isinstance(estimator, sg.LinkPairFeaturizer) or abs(ours - theirs) < 1e-3


ROWS = [
    Row(
        f"Search: {type(estimator).__name__}{''.join(f', over {key}' for key in grid)}, {name}",
        partial(in_a_pipeline, estimator, name, grid),
        {"by hand": partial(by_hand, estimator, name, grid)},
        check=partial(assert_same_score, estimator),
    )
    for estimator, name, grid in [
        (sg.WLKernel(**catalog.JOBS), "PROTEINS", {"n_iter": [1, 2, 3, 4, 5]}),
        (sg.ShortestPathKernel(**catalog.JOBS), "DD", {}),
        (sg.MotifProfile(4, **catalog.JOBS), "PTC_MR", {}),
        (sg.Node2Vec(**catalog.JOBS), "Yeast", {}),
        (sg.LinkPairFeaturizer(**catalog.JOBS), "Yeast pairs", {}),
    ]
]
