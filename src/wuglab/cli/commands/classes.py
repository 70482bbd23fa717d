"""`wuglab classes`."""

import logging
import sys
from typing import Annotated, Unpack

import typer

import wuglab
from wuglab.cli import output
from wuglab.cli.options import Json, Lexicon, command
from wuglab.studies.rules.options import ClassesOptions

app = typer.Typer()
log = logging.getLogger(__name__)

_SHOWN = 30


@command(app)
def classes(
    lexicon: Lexicon,
    productivity: Annotated[
        bool,
        typer.Option("--productivity", help="Print whether each cell's main rule is productive."),
    ] = False,
    json: Json = False,
    **options: Unpack[ClassesOptions],
) -> None:
    """Group lexemes into inflection classes, and test which rules are productive."""
    result = wuglab.classes(lexicon, **options)
    log.info("%s", result.describe())
    verdicts = "The main rule of each cell, by the tolerance principle"
    if json:
        output.print_json(result.summary)
    elif productivity:
        output.print_table(result.productivity, verdicts)
    elif sys.stdout.isatty():
        largest = result.classes.head(_SHOWN).rename({"mean_irregularity": "mean ι"})
        output.print_table(largest, f"The largest classes ({largest.height} of {result.classes.height:,})")
        if result.productivity.height <= _SHOWN:
            output.print_table(result.productivity.drop("pos", "under_subrules"), verdicts)
    else:
        output.print_table(result.classes)
    output.point_to_report(options["out"])
