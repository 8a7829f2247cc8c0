"""Links, and non-links to set against them."""

from typing import Any

import numpy as np

from skgraph.algorithms.candidates import PairSpace, among
from skgraph.base.parameters import check_option, check_real, seed_from
from skgraph.graph import Graph
from skgraph.graph.store import Store
from skgraph.graph.values import Array
from skgraph.graph.views import Pairs


class PairSampler:
    def __init__(self, negative_ratio: float, negatives: str, random_state: Any) -> None:
        check_real(negative_ratio, "negative_ratio", 0)
        check_option(negatives, "negatives", ("uniform", "hard"))
        self.ratio, self.hard = negative_ratio, negatives == "hard"
        self.rng = np.random.default_rng(seed_from(random_state))

    def labelled_pairs(
        self, graph: Graph, space: PairSpace, link_sets: list[Array], taken: Array, visible: Store
    ) -> list[tuple[Array, Array]]:
        """Shuffled (X, y) for each set of link numbers, with distinct negatives outside `taken`.

        Links and negatives stand the same way round, so the order within a pair tells nothing.
        """
        wanted = sum(round(self.ratio * len(links)) for links in link_sets)
        if self.hard:
            link_sets, negatives = self._near(space, link_sets, taken, visible, wanted)
        else:
            negatives = space.draw(wanted, taken, self.rng)
        counts = [round(self.ratio * len(links)) for links in link_sets]
        if sum(counts) > len(negatives):
            raise ValueError(
                f"{sum(counts):,} negatives are asked for, but only {len(negatives):,} "
                f"{'nearby ' * self.hard}non-edges exist. Lower negative_ratio to at most "
                f"{np.floor(1000 * len(negatives) / sum(map(len, link_sets))) / 1000:g}."
            )
        samples = []
        for links, own in zip(link_sets, np.split(negatives, np.cumsum(counts))):
            order = self.rng.permutation(len(links) + len(own))
            X = Pairs._at(graph, *space.pairs(np.append(links, own)[order])).ids
            samples.append((X, (order < len(links)).astype(np.int64)))
        return samples

    def _near(
        self, space: PairSpace, link_sets: list[Array], taken: Array, visible: Store, wanted: int
    ) -> tuple[list[Array], Array]:
        """The links that are near, and a uniform sample of the near non-links.

        Far links must go too, or a model would learn that every far pair is a link.
        """
        links = np.sort(np.concatenate(link_sets))
        near_links, sample, tickets = [links[:0]], links[:0], np.empty(0)
        for numbers in space.near_blocks(np.arange(visible.n_nodes), visible):
            near_links.append(numbers[among(numbers, links)])
            free = numbers[~among(numbers, taken)]
            sample, tickets = (
                np.append(sample, free),
                np.append(tickets, self.rng.random(len(free))),
            )
            if len(sample) > 2 * wanted:
                kept = np.argpartition(tickets, wanted)[:wanted]
                sample, tickets = sample[kept], tickets[kept]
        near = np.concatenate(near_links)
        return [part[among(part, near)] for part in link_sets], sample[np.argsort(tickets)]


def edge_numbers(space: PairSpace, store: Store) -> tuple[Array, Array]:
    """The sorted numbers of the distinct links, and those of everything that is no negative."""
    taken = space.taken(store.sources(), store.targets())
    return taken[np.not_equal(*space.pairs(taken))], taken


def share_of(size: float, name: str, total: int) -> int:
    """A count, or a share of `total` that is rounded up."""
    check_real(size, name, 0)
    if isinstance(size, int | np.integer):
        return int(size)
    if size >= 1:
        raise ValueError(f"{name} must be a share below 1 or a whole number, not {size!r}.")
    return int(np.ceil(round(size * total, 9)))
