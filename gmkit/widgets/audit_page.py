"""The editor's list of what the audit found."""

from collections.abc import Iterator, Mapping
from functools import partial

from gmkit.cards import Tone
from gmkit.trails.audit import Audit
from gmkit.trails.findings import GRAVE, NOTE, WARNING
from gmkit.widgets.canvas import Canvas
from gmkit.widgets.parts import Part, badge, button, empty, row, section, words

_MOST_FINDINGS = 40
_TONES: Mapping[str, Tone] = {GRAVE: "bad", WARNING: "warning", NOTE: "plain"}


def audit_page(audit: Audit | None, canvas: Canvas) -> Iterator[Part]:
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
