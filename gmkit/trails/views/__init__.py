"""Other ways to look at a trail: as scenes, as a graph, and one step in words."""
