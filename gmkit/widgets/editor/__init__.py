"""The editor: a page for each part of an adventure, with forms that are built from the models."""
