import itertools
from decimal import Decimal, localcontext

import numpy as np
import polars as pl
import pytest
import torch
from toy_transducer import Quick, language, quick, rows, stems

from wuglab.models.neural.vocabulary import END, Vocabulary
from wuglab.models.transducer import TransducerLearner
from wuglab.models.transducer.presets import published
from wuglab.scoring.measure import irregularity

TINY = rows(("ab", "X", "aba"), ("b", "X", "ba"), ("ba", "Y", "b"), ("a", "Y", "ab"), ("bb", "X", "a"))


@pytest.fixture(scope="module", params=["transducer", "paper", "seq2seq"])
def model(request):
    """The encoder-decoder is held to the same laws of probability."""
    return quick(request.param, steps=25).fit(TINY, None, seed=0)


def every_form(model, lemma, alphabet, longest):
    forms = ["".join(form) for n in range(longest + 1) for form in itertools.product(alphabet, repeat=n)]
    table = rows(*[(lemma, "X", form) for form in forms])
    return table.with_columns(log_prob=model.log_prob(table)).sort("log_prob", descending=True)


@pytest.mark.parametrize(("lemma", "alphabet", "longest"), [("aab", "ab", 10), ("éaé", "abé", 7)])
def test_all_strings_sum_to_at_most_one_and_agree_with_beam_search(model, lemma, alphabet, longest):
    table = every_form(model, lemma, alphabet, longest)
    assert 0.8 < table["log_prob"].exp().sum() <= 1 + 1e-6

    guesses = model.predict(table.head(1), top=200).head(5)
    assert guesses["form"].to_list() == table["form"].head(5).to_list()
    np.testing.assert_allclose(guesses["log_prob"], table["log_prob"].head(5), rtol=1e-4)


def test_greedy_decoding_takes_the_likeliest_character_each_time(model):
    table = every_form(model, "aab", "ab", 10).with_columns(pl.col("form") + "$", p=pl.col("log_prob").exp())
    prefix = ""
    while not prefix.endswith("$"):
        options = [prefix + character for character in "ab$"]
        prefix = max(options, key=lambda text: table.filter(pl.col("form").str.starts_with(text))["p"].sum())
    assert model.predict(table.head(1))["form"].to_list() == [prefix[:-1]]


def test_a_row_is_judged_the_same_alone_and_in_any_batch(model):
    table = rows(("a", "X", "abab"), ("abba" * 5, "X;Y", "b"), ("bé", "Z", "béa"), ("ab", "", "ab" * 20))
    alone = [model.log_prob(row)[0] for row in table.iter_slices(1)]
    np.testing.assert_allclose(model.log_prob(table), alone, rtol=1e-5)
    np.testing.assert_allclose(model.log_prob(table.reverse())[::-1], alone, rtol=1e-5)
    guesses = [form for row in table.iter_slices(1) for form in model.predict(row, top=2)["form"]]
    assert model.predict(table, top=2)["form"].to_list() == guesses


@pytest.mark.parametrize("margin", [22, 30, 60])
def test_irregularity_is_accurate_when_p_is_all_but_one(margin):
    """With V = 0 only the bias counts, so p of the empty form is known in closed form."""
    model = Quick("paper").fit(TINY, None, seed=0)
    output = model.members[0].network.v
    with torch.no_grad():
        output.weight.zero_()
        output.bias.zero_()[END] = margin
    with localcontext(prec=60):
        p = Decimal(margin).exp() / (Decimal(margin).exp() + len(output.bias) - 1)
        expected = float(((1 - p) / p).ln())
    assert 1 - p < 1e-9
    assert irregularity(model.log_prob(rows(("ab", "X", ""))))[0] == pytest.approx(expected, abs=1e-9)


def test_the_precise_sum_of_likely_forms_equals_the_search_s_product():
    table = language(stems(30))
    model = Quick(steps=60).fit(table, None, seed=0)
    guesses = model.predict(table)
    assert (guesses["log_prob"] > np.log(0.5)).mean() > 0.5
    scored = model.log_prob(table.with_columns(guesses["form"]))
    np.testing.assert_allclose(scored, guesses["log_prob"], rtol=1e-3)


def test_the_paper_preset_has_the_published_size():
    table = language(stems(30))
    model = TransducerLearner("paper").build(Vocabulary.of(table, False), published(table).sizes, [0])
    assert sum(array.size for array in model.state().arrays.values()) == pytest.approx(8.6e6, rel=0.01)
