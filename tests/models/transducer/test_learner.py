import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import polars as pl
import pytest
import torch
from toy_transducer import Quick, language, rows, stems

from wuglab.errors import WuglabError
from wuglab.models.protocol import State
from wuglab.models.transducer import TransducerLearner
from wuglab.models.transducer.presets import compact
from wuglab.scoring import folds, wug_test
from wuglab.scoring.crossvalidation import Design, Plan

STEMS = stems(260)
TRAIN, TEST = language([s for i, s in enumerate(STEMS) if i % 5]), language(STEMS[::5])


@pytest.fixture(scope="module")
def model():
    return Quick(steps=120).fit(TRAIN, None, seed=0)


def same_weights(one, other):
    one, other = one.state(), other.state()
    return one.config == other.config and all(
        np.array_equal(a, other.arrays[n]) for n, a in one.arrays.items()
    )


def test_it_inflects_wugs(model):
    assert (model.predict(TEST)["form"] == TEST["form"]).mean() > 0.95


def test_planted_exceptions_rank_on_top(model):
    exceptions = rows(("kalo", "V;PST", "kulo"), ("mise", "V;FUT", "mise"), ("tabu", "V;PST", "gonry"))
    assert model.log_prob(exceptions).max() < model.log_prob(TEST).min()


def test_unseen_characters_are_copied(model):
    guesses = model.predict(rows(("café", "V;PST", ""), ("ba😀ko", "V;FUT", "")))
    assert guesses["form"].to_list() == ["caféry", "wyba😀ko"]


def test_scores_are_finite_for_unseen_characters_tags_and_long_phrases(model):
    log_probs = model.log_prob(rows(("kalo", "V;PST", "ж" * 150), ("ka " * 50, "V;PST;FUT;NEW", "k")))
    assert np.isfinite(log_probs).all()
    assert (log_probs < -20).all()


def test_no_rows(model):
    assert len(model.log_prob(TEST.clear())) == 0
    assert model.predict(TEST.clear()).columns == ["cell", "form", "log_prob"]


@pytest.mark.parametrize("preset", ["transducer", "paper"])
def test_a_restored_model_gives_the_same_scores(preset):
    model = Quick(preset).fit(TRAIN, None, seed=0)
    state = State(json.loads(json.dumps(model.state().config)), model.state().arrays)
    assert np.array_equal(TransducerLearner(preset).restore(state).log_prob(TEST), model.log_prob(TEST))


def test_held_out_forms_leave_the_weights_of_their_fold_identical():
    def fit(lexicon, fold):
        table = folds.assign_folds(folds.mark_derived(lexicon.with_columns(pos=pl.lit("V"))), 5, seed=0)
        train, tune, scored = wug_test.split(Quick(), table, fold, 5)
        return Quick().fit(train, tune, seed=0), scored["lemma"][0]

    model, held_out = fit(TRAIN, 0)
    changed = TRAIN.with_columns(form=pl.when(lemma=held_out).then(pl.lit("zzж")).otherwise("form"))
    assert same_weights(model, fit(changed, 0)[0])
    assert not same_weights(fit(TRAIN, 2)[0], fit(changed, 2)[0])


def test_a_fold_that_shares_its_first_steps_still_owes_nothing_to_the_lexemes_that_it_scores():
    def scores(lexicon):
        plan = Plan(lexicon.with_columns(pos=pl.lit("V")), Design(Quick(), folds=4))
        return plan.scored_rows([call() for call in plan.calls([start() for start in plan.starts])])

    before = scores(TRAIN)
    for fold in (1, 4):
        spoilt = pl.col("lemma") == before.filter(fold=fold)["lemma"][0]
        after = scores(TRAIN.with_columns(form=pl.when(spoilt).then(pl.lit("zzж")).otherwise("form")))
        moved = (after["log_prob"] - before["log_prob"]).abs() > 1e-4
        assert set(before.filter(moved, ~spoilt)["fold"]) == {1, 2, 3, 4} - {fold}


def test_a_head_start_is_kept_when_new_letters_tags_and_endings_arrive(model):
    more = pl.concat([TRAIN, rows(*[(f"é{stem}ña", "V;A", f"é{stem}ñaà") for stem in STEMS[:20]])])
    warm = Quick(steps=1).fit_from(model.state(), more, seed=0)
    assert (warm.predict(TEST)["form"] == TEST["form"]).mean() > 0.9


def test_a_seed_gives_the_same_weights_in_any_thread_and_spares_the_global_generator():
    before = torch.get_rng_state()
    first = Quick().fit(TRAIN, TEST, seed=1)
    with ThreadPoolExecutor(2, initializer=torch.set_num_threads, initargs=(1,)) as pool:
        again, other = pool.map(lambda seed: Quick().fit(TRAIN, TEST, seed), [1, 2])
    assert same_weights(first, again)
    assert not same_weights(first, other)
    assert torch.equal(before, torch.get_rng_state())


def test_hangul_is_inflected_letter_by_letter():
    """The ending is a final consonant, which fuses with the stem's last syllable."""
    syllables = [chr(0xAC00 + 28 * number) for number in range(0, 399, 2)]
    pairs = zip(syllables, reversed(syllables), strict=True)
    table = rows(*[(a + b, "V;PST", a + chr(ord(b) + 4)) for a, b in pairs])
    model = Quick(steps=80).fit(table[20:], None, seed=0)
    assert (model.predict(table[:20])["form"] == table[:20]["form"]).mean() >= 0.9


def test_small_lexicons_get_several_networks():
    assert [compact(language(stems(count))).networks for count in (100, 250, 1000)] == [3, 2, 1]


def test_a_missing_device_is_named():
    with pytest.raises(WuglabError, match="'abacus'"):
        TransducerLearner(device="abacus").fit(TRAIN, None, seed=0)
