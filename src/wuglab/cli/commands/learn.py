"""`wuglab learn`: the learning experiment."""

import logging
from typing import Annotated, Unpack

import typer
from typer import Option

import wuglab
from wuglab.cli import output
from wuglab.cli.options import RESUMES, Json, Treebank, command
from wuglab.studies.learning.options import LearnOptions

app = typer.Typer()
log = logging.getLogger(__name__)


@command(app, out={"help": RESUMES, "unset": "NAME-learn"})
def learn(
    treebank: Treebank,
    paradigms: Annotated[
        str, Option(metavar="LEXICON|opencorpora", help="Where the full paradigms come from.")
    ],
    json: Json = False,
    **options: Unpack[LearnOptions],
) -> None:
    """Test whether each word's commonest form teaches more than its full paradigm."""
    from wuglab.results.folder import default_folder

    options["out"] = options["out"] or default_folder(treebank, "learn")
    result = wuglab.learn(treebank, paradigms, **options)
    if json:
        output.print_json(result.summary)
    else:
        output.print_table(result.rounds)
    log.info("%s", result.describe())
    output.point_to_report(options["out"])
