"""`wuglab explain`."""

import logging
import sys
from typing import Annotated, Unpack

import typer
from typer import Argument, Option

from wuglab.cli import options, output
from wuglab.data.options import ReadKeywords

app = typer.Typer()
log = logging.getLogger(__name__)


@app.command()
@options.reads_lexicon
def explain(
    lexicon: options.Lexicon,
    lemma: Annotated[str, Argument(metavar="LEMMA", help="A lemma of the lexicon, or a made-up word.")],
    pos: Annotated[str | None, Option("--pos", metavar="POS", help="Only this part of speech.")] = None,
    top: Annotated[int, Option(min=1, metavar="K", help="Expected forms to show in a cell, at most.")] = 3,
    derived: options.Derived = "separate",
    json: options.Json = False,
    **reading: Unpack[ReadKeywords],
) -> None:
    """Show what the language expects of a word, by which rules, and on whose example."""
    from wuglab.studies.rules.explain import explain

    result = explain(lexicon, lemma, pos=pos, top=top, derived=derived, **reading)
    log.info("%s", result.describe())
    if json:
        output.print_json(result.summary | {"forms": result.forms})
    else:
        title = f"{result.data.lemma} (✓ attested)" if result.known else result.data.lemma
        output.print_table(result.paradigm() if sys.stdout.isatty() else result.forms, title)
