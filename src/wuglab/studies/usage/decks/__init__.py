"""`deck`: flash cards and worksheets."""
