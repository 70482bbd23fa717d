"""`wuglab train`, and the commands that use its model: `inflect`, `score` and `evaluate`."""

import sys
from pathlib import Path
from typing import Annotated, Unpack

import typer
from typer import Argument, Option

import wuglab
from wuglab.cli import output
from wuglab.cli.options import Json, Lexicon, command
from wuglab.options.saving import Folder
from wuglab.studies.inflection.options import InflectOptions, ScoreOptions, TrainOptions

app = typer.Typer()

ModelPath = Annotated[Path, Argument(metavar="MODEL", help="A file that `wuglab train` wrote.")]


class _Scoring(Folder, ScoreOptions, total=False):
    pass


@command(app)
def train(
    lexicon: Lexicon,
    out: Annotated[Path, Option("--out", metavar="MODEL", help="The model file to write.")],
    **options: Unpack[TrainOptions],
) -> None:
    """Train a model of inflection on a lexicon, and save it."""
    wuglab.train(lexicon, out, **options)


@command(app)
def inflect(
    model: ModelPath,
    lemma: Annotated[str | None, Argument(metavar="LEMMA", help="A word, real or made up.")] = None,
    tags: Annotated[
        str | None, Argument(metavar="TAGS", help="Such as 'V;PST'. Without them, the whole paradigm.")
    ] = None,
    **options: Unpack[InflectOptions],
) -> None:
    """Guess a form, a whole paradigm, or the forms of a table of cells."""
    result = wuglab.inflect(model, lemma, tags, **options)
    output.print_table(result.forms)


@command(app)
def score(model: ModelPath, lexicon: Lexicon, **options: Unpack[_Scoring]) -> None:
    """Give each form of a lexicon its log probability and irregularity under a model."""
    result = wuglab.score(model, lexicon, **options)
    output.print_table(result.cells)


@command(app)
def evaluate(model: ModelPath, lexicon: Lexicon, json: Json = False, **options: Unpack[_Scoring]) -> None:
    """Measure a model's accuracy and edit distance on a lexicon. --out lists its errors."""
    result = wuglab.evaluate(model, lexicon, **options)
    if json:
        output.print_json(result.summary)
    else:
        output.print_table(result.groups if sys.stdout.isatty() else result.figures)
