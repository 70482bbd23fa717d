"""Learning curves with intervals, and paired tests between the arms of the learning experiment."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import Any

import numpy as np
import polars as pl

_Z = NormalDist().inv_cdf(0.975)
_LEAD = 6  # Two equal arms give one of them this many wins running less than one time in twenty.
_SPANS = 3
_COMPARISONS = {
    "arm": pl.String,
    "against": pl.String,
    "first_round": pl.Int64,
    "last_round": pl.Int64,
    "rounds": pl.Int64,
    "accuracy": pl.Float64,
    "against_accuracy": pl.Float64,
    "difference": pl.Float64,
    "low": pl.Float64,
    "high": pl.Float64,
    "p": pl.Float64,
    "won": pl.Int64,
    "lost": pl.Int64,
    "leader": pl.String,
    "leads_from": pl.Int64,
}


def curves(rounds: pl.DataFrame, predictions: pl.DataFrame) -> pl.DataFrame:
    """Each round and arm over its seeds, with a 95% interval from `low` to `high` round the accuracy.

    It is Wilson's interval on the distinct lexemes tested, widened by the variance of the seeds' mean.
    """
    key = ["round", "arm"]
    means = rounds.group_by(key, maintain_order=True).agg(
        pl.len().alias("seeds"),
        pl.mean("train_forms", "error_distance", "accuracy"),
        seed_sd=pl.col("accuracy").std(),
    )
    tested = predictions.group_by(key).agg(tested=pl.col("lemma").n_unique())
    p = pl.col("accuracy")
    between = (pl.col("seed_sd") ** 2 / pl.col("seeds") / (p * (1 - p))).fill_nan(0).fill_null(0)
    pull = _Z**2 * (1 / pl.col("tested") + between)  # z² over the effective number of forms
    centre, reach = p + pull / 2, (pull * p * (1 - p) + pull**2 / 4).sqrt()
    return (
        means.join(tested, on=key, maintain_order="left")
        .with_columns(
            low=((centre - reach) / (1 + pull)).clip(0), high=((centre + reach) / (1 + pull)).clip(0, 1)
        )
        .drop("tested")
    )


def compare(predictions: pl.DataFrame) -> pl.DataFrame:
    """Each arm against the first, on the forms that both were tested on: over all rounds, then by thirds.

    The test is a paired t-test whose units are rounds, each the mean of its seeds. Rounds have their own
    models and their own test lexemes; the forms of one round share a model, and so are not independent.
    """
    first, *others = predictions["arm"].unique(maintain_order=True)
    rows = []
    for arm in others:
        paired = (
            predictions.filter(arm=arm)
            .join(predictions.filter(arm=first), on=["round", "seed", "rank"])
            .group_by("round")
            .agg(accuracy=pl.mean("correct"), against=pl.mean("correct_right"))
            .sort("round")
        )
        differences = (paired["accuracy"] - paired["against"]).to_list()
        start = lasting_lead(differences)
        lead = {}
        if start is not None:
            lead = {"leader": arm if differences[start] > 0 else first, "leads_from": paired["round"][start]}
        rows.append({"arm": arm, "against": first, **_paired(paired), **lead})
        if len(paired) >= 3 * _SPANS:
            spans = np.array_split(np.arange(len(paired)), _SPANS)
            rows += [{"arm": arm, "against": first, **_paired(paired[span])} for span in spans]
    return pl.DataFrame(rows, _COMPARISONS)


def lasting_lead(differences: Sequence[float]) -> int | None:
    """The place from which one side is ahead and never again behind, if it then wins at least six times.

    >>> lasting_lead([-1, 2, -1, 0, 1, 1, 0, 3, 2, 1, 1]), lasting_lead([-1, -1, 1, 1])
    (4, None)
    """
    wins = [(place, value > 0) for place, value in enumerate(differences) if value]
    run = 0
    while run < len(wins) and wins[-1 - run][1] == wins[-1][1]:
        run += 1
    return wins[-run][0] if run >= _LEAD else None


def by_part_of_speech(predictions: pl.DataFrame) -> pl.DataFrame:
    """Each arm's accuracy for each part of speech, over the rounds and seeds that all the arms have."""
    shared = predictions.filter(pl.col("arm").n_unique().over("round", "seed") == pl.col("arm").n_unique())
    return (
        shared.group_by("pos", "arm", maintain_order=True)
        .agg(forms=pl.len(), accuracy=pl.mean("correct"))
        .sort("pos", maintain_order=True)
    )


def _paired(rounds: pl.DataFrame) -> dict[str, Any]:
    from scipy.special import stdtr, stdtrit  # scipy.stats takes a second to import.

    own, other = rounds["accuracy"].to_numpy(), rounds["against"].to_numpy()
    count, mean = len(own), float(np.mean(own - other))
    figures = {
        "first_round": rounds["round"][0],
        "last_round": rounds["round"][-1],
        "rounds": count,
        "accuracy": float(own.mean()),
        "against_accuracy": float(other.mean()),
        "difference": mean,
        "won": int(np.sum(own > other)),
        "lost": int(np.sum(own < other)),
    }
    if np.ptp(own - other) < 1e-12:  # One round, or no variation to estimate an error from.
        return figures
    error = float(np.std(own - other, ddof=1)) / math.sqrt(count)
    reach = float(stdtrit(count - 1, 0.975)) * error
    p = float(2 * stdtr(count - 1, -abs(mean) / error))
    return figures | {"low": mean - reach, "high": mean + reach, "p": p}
