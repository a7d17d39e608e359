"""Proofs: rates become linear inequalities between logarithms, which are refuted case by case."""
