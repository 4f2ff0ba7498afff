"""Reading, running and sharing notebooks."""
