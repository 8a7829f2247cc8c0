"""What a file declares about itself, and the files that are no list of edges."""

import ast
import io
import re
from functools import cache
from itertools import islice
from typing import Any, NoReturn

import numpy as np
import pyarrow as pa
import scipy

from skgraph._base.limits import require_memory
from skgraph.datasets.text_file import WHITESPACE, Line, cells_of, is_value
from skgraph.datasets.text_table import TextTable
from skgraph.graph.convert.edge_columns import EDGE_DATA, ENDS, ROLES, plain
from skgraph.graph.convert.edge_table import HEAD, EdgeTable

# A pattern in a comment on top, without its sign, and what it declares.
_DECLARATIONS: list[tuple[str, dict[str, bool]]] = [
    (r"^sym \w+$", {"directed": False, "konect": True}),
    (r"^asym \w+$", {"directed": True, "konect": True}),
    (r"^bip \w+$", {"directed": False, "bipartite": True, "konect": True}),
    (r"^(a?sym|bip) (multi)?(posweighted|weighted|signed)$", {"weighted": True}),
    (
        r"^(this is an? )?(weighted,? )?directed(,|$| graph| network| node| weighted)",
        {"directed": True},
    ),
    (r"graph is directed|^directed ?[:=] ?(true|yes)", {"directed": True}),
    (r"\bundirected\b|^directed ?[:=] ?(false|no)", {"directed": False}),
    (r"^bipartite(,|$| graph| network)", {"bipartite": True}),
    (r"^((un)?directed,? weighted|weighted,? (un)?directed)", {"weighted": True}),
    (r"each unordered pair of nodes is saved once", {"listed_once": True}),
]
# A pattern at the start of a line on top, what the file then is, and how to read it.
_OTHER_FORMATS = [
    (r"\*(vertices|network|arcs|edges)\b", "a Pajek file", "as_graph(networkx.read_pajek(path))"),
    (r"<(\?xml|graphml|gexf)", "GraphML or GEXF", "networkx.read_graphml or read_gexf"),
    (r"graph\s*(\[|$)", "a GML file", "as_graph(networkx.read_gml(path))"),
]
_TELLING_NAMES = {
    name for names in (*ENDS, *EDGE_DATA.values()) for name in names if name.isalpha()
}


def parse_edges(table: TextTable, given: dict[str, Any]) -> dict[str, Any]:
    """Parse the rows as their format demands, and return the parameters that the file declares."""
    declared = _declarations(table, given)
    if table.name.casefold().removesuffix(".gz").endswith(".sif"):
        return declared | _parse_sif(table)
    if dicts := re.search(
        rb"^(?![#%] )[^\n{]+?([ ,;|\t])\{['\"}].*(?<=\})$", table.data[:9999], re.M
    ):
        table.separator = dicts[1].decode()
        _parse_edge_dicts(table)
        return declared
    is_unexplained = all(given[role] is None or given[role] is False for role in ROLES)
    if is_unexplained:
        _refuse_other_formats(table)
    names = [*(given[role] for role in ROLES), "weight" if table.width > 2 else None]
    table.find_header([*ENDS, *([plain(name)] for name in names if isinstance(name, str))])
    if table.width < 2:
        raise ValueError(f"{table.name} has one column, and an edge needs two. Pass separator=.")
    # Names such as id1 and id2 also head the columns of a matrix, but "source" does not.
    is_unexplained &= not any(plain(name) in _TELLING_NAMES for name in table.names or [])
    if is_unexplained and len(set(map(len, table.rows))) > 2:
        call = f"networkx.read_adjlist(path, delimiter={table.separator.strip(' ') or None!r})"
        melted = f"pandas.read_csv(path).melt({(table.names or ['id'])[0]!r}).dropna()"
        call = f"Graph.from_edges({melted}, source=0, target=2)" if table.names else call
        _refuse(table, "an adjacency list", call)
    if not table.names and table.width <= (
        4 if "konect" in declared else 3 * ("weighted" in declared)
    ):
        third = "weight" if declared.get("weighted") else "third"
        table.names = ["source", "target", third, "time"][: table.width]
        is_unexplained = False
    # Neo4j names a space of ids for each end, and different spaces are different nodes.
    if len(set(re.findall(r"_id\((.*?)\)", " ".join(table.names or []).casefold()))) > 1:
        declared["bipartite"] = True
    table.parse()
    if is_unexplained:
        _refuse_adjacency_matrix(table)
    if table.dialect.header is None and not table.names and table.n_rows > 10:
        _refuse_line_of_sizes(table)
    return declared


