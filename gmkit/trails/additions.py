"""Adding a step to a finished trail, so that it can only help."""

from gmkit.trails.steps import Step
from gmkit.trails.wiring import Wiring, wire


def added(wiring: Wiring, step: Step) -> list[Step]:
    """The trail's steps with one more. No other step needs more than it did, or loses an arrow."""
    steps = [
        each.replace(after=wiring.sources[name]) if name in wiring.implied else each
        for name, each in wiring.steps.items()
    ]
    now = wire([*steps, step])
    raised = {name for name in wiring.steps if now.needs[name] > wiring.needs[name]}
    kept = (e.replace(needs=wiring.needs[e.name]) if e.name in raised else e for e in steps)
    return [*kept, step]
