"""Inequalities between vectors of any dimension, and about classes of functions."""
