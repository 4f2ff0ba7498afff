"""Widgets. They hold no rules: all that a button does, a line of Python does."""
