"""`wuglab validate`: does a model's ι agree with people's labels?"""

import logging
from dataclasses import asdict
from os import PathLike
from typing import Unpack

import polars as pl

from wuglab.data.lexicon.lexicon import LexiconSource, read_lexicon
from wuglab.data.options import ReadKeywords, ReadOptions
from wuglab.data.tables.table import TableSource, frame_digest
from wuglab.models import registry
from wuglab.models.protocol import Learner
from wuglab.results.folder import check_out
from wuglab.results.result import Result
from wuglab.results.signature import signature
from wuglab.scoring import evaluation
from wuglab.studies.judgements import validation
from wuglab.studies.judgements.gold import read_gold

log = logging.getLogger(__name__)


class ValidateResult(Result):
    """The measures of agreement, also as the one-row table `figures`; `forms` has each gold form's ι."""

    def __init__(
        self, forms: pl.DataFrame, agreement: validation.Agreement, lemmas: int, signature: str
    ) -> None:
        figures = asdict(agreement) | {"training_lemmas": lemmas}
        super().__init__("validate", {"forms": forms}, figures, signature)
        self.auc, self.pearson = agreement.auc, agreement.pearson
        self.spearman, self.spearman_ceiling = agreement.spearman, agreement.spearman_ceiling
        self.forms, self.figures = forms, pl.DataFrame([figures])


def validate(
    lexicon: LexiconSource,
    gold: TableSource,
    *,
    tags: str | None = None,
    model: str | Learner = "transducer",
    out: str | PathLike[str] | None = None,
    seed: int = 0,
    device: str = "cpu",
    xlsx: bool = False,
    **reading: Unpack[ReadKeywords],
) -> ValidateResult:
    """Train without the gold lemmas and their relatives, and set each gold form's ι against its label.

    `gold` is a table of lemma, form and reg or irreg. `tags` names the cell of the rows that have no tags.
    """
    learner = registry.learner(model, device)
    check_out(out, "validate", xlsx)
    options = ReadOptions(**reading)
    words, labelled = read_lexicon(lexicon, options), read_gold(gold, tags, options)
    validation.check_labels(labelled)
    labelled = validation.in_cells_of(words.rows, labelled)
    inputs = {"lexicon": words.digest, "gold": frame_digest(labelled)}
    labelled = labelled.with_columns(words.spelling.encode_all(labelled[name]) for name in ("lemma", "form"))

    train = validation.training_rows(words.rows, labelled)
    lemmas = train["lemma"].n_unique()
    log.info(
        "Training on %s of %s lemmas: the others are gold lemmas or their bases, or inflect like another.",
        f"{lemmas:,}",
        f"{words.rows['lemma'].n_unique():,}",
    )
    scored = evaluation.score(validation.fit(learner, train, seed), labelled)
    forms = words.spelling.decode(scored, ["lemma", "form"])
    settings = {
        "model": model,
        "seed": seed,
        "device": None if device == "cpu" else device,
        "segments": words.spelling.segments or None,
    }
    result = ValidateResult(forms, validation.agreement(scored), lemmas, signature(settings, inputs))
    if out is not None:
        result.save(out, xlsx)
    return result
