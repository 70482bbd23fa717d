"""`wuglab rate`: how good should each made-up form sound, and do the participants agree?"""

from typing import TYPE_CHECKING, Unpack

import polars as pl

from wuglab.data.lexicon.lexicon import Lexicon, LexiconSource, read_lexicon
from wuglab.data.options import ReadOptions
from wuglab.data.tables.own_columns import beside
from wuglab.data.tables.table import TableSource, frame_digest
from wuglab.errors import WuglabError
from wuglab.models import registry
from wuglab.models.acceptability.judge import COMBINATION, DETAILS, Judge
from wuglab.models.protocol import ROW
from wuglab.notes import Notes
from wuglab.report.wording import counted, listed, named
from wuglab.results.command import command
from wuglab.results.result import Result
from wuglab.results.signature import signature
from wuglab.studies.judgements import validation
from wuglab.studies.judgements.options import COMBINED, RateOptions
from wuglab.studies.judgements.rating.comparison import Ratings, compare, model_name
from wuglab.studies.judgements.rating.items import ROLES, in_lexicon, read_items
from wuglab.studies.judgements.words import in_transcription_of

if TYPE_CHECKING:
    from wuglab.report.page import Page

log = Notes(__name__)


class RateResult(Result):
    """`items` is the user's table with each model's score, and `predicted`.

    With ratings or productions, `forms` has each form's mean, and `correlations` each model's agreement with
    the means, overall and in each group. `pearson` and `noise_ceiling` are those of `predicted`, overall.
    """

    def __init__(self, items: pl.DataFrame, data: Ratings, signature: str) -> None:
        self.items, self.data, self.forms, self.correlations = items, data, data.forms, data.correlations
        summary = {
            "lexicon": data.lexicon,
            "model": data.model,
            "rows": items.height,
            "measure": data.measure,
        }
        tables = {"items": items}
        overall = data.overall
        self.pearson, self.noise_ceiling = overall.get("pearson"), overall.get("noise_ceiling")
        if data.measure:
            summary |= overall | {"participants": data.participants}
            tables |= {"forms": data.forms, "correlations": data.correlations}
        super().__init__("rate", tables, summary, signature)

    def describe(self) -> str:
        """The main figures, in a few sentences."""
        from wuglab.studies.judgements.rating.report import finding

        return finding(self.data)

    def page(self) -> "Page":
        from wuglab.studies.judgements.rating.report import rate_page

        return rate_page(self.data)


@command
def rate(lexicon: LexiconSource, items: TableSource, **options: Unpack[RateOptions]) -> RateResult:
    """Score the forms of made-up words, and compare the scores with ratings or productions if there are any.

    `items` is a table with `lemma` and `form`, and perhaps `tags`, `rating` or `count`, and `participant`.
    No model learns from the ratings.
    """
    model, seed = options["model"], options["seed"]
    if isinstance(model, str) and model != COMBINED and model not in registry.MODELS:
        raise WuglabError(
            f"There is no model {model!r}. Choose one of: {', '.join([COMBINED, *registry.MODELS])}."
        )
    reading = ReadOptions.of(options)
    asked = {role: str(column) for role in ROLES if (column := options.get(f"{role}_column"))}
    with reading.other_file(options["items_encoding"], "--items-encoding") as own:
        given = read_items(items, own, asked, options["by"])
    words = read_lexicon(lexicon, reading)
    rows = in_lexicon(given, words, options["tags"])
    forms = rows.select(ROW).unique().sort(ROW)
    scores = _scores(words, forms, given.name, options)
    rows = rows.join(forms.hstack(scores), on=ROW, maintain_order="left")
    places = pl.int_range(given.own.height, dtype=pl.UInt32, eager=True).to_frame("row")
    new = places.join(rows, on="row", how="left", maintain_order="left").select(scores.columns)

    rows = words.spelling.decode(rows, ["lemma", "form"]).drop("row")
    models = [name for name in scores.columns if name not in DETAILS]
    data = compare(named(words.name, words.language), model_name(model), given, rows, models, seed)
    settings = {"model": model, "seed": seed, "segments": words.spelling.segments or None}
    inputs = {"lexicon": words.digest, "items": frame_digest(rows.select(*ROW, "participant", "value"))}
    return RateResult(beside(given.own, new), data, signature(settings, inputs))


def _scores(words: Lexicon, forms: pl.DataFrame, table: str, options: RateOptions) -> pl.DataFrame:
    """`predicted`, and then each model's score."""
    model = options["model"]
    if real := forms.join(words.rows, on=["lemma", "tags"], how="semi")["lemma"].unique().sort().to_list():
        shown = listed([f"“{words.spelling.decode_word(lemma)}”" for lemma in real[:3]])
        log.info(
            "The lexicon has %s of the items, such as %s. Each is judged as a new word.",
            counted(len(real), "lemma"),
            shown,
        )
    judge = Judge(words, forms["tags"].unique().to_list())
    forms = forms.with_columns(in_transcription_of(judge.rules, forms, table))
    scores = judge.scores(forms)
    if model == COMBINED:
        return scores.select(COMBINATION.alias("predicted"), pl.all())
    name = model if isinstance(model, str) else "model"
    if name not in scores:
        train = words.rows.filter(~pl.col("lemma").is_in(real))
        if train.is_empty():
            raise WuglabError(
                "Every lemma of the lexicon is among the items, so nothing is left to learn from."
            )
        learner = registry.for_lexicon(registry.learner(model, options["device"]), words)
        log_prob = validation.fit(learner, train, options["seed"]).log_prob(forms)
        scores = scores.with_columns(pl.Series(name, log_prob).exp())
    return scores.select(pl.col(name).alias("predicted"), pl.all(), COMBINATION.alias(COMBINED))
