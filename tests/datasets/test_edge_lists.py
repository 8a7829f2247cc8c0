import bz2
import csv
import gzip
import io
from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from devtools.data import data_path
from skgraph import Graph, as_graph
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
        ("My new network\nwho whom\n1 2\n2 3\n3 4\n", [(1, 2), (2, 3), (3, 4)]),
        ("a,b\nb,c\nc,a\n" + "1,2\n" * 50, [("a", "b"), ("b", "c"), ("c", "a"), ("1", "2")]),
        ("n1,n2\nn2,n3\n", [("n1", "n2"), ("n2", "n3")]),
        ('from,to,note\na,b,"one\n""two"" 3"\nb,c,x\n', [("a", "b"), ("b", "c")]),
        ("body weight\nweight loss\n", [("body", "weight"), ("weight", "loss")]),
        ("from,to,note\n#ai,#ml,\na,b,x\n", [("#ai", "#ml"), ("a", "b")]),
        ("from,to\nA\xa0B,Zoe\u0308\nZo\xeb,A B\xa0\n", [("A B", "Zoë"), ("Zoë", "A B")]),
        ("1\t2\n" * 300 + "2 3\n", [(1, 2), (2, 3)]),
        ("1 2\n% 5\n# 3 4\n2 3\n", [(1, 2), (2, 3)]),
        ("1,2\n" * 300 + "0x1F,31\n", [("1", "2"), ("0x1F", "31")]),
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
        ("a b\nb c\n\nNew York a\nc a\nc d\n", {}, r"line 4: 'New York a' has 3 values"),
        ("1,2\n" * 300 + "1,2,3\n", {}, "line 301: '1,2,3' has 3 values, for 2"),
        ("# c\n" + "1,2\n" * 300 + "1,2,3,4,5\n", {}, "line 302.*has 5 values"),
        ("from,to\n\na,b\nc,\n", {}, "line 4: the node id is missing"),
        ("from,to\na,b\nc,#N/A\n", {}, "line 3: #N/A is a spreadsheet's error"),
        ('from,to\na,"b\nc,d\n', {}, "open quote"),
        ("from,to,weight\na,b,1\n\nb,c,high\n", {}, "line 4: the weight 'high' is not a number"),
        ("from;to;weight\na;b;1,234\n", {}, "line 2.*decimals or thousands"),
        ("from;to;weight\na;b;1,5\nb;c;2.5\n", {}, "line 3: the weight '2.5'"),
        ("from,to,weight\n\na,b,1\na,b,2\n", {}, r"line 3 and .*line 4 both join.*repeats="),
        ("from,to,date\na,b,01/02/2024\n", {}, "line 2.*date_format="),
        ("from,to\na,b\n", {"weight": "w"}, r"weight='w' is not among.*\['from', 'to'\]"),
        ("from,to\n1,a,b\n2,b,c\n", {}, "line 2.*3 values, for 2 columns"),
        ("a,b\nc,d\ne,f\n" + "1,2\n" * 50, {}, "line 1: 'a,b' could be a header"),
        ("a b\nc d\n" + "e f 1\nf g 2\n" * 9, {"header": False, "weight": 2}, "line 1: 'a b'"),
        ("1,2\n3,4\n" + "5,6,1\n6,7,2\n" * 9, {"weight": 2}, "line 1: the weight is missing"),
        ("the cat\n% of\n# one\nof the\n", {}, "line 2: '% of' could be a comment.*comments="),
        ("1 2\n#3 4\n2 3\n2 4\n3 4\n", {}, "line 2: '#3 4' could be a comment"),
        ("user1,user2\nuser100,user101\n", {}, "line 1.*could be a header"),
        ('from,to\na,"b\nc,d"\ne,f\n', {}, "line 2.*open quote"),
        ("node1,node2\nnode2,node3\n", {}, "line 1.*could be a header"),
        ("a,b\nb,c\nfrom,to\nc,a\n", {}, "line 1.*skip_rows=1"),
        ("source,target,km\na,b,3\nb,c,4\n", {}, "weight='km'.*weight=False"),
        ("Source,Target,Type\na,b,Directed\nb,c,Undirected\n", {}, "both.*directed="),
        ("# Directed graph\n# The graph is undirected\n1 2\n", {}, "contradicts.*directed="),
        ("% sym posweighted\n1 2\n", {}, "contradicts.*weight=False"),
        ("source,target\n1,2.0\n2,3.0\n3,1.0\n", {}, "line 2 has the ids 1 and 2.0"),
        ("13 12\n" + "".join(f"{i} 13\n" for i in range(1, 13)), {}, "numbers of.*skip_rows=1"),
        ("3 3 5\n1 2\n", {"name": "cut.mtx"}, "not a whole Matrix Market"),
        ("0 1 {'weight': Fraction(4)}\n", {}, "line 1.*dict of plain values"),
        ("100 200\n" + "1\t2\n" * 30, {"header": False}, "line 1: '100 200' does not fit"),
        ("Al Bo\nCi\tDi\nDi\tEd\nEd\tCi\n", {}, "line 1: 'Al Bo' does not fit"),
        ("dog,cat\nhead,tail\nsat,on\non,mat\n", {}, "line 1: 'dog,cat' does not fit"),
        ("proteinA proteinB\nproteinA proteinC\n", {}, "line 1.*could be a header"),
        ("a,b,NA\nb,c,1\nc,d,2\n", {"weight": 2}, "line 1: the weight 'NA'"),
        ("from,to,score\na,b,NA\nb,c,NA\nc,d,3\n", {}, "line 2: the weight 'NA'"),
        ("from,to,amount\na,b,$5\nb,c,$6\n", {}, "weight='amount'"),
        ("# Directed graph converted to undirected\n1 2\n", {}, "contradicts"),
        ("(1, 2)\n(2, 3)\n(3, 1)\n", {"header": False}, "brackets"),
        ("from,to\n100000,1\n1e+05,2\n", {}, "line 3.*scientific notation"),
        ("gene1,gene2,gene3\n0,1,0\n1,0,1\n0,1,0\n", {}, "adjacency matrix.*read_csv"),
        ("0 1 1\n1 0 1\n1 1 0\n", {}, "adjacency matrix"),
        ('*Vertices 3\n1 "a"\n*Edges 3\n1 2\n2 3\n1 3\n', {}, "Pajek.*read_pajek"),
        ("4 4\n2 3 4\n1 3\n1 2\n1\n", {}, "METIS"),
        ("a b c d\nb c d\nc d\nd\ne a b c\nf a b\ng a\n", {}, "adjacency list.*read_adjlist"),
        ("a\nb\n", {}, "one column"),
        ("# nothing\n\n", {}, "no data"),
        ("from,to\nMüller,b\n".encode("cp1252"), {}, "encoding="),
        (gzip.compress(b"1 2\n" * 999)[:-20], {"name": "cut.gz"}, "truncated"),
    ],
)
def test_what_is_unclear_names_its_cause(read, text, options, message):
    with pytest.raises(ValueError, match=message):
        read(text, **options)


