"""How people lay a lexicon out in a table, and how each layout becomes one entry for each form."""
