"""Classical machine learning on graphs, as scikit-learn estimators."""

from skgraph import datasets, metrics, model_selection, plotting
from skgraph._base.cache import cache_info, clear_cache, set_cache_size
from skgraph.embedding.anonymous_walks import AnonymousWalkEmbedding
from skgraph.embedding.communities import SpectralCommunities
from skgraph.embedding.deepwalk import DeepWalk
from skgraph.embedding.eigenmaps import LaplacianEmbedding
from skgraph.embedding.hope import HOPE
from skgraph.embedding.laplacians import laplacian
from skgraph.embedding.node2vec import Node2Vec
from skgraph.embedding.pooled import PooledEmbedding
from skgraph.embedding.virtual_nodes import VirtualNodeEmbedding
from skgraph.embedding.walks import random_walks
from skgraph.graph import Graph, GraphCollection, as_graph
from skgraph.graph.derived import (
    bipartite_projection,
    ego_graph,
    from_biadjacency,
    giant_component,
    layer,
    subgraph,
)
from skgraph.graph.facts import (
    connected_components,
    degree_distribution,
    density,
    in_component,
    mean_degree,
    out_component,
    sinks,
    sources,
)
from skgraph.graph.storage.pickling import unpickle_instance
from skgraph.graph.views import Nodes, Pairs
from skgraph.kernels.bag_of_nodes import BagOfNodes
from skgraph.kernels.explanation import node_contributions
from skgraph.kernels.graphlet import GraphletKernel
from skgraph.kernels.kernel_sum import KernelSum
from skgraph.kernels.numeric import NumericKernel
from skgraph.kernels.optimal_assignment import WLOptimalAssignmentKernel
from skgraph.kernels.random_walk import RandomWalkKernel
from skgraph.kernels.shortest_path import ShortestPathKernel
from skgraph.kernels.weisfeiler_lehman import WLKernel
from skgraph.links.node_pairs import NodePairFeaturizer
from skgraph.links.pair_features import LinkPairFeaturizer
from skgraph.links.recommend import recommend_links
from skgraph.motifs.null_models import configuration_model, switch_edges
from skgraph.motifs.profiles import MotifProfile
from skgraph.motifs.search import count_motifs, motif_instances
from skgraph.motifs.significance import MotifSignificance, motif_significance
from skgraph.nodes.features import NodeFeatureTransformer
from skgraph.nodes.graphlet_degrees import GraphletDegreeVector
from skgraph.nodes.refex import ReFeX
from skgraph.nodes.rolx import RolX
from skgraph.relational.triple_embedding import TripleEmbedding

__version__ = "0.2.0"

__all__ = [
    "HOPE",
    "AnonymousWalkEmbedding",
    "BagOfNodes",
    "DeepWalk",
    "Graph",
    "GraphCollection",
    "GraphletDegreeVector",
    "GraphletKernel",
    "KernelSum",
    "LaplacianEmbedding",
    "LinkPairFeaturizer",
    "MotifProfile",
    "MotifSignificance",
    "Node2Vec",
    "NodeFeatureTransformer",
    "NodePairFeaturizer",
    "Nodes",
    "NumericKernel",
    "Pairs",
    "PooledEmbedding",
    "RandomWalkKernel",
    "ReFeX",
    "RolX",
    "ShortestPathKernel",
    "SpectralCommunities",
    "TripleEmbedding",
    "VirtualNodeEmbedding",
    "WLKernel",
    "WLOptimalAssignmentKernel",
    "as_graph",
    "bipartite_projection",
    "cache_info",
    "clear_cache",
    "configuration_model",
    "connected_components",
    "count_motifs",
    "datasets",
    "degree_distribution",
    "density",
    "ego_graph",
    "from_biadjacency",
    "giant_component",
    "in_component",
    "laplacian",
    "layer",
    "mean_degree",
    "metrics",
    "model_selection",
    "motif_instances",
    "motif_significance",
    "node_contributions",
    "out_component",
    "plotting",
    "random_walks",
    "recommend_links",
    "set_cache_size",
    "sinks",
    "sources",
    "subgraph",
    "switch_edges",
    "unpickle_instance",
]
