"""Rows and columns in."""
