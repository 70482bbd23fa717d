"""One module a command or family of commands; each has a Typer `app`."""
