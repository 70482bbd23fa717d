"""`wuglab predictability`."""

import logging
import sys
from typing import Unpack

import typer

import wuglab
from wuglab.cli import output
from wuglab.cli.options import Json, Lexicon, command
from wuglab.studies.predictability.options import PredictabilityOptions

app = typer.Typer()
log = logging.getLogger(__name__)

_SHOWN = 20


@command(app)
def predictability(lexicon: Lexicon, json: Json = False, **options: Unpack[PredictabilityOptions]) -> None:
    """Measure how well each cell predicts the others, and find the principal parts."""
    result = wuglab.predictability(lexicon, **options)
    log.info("%s", result.describe())
    if json:
        output.print_json(result.summary)
    elif sys.stdout.isatty():
        hardest = result.pairs.sort("entropy", descending=True, nulls_last=True, maintain_order=True)
        shown = hardest.head(_SHOWN).select(
            "predictor", "predicted", "n", "entropy", "p_success", "held_out_accuracy"
        )
        output.print_table(shown, f"The hardest predictions ({len(shown)} of {len(hardest):,})")
    else:
        output.print_table(result.pairs)
    output.point_to_report(options["out"])
