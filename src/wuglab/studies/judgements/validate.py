"""`wuglab validate`: does a model's ι agree with people's labels?"""

from dataclasses import asdict
from typing import TYPE_CHECKING, Unpack

import polars as pl

from wuglab.data.lexicon.lexicon import LexiconSource, read_lexicon
from wuglab.data.options import ReadOptions
from wuglab.data.tables.table import TableSource, frame_digest
from wuglab.models import registry
from wuglab.notes import Notes
from wuglab.report.wording import named
from wuglab.results.command import command
from wuglab.results.result import Result
from wuglab.results.signature import signature
from wuglab.scoring import evaluation
from wuglab.studies.judgements import validation
from wuglab.studies.judgements.gold import read_gold
from wuglab.studies.judgements.options import ValidateOptions

if TYPE_CHECKING:
    from wuglab.report.page import Page

log = Notes(__name__)


class ValidateResult(Result):
    """The measures of agreement, also as the one-row table `figures`; `forms` has each gold form's ι."""

    def __init__(
        self, forms: pl.DataFrame, agreement: validation.Agreement, lemmas: int, signature: str, name: str
    ) -> None:
        self._name, self._agreement = name, agreement
        figures = asdict(agreement) | {"training_lemmas": lemmas}
        super().__init__("validate", {"forms": forms}, figures, signature)
        self.auc, self.pearson = agreement.auc, agreement.pearson
        self.spearman, self.spearman_ceiling = agreement.spearman, agreement.spearman_ceiling
        self.forms, self.figures = forms, pl.DataFrame([figures])

    def page(self) -> "Page":
        from wuglab.studies.judgements.validate_report import validation_page

        return validation_page(self._name, self.forms, self._agreement, self.summary["training_lemmas"])


@command
def validate(lexicon: LexiconSource, gold: TableSource, **options: Unpack[ValidateOptions]) -> ValidateResult:
    """Train without the gold lemmas and their relatives, and set each gold form's ι against its label.

    `gold` is a table of lemma, form and reg or irreg. `tags` names the cell of the rows that have no tags.
    """
    model, seed, device = options["model"], options["seed"], options["device"]
    learner = registry.learner(model, device)
    reading = ReadOptions.of(options)
    words = read_lexicon(lexicon, reading)
    with reading.other_file(options["gold_encoding"], "--gold-encoding") as own:
        labelled = read_gold(gold, options["tags"], own)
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
    scored = evaluation.score(validation.fit(registry.for_lexicon(learner, words), train, seed), labelled)
    forms = words.spelling.decode(scored, ["lemma", "form"])
    settings = {
        "model": model,
        "seed": seed,
        "device": None if device == "cpu" else device,
        "segments": words.spelling.segments or None,
    }
    return ValidateResult(
        forms,
        validation.agreement(scored),
        lemmas,
        signature(settings, inputs),
        named(words.name, words.language),
    )
