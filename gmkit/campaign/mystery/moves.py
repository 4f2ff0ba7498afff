"""Moves along a trail: investigate, grant, reveal and rule out."""

from collections.abc import Sequence
from typing import Unpack

from gmkit.campaign.engine.moves import Common, move
from gmkit.campaign.engine.play import Outcome, Play
from gmkit.campaign.engine.recorder import Recorder
from gmkit.campaign.expanse import people
from gmkit.campaign.expanse.rolls.rolling import facts_of, roll_test
from gmkit.campaign.mystery import state
from gmkit.cards import Card, Image, Part, Text, meter, prose
from gmkit.dice.cup import Hand
from gmkit.errors import GmkitError
from gmkit.expanse.advanced import gain
from gmkit.expanse.characters import Character
from gmkit.expanse.tests import AbilityTest, AnyTest, TestResult, pass_chance
from gmkit.model import Many, Name, Whole
from gmkit.names import counted, listed
from gmkit.trails.steps import Step
from gmkit.trails.trail import Trail


@move("investigate")
def investigate(
    play: Play,
    step: Name,
    *,
    by: Name | None = None,
    dice: Hand | None = None,
    modifier: Whole = 0,
    test: AnyTest | None = None,
    only: Many[Name] = (),
    force: bool = False,
    **_: Unpack[Common],
) -> Outcome:
    """Look into an open step: it is found automatically, by a focus, or by passing a test.

    Without `by`, whoever has the focus or the best chance does it. `test` rolls another test than
    the step's own, and `only` keeps the find private to those characters. `force=True` allows it
    for a step that is hidden, lost, out of tries or held back by an NPC.
    """
    trail, target = _unfound(play, step)
    if not force and (why := state.obstacle(play, trail, target)):
        raise GmkitError(f"{target.name!r} {why}. Grant it, or investigate it with force=True.")
    readers = [play.party[name].name for name in only]
    able = _able(play, by)
    finder = able[0].name if by else None
    holders = [(who, focus) for who in able for focus in target.focus if who._focus_bonus(focus)]
    if test is None and (holders or not (target.focus or target.test)):
        how = f"{holders[0][0].name} has the {holders[0][1]} focus. " if holders else ""
        unused = ", so the dice were not used" if dice else ""
        parts = [Text(f"{how}No roll is needed{unused}."), *_risk(play, target)]
        return _found(
            play, trail, target, holders[0][0].name if holders else finder, readers, parts
        )
    who, chosen = _best(play, able, [test] if test else target.test, target)
    extra = [("modifier", modifier)]
    result = roll_test(
        play, who, chosen._skill, chosen.tn, by_hand=dice, extra=extra, scene="investigation"
    )
    return _rolled(play, trail, target, result, readers)


@move("grant")
def grant(play: Play, step: Name, *, only: Many[Name] = (), **_: Unpack[Common]) -> Outcome:
    """Give the players a step, whatever its status, or `only` some of them.

    Granting a private find again shares it.
    """
    return _given(play, *play.adventure._locate(step), only)


@move("reveal")
def reveal(play: Play, step: Name, *, only: Many[Name] = (), **_: Unpack[Common]) -> Outcome:
    """Give the players a reveal, when it is open or early."""
    trail, target = play.adventure._locate(step)
    if target.kind != "reveal":
        raise GmkitError(f"{target.name!r} is a {target.kind}, not a reveal. Use grant for it.")
    return _given(play, trail, target, only)


@move("rule_out")
def rule_out(play: Play, step: Name, **_: Unpack[Common]) -> Outcome:
    """Make a step impossible to find: the witness has fled, the log is wiped."""
    target = _unfound(play, step)[1]
    if play.get(state.step_of(play, target), "lost"):
        raise GmkitError(f"{target.name!r} is ruled out already.")
    state.rollers(play, target)  # It depends on the misses, so that no ruling overturns it.
    play.set(state.step_of(play, target), "lost", True)
    card = Card(target.name, kicker=target.kind.capitalize(), verdict="Ruled out", tone="bad")
    return Outcome(f"Ruled out: {target.name}", card, {"status": "lost"})


def _unfound(play: Play, name: str) -> tuple[Trail, Step]:
    trail, step = play.adventure._locate(name)
    if state.is_found(play, step):
        raise _found_already(play, step)
    return trail, step


def _found_already(play: Play, step: Step) -> GmkitError:
    number = play.written(state.step_of(play, step), "found")
    return GmkitError(f"{step.name!r} was found in entry {number}. undo({number}) takes it back.")


