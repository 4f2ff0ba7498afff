"""The campaign file, and its backups."""
