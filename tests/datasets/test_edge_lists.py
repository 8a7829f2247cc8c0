import bz2
import gzip

import numpy as np
import pandas as pd
import pytest

from devtools.data import data_path
from skgraph import Graph
from skgraph.datasets import read_edgelist
from skgraph.datasets.text_table import TextTable

NAMED = [("ann", "bob", 0.5), ("bob", "NA", 2), ("007", "ann", 1.25), ("7", "New York", 1000)]
NUMBERED = [(10, 2, 0.5), (2, 0, 2), (33, 10, 1.25), (4, 5, 1000)]


@pytest.fixture
def read(tmp_path):
    def read(content, name="edges.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_edgelist(tmp_path / name, **options)

    return read


def saved(rows, separator, header, decimal="."):
    cells = [[str(u), str(v), str(w).replace(".", decimal)] for u, v, w in rows]
    quoted = ([f'"{cell}"' if separator in cell else cell for cell in row] for row in cells)
    return [separator.join(row) for row in [*([header] if header else []), *quoted]]


DRESSINGS = {
    "plain": lambda lines, s: "\n".join(lines),
    "Windows": lambda lines, s: "\ufeff" + "\r\n".join(lines) + "\r\n",
    "old Mac": lambda lines, s: "\r".join(lines),
    "comments": lambda lines, s: "\n".join(
        ["# Nodes: 6, edges: 4", "#", "% a b c", *lines[:2], "# more", *lines[2:]]
    ),
    "tight comment": lambda lines, s: "\n".join(["#generated", *lines]),
    "title": lambda lines, s: "\n".join([f"Who knows whom in 2024{s}{s}", "", *lines]),
    "empty rows": lambda lines, s: "\n".join(["", *lines[:2], s + s, "  ", *lines[2:], s + s, ""]),
    "spare columns": lambda lines, s: "\n".join(line + s + s for line in lines),
    "padding": lambda lines, s: "\n".join(line.replace(s, f"{s} ", 1) + " " for line in lines),
}


@pytest.mark.parametrize("dressing", DRESSINGS)
@pytest.mark.parametrize("separator", [",", ";", "\t", " ", "|"])
def test_files_as_people_save_them(read, dressing, separator):
    for rows in NAMED, NUMBERED:
        for header in None, ["SOURCE", "Target", "weight"], ["who", "whom", "Weight"]:
            for decimal in ".", ",":
                text = DRESSINGS[dressing](saved(rows, separator, header, decimal), separator)
                graph = read(text, weight=None if header else 2)
                assert graph == Graph.from_edges(rows, weight=2), text


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("1 2\n2\t3\n3  4\n", [(1, 2), (2, 3), (3, 4)]),
        ("007,7\n7,+7\n", [("007", "7"), ("7", "+7")]),
        ("1,2\n" * 300 + "02,1\n", [("1", "2"), ("02", "1")]),
        ("1;2\n" * 300 + "1;02\n", [("1", "2"), ("1", "02")]),
        ("1,2\n" * 300 + "1.0,1e3\n", [("1", "2"), ("1.0", "1e3")]),
        ("1,2\n" * 300 + "x,True\n", [("1", "2"), ("x", "True")]),
        ("1.10,1.1\n", [("1.10", "1.1")]),
        ("-1,0\n12345678901234567890123,0\n", [("-1", "0"), ("12345678901234567890123", "0")]),
        ("NA,null\nnan,NA\nNone,NA\n", [("NA", "null"), ("nan", "NA"), ("None", "NA")]),
        ('from,to\n"#",a\n##b,a\n#,a\n', [("#", "a"), ("##b", "a")]),
        ("from\tto\n#\ta\n%\ta\n#---\n", [("#", "a"), ("%", "a")]),
        ("a,b\nc,d\n", [("a", "b"), ("c", "d")]),
        ("u v\nv w\n", [("u", "v"), ("v", "w")]),
        ("u v\n1 2\n", [(1, 2)]),
        ("YAL01,YBR2\nYAL07,YBR9\n", [("YAL01", "YBR2"), ("YAL07", "YBR9")]),
        ("to,from\nann,bob\n", [("bob", "ann")]),
        ("My network\nFrom To\nann bob\n", [("ann", "bob")]),
        ("My network\nwho whom\n1 2\n2 3\n3 4\n", [(1, 2), (2, 3), (3, 4)]),
        ("#source,target\nann,bob\n", [("ann", "bob")]),
        ("#ai,#ml\n#ml,C#\n#ai,5%\n", [("#ai", "#ml"), ("#ml", "C#"), ("#ai", "5%")]),
        ('sep=;\nsource;target\n"Doe; J.";Müller\n', [("Doe; J.", "Müller")]),
        ("Doe, J.\tRoe, R.\nRoe, R.\tPoe\n", [("Doe, J.", "Roe, R."), ("Roe, R.", "Poe")]),
        (",0,1\n0,5,6\n1,6,7\n", [(5, 6), (6, 7)]),
        ("Source,Target,Type,Id\n1,2,Directed,0\n2,3,Directed,1\n", [(1, 2), (2, 3)]),
        ("1 2 {}\n2 3 {}\n", [(1, 2), (2, 3)]),
        ("source,target\n", []),
    ],
)
def test_ids_stay_what_they_were_and_headers_are_no_edges(read, text, edges):
    assert read(text, directed=True) == Graph.from_edges(edges, directed=True)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("person,friend\nann,bob\nbob,cy\n", {}, r"line 1: 'person,friend' could be a header"),
        ("1 2 5\n2 3 6\n", {}, "weight=, label= and time="),
        ("# c\n3\n1 2\n2 3\n", {}, r"line 2: '3' does not fit.*skip_rows=2"),
        ("a b\nb c\n\nNew York a\nc a\nc d\n", {}, r"line 4 has 3 values"),
        ("1,2\n" * 300 + "1,2,3\n", {}, "line 301 has more than the 2 columns"),
        ("# c\n" + "1,2\n" * 300 + "1,2,3,4,5\n", {}, "too long.*line 302"),
        ("from,to\n\na,b\nc,\n", {}, "line 4: the node id is missing"),
        ("from,to\na,b\nc,#N/A\n", {}, "line 3 has a spreadsheet's error"),
        ('from,to\na,"b\nc,d\n', {}, "open quote"),
        ("from,to,weight\na,b,1\n\nb,c,high\n", {}, "line 4: the weight 'high' is not a number"),
        ("from;to;weight\na;b;1,234\n", {}, "line 2.*decimals or thousands"),
        ("from;to;weight\na;b;1,5\nb;c;2.5\n", {}, "line 3: the weight '2.5'"),
        ("from,to,weight\n\na,b,1\na,b,2\n", {}, r"line 3 and .*line 4 both join.*repeats="),
        ("from,to,date\na,b,01/02/2024\n", {}, "line 2.*date_format="),
        ("from,to\na,b\n", {"weight": "w"}, r"weight='w' is not among.*\['from', 'to'\]"),
        ("from,to\n1,a,b\n2,b,c\n", {}, "line 2 has more than the 2 columns"),
        ("a\nb\n", {}, "one column"),
        ("# nothing\n\n", {}, "no data"),
        ("from,to\nMüller,b\n".encode("cp1252"), {}, "encoding="),
        (gzip.compress(b"1 2\n" * 999)[:-20], {"name": "cut.gz"}, "truncated"),
    ],
)
def test_what_is_unclear_names_its_cause(read, text, options, message):
    with pytest.raises(ValueError, match=message):
        read(text, **options)


