"""The audit's checks. Each finding says what is wrong and how to mend it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gmkit.cards import percent
from gmkit.expanse.abilities import ABILITY_OF
from gmkit.names import counted, listed, slip_for, squash
from gmkit.trails.audit.survey import BEST_GAIN, Survey, out_of_reach
from gmkit.trails.steps import Step, allowed_rolls

SEVERITIES = GRAVE, WARNING, NOTE = "grave", "warning", "note"
ENOUGH_CLUES = 3


class Finding(NamedTuple):
    code: str
    step: str | None
    severity: str
    message: str


def findings(survey: Survey) -> list[Finding]:
    """Everything that is wrong with a trail, worst first."""
    blocks = (_ends, _unreachable, _locked_out, _sole_witnesses, _chokepoints)
    checks = (*blocks, _few_clues, _focuses, _dead_ends)
    found = (finding for check in checks for finding in check(survey))
    return sorted(found, key=lambda finding: SEVERITIES.index(finding.severity))


def _names(names: Iterable[str], joint: str = "and") -> str:
    return listed((f"“{name}”" for name in names), joint, most=3)


def _ends(survey: Survey) -> Iterator[Finding]:
    if all(survey.wiring.needs[name] or step.reserve for name, step in survey.steps.items()):
        message = "No step is open when play begins. Add a lead, or give the first step `needs: 0`."
        yield Finding("no-start", None, GRAVE, message)
    if not survey.wiring.reveals:
        message = "The trail leads to no truth. Add a reveal, and point its clues at it."
        yield Finding("no-reveal", None, WARNING, message)


def _unreachable(survey: Survey) -> Iterator[Finding]:
    solvable = survey.reachable.intersection(survey.reveals)
    for name, step in survey.steps.items():
        held_back = name in survey.wiring.held_back
        if name in survey.reachable or (held_back and (solvable or name not in survey.reveals)):
            continue
        message = f"“{name}” cannot be found even if every roll passes: {_cut_off(survey, step)}"
        yield Finding("unreachable", name, GRAVE if step.kind == "reveal" else WARNING, message)


def _cut_off(survey: Survey, step: Step) -> str:
    if out_of_reach(step):
        most = BEST_GAIN * (allowed_rolls(step) or 1)
        return (
            f"its threshold is {step.threshold}, and its tries add up to {most} at best. "
            "Lower `threshold`, or raise `tries`."
        )
    facts = survey.wiring.facts[step.name]
    if not facts:
        return "no clue leads to it. Point some at it."
    missing = [group[0] for group in facts if survey.reachable.isdisjoint(group)]
    reserved = survey.wiring.held_back.issuperset(missing)
    state = "held in reserve" if reserved else "out of reach too"
    waits = f"{_names(missing)}, which {'are' if missing[1:] else 'is'} {state}"
    if have := len(facts) - len(missing):
        return f"it waits for {waits}. Give it `needs: {have}`, or point another step at it."
    return f"it follows only {waits}. Point a step that can be found at it."


def _locked_out(survey: Survey) -> Iterator[Finding]:
    blocked = [n for n in survey.reveals if n in survey.reachable and n not in survey.findable]
    to_blame = survey.leading_to(blocked) - survey.findable
    for name, step in survey.steps.items():
        if name in survey.reachable and not survey.chance[name] and not out_of_reach(step):
            grave = name in to_blame
            cause, fix = _lock(survey, step)
            stakes = f" They cannot get to {_names(blocked)} as things stand." if grave else ""
            message = f"This party cannot unlock “{name}”: {cause}.{stakes} {fix}"
            yield Finding("locked-out", name, GRAVE if grave else WARNING, message)


def _lock(survey: Survey, step: Step) -> tuple[str, str]:
    if survey.own_chance(step) and (gate := survey.setting.gate(step)):
        attempts = counted(survey.setting.house_rules.social_tries, "attempt")
        cause = f"talk alone will not make {gate[0].name} {gate[1]} in {attempts}"
        return cause, "Lower `attitude`, or plan a gift or favor that wins them over."
    causes = [f"has the {listed(step.focus, 'or')} focus"] if step.focus else []
    causes += [f"can pass {listed(step.test, 'or')}"] if step.test else []
    fix = "Lower the TN" if step.test else "Add a test"
    return f"nobody {' or '.join(causes)}", f"{fix}, or name a focus that one of them has."


def _sole_witnesses(survey: Survey) -> Iterator[Finding]:
    """Steps that hang on one NPC are lost together, though none may be a chokepoint alone."""
    for npc, names, blocked in survey.blocked_by_refusal():
        if goals := [n for n in blocked if all(survey.found_without(n, each) for each in names)]:
            message = (
                f"Failing to win {npc} over blocks {_names(goals)}, since {_names(names)} hang on "
                f"that one outcome. Add a clue that does not need {npc}."
            )
            yield Finding("chokepoint", None, GRAVE, message)


def _chokepoints(survey: Survey) -> Iterator[Finding]:
    blocks: dict[str, list[str]] = {}
    for reveal in survey.reveals:
        for name in survey.needed_for(reveal):
            blocks.setdefault(name, []).append(reveal)
    for name in sorted(blocks, key=survey.chance.__getitem__):
        step, sure = survey.steps[name], survey.chance[name] == 1
        # The GM hands over a start, and gives a reveal as soon as it opens.
        if sure and not step.focus and (blocks[name] == [name] or not survey.wiring.needs[name]):
            continue
        rolled = not sure and bool(step.test or survey.comes_round[name] < 1)
        odds = f" ({percent(survey.chance[name])} for this party)" if survey.party else ""
        guard = f", and a roll guards it{odds}" if rolled else ""
        loss = _names(each for each in blocks[name] if each != name)
        stakes = f"Losing “{name}” blocks {loss}" if loss else f"“{name}” is a reveal"
        severity = GRAVE if rolled else WARNING if step.focus and not sure else NOTE
        message = f"{stakes}{guard}. {_bypass(survey, name, rolled)}"
        yield Finding("chokepoint", name, severity, message)


def _bypass(survey: Survey, name: str, rolled: bool) -> str:
    wiring = survey.wiring
    cut = (n for n in wiring.targets[name] if not survey.found_without(n, name))
    if (target := next((n for n in cut if n in survey.findable), None)) is None:
        fix = "Add a second way to it with `same_as`"
    elif wiring.needs[target] > 1:
        fix = f"Give “{target}” `needs: {wiring.needs[target] - 1}` or another source"
    else:
        fix = f"Add another way to “{target}”"
    return f"{fix}, or make this step automatic." if rolled else f"{fix}."


def _few_clues(survey: Survey) -> Iterator[Finding]:
    wiring, useful = survey.wiring, survey.leading_to(survey.reveals or list(survey.steps))
    useful -= survey.only_through([n for n, step in survey.steps.items() if step.red_herring])
    for name, step in survey.steps.items():
        doubtful = step.kind == "lead" and not wiring.opens(name, survey.certain)
        if not (step.kind == "reveal" or doubtful) or name not in useful or not wiring.needs[name]:
            continue
        # A clue that is found only by way of this step is no way to it.
        facts = wiring.facts[name]
        ways = sum(any(survey.found_without(each, name) for each in group) for group in facts)
        if ways < ENOUGH_CLUES and name in survey.findable:
            some = f"only {counted(ways, 'clue')}" if ways else "no clue"
            in_play = sum(not wiring.held_back.issuperset(group) for group in facts)
            usable = " that can be found first" if ways < in_play else ""
            if not usable and in_play < len(facts):
                usable = " besides what is held in reserve"
            risk = " may never open, and" if doubtful else ""
            message = (
                f"“{name}”{risk} has {some}{usable}. "
                f"Add {ENOUGH_CLUES - ways} more, as the Three Clue Rule advises."
            )
            yield Finding("few-clues", name, NOTE if doubtful else WARNING, message)


def _focuses(survey: Survey) -> Iterator[Finding]:
    sheets = [(who.name, focus) for who in survey.party for focus in who.focuses + who.improved]
    held = {squash(focus) for _, focus in sheets}
    asked: dict[str, list[str]] = {}
    for name, step in survey.steps.items():
        if name not in survey.wiring.held_back:
            for focus in dict.fromkeys([*step.focus, *(t.focus for t in step.test if t.focus)]):
                asked.setdefault(focus, []).append(name)
    known = [*ABILITY_OF, *(focus for _, focus in sheets)]
    for focus, names in asked.items():
        if focus not in ABILITY_OF and squash(focus) not in held:
            guess = slip_for(focus, known)
            for name in names if guess else ():
                message = f"“{name}” names {focus}, which is no known focus. Did you mean {guess}?"
                yield Finding("unknown-focus", name, WARNING, message)
    for who, focus in sheets:
        unused = focus not in ABILITY_OF and squash(focus) not in map(squash, asked)
        if unused and (guess := slip_for(focus, [each for each in asked if each in ABILITY_OF])):
            message = (
                f"{who}'s sheet has {focus}, which is no known focus, and “{asked[guess][0]}” "
                f"names {guess}. If they are the same, correct the sheet."
            )
            yield Finding("unknown-focus", asked[guess][0], WARNING, message)


def _dead_ends(survey: Survey) -> Iterator[Finding]:
    if not survey.wiring.reveals:
        return
    herrings = [name for name, step in survey.steps.items() if step.red_herring]
    meant = [*survey.wiring.reveals, *herrings]
    fine = survey.leading_to(meant) | survey.only_through(meant) | survey.wiring.held_back
    for name in survey.steps:
        if name not in fine:
            fix = "Point it at the next step, or mark it `red_herring: true`."
            yield Finding("dead-end", name, NOTE, f"“{name}” leads to no reveal. {fix}")
