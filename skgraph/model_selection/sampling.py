"""Links, and non-links to set against them."""

import numpy as np

from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.runner import Runner
from skgraph._algorithms.pairs.batches import find_arcs
from skgraph._algorithms.pairs.candidates import BLOCK, PairSpace, among
from skgraph._algorithms.pairs.short_paths import ShortPaths
from skgraph._base.parameters import check_option, check_real, seed_from
from skgraph.graph import Graph
from skgraph.graph.storage.holder import store_of
from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import Array, IntArray, factorize
from skgraph.graph.types import Seed
from skgraph.graph.views import Pairs

_COST_OF_A_DRAW = 10  # in paths that could be listed in the same time


class PairSampler:
    def __init__(self, negative_ratio: float, negatives: str, random_state: Seed) -> None:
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
        if self.hard:
            paths = ShortPaths(visible, 2 if space.sides is None else 3)
            # Far links must go too, or a model would learn that every far pair is a link.
            link_sets = [links[paths.exist(*space.pairs(links))] for links in link_sets]
        counts = [round(self.ratio * len(links)) for links in link_sets]
        if not self.hard:
            negatives = space.draw(sum(counts), taken, self.rng)
        elif (drawn := self._draw_near(space, paths, taken, sum(counts))) is not None:
            negatives = drawn
        else:
            negatives = self._list_near(space, visible, taken, sum(counts))
        if sum(counts) > len(negatives):
            raise ValueError(
                f"{sum(counts):,} negatives are asked for, but only {len(negatives):,} "
                f"{'nearby ' * self.hard}non-edges exist. Lower negative_ratio to at most "
                f"{np.floor(1000 * len(negatives) / sum(map(len, link_sets))) / 1000:g}."
            )
        samples = []
        for links, own in zip(link_sets, np.split(negatives, np.cumsum(counts))):
            order = self.rng.permutation(len(links) + len(own))
            (u, v), is_link = space.pairs(np.append(links, own)[order]), order < len(links)
            if graph.directed and space.once:
                u, v = self._directed(graph, u, v)
            samples.append((Pairs._at(graph, u, v).ids, is_link.astype(np.int64)))
        return samples

    def _directed(self, graph: Graph, u: IntArray, v: IntArray) -> tuple[Array, Array]:
        """Point a one-way link in its own direction, and any other pair in a random one."""
        arcs = Csr.of_store(store_of(graph))
        forward, backward = find_arcs(arcs, u, v, Runner()), find_arcs(arcs, v, u, Runner())
        turn = np.where(forward == backward, self.rng.random(len(u)) < 0.5, backward)
        return np.where(turn, v, u), np.where(turn, u, v)

    def _draw_near(
        self, space: PairSpace, paths: ShortPaths, taken: Array, wanted: int
    ) -> Array | None:
        """Draw the ends of random short paths. Returns None if listing them all is as quick."""
        sample, n_drawn = taken[:0], 0
        while len(sample) < wanted:
            size = min(max(4 * wanted, n_drawn // 2), BLOCK)
            if (n_drawn := n_drawn + size) > paths.total / _COST_OF_A_DRAW:
                return None
            numbers = space.numbers(*paths.draw_ends(size, self.rng))
            numbers = numbers[(numbers >= 0) & ~among(numbers, taken)]
            # A pair with c paths is drawn c times as often, so it is kept once in c times.
            limits = np.floor(1 / (1 - self.rng.random(len(numbers)))) + 1
            kept = numbers[paths.count(*space.pairs(numbers), limits) < limits]
            sample = factorize(np.append(sample, kept), "pair", str)[1]
        return sample

    def _list_near(self, space: PairSpace, visible: Store, taken: Array, wanted: int) -> Array:
        sample, tickets = taken[:0], np.empty(0)
        for numbers in space.near_blocks(np.arange(visible.n_nodes), visible):
            free = numbers[~among(numbers, taken)]
            sample, tickets = (
                np.append(sample, free),
                np.append(tickets, self.rng.random(len(free))),
            )
            if len(sample) > 2 * wanted:
                kept = np.argpartition(tickets, wanted)[:wanted]
                sample, tickets = sample[kept], tickets[kept]
        return sample[np.argsort(tickets)]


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
