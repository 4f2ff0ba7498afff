"""Time and the villain's plan: the clock's arithmetic, and events."""
