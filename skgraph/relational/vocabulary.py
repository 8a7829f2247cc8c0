"""From names to the positions that training gave them."""

import numpy as np

from skgraph.graph.storage.lookup import UNKNOWN
from skgraph.graph.storage.values import (
    Array,
    factorize,
    first_true,
    lookup_keys,
    refuse_rounded_ids,
    show,
)


def codes_in(known: Array, values: Array, what: str, place: str, strict: bool = True) -> Array:
    """Find each value's position in `known`. `place` is a template for where a bad one stands."""
    refuse_rounded_ids(values, place.format)
    codes, distinct = factorize(values, what, place.format)
    position = dict(zip(lookup_keys(known), range(len(known))))
    found = np.array([position.get(value, UNKNOWN) for value in lookup_keys(distinct)], np.int64)[
        codes
    ]
    if strict and (unknown := found == UNKNOWN).any():
        row = first_true(unknown)
        raise ValueError(
            f"{place.format(row)}: the {what} {show(values[row])} was not in training "
            f"({unknown.sum():,} unknown in all). split_triples keeps every entity and relation "
            "in the training part."
        )
    return found
