"""The journal and how a move is made. It knows no game."""
