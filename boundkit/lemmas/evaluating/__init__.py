"""One walk over a lemma's trees, in floats, in floats with error bounds, or exactly."""
