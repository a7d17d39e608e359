"""The search for a counterexample, with whole populations in floating point."""
