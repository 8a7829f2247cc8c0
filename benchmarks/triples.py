"""ComplEx beside PyKEEN, which needs an environment of its own."""

import json
import os
import subprocess
from functools import partial
from pathlib import Path

from benchmarks import THREADS
from benchmarks.runner import OutsideTime, Row
from devtools.data import data_path, triples
from skgraph import TripleEmbedding


def ours(name, **options):
    return partial(TripleEmbedding(n_jobs=THREADS, random_state=0, **options).fit, triples(name)[0])


def pykeen(name):
    def call():
        if "PYKEEN_PYTHON" not in os.environ:
            raise ModuleNotFoundError("pykeen")
        script, folder = Path(__file__).with_name("pykeen_side.py"), data_path(f"triples/{name}")
        output = subprocess.check_output(
            [os.environ["PYKEEN_PYTHON"], "-P", script, folder], text=True
        )
        seconds, mrr = json.loads(output)
        print(f"(test MRR of PyKEEN on {name}: {mrr:.3f})")
        return OutsideTime(seconds)

    return call


def report_mrr(name, model, _=None):
    _, valid, test = triples(name)
    result = model.evaluate(test, known=valid)
    print(
        f"(our test MRR on {name}: {result.mrr:.3f}, hits {result.hits}, {result.n_unseen} unseen)"
    )


def fit_and_report(name):
    fit = ours(name)
    return lambda: report_mrr(name, fit())


ROWS = [
    *(
        Row(
            f"Triples: ComplEx, {name}",
            partial(ours, name),
            {"PyKEEN": partial(pykeen, name)},
            5,
            partial(report_mrr, name),
        )
        for name in ("UMLS", "Kinships")
    ),
    Row("Triple scale: ComplEx, fit and evaluate, WN18RR", partial(fit_and_report, "WN18RR")),
]
