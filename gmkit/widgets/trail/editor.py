"""The trail editor: steps and arrows on the picture, with the audit and the odds beside it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from gmkit.adventure import Adventure
from gmkit.campaign.campaign import Campaign
from gmkit.campaign.mystery.state import has_history
from gmkit.cards import Tone
from gmkit.display.trails import picture_html
from gmkit.editing import Draft
from gmkit.errors import GmkitError, warn
from gmkit.expanse.characters import Character
from gmkit.names import counted
from gmkit.trails.audit.findings import GRAVE, NOTE, WARNING
from gmkit.trails.audit.result import Audit
from gmkit.trails.steps import Step
from gmkit.widgets.toolkit.panel import Panel
from gmkit.widgets.toolkit.parts import Piece, badge, button, drawn, empty, row, section, words
from gmkit.widgets.trail.canvas import Canvas, preparation, reveal_chip, workbench
from gmkit.widgets.trail.file_page import FilePage
from gmkit.widgets.trail.step_form import StepForm


class Editor(Panel[Campaign | None]):
    title = "Editor"

    def __init__(
        self,
        game: Campaign | None,
        adventure: Adventure | None = None,
        party: Sequence[Character] | None = None,
    ) -> None:
        super().__init__(game)
        self._own_party = party
        self.adventure = game.adventure if game else adventure or Adventure("Untitled")
        self._draft = Draft(self.adventure, self._has_history)
        self._canvas = Canvas(self.adventure, self.form, self._leave_page)
        self._file = FilePage(self._draft, self.form, self._canvas, in_play=game is not None)
        self._page = "step"
        """step (or the audit, with none selected), new, link, arrow or file."""
        self._arrow = ("", "")
        self._audit: Audit | None = None
        self._odds: Mapping[str, str] = {}
        self._checked: object = None

    def is_useful(self) -> bool:
        """Steps are written in the terms of The Expanse, so Aim Ten alone has no use for them."""
        return bool(self.adventure.trails or self._party() or not self.adventure.creatures)

    def draw(self) -> Piece:
        canvas = self._canvas
        if not self.adventure.trails:
            name = self.form.text("Name of the trail", hint="e.g. Who gutted the hauler?")
            start = button("Start a trail", lambda: self._start(name.value), "primary")
            return empty("A trail holds the leads, clues and reveals of one mystery."), row(
                name, start
            )
        edit = self._draft.last_edit
        toolbar = canvas.toolbar(
            button("New step", partial(self._open, "new"), pressed=self._page == "new"),
            self._audit_button(),
            button("Undo edit", self._undo, name=f"Undo {edit or 'edit'}", disabled=not edit),
            button("File", partial(self._open, "file"), pressed=self._page == "file"),
            self._save_button(),
        )
        strip = [
            reveal_chip(name, self._odds.get(name, ""), partial(canvas.select, name))
            for name in canvas.trail._wiring.reveals
        ]
        picture = canvas.picture(self._odds, on_arrow=self._arrow_picked)
        return workbench(toolbar, picture, strip, *self._side())

    def still(self) -> Piece:
        return drawn(picture_html(self._canvas.trail)) if self.adventure.trails else self.adventure

    def is_behind(self) -> bool:
        return bool(self.adventure.trails) and self._checked != self._situation()

    def catch_up(self) -> None:
        self._checked = self._situation()
        party = self._party()
        try:
            self._file.compare()
            trail = self._canvas.trail
            self._audit = trail.audit(party)
            self._odds = trail.odds(party)._labels() if party else {}
        except GmkitError:
            self._audit, self._odds = None, {}

    def _party(self) -> tuple[Character, ...]:
        return tuple(self.game._party if self.game else self._own_party or self.adventure.party)

    def _situation(self) -> object:
        trail = self._canvas.trail.name if self.adventure.trails else None
        return preparation(self.adventure), self._party(), trail, self.adventure._source_text

    def _side(self) -> tuple[str, Piece, Piece]:
        step = self._canvas.step
        if results := self._canvas.search_results():
            return "search", results, None
        if self._page == "file":
            return "file", self._file.draw(), None
        if self._page == "new" or not self._canvas.trail.steps:
            return "new", *self._new_step(step)
        if self._page == "arrow":
            unlink = button("Unlink", partial(self._unlink, *self._arrow), "danger")
            return "arrow", section("Arrow", words(" → ".join(self._arrow), "strong"), unlink), None
        if step is None:
            return "audit", audit_page(self._audit, self._canvas), None
        if self._page == "link":
            ask = empty(f"Click the step that {step.name} leads to, or search for it.")
            return "link", (ask, button("Cancel", partial(self._open, "step"))), None
        return f"step/{step.name}", *self._step_page(step)

    def _new_step(self, after: Step | None) -> tuple[Piece, Piece]:
        fields = StepForm(self.form, "new/", self.adventure, None)
        follows = after and self.form.check(f"It follows {after.name}", True, key="new/after")

        def add() -> str:
            keys = {"kind": "clue", "name": "", **fields.changes()}
            step = Step(**keys, after=(after.name,) if after and follows and follows.value else ())
            self._draft.add(self._canvas.trail, step)
            self.form.clear("new/")
            self._canvas.select(step.name)
            return step.name

        def improvise(game: Campaign) -> None:
            game.grant(add())
            if self.adventure._source:
                self._file.save()
            else:
                warn("The step lasts only until the kernel stops. Save the adventure to keep it.")

        found = self.game and button(
            "Add as found", partial(improvise, self.game), name="Add as found, and save"
        )
        return (words("New step", "strong"), fields.main, fields.more), (
            follows,
            row(button("Add step", add, "primary"), found),
        )

    def _step_page(self, step: Step) -> tuple[Piece, Piece]:
        fields, wiring = self._fields(step), self._canvas.trail._wiring
        arrows = {
            "Follows": {name: (name, step.name) for name in wiring.sources[step.name]},
            "Leads to": {name: (step.name, name) for name in wiring.targets[step.name]},
        }
        links = [
            section(title, row(self._unlink_chip(name, *ends[name]) for name in ends))
            for title, ends in arrows.items()
            if ends
        ]
        findings = self._audit._findings if self._audit else ()
        faults = [words(each.message, "warning") for each in findings if each.step == step.name]
        dock = row(
            button("Apply", self._apply, "primary"),
            button("Revert", partial(self.form.clear, "step/")) if fields.changes() else None,
            button("Link to…", partial(self._open, "link")),
            button("Delete", partial(self._delete, step.name), "danger"),
        )
        return (fields.main, faults, links, fields.more), dock

    def _unlink_chip(self, label: str, source: str, target: str) -> Piece:
        action = partial(self._unlink, source, target)
        return button(f"{label} ×", action, "chip", name=f"Unlink {source} from {target}")

    def _save_button(self) -> Piece:
        step = self._canvas.step
        if self._file.is_unsaved or (step and self._fields(step).changes()):
            return button("Save", self._save, "primary")
        return button("Save" if self.is_behind() else "Saved", self._save, name="Save")

    def _audit_button(self) -> Piece:
        findings = self._audit._findings if self._audit else ()
        serious = sum(each.severity != NOTE for each in findings)
        return button(
            f"Audit: {serious}" if serious else "Audit",
            partial(self._canvas.select, None),
            "danger" if self._audit and self._audit.grave else "plain",
            name=f"Audit: {counted(serious, 'problem')}",
            pressed=self._page == "step" and self._canvas.step is None,
        )

    def _fields(self, step: Step) -> StepForm:
        return StepForm(self.form, f"step/{step.name}/", self.adventure, step)

    def _apply(self) -> None:
        """Carry out what is typed about the selected step. Leaving its page does that too."""
        if (step := self._canvas.step) and (changes := self._fields(step).changes()):
            self._canvas.selected = self._draft.change(step.name, **changes).name
        self.form.clear("step/")

    def _leave_page(self, name: str | None) -> None:
        self._apply()
        if self._page == "link" and name and (source := self._canvas.step):
            self._draft.link(source.name, name)
        self._page = "step"

    def _open(self, page: str) -> None:
        self._apply()
        self._page = page

    def _arrow_picked(self, what: str, source: str, target: str) -> None:
        self._open("step")
        if what == "link":
            self._draft.link(source, target)
        else:
            self._page, self._arrow = "arrow", (source, target)

    def _unlink(self, source: str, target: str) -> None:
        self._open("step")
        self._draft.unlink(source, target)

    def _delete(self, name: str) -> None:
        self._draft.remove(name)
        self.form.clear("step/")
        self._canvas.select(None)

    def _undo(self) -> None:
        self._draft.undo()
        self.form.clear("step/")
        self._page = "step"

    def _save(self) -> None:
        self._apply()
        if self.adventure._source:
            self._file.save()
        else:
            self._page = "file"

    def _start(self, name: str) -> None:
        self._draft.name_trail(None, name or self.adventure.title)

    def _has_history(self, name: str) -> bool:
        play = self.game and self.game._view()
        return bool(play and has_history(play, name))


_MOST_FINDINGS = 40
_TONES: Mapping[str, Tone] = {GRAVE: "bad", WARNING: "warning", NOTE: "plain"}


def audit_page(audit: Audit | None, canvas: Canvas) -> Iterator[Piece]:
    """Each finding links to its step."""
    if audit:
        yield section("Audit", words(f"{audit._verdict().capitalize()}. {audit._basis}"))
        for each in audit._findings[:_MOST_FINDINGS]:
            severity = badge(each.severity.capitalize(), _TONES[each.severity])
            step = canvas.trail._find(each.step or "")
            link = step and button(step.name, partial(canvas.select, step.name), "link")
            yield section("", row(severity, link), words(each.message, "quiet"))
        if rest := audit._findings[_MOST_FINDINGS:]:
            yield words(f"trail.audit().table lists these and {len(rest):,} more.", "quiet")
    yield empty("Select a step to change it, or an arrow to unlink it.")
