"""What hangs on each uncertain step, and what to change.

To reach a target, the strongest change is taken until it is met. Each is then made as gentle as
the target allows, or dropped.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from pydantic import AfterValidator

from gmkit.cards import Card, Part, Table, Text, Tone
from gmkit.errors import GmkitError
from gmkit.expanse.tests import AbilityTest
from gmkit.frames import frame
from gmkit.names import counted, listed
from gmkit.shown import Shown
from gmkit.trails.odds.forecast import Figure, Forecast
from gmkit.trails.odds.result import MAX_ROWS, springs, stall_table
from gmkit.trails.odds.wording import basis
from gmkit.trails.solver.solve import what_ifs
from gmkit.trails.steps import allowed_rolls
from gmkit.trails.wiring import wire

if TYPE_CHECKING:
    import pandas as pd

MAX_CHANGES = 10
_NEAREST = 12
"""How many steps, from the reveal back, are tried with one source fewer."""
_STRIDES = 4
_NOISE = 1e-12
_LOWEST_TN = 7
_NO_NPC = {"npc": None, "attitude": None}
_NO_ROLL = {"focus": (), "test": (), "tries": None, "threshold": None}


class Proposal(NamedTuple):
    """New values for some of a step's keys."""

    step: str
    keys: Mapping[str, Any]
    words: str


def meets(figure: Figure, target: float) -> bool:
    """An estimate must clear the target by its margin."""
    return figure.chance - figure.margin >= target * (1 - _NOISE)


def propose(forecast: Forecast, goal: str, target: float) -> list[tuple[Proposal, Figure]]:
    """Changes, each with the odds once it and those before it are made. They may fall short."""

    def after(changes: Sequence[Proposal]) -> Figure:
        return _changed(forecast, changes).stakes(goal).now

    plan: list[Proposal] = []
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


def _changed(forecast: Forecast, changes: Sequence[Proposal]) -> Forecast:
    if not changes:
        return forecast
    steps = dict(forecast.wiring.steps)
    for name, keys, _ in changes:
        steps[name] = steps[name].replace(**keys)
    return replace(forecast, wiring=wire(steps.values()))


def _supersedes(change: Proposal, old: Proposal) -> bool:
    return (change.step, change.keys.keys()) == (old.step, old.keys.keys())


def _strongest(
    original: Forecast, plan: list[Proposal], goal: str, target: float
) -> Proposal | None:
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

    def worth(option: tuple[Proposal, float]) -> tuple[float, bool, float]:
        change, gain = option[0], float(f"{option[1]:.9g}")
        return min(gain, lacking * (1 - 1e-8)), "needs" not in change.keys, gain

    return max(options, key=worth)[0] if options else None


def _locked_in_a_row(forecast: Forecast, goal: str) -> Iterator[tuple[Proposal, float]]:
    """No one change helps if two locked steps bar the way. Weigh them as if each were a toss-up."""
    circuit = forecast.circuit
    locked = {circuit.gift[name]: name for name in forecast.uncertain if not forecast.chance(name)}
    nodes = (
        node._replace(chance=0.5) if number in locked else node
        for number, node in enumerate(circuit.nodes)
    )
    hoped = what_ifs(tuple(nodes), circuit.found[goal], frozenset(locked))
    return ((_automatic(name), hoped.if_up[node] - hoped.odds) for node, name in locked.items())


def _fewer_sources(original: Forecast, now: Forecast, goal: str) -> Iterator[Proposal]:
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


def _needing(forecast: Forecast, name: str, needs: int) -> Proposal:
    sources = counted(len(forecast.wiring.facts[name]), "source")
    words = f"Let it need {needs} of its {sources}, not {forecast.wiring.needs[name]}"
    return Proposal(name, {"needs": needs}, words)


def _automatic(name: str) -> Proposal:
    return Proposal(name, _NO_ROLL | _NO_NPC, "Make it automatic")


def _gentler(forecast: Forecast, change: Proposal) -> Iterator[Proposal]:
    """What might do in place of a change, the gentlest first."""
    step = forecast.wiring.steps[name := change.step]
    if needs := change.keys.get("needs"):
        skipped = (forecast.wiring.needs[name] - needs) // _STRIDES
        yield from (_needing(forecast, name, n) for n in range(needs + skipped, needs, -1))
        return
    if step.test:
        yield from _lower_tn(name, step.test, 2)
        tries = allowed_rolls(step) or forecast.assumptions.tries
        tries = max(tries, len(forecast.situation.rollers.get(name, ()))) + 1
        if tries <= 10:
            yield Proposal(name, {"tries": tries}, f"Allow it {tries} tries")
        yield from _lower_tn(name, step.test, 4)
    if gate := forecast.setting.gate(step):
        npc, needed = gate
        for lower in (needed._shifted(-1), needed._shifted(-2)):
            words = f"Let {npc.name} give it up at {lower}, not {needed}"
            yield Proposal(name, {"attitude": lower}, words)
        if step.focus or step.test:
            yield Proposal(name, _NO_NPC, f"Let it no longer hang on {npc.name}")
            yield Proposal(name, _NO_ROLL, f"Let {npc.name} give it up with no test or focus")


