"""Languages, word lists, and how a form is matched to its frequency."""
