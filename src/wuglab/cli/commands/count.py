"""`wuglab count`."""

from pathlib import Path
from typing import Annotated, Unpack

import typer

import wuglab
from wuglab.cli import output
from wuglab.cli.options import command
from wuglab.studies.counting.options import CountOptions

app = typer.Typer()


@command(app)
def count(
    corpora: Annotated[
        list[str],
        typer.Argument(
            metavar="CORPUS...", help="Wikipedia XML dumps, plain text or CoNLL-U; files or folders."
        ),
    ],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The list, such as deu.tsv or deu.tsv.gz.")
    ] = None,
    **options: Unpack[CountOptions],
) -> None:
    """Make a frequency list from a corpus."""
    result = wuglab.count(corpora, out, **options)
    if out is None:
        output.print_table(result.counts)
