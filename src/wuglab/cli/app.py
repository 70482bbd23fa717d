"""The `wuglab` program: gathers the commands, and turns notes and mistakes into plain messages."""

import logging
import pkgutil
import sys
from importlib import import_module
from typing import Annotated

import typer

from wuglab.cli import commands
from wuglab.cli.help import ProgramHelp
from wuglab.errors import WuglabError
from wuglab.messages import on_command_line
from wuglab.notes import listening
from wuglab.version import __version__

# The help is plain text, since loading Rich would double its time.
app = typer.Typer(
    cls=ProgramHelp,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    epilog="To begin, try `wuglab explain example swing`, or `wuglab serve` to work in your browser. "
    "`wuglab COMMAND --help` lists a command's options.",
)
for module in pkgutil.iter_modules(commands.__path__):
    app.add_typer(import_module(f"{commands.__name__}.{module.name}").app)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"wuglab {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Measure inflectional morphology: which words are irregular, which forms people use,
    and what is missing or wrong in a lexicon.
    """


def main(arguments: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    notes = logging.getLogger("wuglab")
    notes.handlers = [logging.StreamHandler()]
    notes.setLevel(logging.INFO)
    try:
        with listening(on_command_line):
            app(arguments, prog_name="wuglab")
    except (WuglabError, OSError) as error:
        print(f"wuglab: {error}", file=sys.stderr)
        sys.exit(2)
