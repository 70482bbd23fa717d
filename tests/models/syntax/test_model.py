import itertools
import json
import sys

import numpy as np
import polars as pl
import pytest
from toy_transducer import Quick, rows, stems

from wuglab.models.analogy import AnalogyLearner
from wuglab.models.protocol import State
from wuglab.models.syntax.phrases import take_apart

STEMS = [stem + "l" for stem in stems(150)]
SHAPES = {
    "particles": lambda s, n: [
        ((p := ["", "an", "", "mit", "", "auf"][n % 6]) + s + "en", "V;PRS", f"{s}t {p}".strip()),
        (p + s + "en", "V.PTCP", f"{p}ge{s}t"),
        (p + s + "en", "V;PRF", f"hat {p}ge{s}t"),
    ],
    "head first": lambda s, n: [(s + (rest := ["", " up", " it over"][n % 3]), "V;PST", f"{s}ed{rest}")],
    "head last": lambda s, n: [
        ((noun := ["", STEMS[-n][:4] + " "][n % 2]) + s + "en", "V;PRS", f"{s}t {noun}".strip()),
        (f"{noun}{s}en", "V;FUT", f"wird {noun}{s}en"),
    ],
    "clitics": lambda s, n: [
        (s + ["ar", "arse"][n % 2], "V;1", ["", "me "][n % 2] + s + "o"),
        (s + ["ar", "arse"][n % 2], "V;IMP", s + ["a", "ate"][n % 2]),
    ],
    "full reduplication": lambda s, n: [
        (s, "N;SG", s),
        (s, "N;PL", f"{s}-{s}"),
        (s, "N;PL;DEF", f"{s}{s}nya"),
    ],
    "partial reduplication": lambda s, n: [(s, "V;FUT", s[:2] + s), (s, "V;PST", "na" + s)],
}


def language(kind, test):
    return rows(*[row for n, s in enumerate(STEMS) if (n % 7 == 0) == test for row in SHAPES[kind](s, n)])


@pytest.mark.parametrize("kind", SHAPES)
@pytest.mark.parametrize("learner", [AnalogyLearner(), Quick(steps=100)], ids=["analogy", "transducer"])
def test_regular_syntax_is_learned_and_stored(learner, kind):
    model, test = learner.fit(language(kind, False), None, 0), language(kind, True)
    guesses = model.predict(test)
    assert (guesses["form"] == test["form"]).mean() >= 0.95
    np.testing.assert_allclose(
        guesses["log_prob"], model.log_prob(test.with_columns(guesses["form"])), atol=1e-4
    )
    state = State(json.loads(json.dumps(model.state().config)), model.state().arrays)
    np.testing.assert_allclose(learner.restore(state).log_prob(test), model.log_prob(test), rtol=1e-9)


@pytest.mark.parametrize("kind", ["particles", "head last", "full reduplication"])
def test_leaving_out_equals_refitting(kind):
    train, learner = language(kind, True), AnalogyLearner()
    for lemma in train["lemma"].unique().sort()[:12:4]:
        own = train.filter(lemma=lemma)
        refitted = learner.fit(train.filter(pl.col("lemma") != lemma))
        exact = learner.leave_one_out(train, own.with_columns(held_out="lemma"))
        np.testing.assert_allclose(exact["log_prob"], refitted.log_prob(own), rtol=1e-9)
        assert exact["prediction"].to_list() == refitted.predict(own)["form"].to_list()
        assert learner.fit(train).without([lemma]).reasons(own).equals(refitted.reasons(own))


def test_the_probabilities_of_all_forms_of_a_phrase_sum_to_one():
    train = rows(("a b", "V;X", "ba a"), ("b a", "V;X", "b aa"), ("aab", "V;X", "ba a"), ("b", "V;X", "ba"))
    # Every letter outside these is alike to the model, so "?" stands for them all.
    forms = ["".join(letters) for size in range(9) for letters in itertools.product("ab ?", repeat=size)]
    asked = pl.DataFrame({"lemma": "b b", "tags": "V;X", "form": forms})
    p = np.exp(AnalogyLearner().fit(train).log_prob(asked))
    assert 0.97 < p @ [float(sys.maxunicode - 2) ** form.count("?") for form in forms] <= 1


@pytest.mark.parametrize(
    ("lemma", "forms", "head"),
    [
        ("übereinstimmen", ["stimmte überein", "übereingestimmt"], "stimmen"),
        ("Aa machen", ["machte Aa", "Aa gemacht"], "machen"),
        ("give up", ["gave up", "gives up"], "give"),
        ("mother-in-law", ["mothers-in-law"], "mother"),
        ("lavarse", ["se lava"], None),
        ("tirio", ["tiriaist ti"], None),
        ("e-mail", ["e-mails"], None),
    ],
)
def test_the_head_is_the_part_that_inflects(lemma, forms, head):
    assert take_apart(rows(*[(lemma, f"V;{n}", form) for n, form in enumerate(forms)]))["head"][0] == head


def test_german_guesses_are_made_of_the_lemma_and_have_no_space_at_an_edge(data):
    from wuglab.data.lexicon.lexicon import read_lexicon

    verbs = read_lexicon(data / "unimorph" / "deu.tsv.gz").rows.filter(
        tags=pl.col("tags").filter(pos="V").max()
    )
    guesses = AnalogyLearner().leave_one_out(verbs, verbs.with_columns(held_out="lemma"))["prediction"]
    assert (guesses == guesses.str.strip_chars()).all()
    assert (guesses.str.len_chars().cast(int) - verbs["lemma"].str.len_chars()).max() <= 5
