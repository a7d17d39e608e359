"""Inequalities between real numbers."""
