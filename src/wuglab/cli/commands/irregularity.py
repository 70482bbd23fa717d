"""`wuglab irregularity` and `wuglab study`, which share most of their options."""

import logging
import sys
from typing import Annotated, Unpack

import typer
from typer import Argument

import wuglab
from wuglab.cli import output
from wuglab.cli.options import RESUMES, Json, Lexicon, command
from wuglab.studies.irregularity.options import IrregularityOptions, StudyOptions

app = typer.Typer()
log = logging.getLogger(__name__)


@command(app, out={"help": RESUMES, "unset": "NAME-irregularity"})
def irregularity(lexicon: Lexicon, json: Json = False, **options: Unpack[IrregularityOptions]) -> None:
    """Score how irregular every form and lexeme of a language is."""
    from wuglab.results.folder import default_folder

    options["out"] = options["out"] or default_folder(lexicon, "irregularity")
    result = wuglab.irregularity(lexicon, **options)
    log.info("%s", result.describe())
    if json:
        output.print_json(result.summary)
    elif sys.stdout.isatty():
        for title, table in result.lists().items():
            output.print_table(table, title)
    else:
        output.print_table(result.tables["ranking"])
    output.point_to_report(options["out"])


@command(app, out={"help": RESUMES, "unset": "wuglab-study"})
def study(
    lexicons: Annotated[
        list[str] | None,
        Argument(metavar="LEXICON...", help="Files named after their languages, or UniMorph codes."),
    ] = None,
    json: Json = False,
    **options: Unpack[StudyOptions],
) -> None:
    """Test whether irregularity goes with frequency across many languages."""
    from wuglab.results.folder import DefaultFolder

    options["out"] = options["out"] or DefaultFolder("wuglab-study")
    result = wuglab.study(lexicons or [], **options)
    if json:
        output.print_json(result.summary)
    else:
        shown = ["language", "lexemes", "accuracy", "mean_irregularity", "form_r", "lexeme_r"]
        output.print_table(result.languages.select(shown))
    log.info("%s", result.describe())
    output.point_to_report(options["out"])
