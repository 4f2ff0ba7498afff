"""What hangs on each uncertain step, and what to change."""

from typing import TYPE_CHECKING, Annotated

from pydantic import AfterValidator

from gmkit.cards import Card, Part, Table, Text, Tone
from gmkit.errors import GmkitError
from gmkit.frames import frame
from gmkit.names import counted
from gmkit.shown import Shown
from gmkit.trails.forecast import Figure, Forecast, basis
from gmkit.trails.odds import MAX_ROWS, springs, stall_table
from gmkit.trails.proposals import MAX_CHANGES, meets, propose

if TYPE_CHECKING:
    import pandas as pd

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
        if self.reveal not in self._forecast.standing.found:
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
