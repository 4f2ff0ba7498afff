"""A trail as a cell shows it."""
