"""Exact terms in a normal form, with their calculus. Every operation is bounded in size."""
