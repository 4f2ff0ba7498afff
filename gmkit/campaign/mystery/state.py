"""How far the party has come along each trail.

A step's fields are `found` (see `find`), `lost`, `missed`, `rollers` (a name for each roll made)
and `progress` (toward its threshold).
"""

from collections.abc import Sequence
from typing import Any

from gmkit.campaign.engine.play import Play
from gmkit.campaign.engine.state import CAMPAIGN, Subject
from gmkit.campaign.expanse import people
from gmkit.images import embed
from gmkit.names import listed
from gmkit.trails.steps import Step, allowed_rolls
from gmkit.trails.trail import Trail

STATUSES = ("hidden", "open", "found", "missed", "lost")


def step_of(play: Play, step: Step) -> Subject:
    return play.scoped("step", step)


def finding(play: Play, step: Step) -> dict[str, Any] | None:
    """What `find` stored, if the step is found."""
    found: dict[str, Any] | None = play.get(step_of(play, step), "found")
    return found


def is_found(play: Play, step: Step) -> bool:
    return finding(play, step) is not None


def rollers(play: Play, step: Step) -> list[str]:
    """Who has rolled for a step, once for each roll, by their names at the time."""
    return list(play.get(step_of(play, step), "rollers", ()))


def progress_of(play: Play, step: Step) -> int:
    return int(play.get(step_of(play, step), "progress", 0))


def rolls_left(play: Play, step: Step) -> int | None:
    """None if the step itself sets no limit."""
    allowed = allowed_rolls(step)
    return None if allowed is None else max(0, allowed - len(rollers(play, step)))


def is_open(play: Play, trail: Trail, step: Step) -> bool:
    """Whether enough of its sources are found. The move depends on no more than it needs."""
    wiring, enough = trail._wiring, set[str]()
    with play.aside():
        found = [name for name in wiring.sources[step.name] if is_found(play, wiring.steps[name])]
    if not wiring.opens(step.name, set(found)):
        return False
    for group in wiring.facts[step.name]:
        if len(enough) < wiring.needs[step.name]:
            enough |= set([name for name in group if name in found][:1])
    return all(is_found(play, wiring.steps[name]) for name in enough)


def is_lost(play: Play, trail: Trail, step: Step) -> bool:
    """Ruled out, or hanging on an NPC who is retired."""
    gate = trail._setting.gate(step)
    return bool(
        play.get(step_of(play, step), "lost") or (gate and people.is_retired(play, gate[0]))
    )


def status(play: Play, trail: Trail, step: Step) -> str:
    if is_found(play, step):
        return "found"
    if is_lost(play, trail, step):
        return "lost"
    if play.get(step_of(play, step), "missed"):
        return "missed"
    return "open" if is_open(play, trail, step) else "hidden"


def statuses(play: Play, trail: Trail) -> dict[str, str]:
    return {step.name: status(play, trail, step) for step in trail.steps}


def waiting_for(play: Play, trail: Trail, step: Step) -> str | None:
    """Why an NPC still holds a step back, in words, if one does."""
    if (gate := trail._setting.gate(step)) is None:
        return None
    npc, needed = gate
    now = people.attitude_of(play, npc)
    if now is not None and now.modifier >= needed.modifier:
        return None
    return f"{npc.name} must be {needed}, and " + (f"is {now}" if now else "has not been met")


def obstacle(play: Play, trail: Trail, step: Step) -> str | None:
    """Why an unfound step cannot be tried now, as words to follow its name."""
    if is_lost(play, trail, step):
        ruled_out = play.get(step_of(play, step), "lost")
        return "is ruled out" if ruled_out else f"was lost when {step.npc} was retired"
    if step.reserve:
        return "is held in reserve"
    if not (is_open(play, trail, step) or rollers(play, step)):
        sources = listed(map(repr, trail._wiring.sources[step.name]), most=5)
        return f"is not open yet: it needs {trail._wiring.needs[step.name]} of {sources or 'none'}"
    if waiting := waiting_for(play, trail, step):
        return f"has to wait: {waiting}"
    return "has no tries left" if step.test and rolls_left(play, step) == 0 else None


def last_move(play: Play, step: Step) -> int | None:
    """The entry that last rolled for a step, found it or ruled it out."""
    return play.written(step_of(play, step), "found", "rollers", "lost")


def has_history(play: Play, name: str) -> bool:
    """Whether play has touched a step under that very name."""
    return bool(play.fields(play.scoped("step", name)))


def find(
    play: Play, trail: Trail, step: Step, by: str | None = None, only: Sequence[str] = ()
) -> list[str]:
    """Mark a step found, with those that it is a second way to. Returns the steps that open.

    `only` names the characters to whom the find is private. What players may see is stored with
    it, so that the handout still has it when the campaign has moved on to a sequel.
    """
    wiring = trail._wiring
    gained = [wiring.steps[name] for name in (step.name, *wiring.also_finds(step.name))]
    onward = dict.fromkeys(name for each in gained for name in wiring.targets[each.name])
    with play.aside():
        hidden = [name for name in onward if status(play, trail, wiring.steps[name]) == "hidden"]
    for each in gained:
        if earlier := finding(play, each):
            readers = dict.fromkeys([*earlier["only"], *only]) if earlier["only"] and only else ()
            found = {**earlier, "only": list(readers)}
        else:
            found = {
                "by": by,
                "only": list(only),
                "session": play.get(CAMPAIGN, "session"),
                "kind": each.kind,
                "text": each.text,
                "was": each.was,
                "after": each.after,
                "to": each.to,
                "image": each.image and embed(each.image, trail._setting.folder),
            }
        if found != earlier:
            play.set(step_of(play, each), "found", found)
    with play.aside():
        return [name for name in hidden if status(play, trail, wiring.steps[name]) == "open"]
