"""The playtest: an adventure played many times over, with its clock and its events."""