def test_a_file_that_is_parsed_in_parts_keeps_its_ids(read):
    for rows in (["007,1\n", "x,1\n"], ["x,1\n", "007,1\n"]):
        graph = read("from,to\n" + "".join(row * 600_000 for row in rows))
        assert set(graph.node_ids) == {"007", "x", "1"}


def test_the_options_settle_it(read):
    assert read("person,friend\nann,bob\n", header=True).n_edges == 1
    assert read("person,friend\nann,bob\n", header=False).n_edges == 2
    assert read("person,friend\nann,bob\n", source="Friend", target="person").node_ids[0] == "bob"
    assert read("the cat\n% of\n# one\nof the\n", comments=False).n_edges == 4
    assert read("the cat\n% of\n# one\nof the\n", comments=True).n_edges == 2
    assert not read("% asym unweighted\n1 2\n2 1\n", directed=False).directed
    assert read("% bip unweighted\n1 1\n1 2\n", bipartite=False).n_nodes == 2
    assert read("1 2 5\n2 3 6\n", weight=False).n_edges == 2
    with pytest.warns(UserWarning, match=r"column 2 .* holds numbers") as caught:
        assert read("1 2 5\n2 3 6\n", source=0, target=1).weights is None
    assert caught[0].filename == __file__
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


def test_damaged_files_are_read_alike_with_and_without_mending_or_refused(read, monkeypatch):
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
            patch.setattr(TextTable, "_parses_cleanly", lambda *_: False)
            assert outcome(data) == fast, data
        n_read += fast is not None
    assert 20 < n_read < 380


