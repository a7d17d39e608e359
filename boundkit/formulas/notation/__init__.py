"""Read a lemma and its premises from their text, into trees whose shapes are known."""
