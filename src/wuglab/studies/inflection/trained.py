"""A trained model as users hold it, and loading one from its file."""

from functools import cached_property
from os import PathLike
from pathlib import Path

import polars as pl

from wuglab.data.lexicon.lexicon import Lexicon
from wuglab.data.lexicon.segments import Spelling
from wuglab.data.tags import split_tags
from wuglab.errors import WuglabError
from wuglab.messages import in_python, when_saving
from wuglab.models.analogy.model import AnalogyModel
from wuglab.models.ensemble import Ensemble
from wuglab.models.registry import learner
from wuglab.models.storage import ModelFile, starts_as_model
from wuglab.notes import Notes, listening
from wuglab.options.saving import Place
from wuglab.results.origin import Origin
from wuglab.results.output import Output
from wuglab.results.signature import signature
from wuglab.results.single_file import claim_file, writing
from wuglab.studies.inflection.seen import fingerprint, was_seen

log = Notes(__name__)


class TrainedModel(Output):
    """A model for `inflect`, `score` and `evaluate`.

    `paradigms` has the cells that it was trained on, by part of speech, and `signature` says how.
    """

    def __init__(self, file: ModelFile, device: str = "cpu") -> None:
        super().__init__()
        self._file = file
        self._device = device
        self.name: str = file.about["model"]
        self.signature: str = file.about["signature"]
        self.paradigms: dict[str, list[str]] = file.about["paradigms"]

    @cached_property
    def fitted(self) -> Ensemble:
        restore = learner(self.name, self._device).restore
        return Ensemble([restore(state) for state in self._file.members])

    @cached_property
    def cells(self) -> frozenset[frozenset[str]]:
        """Every set of tags met in training."""
        return frozenset(frozenset(split_tags(cell)) for cells in self.paradigms.values() for cell in cells)

    @cached_property
    def tags(self) -> frozenset[str]:
        """Every tag met in training."""
        return frozenset(tag for cell in self.cells for tag in cell)

    @cached_property
    def digest(self) -> str:
        return self._file.digest()

    def spelling(self) -> Spelling:
        """A new copy each time: new phonemes join a spelling, and no call may affect the next."""
        return Spelling.from_json(self._file.about["spelling"])

    def has_seen(self, lexicon: Lexicon) -> pl.Series:
        """Whether each row's lexeme was in training, or nulls where the file cannot tell.

        Files of 0.2.0 have no list of lexemes. But an analogy model is its training rows, and the signature
        of any model names the very lexicon that it was trained on.
        """
        trained, member = self._file.about.get("lexemes"), self.fitted.members[0]
        if trained is None and isinstance(member, AnalogyModel):
            trained = fingerprint(member.grammar.rows)
        if trained is not None:
            return was_seen(lexicon.rows, trained)
        same = signature({}, {"lexicon": lexicon.digest}).split("|")[-1] in self.signature.split("|")
        return pl.repeat(same or None, lexicon.rows.height, dtype=pl.Boolean, eager=True).alias("seen")

    def result_signature(self, settings: dict[str, object], **inputs: str) -> str:
        """The signature of a result that this model gives."""
        return signature({"model": self.name, **settings}, {"trained": self.digest, **inputs})

    def save(self, path: str | PathLike[str]) -> Path:
        """Write one file. It may replace an older model of the same lexicon, but no other file."""
        with listening(when_saving("file")), writing(path, self.origin, starts_as_model) as draft:
            self._file.write(draft)
        return Path(path).expanduser()

    @classmethod
    def check_out(cls, out: Place, command: str, origin: Origin, xlsx: bool, figures: str | None) -> None:
        claim_file(out, origin, starts_as_model)

    def save_out(self, out: Place, xlsx: bool, figures: str | None) -> Path:
        path = self.save(out)
        log.info("The model is in %s.", path)
        return path

    def __repr__(self) -> str:
        return f"<wuglab model {self.signature}>"


ModelSource = TrainedModel | str | PathLike[str]


def load_model(source: ModelSource, device: str = "cpu") -> TrainedModel:
    """Read a file that `train` wrote. Loading runs no code from the file."""
    if isinstance(source, TrainedModel):
        return source
    file = ModelFile.read(Path(source).expanduser())
    try:
        with listening(in_python({"device": str, "model": str})):
            model = TrainedModel(file, device)
            model.fitted  # noqa: B018 (Restored now, so that a misfit is reported as the file's fault.)
    except (LookupError, RuntimeError, TypeError, ValueError) as error:
        raise WuglabError(f"{source} does not fit this version of wuglab. Train the model again.") from error
    return model
