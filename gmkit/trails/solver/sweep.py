"""Exact odds, by one sweep through a circuit in dependency order.

The sweep carries a table from states to their chances. A state is an integer in which each
waiting node has a tally: as many bits as it needs inputs, filled from the lowest. A finished
node's bits are cleared and used again, so that states that differ only in the past merge.
"""

from array import array
from collections.abc import Collection, Sequence
from typing import NamedTuple

from gmkit.trails.solver.circuit import Node, outputs_of
from gmkit.trails.solver.ordering import narrow_order

MAX_STATES = 50_000
MAX_VISITS = 3_000_000
"""Of states, over the whole sweep. Both limits are counts, so that results repeat."""

_BITS_A_VISIT = 256
"""A wider state counts as several, since it takes that much more time and memory."""
_ALL = -1


class TooTangled(Exception):
    """The sweep has passed one of its limits."""


class Stage(NamedTuple):
    """One pass over the table. A state is due if its `test` bits are `due`, and else only keeps
    its `idle` bits. One that is due keeps `keep`, gains `done`, and splits on the node's coin.
    A hit adds one to each tally whose lowest bit is in `lowest` and whose others are in `upper`.
    """

    test: int
    due: int
    keep: int
    idle: int
    node: int = -1
    chance: float = 0.0
    done: int = 0
    lowest: int = 0
    upper: int = 0


class Sweep:
    """Sweep the `live` nodes, whose inputs must all be live. `odds` is each one's chance to be on.

    For `probes`, both sides of the coin are followed even if one cannot come up.
    """

    def __init__(
        self, nodes: Sequence[Node], live: Collection[int], probes: Collection[int] = ()
    ) -> None:
        self.odds = dict.fromkeys(live, 0.0)
        self._nodes, self._probes = nodes, probes
        self._outputs = outputs_of(nodes)
        self._to_come = [len(node.inputs) for node in nodes]
        self._table = {0: 1.0}
        self._history: list[tuple[Stage, list[int], Sequence[float]]] = []
        self._visits = 0
        self._tallies: dict[int, int] = {}
        self._in_use = 0
        for loop in narrow_order(nodes):
            if len(loop) > 1:
                self._sweep_loop(loop)
            elif loop[0] in live:
                self._sweep_node(loop[0])
            self._drop_hopeless(loop)

    def slopes(self, goal: int) -> dict[int, float]:
        """For each probe, how far the goal's odds move between its coin failing and coming up."""
        slopes = dict.fromkeys(self._probes, 0.0)
        ahead: dict[int, float] = {}
        for stage, states, weights in reversed(self._history):
            test, due, keep, idle, node, chance, done, lowest, upper = stage
            worth, slope, values = ahead.get, 0.0, {}
            for state, weight in zip(states, weights, strict=True):
                if state & test == due:
                    miss = state & keep | done
                    without = worth(miss, 0.0)
                    won = 1.0 if node == goal else worth(miss | miss << 1 & upper | lowest, 0.0)
                    slope += weight * (won - without)
                    values[state] = without + chance * (won - without)
                else:
                    values[state] = worth(state & idle, 0.0)
            ahead = values
            if node in slopes:
                slopes[node] += slope
        return slopes

    def _sweep_node(self, node: int) -> None:
        tally = self._tally(node)
        self._in_use &= ~tally
        chance = self._nodes[node].chance
        idle = ~tally if self._nodes[node].need > 1 else _ALL
        self._run(Stage(tally, tally, ~tally, idle, node, chance, 0, *self._hit(node)))

    def _sweep_loop(self, loop: list[int]) -> None:
        """Go round until nothing opens. A `done` bit keeps a node to one flip of its coin."""
        stages, bits = {}, 0
        for node in loop:
            tally, done, chance = self._tally(node), self._claim(1), self._nodes[node].chance
            stages[node] = Stage(
                tally | done, tally, _ALL, _ALL, node, chance, done, *self._hit(node)
            )
            bits |= tally | done
        waiting = set(loop)
        while waiting:
            for node in loop:
                # The table hardly shrinks until the loop is done, which takes two laps or more.
                if 2 * len(loop) * len(self._table) > MAX_VISITS:
                    raise TooTangled
                if node in waiting:
                    waiting.remove(node)
                    if self._run(stages[node]):
                        waiting |= stages.keys() & self._outputs[node]
        self._run(Stage(0, 0, ~bits, _ALL))
        self._in_use &= ~bits

    def _drop_hopeless(self, finished: list[int]) -> None:
        """Empty a tally wherever its remaining inputs can no longer fill it."""
        targets = [each for node in finished for each in self._outputs[node]]
        for target in targets:
            self._to_come[target] -= 1
        for target in dict.fromkeys(targets):
            least = self._nodes[target].need - self._to_come[target]
            if least > 1 and self._to_come[target]:
                tally = self._tallies[target]
                enough = (tally & -tally) << least - 1
                self._run(Stage(enough, enough, _ALL, ~tally))

    def _run(self, stage: Stage) -> bool:
        """Returns whether any state was due."""
        test, due, keep, idle, node, chance, done, lowest, upper = stage
        table, held = self._table, self._table.get
        self._visits += len(table) * (1 + self._in_use.bit_length() // _BITS_A_VISIT)
        if len(table) > MAX_STATES or self._visits > MAX_VISITS:
            raise TooTangled
        if self._probes:
            self._history.append((stage, list(table), array("d", table.values())))
        states = [state for state in table if state & test == due]
        weights = list(map(table.pop, states))
        if cleared := ~idle:
            for state in [state for state in table if state & cleared]:
                table[state & idle] = held(state & idle, 0.0) + table.pop(state)
        probed, against = node in self._probes, 1 - chance
        can_hit, can_miss = probed or chance > 0, probed or against > 0
        for state, weight in zip(states, weights, strict=True):
            state = state & keep | done
            if can_miss:
                table[state] = held(state, 0.0) + weight * against
            if can_hit:
                state |= state << 1 & upper | lowest
                table[state] = held(state, 0.0) + weight * chance
        if chance:
            self.odds[node] += sum(weights) * chance
        return bool(states)

    def _hit(self, node: int) -> tuple[int, int]:
        tallies = [self._tally(each) for each in self._outputs[node]]
        lowest = sum(tally & -tally for tally in tallies)
        return lowest, sum(tallies) - lowest

    def _tally(self, node: int) -> int:
        if node not in self._tallies:
            self._tallies[node] = self._claim(self._nodes[node].need)
        return self._tallies[node]

    def _claim(self, width: int) -> int:
        """The lowest run of so many bits that is not in use."""
        taken = self._in_use
        for _ in range(width - 1):
            taken |= taken >> 1
        bits = (~taken & taken + 1) * ((1 << width) - 1)
        self._in_use |= bits
        return bits
