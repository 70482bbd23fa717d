"""`wuglab check`."""

from typing import Unpack

import typer

from wuglab.cli import options, output
from wuglab.data.options import ReadKeywords

app = typer.Typer()


@app.command()
@options.reads_lexicon
def check(lexicon: options.Lexicon, json: options.Json = False, **reading: Unpack[ReadKeywords]) -> None:
    """Count a lexicon's lexemes and forms, and show what is odd in it."""
    from wuglab.studies.audit.check import check

    result = check(lexicon, **reading)
    if json:
        output.print_json(result.summary)
    else:
        output.print_table(result.overview, result.summary["lexicon"])
