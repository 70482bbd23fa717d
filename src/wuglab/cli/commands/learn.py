"""`wuglab learn`: the learning experiment."""

import logging
from pathlib import Path
from typing import Annotated, Unpack

import typer
from typer import Option

from wuglab.cli import options, output
from wuglab.data.options import ReadKeywords

app = typer.Typer()
log = logging.getLogger(__name__)


@app.command()
@options.reads_lexicon
def learn(
    treebank: options.Treebank,
    paradigms: Annotated[
        str, Option(metavar="LEXICON|opencorpora", help="Where the full paradigms come from.")
    ],
    out: Annotated[
        Path | None, Option(metavar="DIR", help=options.RESUMES, show_default="NAME-learn")
    ] = None,
    model: options.Model = "seq2seq",
    rounds: Annotated[int, Option(min=1, metavar="N", help="At most this many rounds.")] = 54,
    step: Annotated[int, Option(min=1, metavar="N", help="Lexemes that a round adds, and tests on.")] = 100,
    arms: Annotated[
        str, Option(metavar="LIST", help="The paper's arms are single and full; the others are controls.")
    ] = "single,full,random,cut",
    seeds: Annotated[int, Option(min=1, metavar="N", help="Run with this many seeds, from --seed on.")] = 1,
    every: Annotated[
        int, Option(min=1, metavar="N", help="Run the controls and further seeds only in every Nth round.")
    ] = 1,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    device: options.Device = "cpu",
    scheduler: options.Scheduler = None,
    json: options.Json = False,
    xlsx: options.Xlsx = False,
    figures: options.Figures = None,
    treebank_encoding: Annotated[
        str, Option(metavar="NAME", help="Encoding of the treebank; --encoding is the lexicon's.")
    ] = "utf-8",
    **reading: Unpack[ReadKeywords],
) -> None:
    """Test whether each word's commonest form teaches more than its full paradigm."""
    from wuglab.results.folder import default_folder
    from wuglab.studies.learning.learn import learn

    out = out or default_folder(treebank, "learn")
    result = learn(
        treebank, paradigms, out=out, model=model, rounds=rounds, step=step, arms=arms, seeds=seeds,
        every=every, seed=seed, jobs=jobs, device=device, scheduler=scheduler, xlsx=xlsx, figures=figures,
        treebank_encoding=treebank_encoding, **reading,
    )  # fmt: skip
    if json:
        output.print_json(result.summary)
    else:
        output.print_table(result.rounds)
    log.info("%s", result.describe())
    output.point_to_report(out)
