"""Arithmetic on nodes and coins. It knows no game."""
