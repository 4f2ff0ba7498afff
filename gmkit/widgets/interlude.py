"""The Interlude panel: plan downtime, take replies from a chat, resolve it and end it."""

from functools import partial

from gmkit.campaign.campaign import Campaign
from gmkit.campaign.entries import Entry
from gmkit.campaign.interludes import endings, plans, schedules
from gmkit.campaign.interludes.handles import Interlude
from gmkit.campaign.play import Play
from gmkit.cards import Card
from gmkit.chat import Messages
from gmkit.expanse.activities import Activity, Plan
from gmkit.expanse.durations import figure, spoken
from gmkit.names import listed
from gmkit.widgets import interlude_forms as forms
from gmkit.widgets.parts import (
    Part,
    badge,
    button,
    columns,
    copyable,
    empty,
    row,
    section,
    table,
    tile,
    words,
)
from gmkit.widgets.scene_panel import ScenePanel

_NEW = ""  # No interlude can have this name.


class Planner(ScenePanel[Campaign]):
    title = "Interlude"
    moves = ("interlude",)

    def is_useful(self) -> bool:
        return bool(self.game._party)

    def still(self) -> Part:
        names = plans.interludes(self.game._view())
        return Interlude(self.game, names[-1]) if names else self.game

    def draw(self) -> Part:
        play = self.game._view()
        offered = {name: name for name in reversed(plans.interludes(play))}
        which = self.form.choice("Interlude", offered | {_NEW: "Open a new one…"})
        if which.value == _NEW:
            return row(which) if offered else None, forms.opening(self.game, self.form)
        this = Interlude(self.game, which.value)
        pages = {
            "Plan": self._plan,
            "By chat": self._chat,
            "Resolve": self._resolve,
            "End": self._end,
        }
        page = self.form.choice("Step", list(pages), spread=True)
        state = badge(f"{spoken(this.length)}, {'ended' if this.ended else 'open'}")
        return row(which, page, state), pages[page.value](
            this, play, plans.plan_of(play, this.name)
        )

    def _latest(self, interlude: Interlude, *moves: str) -> Entry | None:
        """The result, if it is of one of these moves in this interlude, or a ruling on one."""
        if not isinstance(entry := self.result, Entry):
            return None
        about = entry._record.facts.get("_ruling_on") or entry._record.facts.get("_stunt_on")
        record = self.game._journal[about or entry.number]
        ours = plans.interlude_of(record.arguments.get("interlude", "")).keys
        fits = record.move.removeprefix("interlude.") in moves
        return entry if fits and ours == plans.interlude_of(interlude.name).keys else None

    def _plan(self, this: Interlude, play: Play, plan: Plan) -> Part:
        if this.ended:
            return this
        chart = schedules.chart(plan, this.length, schedules.aboard(play, this.name, plan))
        rows = [
            (
                listed(each.who),
                each.label,
                figure(each.hours),
                schedules.prospects(play, each),
                self._changes(this, each),
            )
            for each in plan
        ]
        return (
            forms.declaring(this, play, self.form),
            Card("Who does what", (chart, *schedules.to_bear_in_mind(play, plan))),
            table(("Who", "Activity", "Hours", "Test", ""), rows) if rows else None,
        )

    def _changes(self, this: Interlude, each: Activity) -> Part:
        if each.status != "declared":
            return badge(each.status.capitalize())
        withdraw = partial(this.withdraw, each.who, each.name, target=each.step or each.aim)
        change = partial(forms.redraft, self.form, each)
        return (
            button("Change", change, name=f"Change {each.title}"),
            button("Withdraw", withdraw, name=f"Withdraw {each.title}"),
        )

    def _chat(self, this: Interlude, play: Play, plan: Plan) -> Part:
        report = section("Tell them the results", _copyables("Results", this.report()))
        if this.ended:
            return report
        replies = self.form.text("Replies", lines=7, hint="Ada: working 2 days, recovering 16h")

        def read() -> object:
            entry = this.paste(replies.value)
            self.form.put("Replies", "\n".join(fault["text"] for fault in entry.refused))
            return entry

        paste = section(
            "Paste what they answer",
            replies,
            row(
                button("Read replies", read, "primary"), words("Lines not used stay here.", "quiet")
            ),
        )
        resolved = any(each.status != "declared" for each in plan)
        return (
            columns(section("Ask the players", _copyables("Request", this.ask())), paste),
            self._latest(this, "paste"),
            report if resolved else None,
        )

    def _resolve(self, this: Interlude, play: Play, plan: Plan) -> Part:
        waiting = [each for each in plan if each.is_open]
        result = self.outcome(None) if self._latest(this, "resolve", "drop") else None
        if not waiting:
            done = "Everything is resolved." if plan else "Nothing is declared yet."
            return result or (this if plan else None), empty(done)
        everything = row(
            button("Resolve all", this.resolve), words(f"{len(waiting)} to go", "quiet")
        )
        tiles = [self._tile(this, play, each) for each in sorted(waiting, key=lambda a: not a.test)]
        return columns([everything, tiles], result or empty("Results show here."))

    def _tile(self, this: Interlude, play: Play, each: Activity) -> Part:
        which, target = (each.who, each.name), each.step or each.aim
        fields, dice = self.hands(filter(each.rolls_left, each.who), f"dice/{each.key}")

        def resolve() -> object:
            return this.resolve(*which, target=target, dice=dice())

        verb, drop = "Roll" if each.test else "Resolve", partial(this.drop, *which, target=target)
        return tile(
            each.title,
            words(schedules.prospects(play, each), "quiet") if each.test else None,
            row(
                fields,
                button(verb, resolve, "primary", name=f"{verb} {each.title}"),
                button("Drop", drop, name=f"Drop {each.title}"),
            ),
            aside=badge(f"{each.progress} of {each.threshold}") if each.threshold else None,
        )

    def _end(self, this: Interlude, play: Play, plan: Plan) -> Part:
        if this.ended:
            return forms.troubles(self.game, play, self.form, this.name), this.preview()
        if endings.unrolled(plan):
            end = button("Drop those tests and end", partial(this.end, drop=True), "danger")
        else:
            end = button("End the interlude", this.end, "primary")
        return row(end), this.preview()


def _copyables(label: str, messages: Messages) -> Part:
    count = len(messages)
    return [
        copyable(f"{label}, {number} of {count}" if count > 1 else label, text)
        for number, text in enumerate(messages, 1)
    ]
