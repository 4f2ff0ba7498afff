"""The Hazards panel: who spots a hazard, who suffers it, and who gets out."""

from functools import partial

from gmkit.campaign.campaign import Campaign
from gmkit.campaign.engine.play import Play
from gmkit.campaign.expanse import people
from gmkit.campaign.expanse.hazards import Exposure, exposure
from gmkit.expanse.characters import Character
from gmkit.expanse.hazards import CATEGORIES, DICE, Hazard
from gmkit.widgets.expanse.roll_panel import ScenePanel, faces
from gmkit.widgets.toolkit.parts import Piece, badge, button, columns, folded, row, table, words


class Hazards(ScenePanel[Campaign | None]):
    title = "Hazards"
    moves = ("spot", "expose", "leave", "end_hazard")

    def is_useful(self) -> bool:
        return self.game is None or bool(self.game._as_played().hazards)

    def draw(self) -> Piece:
        if (game := self.game) is None or not game._as_played().hazards:
            return columns(self._categories(), self.outcome("Choose how bad it is, and roll."))
        choice = self.one_of("Hazard", [each.name for each in game._as_played().hazards])
        hazard = game._as_played().hazards[choice.value]
        controls = choice, self._victims(game, hazard)
        if not self.has_result_for(hazard.name):
            return columns(controls, hazard)
        return columns((controls, folded(f"About {hazard.name}", hazard)), self.outcome(hazard))

    def _categories(self) -> Piece:
        dice = self.form.dice()

        def roll(category: str) -> object:
            return Hazard(f"{category.capitalize()} hazard", category).roll(dice=faces(dice))

        rows = [
            (button(name.capitalize(), partial(roll, name)), f"{DICE[name]}d6", scale)
            for name, scale in CATEGORIES.items()
        ]
        return table(("Category", "Damage", "On the scale of"), rows), row(dice)

    def _victims(self, game: Campaign, hazard: Hazard) -> Piece:
        form, play = self.form, game._view()
        party = people.active_party(play)
        damage, test = form.dice("Damage dice"), form.dice("Test dice")
        wounds = form.dice("Wound dice", hint="3 5")
        modifier, held = form.number("Modifier"), form.number("Hold back", once=True)

        def spot(who: object) -> object:
            return game.spot(who, hazard, dice=test.value, modifier=modifier.value)

        def expose(who: object) -> object:
            return game.expose(
                who,
                hazard,
                dice=damage.value,
                resist_dice=test.value,
                wound_dice=wounds.value,
                modifier=modifier.value,
                hold_back=held.value,
                force=isinstance(who, Character),
            )

        def actions(name: str, who: object, end: Piece) -> Piece:
            look = hazard.spot and button("Spot", partial(spot, who), "chip", name=f"Spot: {name}")
            return row(
                look, button("Expose", partial(expose, who), "chip", name=f"Expose {name}"), end
            )

        rows: list[tuple[Piece, ...]] = []
        inside = [who for who in party if exposure(play, who, hazard) != Exposure()]
        for who in party:
            leave = button(
                "Leave", partial(game.leave, who, hazard), "chip", name=f"Leave: {who.name}"
            )
            rows.append(
                (
                    _standing(play, who, hazard),
                    actions(who.name, who, leave if who in inside else None),
                )
            )
        end = button("End it", partial(game.end_hazard, hazard), "chip") if inside else None
        rows.append((words("Everyone", "strong"), actions("everyone", party, end)))
        by_hand = folded(
            "Dice by hand, and options", row(damage, test, wounds), row(modifier, held)
        )
        return table(("Who", "Moves"), rows), by_hand, self._odds(game, hazard)

    def _odds(self, game: Campaign, hazard: Hazard) -> Piece:
        rounds = None if hazard._duration else self.form.number("Rounds", 2)

        def odds() -> object:
            return game.hazard_odds(hazard.name, rounds=rounds.value if rounds else None)

        return row(rounds, button("Show the odds", odds))


def _standing(play: Play, who: Character, hazard: Hazard) -> Piece:
    now, state = exposure(play, who, hazard), None
    if now.rounds:
        state = badge("Hit" if hazard._duration == 1 else f"Round {now.rounds}", "bad")
    if now.spotted is not None:
        state = badge("Spotted", "good") if now.spotted else badge("Unaware", "warning")
    return row(words(who.name), words(f"{people.fortune_left(play, who)} Fortune", "quiet"), state)
