"""Our graphs in the peers' own types."""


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
