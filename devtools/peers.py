"""Our graphs in the peers' own types."""

from functools import partial


def grakel_input(graphs, *, dense=False):
    """(edges, labels) pairs. GraKeL takes its nodes from the edges, so isolated ones are listed."""
    items = []
    for graph in graphs:
        labels = [0] * graph.n_nodes if graph.node_labels is None else graph.node_labels
        matrix = graph.adjacency
        if dense:
            edges = matrix.toarray()
        else:
            starts, targets = matrix.indptr.tolist(), matrix.indices.tolist()
            edges = {
                node: dict.fromkeys(targets[starts[node] : starts[node + 1]], 1.0)
                for node in range(graph.n_nodes)
            }
        items.append([edges, dict(enumerate(labels))])
    return items


def evoke_call(graph, size):
    """EVOKE's own entry point, without its conversions. It gives counts that are not induced."""
    from orbitsi.orbit.evoke import EVOKEOrbitCounter

    matrix = graph.adjacency + graph.adjacency.T
    return partial(
        EVOKEOrbitCounter.count_csr, matrix.indptr.astype(int), matrix.indices.astype(int), size
    )


def evoke_orbits(graph, size):
    """Induced counts for a graph without loops."""
    import networkx as nx
    from orbitsi.orbit.evoke import EVOKEOrbitCounter

    return EVOKEOrbitCounter(nx.from_scipy_sparse_array(graph.adjacency), size).get_orbits(
        induced=True
    )


def simple_igraph(graph):
    import igraph

    edges = zip(*(ends.tolist() for ends in graph.adjacency.nonzero()))
    return igraph.Graph(graph.n_nodes, list(edges), directed=graph.directed).simplify()


def in_our_motif_order(counts, size, directed):
    """From the order of igraph's isomorphism classes."""
    import igraph

    from skgraph._algorithms.motifs.catalog import motifs

    shapes = (igraph.Graph(motif.edges, directed=directed) for motif in motifs(size, directed))
    return [counts[shape.isoclass()] for shape in shapes]


def igraph_motif_counts(graph, size):
    return in_our_motif_order(simple_igraph(graph).motifs_randesu(size), size, graph.directed)
