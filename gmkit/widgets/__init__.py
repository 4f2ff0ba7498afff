"""The GM screen.

A panel describes itself in Python as a tree of `parts`, and one front end, in `static/`, draws
any such tree. Panels hold no rules: a button makes the move that a line of Python would.
"""
