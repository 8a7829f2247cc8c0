"""What rows of an edge table that name the same edge become."""

import numpy as np

from skgraph.graph.storage.assembly import arc_order, repeats_previous
from skgraph.graph.storage.store import Columns
from skgraph.graph.storage.values import Array, Place, first_true, show

RULES = ("auto", "sum", "count", "merge", "keep")


def resolve_repeats(
    sources: Array,
    targets: Array,
    data: Columns,
    ids: Array,
    directed: bool,
    rule: str,
    place: Place,
) -> tuple[Array, Array, Columns]:
    """The rows left under `rule`. Rows with different labels are different edges."""
    if rule not in RULES:
        raise ValueError(f"repeats must be one of {RULES}, not {rule!r}.")
    if rule == "keep" or (rule == "auto" and "time" in data):
        return sources, targets, data
    if "time" in data and (rule != "merge" or "weight" in data):
        raise ValueError(
            f"repeats={rule!r} would carry later events into the weight of an earlier edge. "
            'Pass time=False, or keep every event with repeats="auto".'
        )
    low, high = sources, targets
    if not directed:
        low, high = np.minimum(sources, targets), np.maximum(sources, targets)
    order = arc_order(low, high, len(ids), data.get("label"))
    low, high = low.take(order), high.take(order)
    data = {name: column.take(order) for name, column in data.items()}
    repeated = repeats_previous(low, high, data.get("label"))
    if rule == "auto" and not repeated.any():
        return low, high, data
    starts = np.flatnonzero(~repeated)
    kept = {name: column[starts] for name, column in data.items()}
    weights = data.get("weight")
    if rule == "auto" and weights is not None:
        same_weight = repeats_previous(weights) | (
            np.isnan(weights) & np.isnan(np.roll(weights, 1))
        )
        is_reverse = same_weight & ~repeats_previous(sources[order]) & ~np.roll(repeated, 1)
        if (unclear := repeated & ~is_reverse).any():
            at = first_true(unclear)
            raise ValueError(
                f"{place(order[at - 1])} and {place(order[at])} both join {show(ids[low[at]])} "
                f"and {show(ids[high[at]])}, with weights {weights[at - 1]:g} and {weights[at]:g}. "
                'Say what repeats mean: repeats="sum" adds the weights, "count" counts the rows, '
                '"merge" makes one edge of their mean weight, "keep" makes a multigraph.'
            )
    elif rule != "auto":
        counts = np.diff(starts, append=len(low)).astype(np.float64)
        if rule == "count" or (rule == "sum" and weights is None):
            kept["weight"] = counts
        elif weights is not None:
            kept["weight"] = np.add.reduceat(weights, starts) / (counts if rule == "merge" else 1)
        elif "time" in data:
            kept["time"] = np.minimum.reduceat(data["time"], starts)
    return low[starts], high[starts], kept
