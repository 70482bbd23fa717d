from dataclasses import dataclass

import numpy as np
import polars as pl
import pytest

from wuglab.models.ensemble import Ensemble

CELL = pl.DataFrame({"lemma": ["dream"], "tags": ["V;PST"]})


@dataclass
class Listed:
    log_probs: dict

    def log_prob(self, rows):
        return np.array([self.log_probs[form] for form in rows["form"]])

    def predict(self, cells, top=1):
        best = sorted(self.log_probs.items(), key=lambda guess: -guess[1])[:top]
        return pl.DataFrame([(0, *guess) for guess in best], ["cell", "form", "log_prob"], orient="row")


def test_guesses_are_ranked_by_the_mean_probability():
    members = [Listed({"dreamt": np.log(p), "dreamed": np.log(1 - p)}) for p in (0.6, 0.6, 0.1)]
    assert Ensemble(members).predict(CELL).rows() == [(0, "dreamed", pytest.approx(np.log(1.7 / 3)))]


def test_the_mean_is_precise_at_both_ends():
    members = [Listed({"sure": -1e-30, "never": -2000.0}), Listed({"sure": -3e-30, "never": -5000.0})]
    log_probs = Ensemble(members).log_prob(pl.DataFrame({"form": ["sure", "never"]}))
    np.testing.assert_allclose(log_probs, [-2e-30, -2000 - np.log(2)], rtol=1e-12)
