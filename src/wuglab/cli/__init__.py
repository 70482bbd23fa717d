"""The command line: options, one API call, terminal output."""
