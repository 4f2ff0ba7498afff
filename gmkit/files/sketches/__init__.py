"""Boxes and arrows in."""
