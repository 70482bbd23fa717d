import math

import polars as pl
import pytest
from rapidfuzz.distance import Levenshtein

from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.models.acceptability import similarity
from wuglab.models.acceptability.wordlikeness import Wordlikeness
from wuglab.models.generalisation.sounds import Script, Sounds


def test_without_features_it_is_weighted_edit_distance():
    words = ["1", "12", "4321", "1234", "22134", "9"]
    found = similarity.Similarity(words, Sounds(pl.Series(words), Script())).to("1243")
    weights = (round(similarity.GAP * 10), round(similarity.GAP * 10), 10)
    distances = [Levenshtein.distance("1243", word, weights=weights) / 10 for word in words]
    assert found == pytest.approx([math.exp(-d / similarity.SENSITIVITY) for d in distances], rel=1e-4)


def test_a_like_sound_is_nearer_than_an_unlike_one():
    words = ["pat", "bat", "lat"]
    own, voiced, lateral = similarity.Similarity(words, Sounds(pl.Series(words), Script(True))).to("pat")
    assert own == 1 > voiced > lateral


def test_blick_is_more_wordlike_than_bnick():
    model = Wordlikeness(read_lexicon("example").rows["lemma"])
    assert model.score("blick") > 0 > model.score("bnick")
    assert model.support("blick") > model.support("bnick") == 0
