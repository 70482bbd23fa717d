"""Figures that can be worked out by hand."""

from math import log2

import polars as pl
import pytest
from pytest import approx
from toy_classes import STEMS, language, pair

import wuglab


def bits(*counts):
    return -sum(count / sum(counts) * log2(count / sum(counts)) for count in counts)


@pytest.mark.parametrize(
    ("classes", "entropy", "success"),
    [
        (["a i"], 0, 1),
        (["a i", "o u"], 0, 1),
        (["a i", "a u"], 1, 1 / 2),
        (["a i", "a u", "a e", "a o"], 2, 1 / 4),
        (["a i", "a i", "a i", "a u"], bits(3, 1), (9 + 1) / 16),
        (["a i", "a u", "o e", "o e"], 1 / 2, 3 / 4),
        (["a a", "a u", "o e"], 2 / 3, 2 / 3),  # Syncretism is a pattern like any other.
    ],
)
def test_entropy_and_chance_of_success(classes, entropy, success):
    result = wuglab.predictability(language(*classes))
    found = pair(result, "A", "B")
    assert (found["entropy"], found["p_success"], found["n"]) == approx((entropy, success, 8 * len(classes)))
    assert pair(result, "B", "A")["entropy"] == 0
    assert result.summary["entropy"] == approx(entropy / 2)


def test_prefixes_and_infixes_compete_like_suffixes():
    ways = [lambda s: "ge" + s, lambda s: s[0] + "um" + s[1:], lambda s: s + "ya", lambda s: f"za{s}z"]
    rows = [
        (f"{stem}{number}", form, cell)
        for number, way in enumerate(ways)
        for stem in STEMS
        for form, cell in ((stem, "N;A"), (way(stem), "N;B"))
    ]
    result = wuglab.predictability(pl.DataFrame(rows, ["lemma", "form", "tags"], orient="row"))
    assert pair(result, "A", "B")["entropy"] == 2
    assert result.patterns["lexemes"].to_list() == [8] * 4


def test_a_choice_that_the_stem_makes_costs_nothing():
    """Vowel harmony, with the vowel two consonants before the suffix."""
    back = language("- lar", stems=["kart", "burt", "dolk", "salt"])
    front = language("- ler", stems=["kert", "birt", "delk", "selt"])
    bare = pl.concat([back, front]).with_columns(form=pl.col("lemma").str.head(-1), tags=pl.lit("N;A"))
    assert pair(wuglab.predictability(pl.concat([back, front, bare])), "A", "B")["entropy"] == 0


def test_two_predictors_settle_what_neither_does_alone():
    words = language("a i ox", "a u ez", "o i ez", "o u ox")
    assert [pair(wuglab.predictability(words), cell, "C")["entropy"] for cell in "AB"] == [1, 1]
    joint = wuglab.predictability(words, predictors=2)
    assert (pair(joint, "AB", "C")["entropy"], pair(joint, "AB", "C")["p_success"]) == (0, 1)
    assert len(joint.pairs) == 3


def test_three_predictors_leave_what_none_of_them_knows():
    result = wuglab.predictability(language("a i e ox", "a i e uz", "o u y ox", "o u y ox"), predictors=3)
    assert pair(result, "ABC", "D")["entropy"] == 1 / 2


def test_a_known_gender_tells_classes_apart():
    genders = {"0": "f", "1": "m", "2": "m", "3": "f"}
    words = language("a i", "a u", "a e", "a i")
    words = words.with_columns(gender=pl.col("lemma").str.tail(1).replace(genders))
    assert pair(wuglab.predictability(words), "A", "B")["entropy"] == 1.5
    assert pair(wuglab.predictability(words, known="Gender"), "A", "B")["entropy"] == 0.5


def test_tokens_weigh_a_class_by_its_frequency():
    words = language("a i", "a i", "a u", "a u")
    plurals = words.filter(tags="N;B")["form"]
    counts = {form: 300 if form.endswith("i") else 100 for form in plurals}
    found = pair(wuglab.predictability(words, weight="token", frequency=counts), "A", "B")
    assert (found["entropy"], found["held_out_accuracy"]) == approx((bits(3, 1), 3 / 4))


