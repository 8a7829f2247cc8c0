"""Run the rows whose names hold all the given words, or every row."""

import sys

from benchmarks import (
    embeddings,
    estimates,
    first_call,
    interfaces,
    kernels,
    links,
    motifs,
    nodes,
    others,
    reading,
    role_accuracy,
    roles,
    sampling,
    scale,
    searches,
    shapes,
    triples,
)
from benchmarks.runner import HEADER
from devtools.data import NoDataError


def main():
    words = [word.lower() for word in sys.argv[1:]]
    modules = kernels, nodes, links, embeddings, roles, motifs, triples, reading
    modules += (
        interfaces,
        first_call,
        searches,
        shapes,
        estimates,
        role_accuracy,
        others,
        scale,
        sampling,
    )
    rows = [row for module in modules for row in module.ROWS]
    chosen = [row for row in rows if all(word in row.name.lower() for word in words)]
    if not chosen:
        sys.exit("No row matches. The rows are:\n" + "\n".join(row.name for row in rows))
    print(HEADER)
    for row in chosen:
        try:
            print(row.run(), flush=True)
        except NoDataError as error:
            print(f"| {row.name} | skipped: {error} |")


if __name__ == "__main__":
    main()
