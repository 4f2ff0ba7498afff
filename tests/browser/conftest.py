from tests.lab import lab  # noqa: F401