@pytest.mark.parametrize(
    ("name", "options", "n_nodes", "n_edges"),
    [
        ("snap/facebook_combined.txt.gz", {}, 4039, 88_234),
        ("snap/CollegeMsg.txt.gz", {"time": 2, "directed": True}, 1899, 59_835),
        ("snap/CollegeMsg.txt.gz", {"weight": False}, 1899, 13_838),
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


ARCS = [(1, 2, 4), (2, 1, 0.5), (2, 3, 1)]
DIRECTED = Graph.from_edges(ARCS, weight=2, directed=True)
UNWEIGHTED = Graph.from_edges(ARCS, weight=False, directed=True)
WEIGHTED = Graph.from_edges(ARCS[::2], weight=2)
MARKET = "%MatrixMarket matrix coordinate real"


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("out.x", "% asym posweighted\n% 3 3 3\n1 2  4\n2 1  0.5\n2 3  1\n", DIRECTED),
        ("out.x", "% asym unweighted\n1 2\n2 1\n2 3\n", UNWEIGHTED),
        (
            "out.x",
            "% bip unweighted\n1 1\n1 2\n",
            Graph.from_edges([(1, 1), (1, 2)], bipartite=True),
        ),
        (
            "out.x",
            "% sym positive\n1 2 1 7\n2 3 1 9\n",
            Graph.from_edges([(1, 2), (2, 3)], time=[7, 9]),
        ),
        (
            "e.txt",
            "# Directed graph: e.txt\n# FromNodeId\tToNodeId\n1\t2\n2\t1\n2\t3\n",
            UNWEIGHTED,
        ),
        ("e.txt", "Title\n# Directed graph\n1 2\n2 1\n2 3\n", UNWEIGHTED),
        ("e.txt", "# directed: true\n1 2\n2 1\n2 3\n", UNWEIGHTED),
        ("e.csv", "# Directed graph\ntarget_node,source_node\n2,1\n1,2\n3,2\n", UNWEIGHTED),
        (
            "e.txt",
            "#a b {'weight': np.float64(4.0)}\nb c {}\n",
            Graph.from_edges([("#a", "b"), ("b", "c")], weight=[4, 1]),
        ),
        (
            "e.csv",
            ":START_ID(U),:END_ID(M)\n1,1\n",
            Graph.from_edges([(1, 1)], bipartite=True, directed=True),
        ),
        ("e.txt", "# Directed, weighted\n1 2 4\n2 1 0.5\n2 3 1\n", DIRECTED),
        ("e.txt", "# weight source target\n4 1 2\n1 2 3\n", WEIGHTED),
        ("e.csv", "Source,Target,Freq\n1,2,4\n2,3,1\n", WEIGHTED),
        ("e.csv", "Source,Target,Type\n1,2,Directed\n2,1,Directed\n2,3,Directed\n", UNWEIGHTED),
        ("e.csv", ":START_ID(P),weight:float,:END_ID(P)\n1,4,2\n2,0.5,1\n2,1,3\n", DIRECTED),
        ("e.txt", '"from" "to" "weight"\n"1" 1 2 4\n"2" 2 3 1\n', WEIGHTED),
        ("e.txt", '"V1" "V2"\n"1" 1 2\n"2" 2 3\n', Graph.from_edges([(1, 2), (2, 3)])),
        ("e.txt", "1 2 {'weight': 4, 'color': 'dark red'}\n2 3 {}\n", WEIGHTED),
        ("e.mtx", f"%{MARKET} general\n% note\n3 3 3\n1 2 4\n2 1 0.5\n2 3 1\n", DIRECTED),
        ("e.txt", f"{MARKET} symmetric\n3 3 2\n2 1 4\n3 2 1\n", WEIGHTED),
        ("e.mtx", "4 2\n2 1\n3 2\n", Graph.from_edges([(1, 2), (2, 3)], nodes=range(1, 5))),
        (
            "e.mtx",
            f"%{MARKET} general\n1 2 2\n1 1 1\n1 2 1\n",
            Graph.from_edges([(1, 1), (1, 2)], bipartite=True),
        ),
        (
            "e.sif",
            "a pp b c\nd\nb pd c\n",
            Graph.from_edges(
                [("a", "b", "pp"), ("a", "c", "pp"), ("b", "c", "pd")], label=2, nodes=list("abcd")
            ),
        ),
    ],
)
def test_a_file_is_read_as_it_declares(read, name, text, expected):
    assert read(text, name) == expected


