"""The moves of Aim Ten's encounters, and what they keep in the journal."""
