"""Model files that a release wrote must give the same scores in every later one. Never rewrite them."""

from pathlib import Path

import pytest
from toy_transducer import rows

import wuglab

FORMAT_1 = {"transducer": -0.4415, "paper": -31.62548, "seq2seq": -26.53265, "analogy": -0.12153}


@pytest.mark.parametrize(("name", "log_prob"), FORMAT_1.items())
def test_a_model_of_format_1_scores_as_it_did(name, log_prob):
    path = Path(__file__).with_name("format1") / f"{name}.model"
    scored = wuglab.score(path, rows(("kalé", "V;PST", "kaléry")))
    assert scored.cells["log_prob"][0] == pytest.approx(log_prob, abs=1e-3)