def test_a_file_that_pandas_reads_in_parts_keeps_its_ids(read):
    for rows in (["007,1\n", "x,1\n"], ["x,1\n", "007,1\n"]):
        graph = read("from,to\n" + "".join(row * 600_000 for row in rows))
        assert set(graph.node_ids) == {"007", "x", "1"}


def test_the_options_settle_it(read):
    assert read("person,friend\nann,bob\n", header=True).n_edges == 1
    assert read("person,friend\nann,bob\n", header=False).n_edges == 2
    assert read("person,friend\nann,bob\n", source="Friend", target="person").node_ids[0] == "bob"
    assert read("3\n1 2\n", skip_rows=1).n_edges == 1
    assert read("a:b\n", separator=":").n_edges == 1
    assert read("from,to\nMüller,b\n".encode("utf-16"), encoding="utf-16").node_ids[0] == "Müller"
    for decimal, weights in (",", [1.234]), (".", [1234]):
        assert read("from;to;weight\na;b;1,234\n", decimal=decimal).weights.tolist() == weights
    assert read("from;to;weight\na;b;1.234,5\nb;c;2.000\n").weights.tolist() == [1234.5, 2000]
    assert read("from,to,weight\na,b,1\n", weight=False).weights is None
    for name, pack in ("e.txt.gz", gzip.compress), ("e.bz2", bz2.compress):
        assert read(pack(b"1 2\n"), name).n_edges == 1


