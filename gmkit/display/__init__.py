"""Pure functions from values to cards, pictures and chat text."""

# Importing a module registers the values that it draws.
from gmkit.display import odds, trails  # noqa: F401
from gmkit.display.cards import render

__all__ = ["render"]
