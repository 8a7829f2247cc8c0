"""A tiny TU data set: a path, a graph with no nodes, and an edge beside an isolated node."""

import io
import zipfile

FILES = {
    "A": "1, 2\n2, 1\n2, 3\n3, 2\n4, 5\n5, 4\n",
    "graph_indicator": "1\n1\n1\n3\n3\n3\n",
    "graph_labels": "1\n-1\n1\n",
    "node_labels": "0\n1\n0\n2\n2\n0\n",
    "edge_labels": "5\n5\n6\n6\n5\n5\n",
    "node_attributes": "0.5, 1\n1.5, 2\n2.5, 3\n3.5, 4\n4.5, 5\n5.5, 6\n",
}


def write_folder(folder, **changes):
    for part, text in (FILES | changes).items():
        if text is not None:
            (folder / f"TOY_{part}.txt").write_bytes(text.encode())
    return folder


def zip_bytes():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for part, text in FILES.items():
            archive.writestr(f"TOY//TOY_{part}.txt", text)
        archive.writestr("__MACOSX/TOY/._TOY_A.txt", "junk")
    return buffer.getvalue()
