"""The board and the editor."""
