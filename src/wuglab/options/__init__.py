"""Options, each declared once for the Python function, the command line and a form."""
