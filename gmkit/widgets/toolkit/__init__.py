"""How any panel is drawn."""
