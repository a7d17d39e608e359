"""Put each line to the lemma engine, and decide what its answer may be taken to mean."""
