"""Aim Ten: creatures, their memories, and turn order. A `Campaign` runs its encounters."""

from gmkit.aimten.creatures import Creature
from gmkit.aimten.memories import Memory
from gmkit.aimten.order import turn_order

__all__ = ["Creature", "Memory", "turn_order"]
