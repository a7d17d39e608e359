"""Test the statements and proofs of a LaTeX manuscript."""
