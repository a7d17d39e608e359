"""Prove or refute ≲ between rates."""
