from dataclasses import dataclass, field

import polars as pl
import pytest
from toy_learner import SuffixLearner, toy_language

from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.errors import WuglabError
from wuglab.models.registry import learner
from wuglab.scoring.crossvalidation import Design, Plan


@dataclass(frozen=True)
class Spy:
    seen: list = field(default_factory=list)

    def fit(self, train, tune, seed):
        self.seen.append((train, tune, seed))
        return SuffixLearner().fit(train, tune, seed)


def rows_of(*tables):
    return read_lexicon(pl.concat(tables)).rows


def prefixed(prefix, lemma):
    base = toy_language().filter(lemma=lemma)
    return base.with_columns(lemma=prefix + pl.col("lemma"), form=prefix + pl.col("form"))


def noun(lemma):
    return pl.DataFrame({"lemma": lemma, "form": [lemma, lemma + "z"], "tags": ["N;SG", "N;PL"]})


def run(rows, learner, **settings):
    plan = Plan(rows, Design(learner, **settings))
    return plan.scored_rows([call() for call in plan.calls([start() for start in plan.starts])])


# regop is derived as a verb and underived as a noun, and unregop is derived from a derived verb.
TANGLED = (toy_language(), prefixed("re", "gop"), prefixed("unre", "gop"), noun("regop"), noun("bim"))


@pytest.mark.parametrize("seed", range(3))
def test_no_fit_sees_a_lemma_that_it_scores_nor_any_derived_lexeme(seed):
    spy, rows = Spy(), rows_of(*TANGLED)
    scored = run(rows, spy, seed=seed)
    assert scored.select(rows.columns).sort(rows.columns).equals(rows)
    for fold, (train, tune, _) in enumerate(spy.seen, 1):
        lemmas = [set(part["lemma"]) for part in (train, tune, scored.filter(fold=fold))]
        assert sum(map(len, lemmas)) == len(set.union(*lemmas))
        assert not {"rewint", "unrewint"} & {*train["form"], *tune["form"]}
        assert set(scored.filter(pl.col("lemma").is_in(lemmas[1]))["fold"]) == {fold % 10 + 1}
        assert scored.filter(pl.col("lemma").is_in(lemmas[0]))["fold"].n_unique() == 8
    assert scored.filter(pl.col("lemma").str.ends_with("gop"))["fold"].n_unique() == 1


def test_changing_a_held_out_lexeme_changes_nothing_that_its_fit_is_given():
    before, after = Spy(), Spy()
    fold = run(rows_of(toy_language()), before).filter(lemma="gop")["fold"][0]
    run(rows_of(toy_language().with_columns(pl.col("form").replace("wint", "ßüø"))), after)
    same = [
        train.equals(train2) and tune.equals(tune2) and seed == seed2
        for (train, tune, seed), (train2, tune2, seed2) in zip(before.seen, after.seen, strict=True)
    ]
    assert same == [number == fold for number in range(1, 11)]


def test_folds_are_even_and_differ_by_seed_and_by_repeat():
    rows = rows_of(toy_language())
    scored = run(rows, SuffixLearner(), repeats=2)
    parts = [*scored.partition_by("repeat"), run(rows, SuffixLearner(), seed=1)]
    assert len({tuple(part.sort("lemma")["fold"]) for part in parts}) == 3
    assert set(parts[0].unique("lemma")["fold"].value_counts()["count"]) == {4, 5}


def test_derived_lexemes_that_are_kept_are_trained_on():
    spy = Spy()
    scored = run(rows_of(*TANGLED), spy, derived="keep")
    assert scored["derived_from"].null_count() == scored.height
    assert sum("unrewint" in train["form"] for train, _, _ in spy.seen) == 8


def test_two_folds_train_without_tuning():
    spy = Spy()
    run(rows_of(toy_language()), spy, folds=2)
    assert [tune for _, tune, _ in spy.seen] == [None, None]


def test_an_exact_learner_scores_a_derived_lexeme_without_its_root():
    scored = run(rows_of(toy_language(), prefixed("re", "gop")), learner("analogy"))
    rest = rows_of(toy_language().filter(pl.col("lemma") != "gop"))
    derived = scored.filter(lemma="regop")
    expected = learner("analogy").fit(rest, None, 0).log_prob(derived)
    assert derived["log_prob"].to_numpy() == pytest.approx(expected)


def test_an_exact_learner_leaves_out_the_lexemes_that_share_a_derived_lemma():
    rows = rows_of(*TANGLED)
    verb = run(rows, learner("analogy")).filter(lemma="regop", pos="V")
    rest = rows.filter(~pl.col("lemma").str.ends_with("gop"))
    expected = learner("analogy").fit(rest, None, 0).log_prob(verb)
    assert verb["log_prob"].to_numpy() == pytest.approx(expected, rel=1e-10)


@pytest.mark.parametrize(("lemmas", "cure"), [(["gop", "bim", "zek"], "--folds 3"), (["gop"], "at least 2")])
def test_too_few_lexemes_get_a_plain_message(lemmas, cure):
    with pytest.raises(WuglabError, match=cure):
        run(rows_of(toy_language().filter(pl.col("lemma").is_in(lemmas))), SuffixLearner())
