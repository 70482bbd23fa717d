import numpy as np
import polars as pl
from hypothesis import given
from hypothesis import strategies as st

from wuglab.studies.counting.phrases import Phrases


@given(
    st.lists(st.lists(st.sampled_from("abc"), min_size=1, max_size=4), max_size=12),
    st.lists(st.sampled_from("abcd"), max_size=60),
)
def test_counts_equal_brute_force(sought, text):
    phrases = Phrases.of(pl.Series(sought, dtype=pl.List(pl.String)))
    visits = np.bincount(phrases.find(pl.Series(text, dtype=pl.String)), minlength=phrases.nodes)
    expected = [sum(text[at : at + len(phrase)] == phrase for at in range(len(text))) for phrase in sought]
    assert visits[phrases.ends].tolist() == expected
