"""Prep in Markdown: a page, a folder of notes, or a canvas that shows some."""
