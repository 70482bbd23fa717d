"""`wuglab fill`: complete a lexicon that has holes."""
