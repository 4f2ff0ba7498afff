"""Dice: notation, throws and exact distributions."""
