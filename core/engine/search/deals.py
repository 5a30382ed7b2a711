"""The ways that the unseen tiles might lie, for a simulation to try."""

from itertools import permutations

import numpy as np

from stavrolexo.core.engine.codebook import unpack
from stavrolexo.core.engine.data.engine_data import EngineData
from stavrolexo.core.engine.jit.structs import Array
from stavrolexo.core.engine.movegen.position import Position
from stavrolexo.core.engine.search.inference import infer

_LISTED_BAG_MAX = 2  # With so few tiles in the bag, each way is tried once.


class Deals:
    """A deal is a row of tiles: the other rack, and then the bag."""

    def __init__(self, data: EngineData, position: Position, searches: int) -> None:
        """Up to `searches` go to working out what the other player kept."""
        bag = position.bag[: position.bag_size]
        self._unseen = np.sort([*unpack(position.racks[1 - position.on_turn]), *bag]).astype("u1")
        self._random = np.random.default_rng(int(position.luck))
        self.inference = infer(data, position, self._unseen, self._random, searches)
        self._listed = self._list_all(len(bag)) if len(bag) <= _LISTED_BAG_MAX else None

    @property
    def are_all_taken(self) -> bool:
        return self._listed is not None and not len(self._listed[0])

    def take(self, count: int) -> tuple[Array, Array]:
        """Return up to `count` more deals, and how much each should weigh."""
        if self._listed is not None:
            deals, weights = self._listed
            self._listed = deals[count:], weights[count:]
            return deals[:count], weights[:count]
        leaves, chances, _ = self.inference
        spread_evenly = (np.arange(count) + self._random.random()) / count
        chosen = np.searchsorted(np.cumsum(chances)[:-1], spread_evenly)
        order = self._random.random((count, len(self._unseen)))
        np.put_along_axis(order, leaves[chosen], -1, axis=1)
        return self._unseen[order.argsort(axis=1, kind="stable")], np.ones(count)

    def _list_all(self, bag_size: int) -> tuple[Array, Array]:
        leaves, chances, _ = self.inference
        weights: dict[bytes, float] = {}
        for bag in permutations(range(len(self._unseen)), bag_size):
            deal = np.delete(self._unseen, bag).tobytes() + self._unseen[list(bag)].tobytes()
            weights[deal] = weights.get(deal, 0) + chances[~np.isin(leaves, bag).any(axis=1)].sum()
        order = self._random.random(len(weights)).argsort()
        deals = np.array([list(deal) for deal in weights], np.uint8)
        return deals[order], np.array(list(weights.values()))[order]
