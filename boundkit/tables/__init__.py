"""`bk.check`: a user's table, turned into a sample and judged."""
