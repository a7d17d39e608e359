"""Premises, built into the values that a search draws wherever their form allows."""
