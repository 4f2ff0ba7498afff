"""Odds as a cell shows them."""