def _able(play: Play, by: str | None) -> list[Character]:
    if by is not None:
        return [people.actor(play, by, "investigate")]
    with play.aside():
        return people.able(play)


def _best(
    play: Play, able: list[Character], tests: Sequence[AbilityTest], step: Step
) -> tuple[Character, AbilityTest]:
    if not able:
        raise GmkitError(f"Nobody in the party can investigate {step.name!r}. Grant it instead.")
    if not tests:
        who = f"{able[0].name} lacks it" if len(able) == 1 else "nobody here has it"
        raise GmkitError(
            f"{step.name!r} takes the {listed(step.focus, 'or')} focus, and {who}. "
            "Let someone with the focus look, allow a roll with test=, or grant it."
        )
    with play.aside():
        chances = {
            (who, test): pass_chance(who, test, people.conditions_of(play, who))
            for who in able
            for test in tests
        }
    return max(chances, key=chances.__getitem__)


def _rolled(
    play: Play, trail: Trail, step: Step, result: TestResult, only: Sequence[str]
) -> Outcome:
    this = state.step_of(play, step)
    play.set(this, "rollers", [*state.rollers(play, step), result.who])
    parts: list[Part] = [result._card()]
    facts, done = facts_of(result), result.success
    if step.threshold:
        play.add(this, "progress", gain(result))
        facts["progress"] = gained = state.progress_of(play, step)
        parts.append(meter("Progress", gained, step.threshold))
        done = gained >= step.threshold
    parts += _risk(play, step)
    if done:
        outcome = _found(play, trail, step, result.who, only, parts)
        return Outcome(outcome.summary, outcome.card, {**outcome.facts, **facts})
    left = state.rolls_left(play, step)
    missed = not result.success or left == 0
    play.set(this, "missed", missed)
    if left is not None:
        parts.append(Text(f"{counted(left, 'try', 'tries')} left.", "quiet"))
    card = Card(
        step.name,
        (*parts, *prose("", step.notes)),
        kicker=step.kind.capitalize(),
        verdict="Missed" if missed else "Under way",
        tone="bad" if missed else "plain",
    )
    facts |= {"status": "missed" if missed else "open", "opened": [], "hazard": step.hazard}
    return Outcome(f"{result.who} {'missed' if missed else 'worked on'} {step.name}", card, facts)


def _given(play: Play, trail: Trail, step: Step, only: Sequence[str]) -> Outcome:
    readers = [play.party[name].name for name in only]
    if (earlier := state.finding(play, step)) and (
        not earlier["only"] or (readers and set(readers) <= set(earlier["only"]))
    ):
        raise _found_already(play, step)
    with play.aside():
        early = step.kind == "reveal" and not state.is_open(play, trail, step)
    parts = [Text("Given early, before enough of its clues were found.", "quiet")] if early else []
    outcome = _found(play, trail, step, None, readers, parts)
    verb = "Revealed" if step.kind == "reveal" else "Granted"
    return Outcome(f"{verb}: {step.name}", outcome.card, outcome.facts)


def _found(
    play: Play, trail: Trail, step: Step, by: str | None, only: Sequence[str], how: Sequence[Part]
) -> Outcome:
    opened = state.find(play, trail, step, by, only)
    parts = list(how)
    for name in (step.name, *trail._wiring.also_finds(step.name)):
        each = trail[name]
        if each is not step:
            parts.append(Text(name, label="Also found"))
        if image := (state.finding(play, each) or {}).get("image"):
            parts.append(Image(image, name))
        parts += prose(each.text, each.notes)
    ready = [name for name in opened if trail[name].kind == "reveal"]
    lines = {
        "Known only to": only,
        "Now open": [name for name in opened if name not in ready],
        "Ready to reveal": ready,
    }
    parts += [Text(listed(names, most=12), label=label) for label, names in lines.items() if names]
    card = Card(
        step.name, tuple(parts), kicker=step.kind.capitalize(), verdict="Found", tone="good"
    )
    facts = {"status": "found", "success": True, "who": by, "opened": opened, "hazard": step.hazard}
    return Outcome(f"{by or 'The party'} found {step.name}", card, facts)


def _risk(play: Play, step: Step) -> list[Part]:
    if step.hazard is None:
        return []
    name = play.adventure.hazards[step.hazard].name
    return [Text(f"Looking into this risks {name}. Expose whoever did to it.", "warning", "Hazard")]


class Investigations(Recorder):
    investigate = investigate
    grant = grant
    reveal = reveal
    rule_out = rule_out
