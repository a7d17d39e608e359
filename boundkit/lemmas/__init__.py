"""Lemmas from their text: premises into a space, then a search and a proof."""
