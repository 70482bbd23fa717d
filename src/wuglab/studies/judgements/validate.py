"""`wuglab validate`: does a model's ι agree with people's labels?"""

from contextlib import suppress
from dataclasses import asdict
from typing import TYPE_CHECKING, Unpack

import polars as pl

from wuglab.data.lexicon.lexicon import LexiconSource, read_lexicon
from wuglab.data.options import ReadOptions
from wuglab.data.tables.table import TableSource, frame_digest
from wuglab.errors import WuglabError
from wuglab.models import registry
from wuglab.models.protocol import ROW
from wuglab.notes import Notes
from wuglab.report.wording import named
from wuglab.results.command import command
from wuglab.results.result import Result
from wuglab.results.signature import signature
from wuglab.scoring import evaluation
from wuglab.studies.judgements import validation
from wuglab.studies.judgements.gold import NoLabelsError, read_gold
from wuglab.studies.judgements.options import ValidateOptions
from wuglab.studies.judgements.rating.comparison import Ratings, compare, model_name
from wuglab.studies.judgements.rating.items import Items, in_lexicon, read_items

if TYPE_CHECKING:
    from wuglab.report.page import Page

log = Notes(__name__)


class ValidateResult(Result):
    """The measures of agreement, also as the one-row table `figures`; `forms` has each gold form's ι."""

    def __init__(
        self,
        forms: pl.DataFrame,
        agreement: validation.Agreement | Ratings,
        lemmas: int,
        signature: str,
        name: str,
    ) -> None:
        self._name, self._agreement = name, agreement
        figures = agreement.overall if isinstance(agreement, Ratings) else asdict(agreement)
        figures |= {"training_lemmas": lemmas}
        super().__init__("validate", {"forms": forms}, figures, signature)
        self.auc, self.pearson = figures.get("auc"), figures["pearson"]
        self.spearman, self.spearman_ceiling = figures["spearman"], figures.get("spearman_ceiling")
        self.forms, self.figures = forms, pl.DataFrame([figures])

    def page(self) -> "Page":
        from wuglab.studies.judgements.rating.report import rate_page
        from wuglab.studies.judgements.validate_report import validation_page

        if isinstance(self._agreement, Ratings):
            return rate_page(self._agreement)
        return validation_page(self._name, self.forms, self._agreement, self.summary["training_lemmas"])


@command
def validate(lexicon: LexiconSource, gold: TableSource, **options: Unpack[ValidateOptions]) -> ValidateResult:
    """Train without the gold lemmas and their relatives, and set each gold form's ι against its label.

    `gold` is a table of lemma, form and reg or irreg, or else a graded `rating`, which falls as ι rises.
    `tags` names the cell of the rows that have no tags.
    """
    model, seed, device = options["model"], options["seed"], options["device"]
    learner = registry.learner(model, device)
    reading = ReadOptions.of(options)
    words = read_lexicon(lexicon, reading)
    with reading.other_file(options["gold_encoding"], "--gold-encoding") as own:
        given = _read(gold, options["tags"], own)
    if isinstance(given, Items):
        rated = in_lexicon(given, words, options["tags"]).drop("row")
        labelled, digest = rated.select(ROW).unique().sort(ROW), frame_digest(rated)
    else:
        validation.check_labels(given)
        labelled = validation.in_cells_of(words.rows, given)
        digest = frame_digest(labelled)
        labelled = labelled.with_columns(
            words.spelling.encode_all(labelled[key]) for key in ("lemma", "form")
        )

    train = validation.training_rows(words.rows, labelled)
    lemmas = train["lemma"].n_unique()
    log.info(
        "Training on %s of %s lemmas: the others are gold lemmas or their bases, or inflect like another.",
        f"{lemmas:,}",
        f"{words.rows['lemma'].n_unique():,}",
    )
    scored = evaluation.score(validation.fit(registry.for_lexicon(learner, words), train, seed), labelled)
    settings = {
        "model": model,
        "seed": seed,
        "device": None if device == "cpu" else device,
        "segments": words.spelling.segments or None,
    }
    signed, name = (
        signature(settings, {"lexicon": words.digest, "gold": digest}),
        named(words.name, words.language),
    )
    if not isinstance(given, Items):
        forms = words.spelling.decode(scored, ["lemma", "form"])
        return ValidateResult(forms, validation.agreement(scored), lemmas, signed, name)
    rated = words.spelling.decode(rated.join(scored, on=ROW, maintain_order="left"), ["lemma", "form"])
    ratings = compare(name, model_name(model), given, rated, ["irregularity"], seed)
    return ValidateResult(ratings.forms, ratings, lemmas, signed, name)


def _read(gold: TableSource, tags: str | None, reading: ReadOptions) -> pl.DataFrame | Items:
    """Labelled forms, or else rated ones."""
    try:
        return read_gold(gold, tags, reading)
    except NoLabelsError:
        with suppress(WuglabError):
            if (items := read_items(gold, reading, {})).measure == "rating" and items.rows[
                "value"
            ].n_unique() > 2:
                return items
        raise
