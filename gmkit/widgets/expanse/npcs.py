"""The NPCs panel: first impressions, the attitude ladder, and winning someone over."""

from collections.abc import Callable
from functools import partial
from typing import Any

from gmkit.campaign.campaign import Campaign
from gmkit.campaign.expanse import interaction_state, people
from gmkit.campaign.expanse.interactions import Interaction
from gmkit.cards import signed
from gmkit.expanse.attitudes import Attitude
from gmkit.expanse.characters import NPC, Character
from gmkit.expanse.social import PERSUADE, first_impression
from gmkit.expanse.social_odds import impression_odds
from gmkit.names import counted
from gmkit.widgets.expanse.dice import SKILLS
from gmkit.widgets.expanse.roll_panel import ScenePanel, faces
from gmkit.widgets.toolkit.parts import (
    Piece,
    attempt,
    badge,
    button,
    columns,
    folded,
    meter,
    row,
    section,
    tile,
    words,
)

_REPUTATIONS = {"": "No effect", "impresses": "Impresses +2", "offends": "Offends −2"}

Options = Callable[[], dict[str, Any]]


class NPCs(ScenePanel[Campaign | None]):
    title = "NPCs"
    moves = ("meet", "interact", "interaction")

    def is_useful(self) -> bool:
        return self.game is None or bool(self.game._as_played().npcs)

    def draw(self) -> Piece:
        if (game := self.game) is None or not game._as_played().npcs:
            return self._loose()
        play = game._view()
        choice = self.one_of("NPC", [each.name for each in game._as_played().npcs])
        npc = game._as_played().npcs[choice.value]
        has_result = self.has_result_for(npc.name)
        beside = self.outcome(npc) if has_result else npc
        if people.is_retired(play, npc):
            back = row(
                words(f"{npc.name} is retired."), button("Rejoin", partial(game.rejoin, npc))
            )
            return columns((choice, back), beside)
        now, met = people.attitude_of(play, npc), people.has_met(play, npc)
        retire = row(button("Retire", partial(game.retire, npc), "danger"))
        controls = (
            None if met and now else self._meeting(game, npc, now),
            self._talk(game, npc, now) if met and now else None,
            folded(f"About {npc.name}", npc if has_result else None, retire),
        )
        return columns((choice, self._ladder(game, npc, now, met), controls), beside)

    def _impression(self) -> tuple[Piece, Options]:
        reputation = self.form.choice("Reputation", _REPUTATIONS)
        modifier = self.form.number("Modifier")
        return (reputation, modifier), lambda: {
            "reputation": reputation.value or None,
            "modifier": modifier.value,
        }

    def _loose(self) -> Piece:
        score, dice = self.form.number("Communication"), self.form.dice()
        fields, options = self._impression()

        def speaker() -> Character:
            return Character("The speaker", communication=score.value)

        roll = button(
            "Roll", lambda: first_impression(speaker(), dice=faces(dice), **options()), "primary"
        )
        controls = section("First impression", row(score, fields), row(dice, roll))
        odds = attempt(lambda: impression_odds(speaker(), **options()))
        return columns((controls, odds), self.outcome("Roll, and the NPC's attitude shows here."))

    def _ladder(self, game: Campaign, npc: NPC, now: Attitude | None, met: bool) -> Piece:
        choose = game.adjust if met else game.meet
        rungs = [
            button(
                f"{each} (goal)" if each == npc.complies_at else str(each),
                partial(choose, npc, attitude=each),
                "chip",
                name=f"Set to {each}",
                pressed=each == now,
            )
            for each in Attitude
        ]
        effect = now and words(f"{signed(now.modifier)} to rolls", "quiet")
        return section("Attitude", row(rungs, effect))

    def _meeting(self, game: Campaign, npc: NPC, now: Attitude | None) -> Piece:
        if now:
            return section("Not met yet", row(button("Meet", partial(game.meet, npc), "primary")))
        party = sorted(people.active_party(game._view()), key=lambda who: -who.communication)
        by = self.one_of("Led by", {w.name: f"{w.name} {signed(w.communication)}" for w in party})
        dice, (fields, options) = self.form.dice(), self._impression()

        def meet() -> object:
            return game.meet(npc, by=by.value or None, dice=dice.value, **options())

        return section(
            "First impression", by, row(fields, dice), row(button("Meet", meet, "primary"))
        )

    def _talk(self, game: Campaign, npc: NPC, now: Attitude) -> Piece:
        form, play = self.form, game._view()
        party = sorted(people.active_party(play), key=lambda who: -who.communication)
        who = form.choice("Who", [each.name for each in party])
        test = form.text("Approach", PERSUADE, suggest=SKILLS, hint="Add a TN to skip their roll")
        dice, theirs, modifier = form.dice(), form.dice("Their dice"), form.number("Modifier")

        def roll(move: Callable[..., object], **more: object) -> object:
            rolled = {"dice": dice.value, "resist_dice": theirs.value, "modifier": modifier.value}
            return move(who=who.value, test=test.value, **rolled, **more)

        standings = (
            interaction_state.standing(play, name) for name in interaction_state.names(play, npc)
        )
        tiles = [self._goal(game, each, roll) for each in standings if each.needed]
        simple = button(
            "Interact", partial(roll, game.interact, npc=npc), "plain" if tiles else "primary"
        )
        goal = npc.complies_at
        short = goal is not None and goal.modifier > now.modifier and not tiles
        start = (
            button(f"Work toward {goal}", partial(game.interaction, npc.name, npc=npc.name))
            if short
            else None
        )
        rows = row(who, test), row(dice, theirs, modifier), row(simple, start)
        return section("Talk", rows), tiles, self._new_goal(game, npc, now)

    def _goal(
        self, game: Campaign, now: interaction_state.InteractionState, roll: Callable[..., object]
    ) -> Piece:
        talk = Interaction(game, now.name)
        test = self.form.text(
            "Its test", key=f"{now.name}/test", hint="Performing TN 11", suggest=SKILLS
        )
        deadline = self.form.text("Deadline in rolls", key=f"{now.name}/deadline", hint="none")

        def gesture() -> object:
            return talk.grand_gesture(test.value, deadline=deadline.value or None, unit="rolls")

        return tile(
            f"Toward {now.goal}" if now.goal and now.name == now.npc.name else now.name,
            None if now.goal else meter("Shifts", now.won, now.shifts),
            row(
                button("Try for a shift", partial(roll, talk.attempt), "primary"),
                button("Gift", talk.gift),
                button("Setback", talk.setback),
                button("Abandon", talk.abandon, "danger"),
            ),
            folded(
                "Grand gesture",
                row(test, deadline, button("Begin", gesture)),
                words("Roll for it on the Dice tab, under Advanced.", "quiet"),
            ),
            aside=badge(f"{counted(now.needed, 'shift')} to go"),
        )

    def _new_goal(self, game: Campaign, npc: NPC, now: Attitude) -> Piece:
        name = self.form.text("Goal", hint="Distract them", once=True)
        better = {str(each): f"Become {each}" for each in Attitude if each.modifier > now.modifier}
        hurdles = {str(n): counted(n, "shift") for n in range(1, 7)}
        takes = self.form.choice("It takes", {**better, **hurdles})

        def begin() -> object:
            goal: dict[str, Any] = {"shifts" if takes.value in hurdles else "attitude": takes.value}
            return game.interaction(name.value or npc.name, npc=npc.name, **goal)

        return folded("Another goal", row(name, takes, button("Set the goal", begin, "primary")))
