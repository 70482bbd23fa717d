"""`wuglab nonce` and `wuglab rate`."""

import logging
import sys
from pathlib import Path
from typing import Annotated, Unpack

import typer
from typer import Argument

import wuglab
from wuglab.cli import output
from wuglab.cli.options import Json, Lexicon, command
from wuglab.studies.judgements.options import NonceOptions, RateOptions

app = typer.Typer()
log = logging.getLogger(__name__)


@command(app)
def nonce(lexicon: Lexicon, json: Json = False, **options: Unpack[NonceOptions]) -> None:
    """Make up words for a wug test, with their regular and irregular forms."""
    result = wuglab.nonce(lexicon, **options)
    log.info("%s", result.describe())
    if json:
        output.print_json(result.summary | {"items": result.items})
    elif sys.stdout.isatty():
        output.print_table(result.words.select("lemma", "group", "regular", "irregular"))
        output.print_table(result.groups, "The means of the groups")
    else:
        output.print_table(result.items)
    output.point_to_report(options["out"])


@command(app)
def rate(
    lexicon: Lexicon,
    items: Annotated[
        Path,
        Argument(metavar="ITEMS", help="A table of lemma and form, perhaps with rating and participant."),
    ],
    json: Json = False,
    **options: Unpack[RateOptions],
) -> None:
    """Score the forms of made-up words, and compare the scores with speakers' ratings."""
    result = wuglab.rate(lexicon, items, **options)
    log.info("%s", result.describe())
    if json:
        output.print_json(result.summary | {"correlations": result.correlations})
    elif not sys.stdout.isatty():
        output.print_table(result.items)
    elif result.data.measure:
        figures = result.correlations
        shown = figures.filter((figures["model"] == "predicted") | figures["by"].is_null())
        output.print_table(shown.select(column for column in shown if column.count()))
    else:
        output.print_table(result.forms)
    output.point_to_report(options["out"])
