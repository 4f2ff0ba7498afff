"""Play: the journal, the state that it adds up to, and the moves that extend it."""
