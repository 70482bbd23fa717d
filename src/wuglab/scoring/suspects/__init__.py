"""Forms that are probably errors in the lexicon, as opposed to irregular."""
