"""What the panels that roll have in common: the latest result, and the rulings on it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import ClassVar

from gmkit.campaign.engine.entries import Entry
from gmkit.campaign.expanse.rolls.offers import offers
from gmkit.campaign.expanse.rolls.rejudging import latest_about
from gmkit.cards import Card
from gmkit.shown import Shown
from gmkit.widgets.toolkit.form import Field
from gmkit.widgets.toolkit.panel import G, Panel
from gmkit.widgets.toolkit.parts import Piece, button, empty, row, section

_MOST_SPREAD = 7
_POINTS = {str(points): f"{points} SP" for points in range(1, 7)}


class ScenePanel(Panel[G]):
    """Its result is the latest of its `moves`, whether that was a click or a line in a cell."""

    moves: ClassVar[tuple[str, ...]]
    _as_of = 0
    _seen_under: tuple[object, str] = (None, "")
    """The latest result, and the NPC or hazard that was on show when it came."""

    @property
    def result(self) -> Shown | Card | None:
        if self.game is not None:
            if number := latest_about(self.game._view(), self.moves, self._as_of):
                return self.game._entry(number)
            if isinstance(self._result, Entry):
                return self.game._entry(self._result.number)
        return self._result

    @result.setter
    def result(self, value: Shown | Card | None) -> None:
        if self.game is not None and not isinstance(value, Entry):
            self._as_of = self.game._length
        self._result = value

    def outcome(self, otherwise: Piece) -> Piece:
        """The result, with a button for each ruling and stunt that it allows."""
        game, result = self.game, self.result
        if game is None or not isinstance(result, Entry):
            return result or (empty(otherwise) if isinstance(otherwise, str) else otherwise)
        points = self.form.choice("Where the cost varies", _POINTS)
        chips: dict[str, list[Piece]] = defaultdict(list)
        for offer in offers(game._view(), result.number, int(points.value)):
            move = partial(getattr(game, offer.move), **offer.arguments)
            chips[offer.move].append(button(offer.label, move, "chip"))
        rescues, stunts, rulings = chips["spend_fortune"], chips["stunt"], chips["overrule"]
        return (
            rescues and row(rescues),
            result,
            stunts and section("Stunts", row(stunts), row(points)),
            rulings and row(rulings),
        )

    def has_result_for(self, subject: str) -> bool:
        """Turning to another NPC or hazard shows its card in place of the last one's roll."""
        result = self.result
        latest = result.number if isinstance(result, Entry) else result
        if latest != self._seen_under[0]:
            self._seen_under = latest, subject
        return result is not None and self._seen_under[1] == subject

    def one_of(self, label: str, options: Iterable[str], key: str = "") -> Field[str]:
        """A choice that takes one click, unless there are too many to show."""
        offered = options if isinstance(options, Mapping) else {each: each for each in options}
        return self.form.choice(label, offered, key=key, spread=len(offered) <= _MOST_SPREAD)

    def hands(
        self, names: Iterable[str], key: str
    ) -> tuple[Piece, Callable[[], dict[str, list[int]] | None]]:
        """A field of dice for each name, and what reads those that are filled in."""
        fields = {name: self.form.dice(f"{name}'s dice", key=f"{key}/{name}") for name in names}

        def read() -> dict[str, list[int]] | None:
            return {name: faces for name, field in fields.items() if (faces := field.value)} or None

        return list(fields.values()), read


def faces(field: Field[list[int] | None]) -> tuple[int, ...] | None:
    """Dice typed by hand, as a loose roll takes them."""
    return tuple(field.value or ()) or None
