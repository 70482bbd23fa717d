"""`wuglab explain`."""

import logging
import sys
from typing import Annotated, Unpack

import typer
from typer import Argument

import wuglab
from wuglab.cli import output
from wuglab.cli.options import Json, Lexicon, command
from wuglab.studies.rules.options import ExplainOptions

app = typer.Typer()
log = logging.getLogger(__name__)


@command(app)
def explain(
    lexicon: Lexicon,
    lemma: Annotated[str, Argument(metavar="LEMMA", help="A lemma of the lexicon, or a made-up word.")],
    json: Json = False,
    **options: Unpack[ExplainOptions],
) -> None:
    """Show which forms to expect of a word, by which rules, and which words follow those rules."""
    result = wuglab.explain(lexicon, lemma, **options)
    log.info("%s", result.describe())
    if json:
        output.print_json(result.summary | {"forms": result.forms})
    else:
        title = f"{result.data.lemma} (✓ attested)" if result.known else result.data.lemma
        output.print_table(result.paradigm() if sys.stdout.isatty() else result.forms, title)
