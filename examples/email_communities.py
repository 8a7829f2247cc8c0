"""Find an institution's departments from who writes to whom.

Give the folder of the email-Eu-core files (Yin et al. 2017). Without one, mail is generated.
"""

import argparse
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_mutual_info_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer

from skgraph import DeepWalk, Graph, SpectralCommunities


def read(folder):
    people, departments = np.loadtxt(folder / "email-Eu-core-department-labels.txt", dtype=int).T
    return np.loadtxt(folder / "email-Eu-core.txt", dtype=int), people, departments


def generate(n_people=400, n_mails=4000, size=50):
    """Half of all mail stays within a department."""
    rng, people = np.random.default_rng(0), np.arange(n_people)
    sender, anyone = rng.integers(n_people, size=(2, n_mails))
    receiver = np.where(rng.random(n_mails) < 0.5, sender // size * size + anyone % size, anyone)
    return np.column_stack([sender, receiver]), people, people // size


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", nargs="?", type=Path)
folder = parser.parse_args().folder
mails, people, departments = read(folder) if folder else generate()
graph, n_departments = Graph.from_edges(mails, nodes=people), len(set(departments))

means = KMeans(n_departments, n_init=10, random_state=0)
models = {
    "spectral": SpectralCommunities(n_clusters=n_departments, random_state=0),
    "DeepWalk and k-means": make_pipeline(DeepWalk(random_state=0), Normalizer(), means),
}
for name, model in models.items():
    score = adjusted_mutual_info_score(departments, model.fit_predict(graph))
    print(f"Adjusted mutual information, {name}: {score:.1%}")
