"""Results that are read by a step's name."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from gmkit.names import fold, name_of, unknown
from gmkit.trails.steps import Step

V = TypeVar("V")


class ByStep(Mapping[str, V]):
    """It takes a step, or its present or former name however that is typed."""

    def __init__(self, noun: str, values: Iterable[tuple[Step, V]]) -> None:
        pairs = list(values)
        self._noun = noun
        self._values = {step.name: value for step, value in pairs}
        self._names = {fold(old): step.name for step, _ in pairs for old in (*step.was, step.name)}

    def __getitem__(self, step: str | Step) -> V:
        if step not in self:
            raise unknown(self._noun, name_of(step), self._values)
        return self._values[self._names[fold(name_of(step))]]

    def get(self, step: str | Step, default: Any = None) -> Any:
        """A step's value, or `default` if there is no such step."""
        return self[step] if step in self else default  # noqa: SIM401

    def __contains__(self, step: object) -> bool:
        return fold(name_of(step)) in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)
