"""The moves that change what is declared."""

from collections.abc import Iterator, Sequence

from gmkit.campaign.interludes import letters, plans, schedules, targets
from gmkit.campaign.interludes.declaring import planned
from gmkit.campaign.interludes.rows import Rows
from gmkit.campaign.moves import move
from gmkit.campaign.play import Outcome, Play
from gmkit.cards import Card, Part, Table, Text
from gmkit.errors import GmkitError
from gmkit.expanse.activities import Activity, Declaration, Plan, replaced_by, without
from gmkit.expanse.advanced import Threshold
from gmkit.expanse.durations import Amount, figure, spoken
from gmkit.expanse.replies import Reply, replies
from gmkit.expanse.reply_wording import Wording
from gmkit.expanse.tests import AnyTest
from gmkit.model import Many, Name, shorten
from gmkit.names import counted, listed, squash


@move("interlude.declare")
def declare(
    play: Play,
    interlude: Name,
    who: Many[Name],
    activity: Name,
    *,
    hours: Amount | None = None,
    days: Amount | None = None,
    target: Name | None = None,
    step: Name | None = None,
    test: AnyTest | None = None,
    threshold: Threshold | None = None,
    interval: Amount | None = None,
    favored: bool = False,
) -> Outcome:
    """Declare an activity for a character, or for a list of partners. It replaces the same one.

    It takes 8 hours unless stated. `target` is the asset, Flaw, NPC, reputation or topic, and
    `step` is what Researching unlocks. With a `threshold` the `test` is an advanced one, rolled
    once each `interval` hours. `favored=True` chooses it as favored if the sheet names none.
    """
    asked = Declaration(
        who,
        activity,
        hours=hours,
        days=days,
        target=target,
        step=step,
        test=test,
        threshold=threshold,
        interval=interval,
        favored=favored,
    )
    old, new = _declared(play, interlude, [asked])
    made = new[-1]
    parts = [Text(schedules.prospects(play, made), label="Test"), *_replacements(old, [made])]
    parts += [Text(made.aim, label="Target")] if made.step and made.aim else []
    chart = schedules.chart(new, plans.length_of(play, interlude), made.who)
    card = Card(made.title, (*parts, chart), kicker=interlude, verdict=spoken(made.hours))
    return Outcome(f"{made.title}, {spoken(made.hours)}", card, {"hours": made.hours})


@move("interlude.declare_all")
def declare_all(play: Play, interlude: Name, table: Rows) -> Outcome:
    """Declare every row of a DataFrame or, if one is refused, none.

    The columns are `character` and `activity`, and any of `partners` and `declare`'s options.
    """
    if not table:
        raise GmkitError("The table has no rows. Give one for each activity.")
    old, new = _declared(play, interlude, table)
    made = new[-len(table) :]
    parts = (schedules.listing(made), *_replacements(old, made), _chart(play, interlude, new))
    title = f"{counted(len(made), 'activity', 'activities')} declared"
    return Outcome(f"{interlude}: {title}", Card(title, parts, kicker=interlude))


