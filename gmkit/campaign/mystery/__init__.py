"""Trails in play."""
