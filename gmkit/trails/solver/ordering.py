"""The order in which to go through a circuit."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush

from gmkit.trails.solver.circuit import Node, outputs_of


def loops_in_order(nodes: Sequence[Node]) -> list[list[int]]:
    """The nodes grouped into loops, most of them of one node, each after all of its inputs.

    This is Kosaraju's algorithm. networkx has it too, but takes longer to import than the odds
    of most trails take to work out.
    """
    outputs = outputs_of(nodes)
    finished: list[int] = []
    seen: set[int] = set()
    path = [(-1, iter(reversed(range(len(nodes)))))]
    while path:
        for number in path[-1][1]:
            if number not in seen:
                seen.add(number)
                path.append((number, iter(outputs[number])))
                break
        else:
            finished.append(path.pop()[0])
    rank = {number: place for place, number in enumerate(finished[-2::-1])}
    loops = []
    for first in rank:
        if first in seen:
            seen.remove(first)
            loop = [first]
            for number in loop:
                fresh = seen.intersection(nodes[number].inputs)
                seen -= fresh
                loop += fresh
            loops.append(sorted(loop, key=rank.__getitem__))
    return loops


def narrow_order(nodes: Sequence[Node]) -> Iterator[list[int]]:
    """The same loops, in an order that keeps few of them waiting, however the trail was written.

    Of those whose inputs are done, a mere link from one to the next goes first, so that a lead's
    clues follow it at once. Then come those that leave no more waiting than before, then the rest.
    Within each kind, the one that has been ready longest goes first.
    """
    loops = loops_in_order(nodes)
    home = {number: place for place, loop in enumerate(loops) for number in loop}
    inputs = [
        {home[each] for number in loop for each in nodes[number].inputs} - {place}
        for place, loop in enumerate(loops)
    ]
    outputs = _inverse(inputs)
    untouched = [
        {far for near in onward for far in (outputs[near] if len(inputs[near]) == 1 else [near])}
        for onward in outputs
    ]
    touchers = _inverse(untouched)
    to_come = [len(each) for each in inputs]
    ready: dict[int, int] = {}
    heap: list[tuple[bool, bool, int, int]] = []

    def offer(place: int, since: int) -> None:
        link = len(inputs[place]) == 1 and len(outputs[place]) <= 1
        widens = len(untouched[place]) > bool(inputs[place])
        heappush(heap, (not link, widens, ready.setdefault(place, since), place))

    for place in (place for place, count in enumerate(to_come) if not count):
        offer(place, 0)
    for turn in range(1, len(loops) + 1):
        while (place := heappop(heap)[-1]) not in ready:
            pass
        del ready[place]
        yield loops[place]
        for target in outputs[place]:
            while touchers[target]:
                untouched[other := touchers[target].pop()].remove(target)
                if other in ready:
                    offer(other, turn)
            to_come[target] -= 1
            if not to_come[target]:
                offer(target, turn)


def _inverse(links: Sequence[set[int]]) -> list[list[int]]:
    inverse: list[list[int]] = [[] for _ in links]
    for place, others in enumerate(links):
        for other in others:
            inverse[other].append(place)
    return inverse