def test_open_files_parquet_and_memory_give_one_graph(tmp_path):
    frame = pd.DataFrame(NAMED, columns=["From", "To", "Count"])
    frame["date"], frame["type"] = ["2024-01-0" + day for day in "1234"], list("xyxy")
    expected = Graph.from_edges(frame)
    assert expected.weights is not None and expected.edge_times is not None
    frame.to_csv(text := tmp_path / "e.csv", index=False)
    frame.to_parquet(parquet := tmp_path / "e.parquet")
    with text.open() as opened, text.open("rb") as binary, parquet.open("rb") as packed:
        for source in text, parquet, opened, binary, packed, io.StringIO(text.read_text()):
            assert read_edgelist(source) == expected


WORDS = [*"%#abuvéxy7", "the", "of", "to", "from", "weight", "NA", "source", "one", "id", "type"]
ID_STYLES = [
    lambda i: i,
    lambda i: f"{i:03}",
    lambda i: f"user{i}",
    lambda i: f"node{i}",
    lambda i: f"#tag{i}",
    lambda i: f"Doe, J. {i}",
    lambda i: i if i % 4 else f"x{i}",
    WORDS.__getitem__,
]
HEADERS = None, None, ["source", "target"], ["From", "To"], ["user1", "user2"], ["who", "whom"]


