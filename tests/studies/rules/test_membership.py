import math

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wuglab.models.analogy import AnalogyLearner
from wuglab.studies.rules.grouping import group
from wuglab.studies.rules.tolerance import tolerance

STEMS = [a + b + c for a in "bdgkm" for b in "aiou" for c in "lmnps"]


@given(st.lists(st.dictionaries(st.sampled_from("ABCD"), st.sampled_from("xy"), min_size=1), min_size=1))
def test_no_two_paradigms_of_a_group_contradict_each_other(paradigms):
    groups = group(
        [[(cell, (rule,)) for cell, rule in one.items()] for one in paradigms], [1] * len(paradigms)
    )
    for one, mine in zip(paradigms, groups, strict=True):
        for other, theirs in zip(paradigms, groups, strict=True):
            assert mine != theirs or all(one[cell] == other[cell] for cell in one.keys() & other.keys())


def test_a_gap_or_an_odd_variant_does_not_make_a_class():
    def verb(past, participle):
        return [("PST", tuple(past.split())), ("PTCP", tuple(participle.split()))]

    walk, sing, swing, ring = verb("ed", "ed"), verb("a", "u"), verb("u", "u"), verb("a ed u", "ed u")
    travel, noun = verb("ed led", "ed led"), [("PL", ("s",))]
    assert group([walk, sing, swing, ring, sing[:1], travel, noun], [99, 5, 5, 1, 1, 9, 1]) == [
        0,
        1,
        2,
        1,
        1,
        4,
        5,
    ]


def verdict(pairs):
    rows = pl.DataFrame(pairs, ["lemma", "form"], orient="row").with_columns(tags=pl.lit("X"), pos=pl.lit(""))
    (found,) = tolerance(rows.hstack(AnalogyLearner().fit(rows).rules(rows))).to_dicts()
    return found


@pytest.mark.parametrize(("exceptions", "productive"), [(21, True), (22, False)])
def test_a_hundred_lexemes_tolerate_21_exceptions(exceptions, productive):
    found = verdict([(stem, stem + (f"{at}" if at < exceptions else "ed")) for at, stem in enumerate(STEMS)])
    assert (found["rule"], found["lexemes"], found["exceptions"]) == ("… → …ed", 100, exceptions)
    assert found["threshold"] == pytest.approx(100 / math.log(100))
    assert found["productive"] is productive


def test_a_narrower_productive_rule_is_no_exception():
    found = verdict(
        [(stem, stem + "ed") for stem in STEMS] + [(stem + "e", stem + "ed") for stem in STEMS[:60]]
    )
    assert (found["lexemes"], found["exceptions"], found["under_subrules"]) == (100, 0, 60)


def test_lexemes_that_a_rule_cannot_apply_to_are_not_counted():
    found = verdict([(s + "ar", s + "o") for s in STEMS] + [(s + "ir", s + "u") for s in STEMS[:9]])
    assert (found["rule"], found["lexemes"], found["exceptions"]) == ("…ar → …o", 100, 0)


def test_one_lexeme_gets_no_verdict():
    assert verdict([("wug", "wugs")])["productive"] is None
