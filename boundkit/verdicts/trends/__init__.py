"""Whether a ratio keeps growing, and how sure that is."""
