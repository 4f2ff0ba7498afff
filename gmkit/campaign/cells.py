"""Where a call comes from: which cell, which run of it, or a click."""

import sys
from typing import NamedTuple


class Origin(NamedTuple):
    """Outside a kernel, and in front ends that send no cell id, `cell` is None."""

    cell: str | None = None
    run: str | None = None
    click: bool = False


def origin() -> Origin:
    """Read the kernel's current request."""
    ipython = sys.modules.get("IPython")
    kernel = getattr(ipython and ipython.get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel and hasattr(kernel, "get_parent") else {}
    header, cell = request.get("header", {}), (request.get("metadata") or {}).get("cellId")
    click = header.get("msg_type", "").startswith("comm_")
    return Origin(str(cell) if cell else None, header.get("msg_id"), click)