def test_a_defective_lexeme_counts_only_where_it_has_both_forms():
    gaps = language("a - e", "a - e", "a - e").filter(pl.col("lemma").str.ends_with("2"))
    marks = gaps.filter(tags="N;A").with_columns(form=pl.lit("#DEF#"), tags=pl.lit("N;B"))
    result = wuglab.predictability(pl.concat([language("a i e", "a u o"), gaps, marks]))
    assert [pair(result, "A", "B")[name] for name in ("n", "defective", "entropy")] == [16, 8, 1]
    assert [pair(result, "A", "C")[name] for name in ("n", "defective", "entropy")] == approx(
        [24, 0, bits(2, 1)]
    )


def test_rivals_share_their_lexeme_and_either_is_a_right_guess():
    found = pair(wuglab.predictability(language("a i", "a i/u")), "A", "B")
    assert (found["n"], found["entropy"], found["held_out_accuracy"]) == approx((16, bits(3, 1), 1))
    assert found["p_success"] == approx((3 / 4 + 1) / 2)


def test_a_lone_exception_has_no_entropy_and_is_wrong_when_held_out():
    odd = language("a ox", stems=["zzzuv"])
    found = pair(wuglab.predictability(pl.concat([language("a i", "a i"), odd])), "A", "B")
    assert (found["entropy"], found["p_success"]) == (0, 1)
    assert found["held_out_accuracy"] == approx(16 / 17)


@pytest.mark.parametrize("shape", ["{affix}{stem}", "{stem}{affix}"])
def test_new_lexemes_are_guessed_as_well_from_prefixes_as_from_suffixes(shape):
    """Every stem has letters of its own, so no context that was learned without it covers it."""
    rows = [
        (stem, shape.format(affix=affix, stem=stem), f"N;{cell}")
        for number, stem in enumerate(["bdb", "cfc", "ghg", "jlj", "npn", "qrq", "sts", "xzx"])
        for cell, affix in zip("AB", [("ki", "vy"), ("mu", "wa")][number % 2], strict=True)
    ]
    result = wuglab.predictability(pl.DataFrame(rows, ["lemma", "form", "tags"], orient="row"))
    assert result.summary["held_out_accuracy"] == 1


def test_zones_are_cells_that_predict_each_other():
    result = wuglab.predictability(language("a i ox ox", "a i ez ez", "o u ez ez"))
    assert result.zones["cells"].to_list() == ["N;A, N;B", "N;C, N;D"]
    assert result.zones["held_out_accuracy"].to_list() == [1, 1]
    assert result.cells["same_as"].to_list() == [None, None, None, "N;C"]


def test_principal_parts_with_the_share_that_each_set_settles():
    """A tells the first two classes from all others, and it takes B to tell the last two apart."""
    result = wuglab.predictability(language("a i ox", "e i ox", "o i ox", "o u ox"))
    parts = result.principal_parts.select("cells", "share", "lexemes").rows()
    assert parts[:4] == [("N;A", 0.5, 16), ("N;B", 0.25, 8), ("N;C", 0, 0), ("N;A & N;B", 1, 32)]
    assert result.summary["parts_of_speech"][0]["principal_parts"] == 2


def test_intervals_have_the_width_of_a_binomial_and_narrow_with_more_lexemes():
    widths = []
    for copies in (4, 16):
        found = pair(wuglab.predictability(language(*["a i", "a i", "a i", "a u"] * copies)), "A", "B")
        assert found["entropy_low"] < found["entropy"] < found["entropy_high"]
        widths.append(found["held_out_accuracy_high"] - found["held_out_accuracy_low"])
        assert widths[-1] == approx(2 * 1.96 * (3 / 16 / found["n"]) ** 0.5, rel=0.2)
    assert widths[1] < 0.65 * widths[0]


def test_the_curve_levels_off_only_when_the_lexicon_is_large_enough():
    large = wuglab.predictability(language(*["a i", "a i", "a i", "a u"] * 32))
    assert large.curve["lexemes"].to_list() == [32, 64, 128, 256, 512, 1024]
    assert large.curve["entropy"][-1] == approx(large.summary["entropy"])
    assert "large enough" in large.describe()
    assert "more lexemes would change" in wuglab.predictability(language("a i", "a u", "a e")).describe()


def test_the_whole_paradigm_is_not_offered_as_its_own_principal_parts():
    found = wuglab.predictability(language("a i", "a u", "o i", "e y")).describe()
    assert "The two cells do not predict each other fully" in found
    assert "1 principal part" in found and "settles 50.0% of the lexicon" in found
