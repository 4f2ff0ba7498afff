"""Hazards in play: spotting one, suffering it round by round, and getting out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from gmkit.campaign import people
from gmkit.campaign.exposures import Exposure, afflict, exposure, release, store
from gmkit.campaign.harm import characters, harm_card, harm_facts, held_back, hurt
from gmkit.campaign.moves import move
from gmkit.campaign.play import Outcome, Play
from gmkit.campaign.rolls import facts_of, roll_test
from gmkit.cards import Card, Part, Text, prose
from gmkit.dice.cup import Hands, deal
from gmkit.errors import GmkitError
from gmkit.expanse.advanced import Rounds
from gmkit.expanse.characters import Character
from gmkit.expanse.conditions import LASTING, incapacity
from gmkit.expanse.harm import Harm, protection
from gmkit.expanse.hazards import Hazard, HazardRoll
from gmkit.model import Count, Many, Name, Whole
from gmkit.names import listed


@move("spot")
def spot(
    play: Play, who: Many[Name], hazard: Name, *, dice: Hands | None = None, modifier: Whole = 0
) -> Outcome:
    """Roll for each of these characters to notice a hazard. Who passes avoids it."""
    danger, watchers = play.adventure.hazards[hazard], characters(play, who)
    if (test := danger.spot) is None:
        raise GmkitError(f"{danger.name} has no `spot` test, so it cannot be noticed. Use expose.")
    hands, extra = deal(dice, watchers), [("modifier", modifier)]
    results = []
    for each in watchers:
        if watchers[1:] and incapacity(people.conditions_of(play, each)):
            continue
        by_hand = hands.get(each.name)
        results.append(roll_test(play, each, test._skill, test.tn, by_hand=by_hand, extra=extra))
        store(
            play, each, danger, exposure(play, each, danger)._replace(spotted=results[-1].success)
        )
    spotted = [result.who for result in results if result.success]
    unaware = [each.name for each in watchers if each.name not in spotted]
    lines = {"Avoiding it": spotted, "Unaware": unaware}
    parts: tuple[Part, ...] = (
        *(result._card() for result in results),
        *(Text(listed(names), label=label) for label, names in lines.items() if names),
    )
    card = Card(danger.name, parts, kicker="Spotting", tone="warning" if unaware else "good")
    facts = {"spotted": spotted, "unaware": unaware}
    summary = f"{listed(spotted) or 'Nobody'} spotted {danger.name}"
    return Outcome(summary, card, facts | (facts_of(results[0]) if len(results) == 1 else {}))


@move("expose")
def expose(
    play: Play,
    who: Many[Name],
    hazard: Name,
    *,
    dice: Hands | None = None,
    resist_dice: Hands | None = None,
    wound_dice: Hands | None = None,
    hold_back: dict[Name, Count] | Count = 0,
    modifier: Whole = 0,
    round: Rounds | None = None,
    force: bool = False,
) -> Outcome:
    """Give one character, or each of several, their next round of a hazard, or this `round`.

    One roll of damage (`dice`) serves all who are in the same round, and each rolls to resist it
    (`resist_dice`, `modifier`). Who has spotted it avoids it, unless `force=True`.
    """
    danger, named = play.adventure.hazards[hazard], characters(play, who)
    if round:
        danger._check_round(round)
    if resist_dice and not danger.resist:
        raise GmkitError(f"{danger.name} has no `resist` test. Leave out resist_dice=.")
    safe = [] if force else [each for each in named if exposure(play, each, danger).spotted]
    rounds = {
        each: round or exposure(play, each, danger).next_round(danger)
        for each in named
        if each not in safe
    }
    rolls = _damage_rolls(play, danger, rounds, dice, named)
    resists, wounds = deal(resist_dice, named), deal(wound_dice, named)
    held, harms = held_back(hold_back, named), []
    shared = not isinstance(dice, Mapping) and len(set(rolls.values())) == 1
    for each, number in rounds.items():
        hands = resists.get(each.name), wounds.get(each.name, ())
        harm = _suffer(play, each, danger, rolls[each], *hands, held[each.name], modifier)
        own = () if shared else rolls[each]._parts()
        harms.append(afflict(play, each, danger, number, replace(harm, _steps=own + harm._steps)))
    common = next(iter(rolls.values()))._parts() if shared else ()
    return _exposed(danger, list(rounds.values()), common, harms, [each.name for each in safe])


def _damage_rolls(
    play: Play,
    hazard: Hazard,
    rounds: Mapping[Character, int],
    dice: Hands | None,
    named: Sequence[Character],
) -> dict[Character, HazardRoll]:
    if isinstance(dice, Mapping):
        hands = deal(dice, named)
        return {w: hazard._roll(play.cup, n, hands.get(w.name), w.name) for w, n in rounds.items()}
    by_category = {hazard._category_in(number): number for number in rounds.values()}
    shared = {each: hazard._roll(play.cup, number, dice) for each, number in by_category.items()}
    return {who: shared[hazard._category_in(number)] for who, number in rounds.items()}


def _suffer(
    play: Play,
    who: Character,
    hazard: Hazard,
    roll: HazardRoll,
    resist_dice: Sequence[int] | None,
    wound_dice: Sequence[int],
    hold_back: int,
    modifier: int,
) -> Harm:
    parts, shield = list[Part](), protection(who, hazard.penetrating, play.house_rules)
    if (test := hazard.resist) and (state := incapacity(people.conditions_of(play, who))):
        parts.append(Text(f"{who.name} is {state}, and cannot resist.", "quiet"))
    elif test:
        extra = [("modifier", modifier)]
        result = roll_test(
            play, who, test._skill, test.tn, by_hand=resist_dice, extra=extra, resisting=True
        )
        parts += [Text("resisted" if result.success else "failed", label=str(test._skill))]
        parts += result._parts()
        if result.success:
            shield = (("resisted", roll.total // 2 - roll.total), *shield)
    return hurt(play, who, roll.total, shield, hold_back, wound_dice, parts)


def _exposed(
    hazard: Hazard, rounds: list[int], dice: Sequence[Part], harms: list[Harm], avoided: list[str]
) -> Outcome:
    numbers = sorted(set(rounds))
    kicker, parts = "Hazard", list[Part](prose(hazard.text) if 1 in numbers else ())
    if numbers and hazard._duration != 1:
        kicker += f" · round {listed(numbers)}"
        kicker += f" of {hazard._duration}" if hazard._duration else ", ongoing"
    if avoided:
        hint = "" if harms else " To expose them all the same, pass force=True."
        parts.append(Text(f"{listed(avoided)} spotted it.{hint}", label="Avoided"))
    card = harm_card(hazard.name, kicker, (*parts, *dice), harms)
    after: list[Part] = [Text(hazard.effect, label="Effect")] if hazard.effect and harms else []
    if harms and set(hazard.conditions) - set(LASTING):
        after.append(Text("Its conditions last until they leave it or you end it.", "quiet"))
    card = replace(card, parts=(*card.parts, *after, *prose("", hazard.notes)))
    outcomes = [*map(repr, harms), *([f"{listed(avoided)} avoided it"] if avoided else [])]
    facts = {**harm_facts(harms), "avoided": avoided, "round": max(numbers, default=0)}
    return Outcome(f"{hazard.name}. {'; '.join(outcomes)}", card, facts)


@move("leave")
def leave(play: Play, who: Many[Name], hazard: Name) -> Outcome:
    """Get these characters out of a hazard. Its temporary conditions end for them."""
    danger, leaving = play.adventure.hazards[hazard], characters(play, who)
    if outside := [each.name for each in leaving if exposure(play, each, danger) == Exposure()]:
        raise GmkitError(f"{listed(outside)} cannot leave {danger.name} without being in it.")
    card = Card(danger.name, release(play, leaving, danger), kicker="Hazard", verdict="Left")
    return Outcome(f"{listed(each.name for each in leaving)} left {danger.name}", card)


@move("end_hazard")
def end_hazard(play: Play, hazard: Name) -> Outcome:
    """End a hazard for everyone, and its temporary conditions with it."""
    danger = play.adventure.hazards[hazard]
    with play.aside():
        inside = [each for each in play.party if exposure(play, each, danger) != Exposure()]
    if not inside:
        raise GmkitError(f"Nobody has met {danger.name} since it last ended, so it cannot end.")
    parts = release(play, inside, danger)
    card = Card(danger.name, parts, kicker="Hazard", verdict="Ended", tone="good")
    return Outcome(f"{danger.name} has ended", card)
