"""Fights: the order of turns, the arithmetic of attacks, and the wounds."""
