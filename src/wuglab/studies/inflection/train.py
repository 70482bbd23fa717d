"""`wuglab train`: a model to keep."""

from copy import deepcopy
from functools import partial
from os import PathLike
from typing import Unpack

import polars as pl

from wuglab.data.lexicon.lexicon import LexiconSource, read_lexicon
from wuglab.data.options import ReadOptions
from wuglab.execution import Pool
from wuglab.models.protocol import ExactLearner, Learner, State
from wuglab.models.registry import for_lexicon, learner
from wuglab.models.storage import ModelFile
from wuglab.notes import Notes
from wuglab.report.wording import counted
from wuglab.results.command import command
from wuglab.results.signature import signature
from wuglab.scoring.folds import fit_seed
from wuglab.studies.inflection.options import TrainOptions
from wuglab.studies.inflection.seen import fingerprint
from wuglab.studies.inflection.trained import TrainedModel

log = Notes(__name__)


@command
def train(
    lexicon: LexiconSource, out: str | PathLike[str] | None = None, **options: Unpack[TrainOptions]
) -> TrainedModel:
    """Fit a model on every row of a lexicon, and save it as `out` if that is given.

    The rows of `dev` only decide when training stops. An `ensemble` of N models, fitted in parallel from
    different seeds, gives each form the mean of their probabilities.
    """
    model, dev, ensemble = options["model"], options["dev"], options["ensemble"]
    seed, device = options["seed"], options["device"]
    method, reading = learner(model, device), ReadOptions.of(options)
    if isinstance(method, ExactLearner) and (ensemble > 1 or dev is not None):
        log.warning(
            "Nothing in the %s model is random or tuned, so --ensemble and --dev are not used.", model
        )
        ensemble, dev = 1, None

    words = read_lexicon(lexicon, reading)
    spelling = deepcopy(words.spelling)
    with reading.other_file(options["dev_encoding"], "--dev-encoding") as own:
        tuning = None if dev is None else read_lexicon(dev, own, spelling)
    fit = partial(_fit, for_lexicon(method, words), words.rows, tuning.rows if tuning else None)
    with Pool(options["jobs"], tasks=ensemble) as pool:
        members = pool.run(
            [partial(fit, fit_seed(seed, 0, member)) for member in range(ensemble)], "Training"
        )

    cells = words.rows.select("pos", "tags").unique().sort("pos", "tags")
    inputs = {"lexicon": words.digest} | ({"dev": tuning.digest} if tuning else {})
    about = {
        "model": model,
        "signature": signature(
            {"model": model, "ensemble": ensemble, "seed": seed, "device": device}, inputs
        ),
        "spelling": spelling.to_json(),
        "paradigms": dict(cells.group_by("pos", maintain_order=True).agg("tags").rows()),
        "lexemes": fingerprint(words.rows),
    }
    log.info("Trained on %s.", counted(words.rows.height, "row"))
    return TrainedModel(ModelFile(about, members), device)


def _fit(method: Learner, rows: pl.DataFrame, tune: pl.DataFrame | None, seed: int) -> State:
    return method.fit(rows, tune, seed).state()
