"""What the GM reads before the next evening. Nothing here is a move."""
