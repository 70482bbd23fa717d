"""From held-out probabilities to the irregularity of cells, forms, lexemes and a language."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from wuglab.data.lexicon.lexemes import LEXEME
from wuglab.data.matching.frequency import Frequencies
from wuglab.data.matching.shortfall import explain_shortfall
from wuglab.scoring.correlation import Correlation, correlate
from wuglab.scoring.evaluation import accuracies
from wuglab.scoring.measure import Floats, irregularity, syncretic_irregularity
from wuglab.scoring.suspects.kinds import SHIFTED, TAG

LEVELS = ("form", "lexeme")
UNDERIVED = pl.col("derived_from").is_null()
INFLECTED = pl.col("form") != pl.col("lemma")
SOUND = pl.col("suspect").is_null()
_INFLATED = 1.0  # How much ι a lexeme must owe to its suspect forms for its score to be in doubt.


@dataclass(frozen=True)
class FrequencyMatch:
    """Shares of the forms of underived lexemes."""

    source: str
    found: float
    unknown: float
    shared: float
    """Found, but under a spelling that another lexeme has too, so that its count is not its own."""
    shortfall: str | None = None
    """Why so few were found, if that is under a tenth."""
    unit: str | None = None


@dataclass(frozen=True)
class WithoutSuspects:
    """The main figures again, without the `forms` and `lexemes` that are probably errors in the lexicon."""

    forms: int
    lexemes: int
    accuracy: float | None
    mean_irregularity: float | None
    correlation: dict[str, Correlation]


@dataclass(frozen=True)
class Statistics:
    """`lexemes` and `forms` count the whole lexicon. Every other figure leaves out derived lexemes."""

    lexemes: int
    forms: int
    derived: int
    measured_lexemes: int
    measured_forms: int
    accuracy: float
    cell_accuracy: float
    rival_share: float
    """The share of rows whose cell has another form too."""
    mean_irregularity: float | None
    frequency: FrequencyMatch | None
    correlation: dict[str, Correlation]
    """By level: `form` and `lexeme`."""
    without_suspects: WithoutSuspects


@dataclass(frozen=True)
class Irregularity:
    """One language. docs/methods.md describes the columns."""

    name: str
    cells: pl.DataFrame
    forms: pl.DataFrame
    lexemes: pl.DataFrame
    statistics: Statistics

    def items(self, level: str) -> pl.DataFrame:
        """The forms or lexemes that enter the correlation, with `log_frequency`."""
        return frequency_items(self.forms if level == "form" else self.lexemes)


def frequency_items(table: pl.DataFrame) -> pl.DataFrame:
    """§5.4 leaves out what was never counted, and we leave out derived lexemes and the lemma's own form."""
    if "form" in table.columns:
        table = table.filter(INFLECTED)
    table = table.filter(UNDERIVED, pl.col("frequency") > 0, pl.col("irregularity").is_not_null())
    return table.with_columns(log_frequency=pl.col("frequency").log())


def analyse(name: str, scored: pl.DataFrame, frequencies: Frequencies | None) -> Irregularity:
    """From the rows of `Plan.scored_rows`, which may name the `suspect` ones.

    Floats are summed by NumPy in sorted order, so that no digit depends on the number of threads.
    """
    if "suspect" not in scored:
        scored = scored.with_columns(suspect=pl.lit(None, pl.String))
    scored = scored.sort("repeat", *LEXEME, "form", "tags")
    scored = scored.with_columns(
        irregularity=irregularity(scored["log_prob"].to_numpy()),
        rivals=pl.len().over("repeat", *LEXEME, "tags") - 1,
    )
    rows = scored.filter(pl.col("repeat") == 1)
    log_prob = scored["log_prob"].to_numpy().reshape(-1, rows.height)  # (repeats, rows)
    first_cells = _starts(rows, [*LEXEME, "form"])
    by_form = np.stack([syncretic_irregularity(one, first_cells) for one in log_prob])  # (repeats, forms)
    forms = _forms(rows, by_form, frequencies)
    highest = np.maximum.reduceat(irregularity(log_prob).mean(axis=0), _starts(rows, LEXEME))
    lexemes = _lexemes(forms, by_form, highest)
    lexemes = _with_suspects(frequencies.fill_lexemes(lexemes) if frequencies else lexemes, forms)
    cells = scored.sort(*LEXEME, "tags", "form", "repeat").select(
        *LEXEME, "tags", "form", "log_prob", "irregularity", "prediction", "prediction_log_prob",
        "rivals", "fold", "repeat", "derived_from", "suspect",
    )  # fmt: skip
    statistics = _statistics(cells, forms, lexemes, frequencies)
    return Irregularity(name, cells, forms.drop("family", "key"), lexemes, statistics)


def _starts(table: pl.DataFrame, columns: list[str]) -> NDArray[np.intp]:
    """Where each run of rows that agree in these columns begins."""
    changes = pl.any_horizontal(pl.col(column).ne_missing(pl.col(column).shift()) for column in columns)
    return np.flatnonzero(table.select(changes).to_series().to_numpy())


def _over_repeats(scores: Floats) -> list[pl.Series]:
    """The mean and the standard deviation of each column of (repeats, items). NaN becomes null."""
    spread = scores.std(axis=0, ddof=1) if len(scores) > 1 else np.full(scores.shape[1], np.nan)
    return [
        pl.Series("irregularity", scores.mean(axis=0), nan_to_null=True),
        pl.Series("irregularity_sd", spread, nan_to_null=True),
    ]


