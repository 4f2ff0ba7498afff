"""Actors that Foundry VTT exports."""
