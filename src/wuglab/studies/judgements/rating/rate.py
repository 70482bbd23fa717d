"""`wuglab rate`: how good should each made-up form sound, and do the participants agree?"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Unpack

import polars as pl

from wuglab.data.lexicon.lexicon import Lexicon, LexiconSource, read_lexicon
from wuglab.data.options import ReadOptions
from wuglab.data.tables.own_columns import beside
from wuglab.data.tables.table import TableSource, frame_digest
from wuglab.errors import WuglabError
from wuglab.models import registry
from wuglab.models.acceptability.judge import Judge, combined
from wuglab.models.protocol import ROW
from wuglab.notes import Notes
from wuglab.report.wording import counted, listed
from wuglab.results.command import command
from wuglab.results.result import Result
from wuglab.results.signature import signature
from wuglab.studies.judgements import validation
from wuglab.studies.judgements.options import COMBINED, RateOptions
from wuglab.studies.judgements.rating import agreement
from wuglab.studies.judgements.rating.items import Items, Measure, read_items
from wuglab.studies.judgements.words import in_symbols_of, in_transcription_of

if TYPE_CHECKING:
    from wuglab.report.page import Page

log = Notes(__name__)

_CORRELATIONS = dict.fromkeys(("by", "group", "model"), pl.String) | agreement.FIGURES
_CORRELATIONS |= {"noise_ceiling": pl.Float64}


@dataclass(frozen=True)
class Ratings:
    """`forms` has each distinct form with its scores and, if there is a `measure`, what was `observed`."""

    lexicon: str
    model: str
    measure: Measure | None
    forms: pl.DataFrame
    correlations: pl.DataFrame
    participants: int | None
    groups: list[str]
    """The columns of `forms` that hold the user's groups."""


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
        overall = next(data.correlations.drop("by", "group", "model").iter_rows(named=True), {})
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
    given = read_items(items, options)
    words = read_lexicon(lexicon, ReadOptions.of(options))
    rows = _in_lexicon(given, words, options["tags"])
    forms = rows.select(ROW).unique().sort(ROW)
    scores = _scores(words, forms, given.name, options)
    rows = rows.join(forms.hstack(scores), on=ROW, maintain_order="left")
    places = pl.int_range(given.own.height, dtype=pl.UInt32, eager=True).to_frame("row")
    new = places.join(rows, on="row", how="left", maintain_order="left").select(scores.columns)

    rows = words.spelling.decode(rows, ["lemma", "form"]).drop("row")
    name = model if isinstance(model, str) else type(model).__name__
    data = _compared(words.name, name, given, rows, scores.columns, seed)
    settings = {"model": model, "seed": seed, "segments": words.spelling.segments or None}
    inputs = {"lexicon": words.digest, "items": frame_digest(rows.select(*ROW, "participant", "value"))}
    return RateResult(beside(given.own, new), data, signature(settings, inputs))


def _in_lexicon(given: Items, words: Lexicon, tags: str | None) -> pl.DataFrame:
    """The rows with the lexicon's own symbols and tags."""
    rows, cells = given.rows, words.rows["tags"].unique().sort()
    if (rows["tags"] == "").any():
        if not tags and len(cells) > 1:
            raise WuglabError(
                f"{given.name} does not say which cell each form is in. Add a column called tags, or give "
                f"--tags one of the lexicon's cells, such as {' or '.join(map(repr, cells[:3]))}."
            )
        rows = rows.with_columns(pl.col("tags").replace("", tags or cells[0]))
    rows = validation.in_cells_of(words.rows, rows)
    return rows.with_columns(in_symbols_of(words, rows.select("lemma", "form"), given.name))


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
        return scores.select(combined().alias("predicted"), pl.all())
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
    return scores.select(pl.col(name).alias("predicted"), pl.all(), combined().alias(COMBINED))


def _compared(
    lexicon: str, model: str, given: Items, rows: pl.DataFrame, scores: list[str], seed: int
) -> Ratings:
    measure, people = given.measure, rows["participant"].replace("", None).drop_nulls().n_unique()
    groups = given.groups.rename(
        lambda name: f"{name}_given" if name in (*rows.columns, "item", "observed", "responses") else name
    )
    rows = rows.hstack(groups.get_columns())
    # In a table of means, a form that stands twice is two items, as it would be in a spreadsheet.
    apart = measure == "rating" and not people and rows.height < 1.5 * rows.n_unique(ROW)
    rows = rows.with_columns(item=pl.struct(*ROW, *["value"] * apart).rank("ordinal" if apart else "dense"))
    # A column that varies within a form, such as the participants' age, is no property of the form.
    kept = [name for name in groups.columns if rows.n_unique(["item", name]) == rows["item"].n_unique()]
    if not measure:
        forms = rows.unique("item", maintain_order=True).select(*ROW, *kept, *scores)
        return Ratings(lexicon, model, None, forms, pl.DataFrame(schema=_CORRELATIONS), None, kept)

    whole, found = agreement.observed(rows, measure), []
    parts = [(name, value) for name in groups.columns for value in rows[name].unique().sort() if value]
    for by, group in [(None, "all"), *parts]:
        own = rows if by is None else rows.filter(pl.col(by) == group)
        # A form's share is of all the forms of its lemma, those of other groups too.
        split = by is not None and by not in kept
        items = (
            agreement.observed(own, measure)
            if split
            else whole.join(own, on="item", how="semi", maintain_order="left")
        )
        ceiling = agreement.noise_ceiling(own if split else rows, measure, seed, items["item"])
        for score in scores:
            figures = agreement.correlation(items, score, seed)
            found.append({"by": by, "group": group, "model": score, **figures, "noise_ceiling": ceiling})
    forms = whole.select(
        *ROW, *kept, "observed", *["responses"] * (whole.height < rows["value"].count()), *scores
    )
    return Ratings(lexicon, model, measure, forms, pl.DataFrame(found, _CORRELATIONS), people or None, kept)