@move("interlude.paste")
def paste(play: Play, interlude: Name, text: str) -> Outcome:
    """Declare what the players' replies say, as copied from a chat or an email.

    Each line counts whole or not at all. `.refused` lists the others, each with its `reason`.
    """
    plans.check_open(play, interlude)
    if not text.strip():
        raise GmkitError("There is nothing to read. Paste the players' replies.")
    old = plan = plans.plan_of(play, interlude)
    length = plans.length_of(play, interlude)
    with play.aside():
        wording = Wording(play.party, targets.things(play))
        own = letters.request(play, interlude)
    understood: list[tuple[str, ...]] = []
    refused: list[tuple[int, str, str]] = []
    found = replies(text, play.party, "\n".join(own).splitlines())
    for reply in found:
        try:
            if reply.fault:
                raise GmkitError(reply.fault)
            asked = wording.declarations(reply.who, reply.says)
            before, plan = plan, planned(play, plan, length, asked, by_player=True)
        except GmkitError as refusal:
            refused.append((reply.number, reply.line, str(refusal)))
        else:
            understood += (_reading(reply.number, before, each) for each in plan[-len(asked) :])
    plans.rewrite(play, interlude, old, plan)
    parts = (*_readings(understood, refused), *_skipped(text, found), _chart(play, interlude, plan))
    title = f"{counted(len(understood), 'activity', 'activities')} understood"
    verdict = f"{counted(len(refused), 'line')} not used" if refused else "Every line used"
    card = Card(
        title, parts, kicker=interlude, verdict=verdict, tone="warning" if refused else "good"
    )
    faults = [dict(zip(("line", "text", "reason"), each, strict=True)) for each in refused]
    facts = {"understood": len(understood), "refused": faults}
    return Outcome(f"{interlude}: {title}, {verdict.lower()}", card, facts)


@move("interlude.withdraw")
def withdraw(
    play: Play,
    interlude: Name,
    who: Many[Name],
    activity: Name | None = None,
    *,
    target: Name | None = None,
) -> Outcome:
    """Take characters out of an activity that is not yet resolved. Their partners carry on."""
    plans.check_open(play, interlude)
    plan = plans.plan_of(play, interlude)
    old = plans.the_one(plans.narrowed(plans.chosen(play, plan, who, activity), target))
    leaving = [play.party[name].name for name in who] or old.who
    new = without(plan, old, leaving)
    plans.rewrite(play, interlude, plan, new)
    title = f"{listed(leaving)}: {old.label}"
    chart = schedules.chart(new, plans.length_of(play, interlude), old.who)
    card = Card(title, (chart,), kicker=interlude, verdict="Withdrawn")
    return Outcome(f"{title} is withdrawn", card)


def _declared(play: Play, interlude: str, asked: Sequence[Declaration]) -> tuple[Plan, Plan]:
    plans.check_open(play, interlude)
    old = plans.plan_of(play, interlude)
    new = planned(play, old, plans.length_of(play, interlude), asked)
    plans.rewrite(play, interlude, old, new)
    return old, new


def _chart(play: Play, interlude: str, plan: Plan) -> Part:
    with play.aside():
        names = schedules.aboard(play, interlude, plan)
    return schedules.chart(plan, plans.length_of(play, interlude), names)


def _replaced(plan: Plan, new: Activity) -> str:
    olds = replaced_by(plan, new)
    return "; ".join(f"{old.title}, {spoken(old.hours)}" for old in olds)


def _replacements(plan: Plan, made: Sequence[Activity]) -> list[Text]:
    return [
        Text(words, "quiet", "In place of") for each in made if (words := _replaced(plan, each))
    ]


def _reading(line: int, before: Plan, new: Activity) -> tuple[str, ...]:
    notes = [new.terms] if new.test else []
    notes += [f"In place of {words}"] if (words := _replaced(before, new)) else []
    return str(line), listed(new.who), new.label, figure(new.hours), ". ".join(notes)


def _readings(
    understood: Sequence[tuple[str, ...]], refused: Sequence[tuple[int, str, str]]
) -> Iterator[Part]:
    # Lines and not a table, which would be too narrow for the reasons.
    for number, line, reason in refused:
        yield Text(f"{shorten(line, 200)}. {reason}", "warning", f"Line {number} not used")
    if understood:
        yield Table(("Line", "Who", "Activity", "Hours", ""), tuple(understood), "Understood")


def _skipped(text: str, found: Sequence[Reply]) -> list[Text]:
    written = {number for number, line in enumerate(text.splitlines(), 1) if squash(line)}
    numbers = sorted(written - {reply.number for reply in found})
    label = "Lines skipped as headings or your own message"
    return [Text(listed(numbers, most=20), "quiet", label)] if numbers else []
