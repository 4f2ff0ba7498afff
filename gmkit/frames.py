"""DataFrames whose columns have the right types even when there are no rows."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd


def frame(
    columns: Mapping[str, Sequence[str]], rows: Iterable[Sequence[object]], index: str | None = None
) -> "pd.DataFrame":
    """A table. Each column has a dtype's name, or a tuple of its categories."""
    import pandas as pd

    types: dict[str, Any] = {
        name: kind if isinstance(kind, str) else pd.CategoricalDtype(list(kind))
        for name, kind in columns.items()
    }
    table = pd.DataFrame(list(rows), columns=list(columns), dtype=object).astype(types)
    return table.set_index(index) if index else table
