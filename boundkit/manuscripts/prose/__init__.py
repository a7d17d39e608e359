"""Read hypotheses from ordinary prose, and say which clauses were not understood."""
