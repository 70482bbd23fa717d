"""`wuglab classes`."""

import logging
import sys
from typing import Annotated, Unpack

import typer

from wuglab.cli import options, output
from wuglab.data.options import ReadKeywords

app = typer.Typer()
log = logging.getLogger(__name__)

_SHOWN = 30


@app.command()
@options.reads_lexicon
def classes(
    lexicon: options.Lexicon,
    out: options.Out = None,
    productivity: Annotated[
        bool,
        typer.Option("--productivity", help="Print the verdict on each cell's main rule, not the classes."),
    ] = False,
    derived: options.Derived = "separate",
    json: options.Json = False,
    xlsx: options.Xlsx = False,
    figures: options.Figures = None,
    **reading: Unpack[ReadKeywords],
) -> None:
    """Group lexemes into inflection classes, and test which rules are productive."""
    from wuglab.studies.rules.classes import classes

    result = classes(lexicon, out=out, derived=derived, xlsx=xlsx, figures=figures, **reading)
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
    output.point_to_report(out)
