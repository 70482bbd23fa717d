"""A project's lexicon while it is open: how it was read, its grid, and its guesses."""
