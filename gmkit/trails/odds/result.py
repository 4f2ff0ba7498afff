"""Each step's chance of ending up found, and other results that are read by a step's name."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from gmkit.cards import Bar, Bars, Card, Part, Table, Text, percent
from gmkit.expanse.tests import AbilityTest
from gmkit.frames import frame
from gmkit.names import counted, fold, listed, name_of, unknown
from gmkit.shown import Shown
from gmkit.trails.odds.forecast import Figure, Forecast, basis
from gmkit.trails.steps import KINDS, Step, allowed_rolls

if TYPE_CHECKING:
    import pandas as pd

    from gmkit.trails.trail import Trail

V = TypeVar("V")


class ByStep(Mapping[str, V]):
    """It takes a step, or its present or former name however that is typed."""

    def __init__(self, noun: str, values: Iterable[tuple[Step, V]]) -> None:
        pairs = list(values)
        self._noun = noun
        self._values = {step.name: value for step, value in pairs}
        self._names = {fold(old): step.name for step, _ in pairs for old in (*step.was, step.name)}

    def __getitem__(self, step: str | Step) -> V:
        if step not in self:
            raise unknown(self._noun, name_of(step), self._values)
        return self._values[self._names[fold(name_of(step))]]

    def get(self, step: str | Step, default: Any = None) -> Any:
        """A step's value, or `default` if there is no such step."""
        return self[step] if step in self else default  # noqa: SIM401

    def __contains__(self, step: object) -> bool:
        return fold(name_of(step)) in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)


MAX_ROWS = 250
"""Of a table on a card."""


class Reading(NamedTuple):
    """A trail as it was when its odds were worked out, and its steps' statuses if it is in play."""

    trail: "Trail"
    forecast: Forecast
    statuses: Mapping[str, str] | None = None


class Odds(ByStep[float], Shown):
    """Each step's chance of ending up found, by name. It shows itself on the trail's picture.

    `.exact` is false where a trail is so tangled that its odds are estimated. Each is then
    within `.margin` of the truth 19 times in 20. `.assumptions` says what they rest on.

    >>> import gmkit as gm
    >>> trail = gm.Trail("The hauler")
    >>> _ = trail.clue("Manifest", test="Perception TN 11")
    >>> odds = trail.odds(gm.Character("Ada"), tries=2)
    >>> odds["manifest"], odds.exact, odds.margin
    (0.75, True, 0.0)
    """

    def __init__(self, title: str, readings: Sequence[Reading]) -> None:
        self._title, self._readings = title, readings
        self._forecasts = forecasts = [reading.forecast for reading in readings]
        pairs = (
            (s, each.odds[name]) for each in forecasts for name, s in each.wiring.steps.items()
        )
        super().__init__("step", pairs)
        self.margin = max(each.margin for each in forecasts)
        self.exact = not self.margin
        self.assumptions = basis(forecasts, self.margin)

    @property
    def table(self) -> "pd.DataFrame":
        """A row for each step: its `odds`, its chance `once_open`, and `who` unlocks it `how`."""
        columns = {"step": "str", "trail": "str", "kind": KINDS, "odds": "float64"}
        more = {"exact": "bool", "once_open": "float64", "who": "str", "how": "str"}
        rows = (
            (
                name,
                trail.name,
                step.kind,
                forecast.odds[name],
                not forecast.figure(name).margin,
                *_way(forecast, name),
            )
            for trail, forecast, _ in self._readings
            for name, step in forecast.wiring.steps.items()
        )
        return frame({**columns, **more}, rows, index="step")

    @property
    def if_they_stall(self) -> "pd.DataFrame":
        """A row for each reserve and reveal of a trail: the `odds`, and those `if_sprung`."""
        columns = {"reserve": "str", "reveal": "str", "odds": "float64", "if_sprung": "float64"}
        rows = (
            (reserve, reveal, now.chance, sprung.chance, not (now.margin or sprung.margin))
            for each in self._forecasts
            for reserve, reveal, now, sprung in springs(each, each.wiring.reveals)
        )
        return frame({**columns, "exact": "bool"}, rows)

    def _labels(self) -> dict[str, str]:
        """What the picture writes on each step. Nothing, where its status says it all."""

        def label(forecast: Forecast, name: str) -> str:
            situation = forecast.situation
            shut = not forecast.odds[name] and (
                name in situation.lost or name in forecast.held_back
            )
            return "" if shut or name in situation.found else str(forecast.figure(name))

        return {name: label(each, name) for each in self._forecasts for name in each.wiring.steps}

    def _reveals(self) -> dict[str, Figure]:
        return {name: each.figure(name) for each in self._forecasts for name in each.wiring.reveals}

    def _card(self) -> Card:
        reveals = list(self._reveals().items())[:MAX_ROWS]
        bars = tuple(Bar(name, (("", figure.chance),), str(figure)) for name, figure in reveals)
        parts: list[Part] = [Bars(bars)] if bars else []
        parts += stall_table([s for f in self._forecasts for s in springs(f, f.wiring.reveals)])
        rows = tuple(
            (name, str(forecast.figure(name)), percent(chance), who, how)
            for forecast in self._forecasts
            for name in forecast.wiring.steps
            for chance, who, how in [_way(forecast, name)]
        )
        caption = "Every step" if len(rows) <= MAX_ROWS else f"The first {MAX_ROWS}; .table has all"
        columns = ("Step", "Odds", "Once open", "Who", "How")
        parts += [Table(columns, rows[:MAX_ROWS], caption, folded=bool(bars))] if rows else []
        kicker = "Odds from here" if self._forecasts[0].situation.live else "Odds"
        verdict = "" if self.exact else "Estimate"
        parts.append(Text(self.assumptions, "quiet"))
        return Card(self._title, tuple(parts), kicker=kicker, verdict=verdict)

    def __str__(self) -> str:
        lines = [f"  {figure!s:>4}  {name}" for name, figure in self._reveals().items()]
        lines += [
            f"  If they stall, granting “{reserve}” takes “{reveal}” from {now} to {sprung}."
            for each in self._forecasts
            for reserve, reveal, now, sprung in springs(each, each.wiring.reveals)
            if str(now) != str(sprung)
        ]
        return "\n".join((f"Odds: {self._title}", *lines, self.assumptions))

    def __repr__(self) -> str:
        reveals = [f"{name} {figure}" for name, figure in self._reveals().items()]
        kind = "exact" if self.exact else "estimated"
        gist = listed(reveals, most=4) or counted(len(self), "step")
        return f"Odds({self._title!r}: {gist}, {kind})"


