"""`wuglab check`."""

from typing import Unpack

import typer

import wuglab
from wuglab.cli import output
from wuglab.cli.options import Json, Lexicon, command
from wuglab.data.options import ReadKeywords

app = typer.Typer()


@command(app)
def check(lexicon: Lexicon, json: Json = False, **options: Unpack[ReadKeywords]) -> None:
    """Count a lexicon's lexemes and forms, and show what is odd in it."""
    result = wuglab.check(lexicon, **options)
    if json:
        output.print_json(result.summary)
    else:
        output.print_table(result.overview, result.summary["lexicon"])
