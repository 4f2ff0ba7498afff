"""The `%%adventure` cell magic."""


def register() -> None:
    """Make `%%adventure` available, if this is IPython."""