def _refuse(table: TextTable, what: str, call: str) -> NoReturn:
    raise ValueError(f"{table.name} is {what}, not a list of edges. Read it with {call}.")


def _refuse_other_formats(table: TextTable) -> None:
    texts = ((n, text.strip()) for n, text in table.numbered_texts() if text[0] not in "#%")
    number, first = next(texts, (0, ""))
    for pattern, what, call in _OTHER_FORMATS:
        if re.match(pattern, first, re.I):
            _refuse(table, what, call)
    # METIS has the numbers of nodes and edges on top, and then a line for each node.
    if re.fullmatch(r"\d+(\s+\d+){1,3}", first) and len(set(map(len, table.rows))) > 1:
        n_lines = table.data.rstrip().count(b"\n") + 1 - number
        if n_lines <= int(first.split()[0]) <= 1.1 * n_lines:
            _refuse(table, "a METIS file", "networkit.readGraph(path, networkit.Format.METIS)")


def _refuse_adjacency_matrix(table: TextTable) -> None:
    first, size = table.width - table.n_rows, table.n_rows  # a first column may name the rows
    if first not in (0, 1) or size < 3:
        return
    columns = [table.head(column) for column in range(first, table.width)]
    has_loops = any(column[i].strip("0.") for i, column in enumerate(columns[:HEAD]))
    is_numeric = all(is_value(cell) for column in columns for cell in column if cell)
    # Three or four rows of as many numbers may well be edges with weights and times.
    is_symmetric = columns == list(map(list, zip(*columns)))
    if is_numeric and (size > 4 or is_symmetric or not has_loops):
        options = ", index_col=0" * first + ", header=None" * (not table.names)
        frame = f"pandas.read_csv(path, sep={table.separator!r}{options})"
        _refuse(table, "an adjacency matrix", f"Graph({frame}{'.to_numpy()' * (not first)})")


def _refuse_line_of_sizes(table: TextTable) -> None:
    """Some files begin with their numbers of nodes and edges, which look like an edge."""
    n_nodes, n_edges = table.head(0)[0], table.head(table.width - 1)[0]
    if n_edges == str(table.n_rows - 1) and n_nodes.isdigit():
        ids = {*table.distinct(0), *table.distinct(1)} - {n_edges}
        if all(node.isdigit() and int(node) <= int(n_nodes) for node in ids):
            advice = f"Pass skip_rows={table.first_line} if so, and header=False if it is an edge"
            line = table.line(*next(table.numbered_texts()))
            table.refuse(line, f"could be the numbers of nodes and edges. {advice}")


def _declarations(table: TextTable, given: dict[str, Any]) -> dict[str, Any]:
    """Read the options that the top comments declare, except those that the user has `given`."""
    found: dict[str, tuple[bool, str]] = {}
    on_top = islice(table.numbered_texts(), HEAD * (table.dialect.comments is not False))
    for comment in (text for _, text in on_top if text[0] in "#%"):
        text = " ".join(comment.lstrip("#% ").casefold().split())
        for pattern, declared in _DECLARATIONS:
            for key, value in declared.items() if re.search(pattern, text) else ():
                if found.setdefault(key, (value, comment))[0] != value and given.get(key) is None:
                    raise ValueError(
                        f"{table.name} contradicts itself: it says {found[key][1]!r} and "
                        f"{comment!r}. Pass {key}=True or {key}=False."
                    )
    if "weighted" in found and table.width < 3 and given["weight"] is None:
        raise ValueError(
            f"{table.name} contradicts itself: it says {found['weighted'][1]!r}, but has no column "
            "of weights. Pass weight=False."
        )
    return {key: value for key, (value, _) in found.items()}


