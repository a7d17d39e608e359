"""Search for a counterexample to a lemma whose sides are Python functions."""
