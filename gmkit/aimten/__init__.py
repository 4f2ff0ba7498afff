"""Aim Ten: creatures, turn order, encounters and rest."""
