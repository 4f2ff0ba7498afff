"""A short list of changes that brings a reveal's odds up to a target.

The strongest change is taken until the target is met. Each is then made as gentle as the
target allows, or dropped.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from gmkit.expanse.tests import AbilityTest
from gmkit.names import counted, listed
from gmkit.trails.forecast import Figure, Forecast
from gmkit.trails.solving import what_ifs
from gmkit.trails.steps import allowed_rolls
from gmkit.trails.wiring import wire

MAX_CHANGES = 10
_NEAREST = 12
"""How many steps, from the reveal back, are tried with one source fewer."""
_STRIDES = 4
_NOISE = 1e-12
_LOWEST_TN = 7
_NO_NPC = {"npc": None, "attitude": None}
_NO_ROLL = {"focus": (), "test": (), "tries": None, "threshold": None}


class Change(NamedTuple):
    """New values for some of a step's keys."""

    step: str
    keys: Mapping[str, Any]
    words: str


def meets(figure: Figure, target: float) -> bool:
    """An estimate must clear the target by its margin."""
    return figure.chance - figure.margin >= target * (1 - _NOISE)


def propose(forecast: Forecast, goal: str, target: float) -> list[tuple[Change, Figure]]:
    """Changes, each with the odds once it and those before it are made. They may fall short."""

    def after(changes: Sequence[Change]) -> Figure:
        return _changed(forecast, changes).stakes(goal).now

    plan: list[Change] = []
    while not meets(after(plan), target) and (change := _strongest(forecast, plan, goal, target)):
        plan = [*(old for old in plan if not _supersedes(change, old)), change]
    end = after(plan)
    reached = meets(end, target)
    for place, change in reversed(list(enumerate(plan))):
        gentler = [[each] for each in _gentler(forecast, change)] if reached else []
        for instead in ([], *gentler):
            trial = [*plan[:place], *instead, *plan[place + 1 :]]
            if meets(after(trial), target if reached else end.chance - end.margin):
                plan = trial
                break
    return [(change, after(plan[: place + 1])) for place, change in enumerate(plan)]


def _changed(forecast: Forecast, changes: Sequence[Change]) -> Forecast:
    if not changes:
        return forecast
    steps = dict(forecast.wiring.steps)
    for name, keys, _ in changes:
        steps[name] = steps[name].replace(**keys)
    return replace(forecast, wiring=wire(steps.values()))


def _supersedes(change: Change, old: Change) -> bool:
    return (change.step, change.keys.keys()) == (old.step, old.keys.keys())


def _strongest(original: Forecast, plan: list[Change], goal: str, target: float) -> Change | None:
    """Where either would do, a step is made easier before the shape of the trail is changed."""
    now, room = _changed(original, plan), len(plan) < MAX_CHANGES
    stakes, odds = now.stakes(goal, now.uncertain if room else ()), now.stakes(goal).now
    options = [(_automatic(n), p - stakes.now.chance) for n, p in stakes.if_certain.items()]
    options += [
        (change, _changed(now, [change]).stakes(goal).now.chance - odds.chance)
        for change in _fewer_sources(original, now, goal)
        if room or any(_supersedes(change, old) for old in plan)
    ]
    options = [(change, gain) for change, gain in options if gain > odds.chance * _NOISE]
    if room and not options:
        options = [(change, gain) for change, gain in _locked_in_a_row(now, goal) if gain > 0]
    lacking = target - odds.chance + odds.margin

    def worth(option: tuple[Change, float]) -> tuple[float, bool, float]:
        change, gain = option[0], float(f"{option[1]:.9g}")
        return min(gain, lacking * (1 - 1e-8)), "needs" not in change.keys, gain

    return max(options, key=worth)[0] if options else None


def _locked_in_a_row(forecast: Forecast, goal: str) -> Iterator[tuple[Change, float]]:
    """No one change helps if two locked steps bar the way. Weigh them as if each were a toss-up."""
    circuit = forecast.circuit
    locked = {circuit.gift[name]: name for name in forecast.uncertain if not forecast.chance(name)}
    nodes = (
        node._replace(chance=0.5) if number in locked else node
        for number, node in enumerate(circuit.nodes)
    )
    hoped = what_ifs(tuple(nodes), circuit.found[goal], frozenset(locked))
    return ((_automatic(name), hoped.if_up[node] - hoped.odds) for node, name in locked.items())


def _fewer_sources(original: Forecast, now: Forecast, goal: str) -> Iterator[Change]:
    """One fewer, in longer strides on a long way down, and no more than can still be found.

    What needed three or more is otherwise left needing two, so that it remains a deduction.
    """
    wiring = now.wiring
    joins = [n for n in now.leading_to(goal) if wiring.needs[n] > 1 and n not in now.held_back]
    for name in joins[:_NEAREST]:
        first, needs = original.wiring.needs[name], wiring.needs[name]
        possible = sum(any(now.odds[each] for each in group) for group in wiring.facts[name])
        fewer = max(needs - 1 - (first - needs) // _STRIDES, min(2, first - 1))
        if 0 < (fewer := min(fewer, possible)) < needs:
            yield _needing(original, name, fewer)


def _needing(forecast: Forecast, name: str, needs: int) -> Change:
    sources = counted(len(forecast.wiring.facts[name]), "source")
    words = f"Let it need {needs} of its {sources}, not {forecast.wiring.needs[name]}"
    return Change(name, {"needs": needs}, words)


def _automatic(name: str) -> Change:
    return Change(name, _NO_ROLL | _NO_NPC, "Make it automatic")


def _gentler(forecast: Forecast, change: Change) -> Iterator[Change]:
    """What might do in place of a change, the gentlest first."""
    step = forecast.wiring.steps[name := change.step]
    if needs := change.keys.get("needs"):
        skipped = (forecast.wiring.needs[name] - needs) // _STRIDES
        yield from (_needing(forecast, name, n) for n in range(needs + skipped, needs, -1))
        return
    if step.test:
        yield from _lower_tn(name, step.test, 2)
        tries = allowed_rolls(step) or forecast.assumptions.tries
        tries = max(tries, len(forecast.standing.rollers.get(name, ()))) + 1
        if tries <= 10:
            yield Change(name, {"tries": tries}, f"Allow it {tries} tries")
        yield from _lower_tn(name, step.test, 4)
    if gate := forecast.setting.gate(step):
        npc, needed = gate
        for lower in (needed._shifted(-1), needed._shifted(-2)):
            words = f"Let {npc.name} give it up at {lower}, not {needed}"
            yield Change(name, {"attitude": lower}, words)
        if step.focus or step.test:
            yield Change(name, _NO_NPC, f"Let it no longer hang on {npc.name}")
            yield Change(name, _NO_ROLL, f"Let {npc.name} give it up with no test or focus")


def _lower_tn(name: str, tests: Sequence[AbilityTest], by: int) -> Iterator[Change]:
    if min(test.tn for test in tests) - by >= _LOWEST_TN:
        lowered = tuple(AbilityTest(f"{test._skill} TN {test.tn - by}") for test in tests)
        before, after = (listed(test.tn for test in each) for each in (tests, lowered))
        yield Change(name, {"test": lowered}, f"Lower its TN from {before} to {after}")
