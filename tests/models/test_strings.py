from difflib import SequenceMatcher

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wuglab.models.analogy.patterns import Endings, describe, generalise
from wuglab.models.strings.alignment import _longest_stretches, longest_stretch, split

PAIRS = st.lists(st.tuples(*[st.text("aibkń\u0301-", min_size=1, max_size=9)] * 2), min_size=1, max_size=20)


def series(pairs):
    return [pl.Series(words) for words in zip(*pairs, strict=True)]


@given(PAIRS)
def test_the_longest_stretch_is_difflibs(pairs):
    expected = [tuple(SequenceMatcher(None, *pair).find_longest_match()) for pair in pairs]
    assert [longest_stretch(*pair) for pair in pairs] == expected
    assert [tuple(core) for core in _longest_stretches(*series(pairs)).T] == expected


@given(PAIRS)
def test_the_rules_of_a_pair_turn_its_lemma_into_its_form(pairs):
    for (lemma, form), parts in zip(pairs, split(*series(pairs)).iter_rows(named=True), strict=True):
        edges = []
        for side, word in (("head", lemma[::-1]), ("tail", lemma)):
            rule = generalise(parts[f"{side}_old"], parts[f"{side}_new"])
            ((_, cut, kept),) = Endings([rule.old]).match(word)
            edges.append((cut, rule.apply(kept)))
        (start, head), (cut, tail) = edges
        assert head[::-1] + lemma[start : len(lemma) - cut] + tail == form


@pytest.mark.parametrize(
    ("lemma", "form", "rule"),
    [
        ("sing", "sang", "…iC⁺ → …aC⁺"),
        ("swim", "swam", "…iC⁺ → …aC⁺"),
        ("stop", "stopped", "…C → …CCed"),
        ("go", "went", "…go → …went"),
        ("machen", "gemacht", "…en → ge…t"),
        ("bris", "do bhriseas", "C… → do Ch…eas"),
        ("give up", "gave up", "…iC⁺e W → …aC⁺e W"),
    ],
)
def test_rules_as_a_reader_sees_them(lemma, form, rule):
    parts = split(*series([(lemma, form)])).row(0)
    assert describe(generalise(*parts[:2]), generalise(*parts[2:])) == rule
