"""Proofs of inequalities with explicit constants: numbers, vectors and classes of functions."""
