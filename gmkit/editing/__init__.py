"""Checked edits to prep. An edit turns one version of an adventure into the next."""