def _forms(rows: pl.DataFrame, scores: Floats, frequencies: Frequencies | None) -> pl.DataFrame:
    forms = rows.group_by(*LEXEME, "form", maintain_order=True).agg(
        pl.col("tags").str.join(" | "),
        pl.first("derived_from", "family"),
        pl.max("rivals"),
        pl.col("suspect").drop_nulls().first(),
    )
    if frequencies is None:
        forms = forms.with_columns(key="form", frequency=pl.lit(None, pl.Float64))
    else:
        forms = forms.hstack(frequencies.lookup(forms["form"]))
    return forms.with_columns(*_over_repeats(scores), length=pl.col("form").str.len_chars()).select(
        *LEXEME, "form", "tags", "irregularity", "irregularity_sd", "frequency", "length", "rivals",
        "derived_from", "family", "key", "suspect",
    )  # fmt: skip


def _lexemes(forms: pl.DataFrame, scores: Floats, highest: Floats) -> pl.DataFrame:
    starts = _starts(forms, LEXEME)
    inflected = forms.select(INFLECTED).to_series().to_numpy().astype(np.float64)

    def mean_of_inflected(values: Floats) -> Floats:
        """Equation 5: over the distinct forms other than the lemma, or NaN when there is none."""
        with np.errstate(invalid="ignore"):
            return np.add.reduceat(values * inflected, starts, axis=-1) / np.add.reduceat(inflected, starts)

    # Vowelled Arabic forms share a key, whose count must be added once.
    counted = pl.when(pl.struct(*LEXEME, "key").is_first_distinct()).then("frequency").fill_null(0)
    total = np.add.reduceat(forms.select(counted).to_series().to_numpy(), starts)
    known = np.logical_or.reduceat(forms["frequency"].is_not_null().to_numpy(), starts)
    return forms[starts].select(
        *LEXEME,
        *_over_repeats(mean_of_inflected(scores)),
        pl.Series("max_irregularity", highest),
        pl.when(pl.Series(known)).then(pl.Series(total)).alias("frequency"),
        pl.Series("length", mean_of_inflected(forms["length"].to_numpy()), nan_to_null=True),
        "derived_from",
        "family",
    )


def _with_suspects(lexemes: pl.DataFrame, forms: pl.DataFrame) -> pl.DataFrame:
    """A lexeme with a suspect form is suspect, unless it is about as irregular without it, as *ser* would be.

    A misspelt tag alone says nothing against a lexeme whose score it does not raise.
    """
    doubted = forms.join(forms.filter(~SOUND), on=LEXEME, how="semi", maintain_order="left")
    doubted = doubted.group_by(LEXEME).agg(
        suspect=pl.col("suspect").sort_by("irregularity", "form").drop_nulls().last(),
        rest=pl.col("irregularity").filter(SOUND, INFLECTED).mean(),
    )
    lexemes = lexemes.join(doubted, on=LEXEME, how="left", maintain_order="left")
    unharmed = pl.col("irregularity") - pl.col("rest") < _INFLATED
    irregular = (pl.col("rest") > 0) & (pl.col("suspect") != SHIFTED)
    excused = (unharmed & (irregular | (pl.col("suspect") == TAG))).fill_null(False)
    return lexemes.with_columns(suspect=pl.when(~excused).then("suspect")).drop("rest")


def _without_suspects(cells: pl.DataFrame, forms: pl.DataFrame, lexemes: pl.DataFrame) -> WithoutSuspects:
    measured = cells.filter(UNDERIVED, SOUND)
    scores = forms.filter(UNDERIVED, INFLECTED, SOUND)["irregularity"].to_numpy()
    return WithoutSuspects(
        forms=forms["suspect"].count(),
        lexemes=lexemes["suspect"].count(),
        accuracy=accuracies(measured, [*LEXEME, "tags", "repeat"])[0] if len(measured) else None,
        mean_irregularity=float(scores.mean()) if len(scores) else None,
        correlation={
            "form": correlate(frequency_items(forms.filter(SOUND))),
            "lexeme": correlate(frequency_items(lexemes.filter(SOUND))),
        },
    )


def _statistics(
    cells: pl.DataFrame, forms: pl.DataFrame, lexemes: pl.DataFrame, frequencies: Frequencies | None
) -> Statistics:
    measured = cells.filter(UNDERIVED)
    accuracy, cell_accuracy = accuracies(measured, [*LEXEME, "tags", "repeat"])
    scores = forms.filter(UNDERIVED, INFLECTED)["irregularity"].to_numpy()
    underived = lexemes.filter(UNDERIVED).height
    return Statistics(
        lexemes=lexemes.height,
        forms=forms["form"].n_unique(),
        derived=lexemes.height - underived,
        measured_lexemes=underived,
        measured_forms=measured["form"].n_unique(),
        accuracy=accuracy,
        cell_accuracy=cell_accuracy,
        rival_share=measured.filter(pl.col("rivals") > 0).height / measured.height,
        mean_irregularity=float(scores.mean()) if len(scores) else None,
        frequency=None if frequencies is None else _match(forms, frequencies),
        correlation={
            "form": correlate(frequency_items(forms)),
            "lexeme": correlate(frequency_items(lexemes)),
        },
        without_suspects=_without_suspects(cells, forms, lexemes),
    )


def _match(forms: pl.DataFrame, frequencies: Frequencies) -> FrequencyMatch:
    total = forms.filter(UNDERIVED).height
    found = forms.filter(pl.col("frequency").is_not_null())
    owners = found.select(*LEXEME, "key").unique()
    shared = owners.filter(pl.col("key").is_duplicated())
    found = found.filter(UNDERIVED)
    return FrequencyMatch(
        frequencies.name,
        found=found.height / total,
        unknown=(total - found.height) / total,
        shared=found.join(shared, on="key", how="semi").height / total,
        shortfall=explain_shortfall(frequencies, forms.filter(UNDERIVED)),
        unit=frequencies.unit,
    )
