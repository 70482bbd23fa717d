"""`wuglab validate`."""

from pathlib import Path
from typing import Annotated, Unpack

import typer
from typer import Argument, Option

from wuglab.cli import options, output
from wuglab.data.options import ReadKeywords

app = typer.Typer()


@app.command()
@options.reads_lexicon
def validate(
    lexicon: options.Lexicon,
    gold: Annotated[Path, Argument(metavar="GOLD", help="A table of lemma, form, and reg or irreg.")],
    tags: Annotated[
        str | None, Option("--tags", metavar="TAGS", help="The cell of the gold forms, if GOLD has no tags.")
    ] = None,
    model: options.Model = "transducer",
    out: options.Out = None,
    seed: options.Seed = 0,
    device: options.Device = "cpu",
    json: options.Json = False,
    xlsx: options.Xlsx = False,
    **reading: Unpack[ReadKeywords],
) -> None:
    """Compare a model's irregularity scores with forms labelled regular or irregular."""
    from wuglab.studies.judgements.validate import validate

    result = validate(
        lexicon, gold, tags=tags, model=model, out=out, seed=seed, device=device, xlsx=xlsx, **reading
    )
    if json:
        output.print_json(result.summary)
    else:
        output.print_table(result.figures)
