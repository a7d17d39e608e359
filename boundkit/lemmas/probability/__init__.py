"""Probabilities and expectations: written out exactly where that is possible, and else sampled."""
