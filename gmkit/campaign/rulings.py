"""Rulings on an earlier roll: Fortune on a die, and the GM's overrule."""
