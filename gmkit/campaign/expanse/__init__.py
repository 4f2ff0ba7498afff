"""The Expanse's scenes."""