def test_types_times_and_a_table_of_nodes(read, tmp_path):
    (tmp_path / "nodes.csv").write_text(
        "Staff\n\nName;Team;Age\n7;red;30,5\n007;;41\nalone;blue;9\n"
    )
    text = "Date,From,To,Type,Note\n2024-01-02,7,007,mail,x\n2024-01-03T01:00+01:00,7,007,call,\n"
    graph = read(text, nodes=tmp_path / "nodes.csv", node_label="team", node_attributes=["age"])
    assert graph.node_ids.tolist() == ["7", "007", "alone"]
    assert graph.node_labels.tolist() == ["red", None, "blue"]
    assert graph.node_attributes.tolist() == [[30.5], [41], [9]]
    assert graph.edge_labels.tolist() == ["mail", "call"]
    assert np.array_equal(graph.edge_times, np.array(["2024-01-02", "2024-01-03"], "datetime64[D]"))
    assert read("1,2,01/02/2024\n", time=2, date_format="%d/%m/%Y").edge_times == np.datetime64(
        "2024-02-01"
    )
    assert read("7 7\n", nodes=tmp_path / "nodes.csv").node_ids.tolist() == ["7", "007", "alone"]
    with pytest.raises(
        ValueError, match=r"edges.csv, line 2 has the id '8', which is not in nodes"
    ):
        read("7 7\n7 8\n", nodes=tmp_path / "nodes.csv")


def test_random_tables_come_back_from_pandas(read):
    rng, alphabet = np.random.default_rng(0), list('ab01 ,;"é#.-')
    for _ in range(150):
        ids = ["n" + "".join(rng.choice(alphabet, 3)) + "n" for _ in range(6)]
        frame = pd.DataFrame(
            {"source": rng.choice(ids, 9), "target": rng.choice(ids, 9), "weight": rng.random(9)}
        )
        text = frame.to_csv(sep=rng.choice(list(",;\t")), index=rng.random() < 0.5)
        assert read(text, repeats="keep") == Graph.from_edges(
            frame, weight="weight", repeats="keep"
        ), text


def test_damaged_files_are_read_alike_both_ways_or_refused(read, monkeypatch):
    def outcome(data):
        try:
            return read(bytes(data), weight=2)
        except ValueError as error:
            assert "edges.csv" in str(error), data
            return None

    rng, n_read = np.random.default_rng(0), 0
    for trial in range(400):
        data = bytearray(
            "\n".join(
                saved(
                    [NAMED, NUMBERED][trial % 2],
                    ",; "[trial % 3],
                    ["from", "to", "weight"] * (trial % 5 > 1),
                )
            ).encode()
        )
        for _ in range(rng.integers(1, 6)):
            at = rng.integers(len(data))
            data[at : at + rng.integers(4)] = bytes(
                rng.choice(list(b'\n\r\t ,;"#%0.e-'), rng.integers(3)).tolist()
            )
        fast = outcome(data)
        with monkeypatch.context() as patch:
            patch.setattr(TextTable, "_typed", {})
            assert outcome(data) == fast, data
        n_read += fast is not None
    assert 20 < n_read < 380


