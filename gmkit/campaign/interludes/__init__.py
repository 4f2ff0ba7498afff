"""Interludes: downtime that is opened, declared, resolved and ended."""
