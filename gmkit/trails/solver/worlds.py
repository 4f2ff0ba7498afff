"""Play a trail out in many worlds at once. A set of worlds is an integer, with a bit for each.

Seeded random worlds give estimated odds.
"""

import random
from collections.abc import Iterable, Mapping, Sequence
from heapq import heappop, heappush
from math import sqrt

from gmkit.trails.solver.circuit import Circuit, Node, outputs_of
from gmkit.trails.solver.ordering import loops_in_order
from gmkit.trails.wiring import Wiring


class Worlds:
    """Some nodes, and the set of all the worlds in which they are played out."""

    def __init__(self, nodes: Sequence[Node], every: int) -> None:
        self._nodes, self._every = nodes, every
        self._order = [number for loop in loops_in_order(nodes) for number in loop]
        rank = {number: place for place, number in enumerate(self._order)}
        self._onward = [[rank[each] for each in outputs] for outputs in outputs_of(nodes)]

    def play(self, coins: Sequence[int]) -> list[int]:
        """The worlds in which each node ends up on, given those in which its coin comes up."""
        on = [0] * len(self._nodes)
        # A heap of (pass, place): an arrow that points back waits for the next pass.
        waiting = [(0, place) for place in range(len(on))]
        queued = [True] * len(on)
        while waiting:
            lap, place = heappop(waiting)
            queued[place] = False
            number = self._order[place]
            inputs, need, _ = self._nodes[number]
            now = self._at_least(need, [on[each] for each in inputs]) & coins[number]
            if now != on[number]:
                on[number] = now
                for target in self._onward[number]:
                    if not queued[target]:
                        queued[target] = True
                        heappush(waiting, (lap + (target < place), target))
        return on

    def _at_least(self, need: int, sets: Iterable[int]) -> int:
        """Count in binary in all worlds at once, from so high that `need` more overflow."""
        if need <= 0:
            return self._every
        digits = [self._every * (-need >> place & 1) for place in range((need - 1).bit_length())]
        reached = 0
        for carry in sets:
            for place, digit in enumerate(digits):
                digits[place], carry = digit ^ carry, digit & carry
            reached = reached | carry if reached else carry
        return reached


def found_in(wiring: Wiring, unlocks: Mapping[str, int], every: int) -> dict[str, int]:
    """The worlds in which each step is found, given those in which it unlocks once it is open."""
    circuit = Circuit(wiring, dict.fromkeys(wiring.steps, 1.0), {})
    coins = [every] * len(circuit.nodes)
    for name, number in circuit.coin.items():
        coins[number] = unlocks[name]
    on = Worlds(circuit.nodes, every).play(coins)
    return {name: on[number] for name, number in circuit.found.items()}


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
