"""Training a model to keep, and loading it again."""

from copy import deepcopy
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import Unpack

import polars as pl

from wuglab.data.lexicon.lexicon import LexiconSource, read_lexicon
from wuglab.data.lexicon.segments import Spelling
from wuglab.data.options import ReadOptions
from wuglab.data.tags import split_tags
from wuglab.errors import WuglabError
from wuglab.execution import Pool
from wuglab.models.ensemble import Ensemble
from wuglab.models.protocol import ExactLearner, Learner, Model, State
from wuglab.models.registry import learner
from wuglab.models.storage import ModelFile, claim_model_file
from wuglab.notes import Note, Notes
from wuglab.report.wording import counted
from wuglab.results.command import command
from wuglab.results.signature import signature
from wuglab.scoring.folds import fit_seed
from wuglab.studies.inflection.options import TrainOptions

log = Notes(__name__)


class TrainedModel:
    """A model for `inflect`, `score` and `evaluate`.

    `paradigms` has the cells that it was trained on, by part of speech, and `signature` says how.
    """

    def __init__(self, file: ModelFile, device: str = "cpu") -> None:
        self.notes: list[Note] = []
        self._file = file
        self._device = device
        self.name: str = file.about["model"]
        self.signature: str = file.about["signature"]
        self.paradigms: dict[str, list[str]] = file.about["paradigms"]

    @cached_property
    def fitted(self) -> Model:
        restore = learner(self.name, self._device).restore
        return Ensemble([restore(state) for state in self._file.members])

    @cached_property
    def tags(self) -> frozenset[str]:
        """Every tag met in training."""
        return frozenset(
            tag for cells in self.paradigms.values() for cell in cells for tag in split_tags(cell)
        )

    @cached_property
    def digest(self) -> str:
        return self._file.digest()

    def spelling(self) -> Spelling:
        """A new copy each time: new phonemes join a spelling, and no call may affect the next."""
        return Spelling.from_json(self._file.about["spelling"])

    def save(self, path: str | PathLike[str]) -> Path:
        """Write one file. It may replace an older model, but no other file."""
        path = Path(path).expanduser()
        self._file.write(path)
        return path

    def __repr__(self) -> str:
        return f"<wuglab model {self.signature}>"


ModelSource = TrainedModel | str | PathLike[str]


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
    if out is not None:
        claim_model_file(Path(out).expanduser())

    words = read_lexicon(lexicon, reading)
    spelling = deepcopy(words.spelling)
    tuning = None if dev is None else read_lexicon(dev, reading, spelling)
    fit = partial(_fit, method, words.rows, tuning.rows if tuning else None)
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
    }
    trained = TrainedModel(ModelFile(about, members), device)
    if out is not None:
        log.info("Trained on %s. The model is in %s.", counted(words.rows.height, "row"), trained.save(out))
    return trained


def load_model(source: ModelSource, device: str = "cpu") -> TrainedModel:
    """Read a file that `train` wrote. Loading runs no code from the file."""
    if isinstance(source, TrainedModel):
        return source
    file = ModelFile.read(Path(source).expanduser())
    try:
        model = TrainedModel(file, device)
        model.fitted  # noqa: B018 (Restored now, so that a misfit is reported as the file's fault.)
    except (LookupError, RuntimeError, TypeError, ValueError) as error:
        raise WuglabError(f"{source} does not fit this version of wuglab. Train the model again.") from error
    return model


def _fit(method: Learner, rows: pl.DataFrame, tune: pl.DataFrame | None, seed: int) -> State:
    return method.fit(rows, tune, seed).state()
