"""Counterexamples: curves inside the assumptions along which a ratio diverges."""
