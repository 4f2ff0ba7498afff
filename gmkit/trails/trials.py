"""Estimated odds, from seeded trials that run side by side as the bits of one integer."""

import random
from collections.abc import Sequence
from math import sqrt

from gmkit.trails.circuit import Node
from gmkit.trails.worlds import Worlds

_DIGITS = 16
"""The binary digits of a chance that a coin follows."""


class Trials:
    """Play the nodes out `count` times. `odds` is each one's share of the trials."""

    def __init__(self, nodes: Sequence[Node], count: int) -> None:
        self._count, self._every = count, (1 << count) - 1
        self._coins = [self._flip(number, node.chance) for number, node in enumerate(nodes)]
        self._worlds = Worlds(nodes, self._every)
        self.odds = [on.bit_count() / count for on in self._worlds.play(self._coins)]
        self.margin = 1.96 * 0.5 / sqrt(count)
        """The 95% margin at even odds, where it is widest."""

    def forced(self, goal: int, probe: int, comes_up: bool) -> float:
        """The goal's odds in the same trials, with one coin made to come up or to fail."""
        coins = list(self._coins)
        coins[probe] = self._every * comes_up
        return self._worlds.play(coins)[goal].bit_count() / self._count

    def _flip(self, number: int, chance: float) -> int:
        """Each digit of the chance, from the last, halves the hits (0) or the misses (1)."""
        digits = round(chance * 2**_DIGITS)
        if digits in (0, 2**_DIGITS):
            return self._every if digits else 0
        # A generator for each node, so that changing one step leaves the others' trials alone.
        draw, hits = random.Random(number).getrandbits, 0
        for place in range((digits & -digits).bit_length() - 1, _DIGITS):
            hits = hits | draw(self._count) if digits >> place & 1 else hits & draw(self._count)
        return hits
