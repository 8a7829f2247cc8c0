"""Pictures of graphs, fitted estimators and results. They need the extra "plot"."""

from skgraph.plotting.graphs import plot_graph
from skgraph.plotting.matrices import plot_embedding, plot_gram
from skgraph.plotting.motifs import plot_graphlets, plot_motif_profile
from skgraph.plotting.roles import plot_description_length, plot_role_affinity, plot_role_measures

__all__ = [
    "plot_description_length",
    "plot_embedding",
    "plot_gram",
    "plot_graph",
    "plot_graphlets",
    "plot_motif_profile",
    "plot_role_affinity",
    "plot_role_measures",
]
