"""The Expanse's panels."""