class Spring(NamedTuple):
    """What granting a reserve does to a reveal's odds."""

    reserve: str
    reveal: str
    now: Figure
    sprung: Figure


def springs(forecast: Forecast, reveals: Sequence[str]) -> Iterator[Spring]:
    for reserve, sprung in forecast.if_they_stall.items():
        for name in reveals:
            if name not in forecast.situation.found:
                yield Spring(reserve, name, forecast.figure(name), sprung.figure(name))


def stall_table(every: Sequence[Spring]) -> list[Table]:
    """For each reserve, a row for each reveal that it helps."""
    helps: dict[str, list[tuple[str, str]]] = {each.reserve: [] for each in every}
    for reserve, reveal, now, sprung in every:
        if sprung.chance > now.chance * (1 + 1e-9) + now.margin:
            helps[reserve].append((reveal, f"{now} → {sprung}"))
    rows = tuple(
        ("" if place else reserve, *effect)
        for reserve, effects in helps.items()
        for place, effect in enumerate(effects or [("No change", "")])
    )
    return [Table(("Grant", "Reveal", "Odds"), rows[:MAX_ROWS], "If they stall")] if rows else []


def _way(forecast: Forecast, name: str) -> tuple[float, str, str]:
    """A step's chance once it is open, whom it falls to, and how it is unlocked."""
    step, how = forecast.wiring.steps[name], forecast.unlocks[name].how
    if name in forecast.situation.found:
        return 1.0, "", "Found"
    if name in forecast.situation.lost or step.reserve:
        return 0.0, "", "Lost" if name in forecast.situation.lost else "In reserve"
    ways = [f"{how} focus" if isinstance(how, str) else str(how)] if how else []
    if isinstance(how, AbilityTest):
        ways += _limits(forecast, step)
    elif not how and (step.focus or step.test):
        ways.append("Nobody can")
    if gate := forecast.setting.gate(step):
        ways.append(f"{gate[0].name} {gate[1]}")
    ways = ways or ["You give it" if step.kind == "reveal" else "Automatic"]
    if name in forecast.held_back:
        ways.append("behind a reserve")
    elif seconds := [n for n in forecast.second_ways.get(name, ()) if forecast.odds[n]]:
        ways.append(f"or by way of {listed(seconds, 'or', most=3)}")
    return forecast.chance(name), _who(forecast, name), ", ".join(ways)


def _limits(forecast: Forecast, step: Step) -> Iterator[str]:
    if step.threshold:
        yield f"threshold {step.threshold}"
    if not forecast.unlocks[step.name].chance:
        yield "too few tries left" if step.name in forecast.situation.rollers else "too few tries"
    elif rolls := allowed_rolls(step):
        yield counted(rolls, "try", "tries")


def _who(forecast: Forecast, name: str) -> str:
    finders, talkers = (listed(each, "or") for each in forecast.parts_in(name))
    if finders and talkers and finders != talkers:
        return f"{finders}, with {talkers} talking"
    return finders or talkers
