"""One party on one trail."""
