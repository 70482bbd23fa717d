"""`wuglab fill` and `wuglab audit`, for people who build lexicons."""

import logging
import sys
from typing import Unpack

import typer

import wuglab
from wuglab.cli import output
from wuglab.cli.options import Json, Lexicon, command
from wuglab.studies.audit.options import AuditOptions
from wuglab.studies.inflection.options import FillOptions

app = typer.Typer()
log = logging.getLogger(__name__)

_SHOWN = 20


@command(app, out={"unset": "NAME-fill"})
def fill(lexicon: Lexicon, json: Json = False, **options: Unpack[FillOptions]) -> None:
    """Guess the missing forms of a lexicon, and say which ones to ask a speaker for."""
    from wuglab.results.folder import default_folder

    options["out"] = out = options["out"] or default_folder(lexicon, "fill")
    result = wuglab.fill(lexicon, **options)
    log.info("%s", result.headline())
    if json:
        output.print_json(result.summary)
    elif len(result.elicit):
        output.print_table(result.elicit.head(_SHOWN // 2), "Ask for these next")
    log.info("Your table with the guesses: %s/%s", out, result.summary["table"])
    output.point_to_report(out)


@command(app, out={"unset": "NAME-audit"})
def audit(lexicon: Lexicon, json: Json = False, **options: Unpack[AuditOptions]) -> None:
    """Find the forms of a lexicon that are probably errors."""
    from wuglab.results.folder import default_folder

    options["out"] = options["out"] or default_folder(lexicon, "audit")
    result = wuglab.audit(lexicon, **options)
    log.info("%s", result.headline())
    if json:
        output.print_json(result.summary)
    elif not sys.stdout.isatty():
        output.print_table(result.suspects)
    elif len(result.suspects):
        output.print_table(result.suspects.head(_SHOWN).drop("pos"), "The likeliest errors")
    output.point_to_report(options["out"])