def random_file(rng):
    """A file, and the edges that it holds. None where no reader could tell."""

    def pick(options):
        return options[rng.integers(len(options))]

    name, separator, header = pick(ID_STYLES), pick(",;\t |"), pick(HEADERS)
    pairs = rng.permutation(list(combinations(range(20), 2)))[: pick([1, 2, 3, 8, 40, 150])]
    weights = (rng.integers(1, 40, len(pairs)) / 4).tolist() if rng.random() < 0.5 else None
    edges = [(name(u), name(v)) for u, v in pairs.tolist()]
    rows = [[*edge, *([weights[i]] if weights else [])] for i, edge in enumerate(edges)]
    out, end = io.StringIO(), pick(["\n", "\r\n", "\r"])
    quoting = pick([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    writer = csv.writer(out, delimiter=separator, lineterminator=end, quoting=quoting)
    out.write(pick(["", "", f"# Exported on a fine day{end}", f"Network{end}{end}" * bool(header)]))
    writer.writerows([[*header, *["weight"] * bool(weights)]] if header else [])
    for row in rows:
        writer.writerow(row)
        out.write(pick(["", "", "", "", end, separator + end]))
    # A reader goes by the ids that it sees, so a few rows of misleading ones are beyond it.
    ids = {str(node) for edge in edges for node in edge}
    is_misleading = len(edges) < 8 and ids & {"#", "%", "7", "to", "source"}
    starts_like_a_header = {"source", "to", "from", "u", "weight"} & set(edges[0])
    is_name_above_numbers = not header and "x" in str(edges[0]) and len(edges) < 40
    if is_misleading or starts_like_a_header or is_name_above_numbers:
        return out.getvalue(), None, None
    return out.getvalue(), edges, weights


def test_a_random_dialect_gives_the_same_graph_or_an_error(read):
    rng, n_read, n_trials = np.random.default_rng(0), 0, 1500
    for _ in range(n_trials):
        text, edges, weights = random_file(rng)
        try:
            graph = read(text, weight=2 if weights and rng.random() < 0.7 else None)
        except ValueError as error:
            assert "edges.csv" in str(error), text
            continue
        if edges is not None:
            as_text = [(str(u), str(v)) for u, v in edges]
            found = [frozenset(map(str, edge)) for edge in graph.edges.tolist()]
            read_weights = [1] * len(found) if graph.weights is None else graph.weights
            expected = zip(map(frozenset, as_text), weights or [1] * len(edges))
            assert dict(zip(found, read_weights)) == dict(expected), text
            n_read += 1
    assert n_read > 0.7 * n_trials


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("out.moreno_crime", (1380, 1476)),
        ("out.moreno_innovation", (241, 1098)),
        ("out.moreno_oz", (217, 2672)),
        ("foodweb-baydry.konect", (128, 2137)),
        ("chesapeake.mtx", (39, 170)),
        ("nr_ca-netscience.mtx", (379, 914)),
        ("nr_soc-karate.mtx", (34, 78)),
        ("kateto_airlines.csv", (235, 1297)),
        ("r_rownumbers.csv", (81, 577)),
        ("galFiltered.sif", (330, 359)),
        ("got_book1-edges.csv", (187, 684)),
        ("string_2019.tsv", (21, 156)),
        ("nx_a.edgelist", (74, 70)),
        ("fcns_celegans.edges", (297, 2345)),
        ("snap_as20graph.txt", "contradicts itself"),
        ("metis_karate.graph", "METIS"),
        ("pajek_dolphins.net", "Pajek"),
        ("r_class555_adjlist.csv", "adjacency list"),
        ("r_class555_matrix.csv", "adjacency matrix"),
        ("r_schoolmat.csv", "adjacency matrix"),
    ],
)
def test_published_files(name, expected):
    path = data_path(f"edge_files/{name}")
    if isinstance(expected, str):
        with pytest.raises(ValueError, match=expected):
            read_edgelist(path)
    else:
        graph = read_edgelist(path)
        assert (graph.n_nodes, graph.n_edges) == expected


@pytest.mark.parametrize(
    ("text", "n_edges"),
    [
        ("g1,g2,g3\n0,1,0\n1,0,1\n0,1,0\n", 2),
        (";a;b;c\na;0;1;1\nb;1;0;1\nc;1;1;0\n", 3),
        ("id,f1,f2,f3\n1,2,3,4\n2,3,,\n3,4,,\n4,,,\n5,1,2,3\n6,1,,\n", 9),
        ('*Vertices 2\n1 "a"\n2 "b"\n*Edges\n1 2\n', 1),
    ],
)
def test_the_line_that_an_error_recommends_reads_the_file(read, tmp_path, text, n_edges):
    with pytest.raises(ValueError, match="not a list of edges") as error:
        read(text)
    names = {"pandas": pd, "networkx": nx, "Graph": Graph, "as_graph": as_graph}
    call = str(error.value).split("Read it with ")[1].rstrip(".")
    assert eval(call, names | {"path": tmp_path / "edges.csv"}).n_edges == n_edges