@pytest.mark.parametrize(
    ("name", "options", "n_nodes", "n_edges"),
    [
        ("snap/facebook_combined.txt.gz", {}, 4039, 88_234),
        ("snap/CollegeMsg.txt.gz", {"time": 2, "directed": True}, 1899, 59_835),
        ("snap/CollegeMsg.txt.gz", {"source": 0, "target": 1}, 1899, 13_838),
        ("snap/CA-GrQc.txt.gz", {}, 5242, 14_484 + 12),
        ("snap/email-Eu-core.txt", {}, 1005, 16_064 + 642),
        ("struc2vec/brazil-airports.edgelist", {}, 131, 1003 + 71),
        ("struc2vec/europe-airports.edgelist", {}, 399, 5993 + 2),
        ("struc2vec/usa-airports.edgelist", {}, 1190, 13_599),
        ("struc2vec/barbell.edgelist", {}, 30, 101),
        ("struc2vec/karate-mirrored.edgelist", {}, 68, 155),
        ("cora/cora.cites.gz", {}, 2708, 5278),
        ("cora/cora.cites.gz", {"directed": True}, 2708, 5429),
        ("ecoli/coliInterNoAutoRegVec.txt", {"directed": True}, 419, 519),
        ("bipartite/dblp_rating_train.dat", {"weight": 2, "bipartite": True}, 6001 + 1177, 17_699),
        ("bipartite/dblp_rating_test.dat", {"weight": 2, "bipartite": True}, None, 11_557),
    ],
)
def test_real_files(name, options, n_nodes, n_edges):
    graph = read_edgelist(data_path(f"networks/{name}"), **options)
    assert (graph.n_nodes, graph.n_edges) == (n_nodes or graph.n_nodes, n_edges)


def test_real_tables_of_nodes():
    cora, airports = data_path("networks/cora"), data_path("networks/struc2vec")
    graph = read_edgelist(
        cora / "cora.cites.gz",
        nodes=cora / "cora.content.gz",
        node_label=-1,
        node_attributes=range(1, 9),
    )
    assert (len(set(graph.node_labels)), graph.node_attributes.shape) == (7, (2708, 8))
    graph = read_edgelist(
        airports / "usa-airports.edgelist", nodes=airports / "labels-usa-airports.txt"
    )
    assert set(graph.node_labels) == {0, 1, 2, 3}


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ("source,target,value\na,b,3\na,b,4\nb,c,1\n", [7, 1]),
        ("protein1 protein2 combined_score\na b 3\na b 4\nb c 1\n", [7, 1]),
        ("Source,Target,Type,Id,Label,Weight\na,b,Undirected,0,,7\nb,c,Undirected,1,,1\n", [7, 1]),
        ("from,to,value,count\na,b,high,7\nb,c,low,1\n", [7, 1]),
    ],
)
def test_weights_under_their_usual_names(text, weights, tmp_path):
    (path := tmp_path / "edges.csv").write_text(text)
    graph = read_edgelist(path, repeats="sum")
    assert graph.weights.tolist() == weights and graph.edge_labels is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Source,Target,Type\na,b,Directed\nb,a,Directed\n", "Pass directed=True"),
        ("source,target\n1,2.0\n2,3.0\n3,1.0\n", "line 2 has the ids 1 and 2.0"),
        ("%%MatrixMarket matrix coordinate real general\n3 3 1\n1 2 0.5\n", "mmread"),
        ("0 1 {'weight': 4}\n0 2 {'weight': 5}\n", "networkx.read_edgelist"),
    ],
)
def test_files_that_would_be_misread(text, message, tmp_path):
    (path := tmp_path / "edges.csv").write_text(text)
    with pytest.raises(ValueError, match=message):
        read_edgelist(path)
