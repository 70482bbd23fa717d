from collections import Counter
from dataclasses import dataclass, field

import polars as pl
import pytest
from scipy.stats import chisquare
from toy_learner import SuffixLearner
from toy_treebanks import with_paradigms

from wuglab.data.treebank.treebank import read_treebank
from wuglab.models.protocol import Trained
from wuglab.studies.learning.arms import ARMS, Arms, rank_lexemes
from wuglab.studies.learning.experiment import Design, Experiment
from wuglab.studies.learning.paradigms.paradigms import read_paradigms

ROW = ["lemma", "tags", "form"]


@pytest.fixture(scope="module")
def paradigms(tmp_path_factory):
    treebank, lexicon = with_paradigms(tmp_path_factory.mktemp("learn"))
    return read_paradigms(read_treebank(treebank), lexicon)


def arms_of(paradigms, seed=0):
    return Arms(rank_lexemes(paradigms.attested, seed), paradigms.rows, 10, seed)


@dataclass(frozen=True)
class Spy(SuffixLearner):
    """Keeps all that it is shown."""

    shown: list = field(default_factory=list)
    restore = NotImplemented

    def converge(self, train, tune, seed):
        self.shown.append((train, tune))
        return Trained(self.fit(train, tune, seed), steps=7, rows_read=3 * len(train))


def run(paradigms, learner, **settings):
    design = {"arms": tuple(ARMS), "rounds": 54, "step": 10, "seed": 0, "seeds": 2, "every": 1} | settings
    experiment = Experiment(paradigms, learner, Design(**design))
    return experiment.analyse("toy", "spy", [call() for call in experiment.calls])


def assert_no_leak(learning, spy):
    tests = learning.predictions.partition_by("round", "arm", "seed")
    assert len(tests) == len(spy.shown) == len(learning.rounds)
    tuning = {}
    for test, (train, tune) in zip(tests, spy.shown, strict=True):
        assert not set(test["lemma"]) & {*train["lemma"], *tune["lemma"]}
        assert not set(train["lemma"]) & set(tune["lemma"])
        assert set(tune["lemma"]) <= tuning.setdefault(
            (test["round"][0], test["seed"][0]), set(tune["lemma"])
        )
        assert len(tune) > 0


def test_no_tested_lexeme_is_ever_in_any_arms_training_or_tuning(paradigms):
    spy = Spy()
    learning = run(paradigms, spy)
    assert len(learning.rounds) == 5 * 4 * 2
    assert_no_leak(learning, spy)
    assert learning.rounds.select("steps", "passes").unique().rows() == [(7, 3.0)]


def test_nor_in_syntagrus_whose_paradigms_agree_with_it(data):
    paradigms = read_paradigms(read_treebank(data / "ud/Russian-SynTagRus"), "opencorpora")
    assert paradigms.agreement["agreement"].min() >= 0.95
    spy = Spy()
    assert_no_leak(run(paradigms, spy, step=1800, rounds=3, seeds=1), spy)


def test_each_lexeme_keeps_its_most_frequent_form_in_order_of_frequency(paradigms):
    ranked, best = rank_lexemes(paradigms.attested, 0), {}
    for lemma, count in paradigms.attested.select("lemma", "count").rows():
        best[lemma] = max(count, best.get(lemma, 0))
    assert dict(ranked.select("lemma", "count").rows()) == best
    assert ranked["count"].to_list() == sorted(best.values(), reverse=True)
    assert ranked["form"][0] == "ljudi"


def test_ties_follow_the_seed_and_neither_the_alphabet_nor_the_file(paradigms):
    def rarest(attested, seed):
        return rank_lexemes(attested, seed).filter(count=1)["form"].to_list()

    order = rarest(paradigms.attested, 0)
    assert order == rarest(paradigms.attested.reverse(), 0)
    assert order not in (sorted(order), rarest(paradigms.attested, 1))


@pytest.mark.parametrize("number", [1, 5])
def test_the_arms_hold_what_they_should(paradigms, number):
    arms = arms_of(paradigms)
    single, full, random, cut = (set(arms.seen(arm, number).select(ROW).rows()) for arm in ARMS)
    known = arms.ranked.head(10 * number)
    source = set(paradigms.rows.join(known, on=["lemma", "pos"]).select(ROW).rows())
    assert single == set(known.select(ROW).rows())
    assert len(single) == len(random) == len(cut) == 10 * number
    assert single | random | cut < full
    # The treebank's own form takes the place of the lexicon's.
    assert [form for *_, form in full - source] == ["ljudi"]
    assert len(full) == len(source)
    assert {lemma for lemma, *_ in random} == set(known["lemma"])
    cells, kept = (Counter(lemma for lemma, *_ in rows) for rows in (full, cut))
    tuning = arms.seen("random", number).filter("tunes")
    assert arms.seen("cut", number).filter("tunes").equals(tuning)
    assert sum(kept[lemma] < cells[lemma] for lemma in kept.keys() - set(tuning["lemma"])) <= 1


def test_the_random_arm_favours_no_cell(paradigms):
    drawn = pl.concat(arms_of(paradigms, seed).seen("random", 6) for seed in range(40))
    counts = drawn.filter(pl.col("tags").str.starts_with("NOUN"))["tags"].value_counts()["count"]
    assert len(counts) == 6
    assert chisquare(counts).pvalue > 0.01


def test_every_thins_the_controls_and_further_seeds_but_keeps_the_last_round(paradigms):
    rounds = run(paradigms, SuffixLearner(), every=2).rounds
    found = {(arm, seed): own["round"].to_list() for (arm, seed), own in rounds.group_by("arm", "seed")}
    assert found.pop(("single", 0)) == found.pop(("full", 0)) == [1, 2, 3, 4, 5]
    assert list(found.values()) == [[2, 4, 5]] * 6


def test_a_further_seed_is_the_run_that_starts_from_it(paradigms):
    both, second = run(paradigms, SuffixLearner()), run(paradigms, SuffixLearner(), seed=1, seeds=1)
    assert both.predictions.filter(seed=1).equals(second.predictions)