def _lower_tn(name: str, tests: Sequence[AbilityTest], by: int) -> Iterator[Proposal]:
    if min(test.tn for test in tests) - by >= _LOWEST_TN:
        lowered = tuple(AbilityTest(f"{test._skill} TN {test.tn - by}") for test in tests)
        before, after = (listed(test.tn for test in each) for each in (tests, lowered))
        yield Proposal(name, {"test": lowered}, f"Lower its TN from {before} to {after}")


_FIRST_ROWS = 8


def _target(value: float) -> float:
    if not 0 < value <= 1:
        example = value / 100 if 1 < value <= 100 else 0.95
        raise GmkitError(
            f"{value:g} is not a chance above 0 and up to 1. Give one like {example:g}."
        )
    return value


Target = Annotated[float, AfterValidator(_target)]


class Advice(Shown):
    """The `.odds` of one `.reveal`, and what would move them.

    With a target, `.reached` says whether `.changes` get there. `.exact` and `.margin` are as
    for odds. `Trail.change` makes one of the changes: `trail.change(row.step, **row.new_keys)`.

    >>> import gmkit as gm
    >>> trail = gm.Trail("The hauler")
    >>> _ = trail.clue("Manifest", test="Perception TN 11")
    >>> _ = trail.reveal("The owner did it")
    >>> advice = trail.advice(gm.Character("Ada"), target=0.7)
    >>> advice.table.loc["Manifest"].to_dict()
    {'if_certain': 1.0, 'if_lost': 0.0}
    >>> advice.reached, advice.changes.change[0]
    (True, 'Lower its TN from 11 to 9')
    """

    def __init__(self, forecast: Forecast, reveal: str, target: float | None) -> None:
        self._forecast, self._target = forecast, target
        self._now, certain, lost = forecast.stakes(reveal, forecast.uncertain)
        order = sorted(certain, key=lambda n: (-round(certain[n], 12), round(lost[n], 12)))
        self._rows = [(name, certain[name], lost[name]) for name in order]
        self._plan = [] if target is None else propose(forecast, reveal, target)
        self._end = self._plan[-1][1] if self._plan else forecast.stakes(reveal).now
        self.reveal, self.odds = reveal, self._now.chance
        self.margin = max([self._now.margin, *(figure.margin for _, figure in self._plan)])
        self.exact = not self.margin
        self.reached = None if target is None else meets(self._end, target)

    @property
    def table(self) -> "pd.DataFrame":
        """A row for each step that may stay locked, the most worth easing first.

        It has the reveal's odds `if_certain` to unlock once open, and `if_lost`.
        """
        columns = {"step": "str", "if_certain": "float64", "if_lost": "float64"}
        return frame(columns, self._rows, index="step")

    @property
    def changes(self) -> "pd.DataFrame":
        """A row for each proposed `change` to a `step`, with the `odds` once those so far are made.

        `new_keys` holds the step's new values, as `Trail.change` takes them.
        """
        rows = (
            (change.step, change.words, figure.chance, dict(change.keys))
            for change, figure in self._plan
        )
        return frame(
            {"step": "str", "change": "str", "odds": "float64", "new_keys": "object"}, rows
        )

    def _card(self) -> Card:
        parts = [*self._proposal(), *self._stakes()]
        if self.reveal not in self._forecast.situation.found:
            parts += stall_table(list(springs(self._forecast, [self.reveal])))
        parts.append(Text(basis([self._forecast], self.margin), "quiet"))
        tone: Tone = "warning" if self.reached is False else "plain"
        return Card(self.reveal, tuple(parts), kicker="Advice", verdict=str(self._now), tone=tone)

    def _proposal(self) -> list[Part]:
        if self._target is None:
            return []
        target = f"{100 * self._target:g}%"
        rows = tuple((change.step, change.words, str(figure)) for change, figure in self._plan)
        columns = ("Step", "Change", "Odds after it")
        if self.reached:
            caption = f"To reach {target}"
            return [
                Table(columns, rows, caption) if rows else Text(f"That meets {target} already.")
            ]
        if not rows:
            words = (
                f"No change to the steps that lead to it reaches {target}. It needs a new way in."
            )
            return [Text(words, "warning")]
        words = f"No list of up to {MAX_CHANGES} changes was found that reaches {target}."
        return [Text(words, "warning"), Table(columns, rows, "This comes closest")]

    def _stakes(self) -> list[Part]:
        def shown(chance: float) -> str:
            return str(Figure(chance, self._now.margin))

        columns = ("Step", "Once open", "Reveal if certain", "Reveal if lost")
        rows = tuple(
            (name, str(Figure(self._forecast.chance(name), 0)), shown(certain), shown(lost))
            for name, certain, lost in self._rows
            if certain - lost > 1e-12
        )
        if not rows:
            return [Text("No one step that may stay locked makes a difference to it.")]
        first, rest = rows[:_FIRST_ROWS], rows[_FIRST_ROWS:MAX_ROWS]
        more = [Table(columns, rest, counted(len(rest), "more step"), folded=True)] if rest else []
        return [Table(columns, first, "What hangs on each step"), *more]

    def __repr__(self) -> str:
        outcome = f", {self._end} after {counted(len(self._plan), 'change')}" if self._plan else ""
        short = ", short of the target" if self.reached is False else ""
        return f"Advice({self.reveal!r}: {self._now}{outcome}{short})"
