"""`wuglab validate`."""

from pathlib import Path
from typing import Annotated, Unpack

import typer
from typer import Argument

import wuglab
from wuglab.cli import output
from wuglab.cli.options import Json, Lexicon, command
from wuglab.studies.judgements.options import ValidateOptions

app = typer.Typer()


@command(app)
def validate(
    lexicon: Lexicon,
    gold: Annotated[
        Path, Argument(metavar="GOLD", help="A table of lemma, form, and reg, irreg or a rating.")
    ],
    json: Json = False,
    **options: Unpack[ValidateOptions],
) -> None:
    """Compare a model's irregularity scores with labels (regular or irregular) or with ratings."""
    result = wuglab.validate(lexicon, gold, **options)
    if json:
        output.print_json(result.summary)
    else:
        output.print_table(result.figures)
