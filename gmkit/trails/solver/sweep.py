"""Exact odds, by one sweep through a circuit in dependency order.

The sweep carries a table from states to their chances. A state is an integer in which each
waiting node has a tally: as many bits as it needs inputs, filled from the lowest. A finished
node's bits are cleared and used again, so that states that differ only in the past merge.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from itertools import count
from typing import Any, NamedTuple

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


class _Walk(ABC):
    """Runs the stages of the `live` nodes over a table of states. Their inputs must be live."""

    _table: dict[int, Any]

    def __init__(self, nodes: Sequence[Node], live: Collection[int]) -> None:
        self._nodes = nodes
        self._outputs = outputs_of(nodes)
        self._to_come = [len(node.inputs) for node in nodes]
        self._visits = 0
        self._tallies: dict[int, int] = {}
        self._in_use = 0
        for loop in narrow_order(nodes):
            if len(loop) > 1:
                self._sweep_loop(loop)
            elif loop[0] in live:
                self._sweep_node(loop[0])
            self._drop_hopeless(loop)

    @abstractmethod
    def _split(self, stage: Stage, states: list[int], held: list[Any]) -> None:
        """Put the states that were due, and what the table held for them, back in on both sides."""

    @abstractmethod
    def _merge(self, states: list[int], held: list[Any]) -> None:
        """Put states back in, any of which may be there already."""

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
        test, due, _, idle, *_ = stage
        table = self._table
        self._visits += len(table) * (1 + self._in_use.bit_length() // _BITS_A_VISIT)
        if len(table) > MAX_STATES or self._visits > MAX_VISITS:
            raise TooTangled
        states = [state for state in table if state & test == due]
        held = list(map(table.pop, states))
        if (cleared := ~idle) and (others := [state for state in table if state & cleared]):
            self._merge([state & idle for state in others], list(map(table.pop, others)))
        if states:
            self._split(stage, states, held)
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


class Sweep(_Walk):
    """`odds` is each live node's chance to be on."""

    def __init__(self, nodes: Sequence[Node], live: Collection[int]) -> None:
        self.odds = dict.fromkeys(live, 0.0)
        self._table = {0: 1.0}
        super().__init__(nodes, live)

    def _merge(self, states: list[int], held: list[float]) -> None:
        table = self._table
        for state, weight in zip(states, held, strict=True):
            table[state] = table.get(state, 0.0) + weight

    def _split(self, stage: Stage, states: list[int], held: list[float]) -> None:
        _, _, keep, _, node, chance, done, lowest, upper = stage
        table, so_far, against = self._table, self._table.get, 1 - chance
        for state, weight in zip(states, held, strict=True):
            state = state & keep | done
            if against:
                table[state] = so_far(state, 0.0) + weight * against
            if chance:
                state |= state << 1 & upper | lowest
                table[state] = so_far(state, 0.0) + weight * chance
        if chance:
            self.odds[node] += sum(held) * chance


class Chart(_Walk):
    """A sweep that notes where each state goes, so that it can be weighed for any chances.

    Its table gives each state a place. For `probes`, whose chances may be changed afterwards,
    both sides of the coin are followed even if one cannot come up.
    """

    def __init__(
        self, nodes: Sequence[Node], live: Collection[int], probes: Collection[int]
    ) -> None:
        self._probes, self._fresh, self._table = probes, count(1), {0: 0}
        self._moves: list[tuple[int, Sequence[int], Sequence[int], Sequence[int]]] = []
        """A node, or -1 for no coin, with places and where each goes on a miss and on a hit."""
        super().__init__(nodes, live)
        self._size = next(self._fresh)

    def weigh(self, nodes: Sequence[Node], goal: int) -> tuple[float, dict[int, float]]:
        """The goal's odds, and how far each probe moves them between failing and coming up."""
        weight, odds = [1.0] + [0.0] * self._size, 0.0
        for node, places, misses, hits in self._moves:
            chance = nodes[node].chance if node >= 0 else 0.0
            if chance in (0, 1):
                for place, onward in zip(places, hits if chance else misses, strict=True):
                    weight[onward] += weight[place]
            else:
                against = 1 - chance
                for place, miss, hit in zip(places, misses, hits, strict=True):
                    weight[miss] += weight[place] * against
                    weight[hit] += weight[place] * chance
            if node == goal:
                odds += chance * sum(weight[place] for place in places)
        worth, slopes = [0.0] * self._size + [1.0], dict.fromkeys(self._probes, 0.0)
        for node, places, misses, hits in reversed(self._moves):
            if misses is hits and node != goal:
                for place, onward in zip(places, hits, strict=True):
                    worth[place] = worth[onward]
                continue
            chance, slope = nodes[node].chance, 0.0
            ahead = [self._size] * len(places) if node == goal else hits
            for place, miss, hit in zip(places, misses, ahead, strict=True):
                gain = worth[hit] - (without := worth[miss])
                slope += weight[place] * gain
                worth[place] = without + chance * gain
            if node in slopes:
                slopes[node] += slope
        return odds, slopes

    def _places(self, states: Iterable[int]) -> Sequence[int]:
        return list(map(self._table.setdefault, states, self._fresh))

    def _merge(self, states: list[int], held: list[int]) -> None:
        places = self._places(states)
        self._moves.append((-1, held, places, places))

    def _split(self, stage: Stage, states: list[int], held: list[int]) -> None:
        _, _, keep, _, node, chance, done, lowest, upper = stage
        missed, probed = [state & keep | done for state in states], node in self._probes
        hit = [state | state << 1 & upper | lowest for state in missed] if probed or chance else []
        misses = self._places(missed) if probed or chance < 1 else None
        hits = self._places(hit)
        self._moves.append((node, held, misses or hits, hits or misses or ()))
