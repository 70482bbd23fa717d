import math
import random
from itertools import combinations, product

import numpy as np
import polars as pl
import pytest
from scipy.stats import t

import wuglab
from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.data.options import ReadOptions
from wuglab.data.sounds.features import ipa_features
from wuglab.models.generalisation.model import RulesLearner

SOUNDS = "ptkbdszmnlaiu"
FEATURES = ipa_features(SOUNDS)


def fitted(pairs):
    lexicon = read_lexicon(
        [(" ".join(a), " ".join(b), "V;PST") for a, b in pairs], ReadOptions(segments=True)
    )
    return RulesLearner().for_lexicon(lexicon).fit(lexicon.rows)


def rows(pairs):
    return pl.DataFrame([(*pair, "V;PST") for pair in pairs], ["lemma", "form", "tags"], orient="row")


def generalise(one, other):
    """A context is its sounds from the end of the word, and then the features of one more or None."""
    same = 0
    while same < min(len(one[0]), len(other[0])) and one[0][same] == other[0][same]:
        same += 1
    nexts = [
        FEATURES.get(own[same], frozenset()) if same < len(own) else shared for own, shared in (one, other)
    ]
    return one[0][:same], nexts[0] & nexts[1]


def fits(context, word):
    own, shared = context
    turned = word[::-1] + "#"
    return turned.startswith(own) and shared <= FEATURES.get(turned[len(own)], frozenset())


def by_the_paper(pairs, word, suffix):
    """Albright and Hayes's procedure as they state it: pair the rules up until no new one appears."""
    hits = [lemma for lemma, form in pairs if form == lemma + suffix]
    words = [(lemma[::-1] + "#", frozenset()) for lemma in hits]
    rules, new = set(), {generalise(*pair) for pair in combinations(words, 2)}
    while new:
        rules |= new
        new = {generalise(rule, other) for rule, other in product(new, words)} - rules
    best = 0
    for rule in (rule for rule in rules if fits(rule, word)):
        scope = sum(fits(rule, lemma) for lemma, _ in pairs)
        share = (sum(fits(rule, lemma) for lemma in hits) + 0.5) / (scope + 1)
        best = max(best, share - t.ppf(0.75, scope - 1) * math.sqrt(share * (1 - share) / scope))
    return best


@pytest.mark.parametrize("seed", range(3))
def test_confidences_are_those_of_pairwise_generalisation(seed):
    chance = random.Random(seed)
    words = sorted({"".join(chance.choices(SOUNDS, k=3)) for _ in range(50)})
    chance.shuffle(words)
    pairs = [
        (word, word + ("o" if chance.random() < 0.3 + 0.5 * (word[-1] in "ptks") else "e"))
        for word in words[8:]
    ]
    asked = [(word, suffix) for word in words[:8] for suffix in "eo"]
    found = fitted(pairs).confidence(rows((word, word + suffix) for word, suffix in asked))
    assert found == pytest.approx([by_the_paper(pairs, *question) for question in asked])


def test_features_carry_a_rule_to_a_sound_that_it_never_met():
    """As in Halle's *out-Bached*."""
    stems = ["".join(parts) for parts in product("blm", "aiu", "pkfsbgvzmnl")]
    model = fitted([(stem, stem + "dt"[stem[-1] in "pkfs"]) for stem in stems] + [("xa", "xad")])
    assert model.predict(rows([("bax", ""), ("xib", "")]))["form"].to_list() == ["baxt", "xibd"]


@pytest.fixture(scope="module")
def english():
    return read_lexicon("example").rows.filter(tags="V;PST").select("lemma", "tags", "form")


def test_holding_lemmas_out_is_the_same_as_never_learning_them(english):
    families = [["sing", "ring", "spring"], ["walk"], ["keep", "sleep"], ["go"]]
    for family in families:
        asked = english.filter(lemma=family[0])
        left_out = RulesLearner().leave_one_out(english, asked.with_columns(held_out=pl.lit(family)))
        refitted = RulesLearner().fit(english.filter(~pl.col("lemma").is_in(family)))
        assert left_out["log_prob"].to_numpy() == pytest.approx(refitted.log_prob(asked))
        assert left_out["prediction"][0] == refitted.predict(asked)["form"][0]


def test_two_rivals_may_both_be_good_but_share_the_probability(english):
    model, asked = RulesLearner().fit(english), rows([("spling", "splinged"), ("spling", "splung")])
    assert model.confidence(asked).sum() > 1
    guesses = model.predict(asked.head(1), 100)
    assert 0.9 < np.exp(guesses["log_prob"]).sum() < 1
    assert guesses["log_prob"].to_numpy() == pytest.approx(
        model.log_prob(rows(("spling", f) for f in guesses["form"]))
    )


def test_any_string_and_any_tags_get_a_probability(english):
    asked = rows([("spling", "went"), ("ж", "☃"), ("a", "a" * 200)]).with_columns(tags=pl.lit("N;DU"))
    log_prob = RulesLearner().fit(english).log_prob(asked)
    assert np.isfinite(log_prob).all() and (log_prob < -5).all()


def test_a_saved_model_keeps_its_phonemes(tmp_path):
    stems = [" ".join(parts) for parts in product("blm", ["aɪ", "iː"], ["p", "k", "tʃ", "b", "g", "dʒ"])]
    lexicon = [(stem, stem + (" t" if stem[-1] in "pkʃ" else " d"), "V;PST") for stem in stems]
    wuglab.train(lexicon, tmp_path / "model", model="rules", segments=True, jobs=1)
    forms = [
        wuglab.inflect(tmp_path / "model", stem, "V;PST").forms["form"][0] for stem in ("g aɪ tʃ", "k iː dʒ")
    ]
    assert forms == ["g aɪ tʃ t", "k iː dʒ d"]


def test_explain_shows_each_rule_with_its_context_and_its_record(english):
    forms = wuglab.explain(english, "cling", model="rules", derived="keep").forms
    clung = forms.row(by_predicate=pl.col("form") == "clung", named=True)
    assert clung["rule"] == "…iC⁺ → …uC⁺" and "ing" in clung["context"] and "fling" in clung["supporters"]
    assert "cling" not in clung["supporters"] and clung["support"] <= clung["scope"]
    scored = wuglab.irregularity(english, model="rules", derived="keep", jobs=1).cells.filter(form="clung")
    assert clung["irregularity"] == pytest.approx(scored["irregularity"].item())
