import numpy as np
import pytest

from devtools.data import tu
from skgraph.datasets import read_tu
from tests.datasets.samples import FILES, write_folder, zip_bytes


@pytest.mark.parametrize(
    ("name", "counts"),  # graphs, nodes, edges, classes
    {
        "MUTAG": (188, 3371, 3721, 2),
        "PTC_MR": (344, 4915, 5054, 2),
        "ENZYMES": (600, 19580, 37282, 6),
        "PROTEINS": (1113, 43471, 81044, 2),
        "NCI1": (4110, 122747, 132753, 2),
        "IMDB-BINARY": (1000, 19773, 96531, 2),
        "AIDS": (2000, 31385, 32390, 2),
        "Letter-high": (2250, 10507, 10125, 15),
        "Fingerprint": (2800, 15167, 12378, 15),
        "Cuneiform": (267, 5680, 11961, 30),
        "DD": (1178, 334925, 843046, 2),
        "REDDIT-BINARY": (2000, 859254, 995508, 2),
    }.items(),
)
def test_real_sets(name, counts):
    graphs, y = tu(name)
    assert (len(graphs), graphs.offsets[-1], sum(g.n_edges for g in graphs), len(set(y))) == counts
    assert len(y) == len(graphs)
    assert not any(graph.directed for graph in graphs)


def test_folder_and_zip(tmp_path):
    data = read_tu(write_folder(tmp_path))
    assert (data.name, data.target.tolist()) == ("TOY", [1, -1, 1])
    assert [graph.edges.tolist() for graph in data.graphs] == [[[0, 1], [1, 2]], [], [[0, 1]]]
    assert data.graphs[0].edge_labels.tolist() == [5, 6]
    assert data.graphs[2].node_labels.tolist() == [2, 2, 0]
    assert data.graphs[2].node_attributes.tolist() == [[3.5, 4], [4.5, 5], [5.5, 6]]
    (tmp_path / "toy.zip").write_bytes(zip_bytes())
    assert list(read_tu(tmp_path / "toy.zip").graphs) == list(data.graphs)


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text,
        lambda text: text.replace(", ", ";"),
        lambda text: text.replace(", ", "\t"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: "Export of 2024\n\n# 1, 2\nfrom,to\n" + text,
        lambda text: text.replace("\n", ",,\n") + ",,\n",
        lambda text: text.replace("\n", ".0\n").rstrip(),
    ],
)
def test_files_as_people_save_them(tmp_path, resave):
    expected = list(read_tu(write_folder(tmp_path)).graphs)
    write_folder(tmp_path, **{part: resave(text) for part, text in FILES.items()})
    for file in tmp_path.iterdir():
        file.rename(file.with_name(file.name.upper()))
    assert list(read_tu(tmp_path).graphs) == expected


def test_edge_attributes(tmp_path):
    graphs = read_tu(write_folder(tmp_path, edge_attributes="1\n1\n2.5\n2.5\n3\n3\n")).graphs
    assert graphs[0].edge_attributes.tolist() == [[1], [2.5]]


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # as users have it
def test_regression_targets(tmp_path):
    write_folder(tmp_path, graph_labels=None, graph_attributes="0.5\n2\n-1e3\n")
    assert read_tu(tmp_path).target.tolist() == [0.5, 2, -1000]
    write_folder(tmp_path, graph_attributes="1, 2\n3, 4\n5, 6\n")
    assert read_tu(tmp_path).target.tolist() == [1, -1, 1]
    assert read_tu(tmp_path, target="attributes").target.tolist() == [[1, 2], [3, 4], [5, 6]]


def test_edges_listed_once_and_interleaved_graphs(tmp_path):
    write_folder(tmp_path, A="1, 5\n4, 2\n", edge_labels=None, graph_indicator="3\n1\n2\n1\n3\n3\n")
    graphs = read_tu(tmp_path).graphs
    assert [graph.edges.tolist() for graph in graphs] == [[[1, 0]], [], [[0, 1]]]
    assert graphs[0].directed
    assert graphs[0].node_labels.tolist() == [1, 2]
    assert read_tu(tmp_path, directed=False).graphs[0].adjacency.nnz == 2


def test_no_edges(tmp_path):
    graphs = read_tu(write_folder(tmp_path, A="", edge_labels="")).graphs
    assert [(graph.n_nodes, graph.n_edges) for graph in graphs] == [(3, 0), (0, 0), (3, 0)]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (
            {"node_labels": "0\n1\n"},
            "node_labels.txt has 2 lines, but TOY_graph_indicator.txt has 6",
        ),
        ({"edge_labels": "0\n"}, "edge_labels.txt has 1 lines, but TOY_A.txt has 6"),
        ({"graph_labels": "1\n1\n"}, "indicator.txt, line 4 names graph 3, but TOY_graph_labels"),
        ({"A": "1, 2\n\n0, 1\n"}, "A.txt, line 3 names node 0"),
        ({"A": "1, 2\n1, 7\n"}, "A.txt, line 2 names node 7"),
        ({"A": "1, 2.5\n"}, "line 1 names node 2.5"),
        ({"A": "1, 4\n"}, "line 1 joins nodes of graphs 1 and 3"),
        ({"A": "1, 2\n2\n"}, "line 2 has 1 values"),
        ({"A": "from, to\n1, 2\n#N/A, 1\n"}, "line 3: '#N/A' is not a number"),
        ({"A": "n/a, 2\n1, 2\n"}, "line 1: 'n/a' is not a number"),
        ({"node_labels": "0\nnan\n0\n0\n0\n0\n"}, "node_labels.txt, line 2: the label is NaN"),
        ({"node_attributes": "0,5;1\n" * 6}, "line 1.*decimal commas"),
        ({"node_attributes": '"0,5","1,5"\n' * 6}, "line 1.*decimal commas"),
        ({"node_attributes": "1,,2\n,1,2\n" * 3}, "line 1.*empty cell"),
        ({"graph_indicator": None}, "lacks the file TOY_graph_indicator.txt"),
        ({"A": None}, "no file NAME_A.txt"),
    ],
)
def test_errors_name_file_and_line(tmp_path, changes, message):
    with pytest.raises(ValueError, match=message):
        read_tu(write_folder(tmp_path, **changes))


def test_damaged_zips(tmp_path):
    whole, path = zip_bytes(), tmp_path / "toy.zip"
    path.write_bytes(whole[:-40])
    with pytest.raises(ValueError, match=r"toy\.zip is truncated"):
        read_tu(path)
    path.write_bytes(
        whole[:48] + np.invert(np.frombuffer(whole[48:56], "u1")).tobytes() + whole[56:]
    )
    with pytest.raises(ValueError, match=r"damaged zip file: TOY//TOY_A\.txt"):
        read_tu(path)


def test_a_set_without_targets(tmp_path):
    folder = write_folder(tmp_path)
    whole = read_tu(folder)
    next(folder.glob("*graph_labels.txt")).unlink()
    bare = read_tu(folder)
    assert bare.target is None
    assert list(bare.graphs) == list(whole.graphs)[: len(bare.graphs)]
    assert bare.graphs.offsets[-1] == whole.graphs.offsets[-1]


def test_a_file_that_cannot_be_used_can_be_skipped(tmp_path):
    folder = write_folder(tmp_path, node_labels="0, 1\n0, 1, 5, 2\n")
    with pytest.raises(ValueError, match=r"line 2 has 4 values.*skip=\['node_labels'\]"):
        read_tu(folder)
    assert read_tu(folder, skip=["node_labels"]).graphs[0].node_labels is None
