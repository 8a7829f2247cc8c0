"""SMILES strings as graphs."""

import threading
from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from sklearn import get_config
from sklearn.base import TransformerMixin
from sklearn.utils import Tags

from skgraph._base.cache import cached_rows
from skgraph._base.estimator import GraphEstimator
from skgraph._base.parameters import check_flag
from skgraph.graph import GraphCollection
from skgraph.graph.collection import single_column
from skgraph.graph.storage.concatenation import concatenate
from skgraph.graph.storage.holder import store_of
from skgraph.graph.storage.labels import Categories
from skgraph.graph.storage.values import Array, object_array, show
from skgraph.graph.types import Targets

# RDKit's logs are switched off for the whole process, so threads must take turns to restore them.
_LOG_LOCK = threading.Lock()


class SmilesToGraphs(TransformerMixin, GraphEstimator):
    """Parse SMILES with RDKit, as the first step of a pipeline. It learns nothing.

    Element and charge label the atoms, and bond type the edges. Node i is RDKit's atom i.

    Parameters
    ----------
    add_hydrogens : bool, default=False
        Make hydrogen atoms nodes too.
    """

    def __init__(self, *, add_hydrogens: bool = False) -> None:
        self.add_hydrogens = add_hydrogens

    def fit(self, X: Any, y: Targets = None) -> Self:
        """Learn nothing."""
        self._record_parameters()
        return self

    def transform(self, X: Any) -> Any:
        """A `GraphCollection` with one graph a string. One error lists every unreadable row."""
        check_flag(self.add_hydrogens, "add_hydrogens")
        texts = list(_strings(X))
        graphs = cached_rows(
            self,
            (self.add_hydrogens,),
            len(texts),
            lambda: Categories(tuple(map(repr, texts))).hashes,
            lambda rows: self._graphs(texts, rows),
            lambda parts: GraphCollection._of(concatenate(list(map(store_of, parts)))),
        )
        # Under that global setting scikit-learn builds a frame, and polars takes only an array.
        return (
            np.asarray(graphs)[:, None] if get_config()["transform_output"] == "polars" else graphs
        )

    def _graphs(self, texts: list[Any], rows: Array) -> GraphCollection:
        failures = []

        def molecules() -> Iterator[Any]:
            for row in rows.tolist():
                molecule, problem = _parse(text := texts[row])
                if problem:
                    failures.append(f"  X[{row}] = {show(text)}: {problem}")
                elif not failures:
                    yield _chem().AddHs(molecule) if self.add_hydrogens else _heavy(molecule)

        graphs = GraphCollection(molecules())
        if failures:
            raise ValueError(
                f"{len(failures)} of the SMILES cannot be read. Mend them, or keep the rows of X "
                "and y where SmilesToGraphs().valid_mask(X) is true.\n" + "\n".join(failures)
            )
        return graphs

    def valid_mask(self, X: Any) -> Array:
        """True for each row that `transform` accepts."""
        return np.array([not _parse(text)[1] for text in _strings(X)], dtype=bool)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """The one column: "graph"."""
        return object_array(["graph"])

    def set_output(self, *, transform: str | None = None) -> Self:
        """pandas gives one column of graphs, which passes the index on. polars has no index."""
        return super().set_output(transform="default" if transform == "polars" else transform)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        tags.input_tags.string = True
        return tags


def _chem() -> Any:
    try:
        from rdkit import Chem
    except ImportError as error:
        raise ImportError("SmilesToGraphs needs RDKit: pip install rdkit") from error
    return Chem


def _heavy(molecule: Any) -> Any:
    """Remove the hydrogens that parsing keeps, such as isotopes. H₂ and a lone proton stay."""
    if molecule.GetNumAtoms() == molecule.GetNumHeavyAtoms():
        return molecule
    settings = _chem().RemoveHsParameters()
    settings.removeIsotopes = settings.removeDefiningBondStereo = settings.removeMapped = True
    settings.removeNontetrahedralNeighbors, settings.showWarnings = True, False
    return _chem().RemoveHs(molecule, settings)


def _strings(X: Any) -> Any:
    if isinstance(X, str):
        raise ValueError(f"X is a single string, but a sequence is expected. Pass [{X!r}].")
    return single_column(X, "SMILES")


def _parse(text: Any) -> tuple[Any, str]:
    """A molecule, or what is wrong with the text."""
    chem = _chem()
    if isinstance(text, chem.Mol):
        return None, "already an RDKit molecule. Kernels take those as they are, without this step"
    if not isinstance(text, str) or not text.strip():
        return None, "missing or not text"
    from rdkit.rdBase import BlockLogs

    text = text.strip()
    if not (text.isascii() and text.isprintable()):  # RDKit would stop there, and keep the start
        stray = next(sign for sign in text if not (sign.isascii() and sign.isprintable()))
        return None, f"the character {stray!a} is not SMILES"
    # By default RDKit takes what follows a space as a name, and "CC O" would be ethane.
    settings = chem.SmilesParserParams()
    settings.parseName = False
    with _LOG_LOCK, BlockLogs():
        if (molecule := chem.MolFromSmiles(text, settings)) is not None:
            return molecule, ""
        settings.sanitize = False
        raw = chem.MolFromSmiles(text, settings)
        problems = () if raw is None else chem.DetectChemistryProblems(raw)
    return None, problems[0].Message().strip() if problems else "not SMILES syntax"
