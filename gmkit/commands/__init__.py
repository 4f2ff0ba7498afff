"""What only the `gmkit` command uses."""
