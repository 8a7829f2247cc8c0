"""Ten-fold accuracy on the TU data sets, beside the published figures.

C and the kernel's own parameter are chosen on inner folds. No kernel sees `y`, and an entry
depends on its two graphs alone, so each Gram matrix is computed once and then cut.
"""

import argparse

import numpy as np
from joblib import Parallel, delayed
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.svm import SVC

from benchmarks import THREADS
from benchmarks.runner import table_row
from devtools.data import tu
from skgraph import (
    GraphletKernel,
    RandomWalkKernel,
    ShortestPathKernel,
    WLKernel,
    WLOptimalAssignmentKernel,
)

SETS = ("MUTAG", "ENZYMES", "PROTEINS", "NCI1", "DD", "IMDB-BINARY", "REDDIT-BINARY")
C_VALUES = (0.1, 1, 10, 100, 1000)

# name: (candidates, Shervashidze et al. 2011, Morris et al. 2020), with figures in SETS' order
KERNELS = {
    "wl": (
        [WLKernel(n_iter=n) for n in range(1, 6)],
        (82.1, 52.2, None, 82.2, 79.8, None, None),
        (None, 50.8, 72.6, 84.2, None, 72.4, 73.3),
    ),
    "assignment": (
        [WLOptimalAssignmentKernel(n_iter=n) for n in range(1, 6)],
        (None,) * 7,
        (None, 56.4, 73.4, 85.0, None, 73.3, 88.3),
    ),
    "graphlet": (
        [GraphletKernel(initial_labels="auto", connected=True)],
        (75.6, 32.7, None, 66.0, 78.6, None, None),
        (None, 29.5, 71.6, 66.0, None, 59.8, 59.7),
    ),
    "path": (
        [ShortestPathKernel()],
        (87.3, 41.7, None, 73.5, 78.5, None, None),
        (None, 39.3, 75.6, 74.2, None, 58.4, 84.5),
    ),
    "walk": ([RandomWalkKernel()], (80.7, 21.7, None, 64.3, 71.7, None, None), (None,) * 7),
}


def outer_fold(grams, y, train, test):
    inner = StratifiedKFold(5, shuffle=True, random_state=0)
    scores = {}
    for position, gram in enumerate(grams):
        block = gram[np.ix_(train, train)]
        for C in C_VALUES:
            svm = SVC(kernel="precomputed", C=C)
            scores[position, C] = cross_val_score(svm, block, y[train], cv=inner).mean()
    position, C = max(scores, key=scores.get)
    svm = SVC(kernel="precomputed", C=C).fit(grams[position][np.ix_(train, train)], y[train])
    return 100 * svm.score(grams[position][np.ix_(test, train)], y[test])


def nested_scores(candidates, graphs, y):
    grams = [kernel.set_params(n_jobs=THREADS).fit_transform(graphs) for kernel in candidates]
    folds = StratifiedKFold(10, shuffle=True, random_state=0).split(y, y)
    return Parallel(THREADS)(delayed(outer_fold)(grams, y, *fold) for fold in folds)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kernels", nargs="+", choices=list(KERNELS), default=list(KERNELS))
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS)
    arguments = parser.parse_args()
    print(
        table_row("Kernel", *arguments.sets),
        table_row("---", *["--:"] * len(arguments.sets)),
        sep="\n",
    )
    for name in arguments.kernels:
        candidates, *published = KERNELS[name]
        scores = [nested_scores(candidates, *tu(data)) for data in arguments.sets]
        print(table_row(f"**{name}**", *(f"{np.mean(s):.1f} ± {np.std(s):.1f}" for s in scores)))
        for source, figures in zip(("Shervashidze", "Morris"), published):
            if any(figures):
                cells = (str(figures[SETS.index(data)] or "") for data in arguments.sets)
                print(table_row(source, *cells), flush=True)


if __name__ == "__main__":
    main()