def _parse_sif(table: TextTable) -> dict[str, Any]:
    """Cytoscape's lines have a source, a type and any number of targets, or one lone node."""
    table.separator = table.dialect.separator or ("\t" if b"\t" in table.data else WHITESPACE)
    table.names, table.width, nodes, lone = ["source", "label", "target"], 3, {}, []

    def rows_of(line: Line) -> list[list[str]]:
        source, *rest = line.cells
        if len(rest) == 1:
            table.refuse(line, "has a source and a type, but no target")
        nodes.update(dict.fromkeys([source, *rest[1:]]))
        lone.append(not rest)
        return [[source, rest[0], target] for target in rest[1:]]

    table.parse(rows_of)
    return {"nodes": list(nodes)} if any(lone) else {}


def _parse_edge_dicts(table: TextTable) -> None:
    """networkx's lines have two ids and a dict. Each key becomes a column."""
    evaluate = cache(lambda text: ast.literal_eval(re.sub(r"np\.\w+\((.*?)\)", r"\1", text)))

    def split(line: Line) -> tuple[str, str, dict[str, Any]]:
        ends, brace, rest = line.text.partition("{")
        try:
            source, target = cells_of(ends, table.separator)
            return source, target, dict(evaluate(brace + rest) if brace else {})
        except (ValueError, SyntaxError, TypeError):
            table.refuse(line, "is not two ids and a dict of plain values")

    def rows_of(line: Line) -> list[list[str]]:
        source, target, data = split(line)
        return [[source, target, *(data.get(key, 1 if key == "weight" else "") for key in keys)]]

    lines = (Line(n, text, []) for n, text in table.numbered_texts() if text.endswith("}"))
    keys = list(dict.fromkeys(key for line in lines for key in split(line)[2]))
    table.names, table.width = ["source", "target", *keys], 2 + len(keys)
    table.parse(rows_of)


def read_matrix_market(
    data: bytes, name: str, bipartite: bool | None
) -> tuple[EdgeTable, dict[str, Any]] | None:
    """The entries as edges between the numbers in the file, and the options that they imply."""
    has_banner = re.match(rb"\s*%+ ?MatrixMarket", data, re.I)
    if has_banner:
        data = b"%%MatrixMarket" + data[has_banner.end() :]
    elif name.casefold().removesuffix(".gz").endswith(".mtx") and data[:1] != b"\n":
        # Network Repository leaves the banner out, and often one of the two sizes.
        lines = [line for line in data.split(b"\n") if line.strip() and line[:1] != b"%"]
        sizes = lines[0].split() if len(lines) > 1 else [b""]
        field = b"real" if len(lines[-1].split()) > 2 else b"pattern"
        banner = b"%%%%MatrixMarket matrix coordinate %b general" % field
        data = b"\n".join([banner, b" ".join([sizes[0], *sizes][-3:]), *lines[1:], b""])
    else:
        return None
    try:
        matrix = scipy.sparse.coo_array(scipy.io.mmread(io.BytesIO(data)))
    except (ValueError, OverflowError) as error:
        raise ValueError(
            f"{name} is not a whole Matrix Market file: {error} If it is a plain list of edges, "
            "rename it, or pass skip_rows= for its first lines."
        ) from None
    require_memory(100 * sum(matrix.shape), f"A matrix of shape {matrix.shape}", f"Check {name}.")
    entries = {"source": matrix.row + 1, "target": matrix.col + 1}
    entries |= {} if np.all(matrix.data == 1) else {"weight": matrix.data}
    table, (rows, columns) = EdgeTable(pa.table(entries), name), matrix.shape
    if rows != columns if bipartite is None else bipartite:
        return table, {"bipartite": True, "nodes": (range(1, rows + 1), range(1, columns + 1))}
    directed = bool(has_banner) and (rows != columns or (matrix != matrix.T).nnz > 0)
    return table, {"directed": directed, "nodes": range(1, max(rows, columns) + 1)}
