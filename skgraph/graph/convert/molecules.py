"""RDKit molecules: element and charge label the atoms, and bond type the edges."""

from typing import Any

from skgraph.graph.convert.listing import Data, Listing, Options, batch_rows, read_listing
from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import Place


def read_molecules(molecules: list[Any], options: Options, place: Place) -> Store:
    from rdkit.Chem import BondType

    bond_names = {kind: name for name, kind in BondType.names.items()}
    sizes = [molecule.GetNumAtoms() for molecule in molecules]
    counts = [molecule.GetNumBonds() for molecule in molecules]
    elements, kinds, sources, targets = [], [], [], []
    for molecule, size, count in zip(molecules, sizes, counts):
        # GetAtoms() and GetBonds() wrap each step in Python, and take twice as long.
        for atom in map(molecule.GetAtomWithIdx, range(size)):
            charge = atom.GetFormalCharge()
            elements.append(f"{atom.GetSymbol()}{charge:+d}" if charge else atom.GetSymbol())
        for bond in map(molecule.GetBondWithIdx, range(count)):
            sources.append(bond.GetBeginAtomIdx())
            targets.append(bond.GetEndAtomIdx())
            kinds.append(bond_names[bond.GetBondType()])
    listing = Listing(
        sizes,
        [False] * len(molecules),
        None,
        batch_rows(sources, sizes, counts),
        batch_rows(targets, sizes, counts),
        _labels(elements),
        _labels(kinds),
        mirror=True,
    )
    return read_listing(listing, options, place)


def _labels(values: list[str]) -> Data:
    return Data({"label"}, lambda key: values if key == "label" else [None] * len(values))
