"""A sample, arranged by setting and direction, with its ratios to the bound."""
