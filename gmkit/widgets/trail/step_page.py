"""The board's page about one step: what to read, and the moves that it allows now."""

import dataclasses
from collections.abc import Callable, Mapping
from functools import partial

from gmkit.campaign.campaign import Campaign
from gmkit.campaign.engine.entries import Entry
from gmkit.campaign.engine.play import Play
from gmkit.campaign.expanse import people
from gmkit.campaign.expanse.rolls.offers import offers
from gmkit.campaign.mystery import state
from gmkit.cards import Bars, Card, Faces, Image, Part, Sum, Text, Tone, percent
from gmkit.expanse.characters import Character
from gmkit.expanse.results import doubles
from gmkit.expanse.tests import pass_chance
from gmkit.names import counted, listed
from gmkit.shown import Shown
from gmkit.trails.steps import Step
from gmkit.trails.views.step_cards import step_card
from gmkit.widgets.toolkit.form import Form
from gmkit.widgets.toolkit.parts import (
    Element,
    Piece,
    Style,
    attempt,
    button,
    folded,
    row,
    section,
    words,
)
from gmkit.widgets.trail.canvas import Canvas

_TONES: Mapping[str, Tone] = {"found": "good", "missed": "warning", "lost": "bad"}


class StepPage:
    """Made anew for each drawing."""

    def __init__(
        self,
        game: Campaign,
        play: Play,
        form: Form,
        canvas: Canvas,
        step: Step,
        statuses: Mapping[str, str],
    ) -> None:
        self._game, self._play, self._form, self._canvas = game, play, form, canvas
        self._step, self._statuses, self._status = step, statuses, statuses[step.name]
        number = state.last_move(play, step) or 0
        self._latest = game._entry(number) if number else None
        self.key = f"{step.name}/{number}"
        self._able = people.able(play)
        party = (who.name for who in people.active_party(play))
        self._only = form.several("Only for", party, key="step/only")
        self._dice = form.dice(key="step/dice")
        self._modifier = form.number("Modifier", key="step/modifier")
        self._other_test = form.text("Another test", key="step/test", hint="e.g. Security TN 13")

    def reading(self, result: Shown | Card | None) -> Piece:
        """The step, after its latest roll and the `result` of any other move made from here."""
        card, latest = step_card(self._step, self._canvas.trail), self._latest
        for_players = [part for part in card.parts if _is_prose(part)]
        card = dataclasses.replace(
            card,
            parts=(*for_players, *(part for part in card.parts if not _is_prose(part))),
            kicker=" · ".join(filter(None, (card.kicker, card.verdict))),
            verdict=self._status.capitalize(),
            tone=_TONES.get(self._status, "plain"),
        )
        roll = latest and _roll_of(latest)
        if isinstance(result, Entry) and not result.undone and "status" not in dir(result):
            return result, roll, card
        return roll, card

    def moves(self) -> Piece:
        if self._status == "found":
            return self._rulings(), self._onward(), self._hazard(), self._sharing()
        return self._rulings(), self._unfound(), self._hazard()

    def _unfound(self) -> Piece:
        game, step, name = self._game, self._step, self._step.name
        obstacle = state.obstacle(self._play, self._canvas.trail, step)
        ways = self._ways(force=bool(obstacle))
        give = game.reveal if step.kind == "reveal" else game.grant
        verb = "Grant" if step.kind != "reveal" else "Reveal early" if obstacle else "Reveal"
        is_given = step.kind == "reveal" and not (step.focus or step.test or obstacle)
        decide = (
            button(verb, lambda: give(name, only=self._only.value), _style(is_given)),
            self._status != "lost" and button("Rule out", partial(game.rule_out, name), "danger"),
        )
        is_rolled = bool(step.test or self._other_test.value)
        by_hand = (self._dice, self._modifier) if is_rolled else None
        options = folded("More", self._other_test, self._only)
        if obstacle:
            anyway = is_rolled and folded("Roll anyway", ways, row(by_hand))
            return words(f"It {obstacle}.", "quiet"), row(decide), anyway, options
        if not (is_rolled or step.focus):
            return row(ways or decide[0], decide[1]), options
        return self._tries(), ways, row(by_hand, decide), options

    def _ways(self, force: bool) -> Piece:
        """A button for each character, with their chance. The best is the primary one."""
        step = self._step

        def look(by: str | None) -> Callable[[], Entry]:
            return lambda: self._game.investigate(
                step.name,
                by=by,
                dice=self._dice.value,
                modifier=self._modifier.value,
                test=self._other_test.value or None,
                only=self._only.value,
                force=force,
            )

        if not (step.focus or step.test or self._other_test.value):
            return step.kind != "reveal" and button("Mark found", look(None), "primary")

        def buttons() -> Piece:
            chances = {who.name: self._chance(who) for who in self._able}
            best = max(chances, key=lambda name: chances[name][0], default=None)
            each = [
                button(
                    f"{who}\n{said}",
                    look(who),
                    _style(who == best and chance > 0),
                    name=f"{who} investigates: {said}",
                    disabled=chance < 0,
                )
                for who, (chance, said) in chances.items()
            ]
            nobody = words("Nobody in the party can look into it.", "quiet")
            return Element("div", "gm-chances", each) if each else nobody

        return attempt(buttons)

    def _chance(self, who: Character) -> tuple[float, str]:
        """A rank, below zero if they cannot try at all, and the same in words."""
        other = self._other_test.value
        if not other and any(who._focus_bonus(focus) for focus in self._step.focus):
            return 2, "has focus"
        conditions = people.conditions_of(self._play, who)
        tests = self._step.replace(test=other).test if other else self._step.test
        chances = [pass_chance(who, test, conditions, self._modifier.value) for test in tests]
        return (float(max(chances)), percent(max(chances))) if chances else (-1, "no focus")

    def _tries(self) -> Piece:
        if not self._step.test:
            return None
        left = state.rolls_left(self._play, self._step)
        tries = "" if left is None else f" · {counted(left, 'try', 'tries')} left"
        return words(f"Roll {listed(map(str, self._step.test), 'or')}{tries}", "quiet")

    def _rulings(self) -> Piece:
        if self._latest is None:
            return None
        stunts: list[Piece] = []
        others: list[Piece] = []
        for offer in offers(self._play, self._latest.number):
            action = partial(getattr(self._game, offer.move), **offer.arguments)
            (stunts if offer.move == "stunt" else others).append(
                button(offer.label, action, "chip")
            )
        return others and row(others), stunts and folded("Stunts", row(stunts))

    def _onward(self) -> Piece:
        targets = self._canvas.trail._wiring.targets[self._step.name]
        ahead = [name for name in targets if self._statuses[name] in ("open", "missed")]
        return section("Open from here", self._canvas.links(ahead)) if ahead else None

    def _hazard(self) -> Piece:
        if (hazard := self._step.hazard) is None:
            return None
        exposures = [
            button(f"Expose {who.name}", partial(self._game.expose, who.name, hazard), "chip")
            for who in people.active_party(self._play)
        ]
        return folded(f"Hazard: {hazard}", row(exposures), opened=self._latest is not None)

    def _sharing(self) -> Piece:
        if not (readers := (state.finding(self._play, self._step) or {}).get("only")):
            return None
        share = button("Share with all", partial(self._game.grant, self._step.name))
        return row(words(f"Known only to {listed(readers)}", "quiet"), share)


def _style(is_primary: bool) -> Style:
    return "primary" if is_primary else "plain"


def _is_prose(part: object) -> bool:
    return isinstance(part, Image) or (isinstance(part, Text) and part.style in ("aloud", "notes"))


def _roll_of(entry: Entry) -> Piece:
    """An entry's dice and arithmetic, without the text that the step's own card repeats."""
    parts = entry._card().parts
    if (roll := next((part for part in parts if isinstance(part, Card)), None)) is None:
        return words(repr(entry), "quiet")
    kept: list[Part] = [p for p in (*roll.parts, *parts) if isinstance(p, Faces | Sum | Bars)]
    kept += doubles(entry.stunt_points)
    return dataclasses.replace(roll, title=entry.who, parts=tuple(kept), kicker=f"#{entry.number}")
