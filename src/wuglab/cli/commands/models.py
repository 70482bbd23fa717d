"""`wuglab train`, and the commands that use its model: `inflect`, `score` and `evaluate`."""

from pathlib import Path
from typing import Annotated, Unpack

import typer
from typer import Argument, Option

import wuglab
from wuglab.cli import options, output
from wuglab.data.options import ReadKeywords

app = typer.Typer()

ModelPath = Annotated[Path, Argument(metavar="MODEL", help="A file that `wuglab train` wrote.")]


@app.command()
@options.reads_lexicon
def train(
    lexicon: options.Lexicon,
    out: Annotated[Path, Option("--out", metavar="MODEL", help="The model file to write.")],
    dev: Annotated[str | None, Option(metavar="LEXICON", help="Rows that decide when to stop.")] = None,
    model: options.Model = "transducer",
    ensemble: Annotated[int, Option(min=1, metavar="N", help="Average N models from different seeds.")] = 1,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    device: options.Device = "cpu",
    **reading: Unpack[ReadKeywords],
) -> None:
    """Train a model of inflection on a lexicon, and save it."""
    wuglab.train(
        lexicon, out, dev=dev, model=model, ensemble=ensemble, seed=seed, jobs=jobs, device=device, **reading
    )


@app.command()
@options.reads_lexicon
def inflect(
    model: ModelPath,
    lemma: Annotated[str | None, Argument(metavar="LEMMA", help="A word, real or made up.")] = None,
    tags: Annotated[
        str | None, Argument(metavar="TAGS", help="Such as 'V;PST'. Without them, the whole paradigm.")
    ] = None,
    input: Annotated[Path | None, Option(metavar="FILE", help="A table of lemmas and tags.")] = None,
    pos: Annotated[str | None, Option(metavar="TAG", help="The part of speech of whole paradigms.")] = None,
    top: Annotated[int, Option(metavar="K", help="Give up to K guesses a cell.")] = 1,
    device: options.Device = "cpu",
    **reading: Unpack[ReadKeywords],
) -> None:
    """Guess a form, a whole paradigm, or the forms of a table of cells."""
    result = wuglab.inflect(model, lemma, tags, input=input, pos=pos, top=top, device=device, **reading)
    output.print_table(result.forms)


@app.command()
@options.reads_lexicon
def score(
    model: ModelPath,
    lexicon: options.Lexicon,
    out: options.Out = None,
    xlsx: options.Xlsx = False,
    device: options.Device = "cpu",
    **reading: Unpack[ReadKeywords],
) -> None:
    """Give each form of a lexicon its log probability and irregularity under a model."""
    result = wuglab.score(model, lexicon, out, xlsx=xlsx, device=device, **reading)
    output.print_table(result.cells)


@app.command()
@options.reads_lexicon
def evaluate(
    model: ModelPath,
    lexicon: options.Lexicon,
    json: options.Json = False,
    out: options.Out = None,
    xlsx: options.Xlsx = False,
    device: options.Device = "cpu",
    **reading: Unpack[ReadKeywords],
) -> None:
    """Measure a model's accuracy and edit distance on a lexicon. --out lists its errors."""
    result = wuglab.evaluate(model, lexicon, out, xlsx=xlsx, device=device, **reading)
    if json:
        output.print_json(result.summary)
    else:
        output.print_table(result.figures)
