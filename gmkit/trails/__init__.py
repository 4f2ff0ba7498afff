"""Investigation trails, and what can be worked out about them."""
