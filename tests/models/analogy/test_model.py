import itertools
import json
import math
import subprocess
import sys
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wuglab.errors import WuglabError
from wuglab.models.analogy import AnalogyLearner
from wuglab.models.protocol import ExactLearner, State

LEARNER = AnalogyLearner()
SCHEMA = dict.fromkeys(["lemma", "tags", "form"], pl.String)


def table(rows):
    return pl.DataFrame(rows, SCHEMA, orient="row")


def pairs(tags, text):
    return [(lemma, tags, form) for lemma, form in (pair.split(":") for pair in text.split(","))]


def guess(rows, lemma, tags):
    return LEARNER.fit(table(rows)).predict(table([(lemma, tags, "")]))["form"].item()


@st.composite
def lexicons(draw):
    """Tiny and tangled: rivals, infixes, phrases, letters and tag sets that one lemma alone has."""
    words = st.text("abikn ", min_size=1, max_size=5)
    affixes = st.sampled_from(["", "", "a", "n", "ki", "é", "ж"])
    rows = []
    for lemma in draw(st.lists(words, min_size=2, max_size=12, unique=True)):
        for tags in draw(
            st.lists(st.sampled_from(["A;X", "X;A", "A;Y", "B;X", "B;Y;Z"]), min_size=1, max_size=4)
        ):
            stem = draw(st.sampled_from([lemma, lemma, lemma[:-1], lemma.replace("a", "i"), "bin"]))
            rows.append((lemma, tags, draw(affixes) + stem + draw(affixes) or "a"))
    return table(rows)


@settings(max_examples=20)
@given(lexicons(), st.data())
def test_leaving_lemmas_out_equals_refitting_without_them(rows, data):
    # Every row is judged, not only the held-out lemma's own: a derived lexeme is scored without its root.
    one, other = data.draw(st.permutations(sorted(set(rows["lemma"]))))[:2]
    choices = [[one], [one, other]]
    asked = pl.concat(rows.with_columns(held_out=pl.lit(lemmas)) for lemmas in choices)
    exact = LEARNER.leave_one_out(rows, asked)
    for lemmas, found in zip(choices, exact.iter_slices(rows.height), strict=True):
        refitted = LEARNER.fit(rows.filter(~pl.col("lemma").is_in(lemmas)))
        best = refitted.predict(rows)
        np.testing.assert_allclose(found["log_prob"], refitted.log_prob(rows), rtol=1e-10)
        np.testing.assert_allclose(found["prediction_log_prob"], best["log_prob"], rtol=1e-10)
        assert found["prediction"].to_list() == best["form"].to_list()


def test_leaving_out_equals_refitting_where_a_cell_becomes_thin():
    rows = table([(f"b{v}{c}", tags, f"b{v}{c}{tags}") for v in "ai" for c in "bdgkl" for tags in "xy"])
    own = rows.filter(lemma="bad")
    exact = LEARNER.leave_one_out(rows, own.with_columns(held_out="lemma"))
    refitted = LEARNER.fit(rows.filter(pl.col("lemma") != "bad"))
    np.testing.assert_allclose(exact["log_prob"], refitted.log_prob(own), rtol=1e-10)


def test_leaving_out_equals_refitting_where_more_rules_tie_than_the_beam_holds():
    rows = table([(f"wug{n}k", "X", f"{chr(0x400 + n)}wug{n}k{chr(0x100 + n)}") for n in range(130)])
    asked = table([("wug7k", "X", form) for form in (f"Ѐwug7k{chr(0x100 + n)}" for n in range(130))])
    exact = LEARNER.leave_one_out(rows, asked.with_columns(held_out="lemma"))
    refitted = LEARNER.fit(rows.filter(pl.col("lemma") != "wug7k"))
    np.testing.assert_allclose(exact["log_prob"], refitted.log_prob(asked), rtol=1e-10)
    (batch,) = refitted.grammar.derive(asked.head(1))
    assert batch.derivations.height == 100
    assert batch.derivations["mass"].sum() + batch.spare[0] == pytest.approx(1)


AMBIGUOUS = pairs("X", "ab:abb,bab:babb,ba:bab,aab:abb,b:ab,bb:abb,aa:a") + pairs("Y", "ab:bab,a:b")


@pytest.mark.parametrize(("lemma", "tags"), [("ab", "X"), ("a", "Y"), ("b", "unseen")])
def test_the_probabilities_of_all_strings_sum_to_one(lemma, tags):
    # Every letter outside a and b is alike to the model, so "?" stands for them all.
    forms = ["".join(letters) for size in range(10) for letters in itertools.product("ab?", repeat=size)]
    p = np.exp(LEARNER.fit(table(AMBIGUOUS)).log_prob(table([(lemma, tags, form) for form in forms])))
    total = p @ [float(sys.maxunicode - 1) ** form.count("?") for form in forms]
    assert 0.997 < total <= 1  # What is missing belongs to longer strings.


def test_rules_that_yield_one_string_add_up():
    model = LEARNER.fit(table(AMBIGUOUS))
    (batch,) = model.grammar.derive(table([("ab", "X", "")]))
    ways = batch.derivations.filter(form="abb")["mass"]
    assert len(ways) > 1
    assert math.exp(model.log_prob(table([("ab", "X", "abb")]))[0]) > ways.sum() > ways.max()
    assert batch.derivations["mass"].sum() + batch.spare[0] == pytest.approx(1, abs=1e-12)


def test_one_minus_p_stays_accurate_next_to_certainty():
    sure = replace(LEARNER.constants.tail, novelty=(-60, 0, 0, 0, 0))
    learner = AnalogyLearner(replace(LEARNER.constants, head=sure, tail=sure))
    model = learner.fit(table(pairs("X", "ab:abs,ba:bas")))
    # Each edge keeps e^-60 for the base distribution, which gives 0.76^3 × 0.92 or a little more back.
    miss = -np.expm1(model.log_prob(table([("bb", "X", "bbs")])))[0] / (2 * math.exp(-60))
    assert 0.55 < miss < 1 - 0.99 * 0.76**3 * 0.92


@pytest.mark.parametrize(
    ("examples", "lemma", "form"),
    [
        ("walk:walked,jump:jumped", "blick", "blicked"),
        ("sagen:gesagt,machen:gemacht", "wuggen", "gewuggt"),
        ("sing:sang,swim:swam", "split", "splat"),
        ("stop:stopped,beg:begged", "wub", "wubbed"),
        ("Baum:Bäume,Haus:Häuse", "Kraut", "Kräute"),
        ("bris:bhris,cuir:chuir", "mol", "mhol"),
        ("כתב:כותב,שמר:שומר", "גזל", "גוזל"),
        ("give up:gave up,live on:lave on", "bite off", "bate off"),
        ("ансе:ансем,किता:किताम", "ሰላ", None),
        ("anlegen:legt an,ansagen:sagt an,holen:holt,leben:lebt,sagen:sagt", "anholen", "holt an"),
    ],
)
def test_prefixes_suffixes_and_changes_inside_the_stem_generalise(examples, lemma, form):
    found = guess(pairs("X", examples), lemma, "X")
    assert found == form if form else found.startswith(lemma)  # Letters never seen are still copied.


def test_the_ending_chooses_the_rule():
    rows = pairs("PL", "cat:cats,dog:dogs,pen:pens,cup:cups,box:boxes,fox:foxes")
    assert [guess(rows, lemma, "PL") for lemma in ("wux", "wug")] == ["wuxes", "wugs"]


def test_an_unseen_tag_set_follows_its_nearest_neighbour():
    rows = pairs("NOUN;Case=Gen;Gender=Masc", "stol:stola") + pairs("NOUN;Case=Dat;Gender=Masc", "stol:stolu")
    assert guess(rows, "dom", "Gender=Neut;Case=Dat;NOUN") == "domu"


def test_went_is_less_likely_than_sang_and_everything_is_possible():
    model = LEARNER.fit(table(pairs("PST", "walk:walked,want:wanted,sigh:sighed")))
    asked = pairs("PST", f"sing:singed,sing:sang,go:went,go:𐌰𐌹𐌳𐌳𐌾𐌰,{'ab' * 150}:{'z' * 300},{'a' * 300}:b")
    scores = model.log_prob(table(asked))
    assert np.isfinite(scores).all()
    assert 0 > scores[0] > scores[1] > scores[2] > scores[3]


@settings(max_examples=6)
@given(lexicons())
def test_no_score_depends_on_row_order_duplicates_or_the_batch(rows):
    expected = LEARNER.fit(rows).log_prob(rows)
    model = LEARNER.fit(pl.concat([rows.reverse(), rows.head(2)]))
    np.testing.assert_allclose(model.log_prob(rows.reverse())[::-1], expected, rtol=1e-10)
    np.testing.assert_allclose(model.log_prob(rows.head(1)), expected[:1], rtol=1e-10)


def test_guesses_come_best_first_with_their_own_probabilities():
    model, cells = LEARNER.fit(table(AMBIGUOUS)), table([("ab", "X", ""), ("ba", "Y", "")])
    guesses = model.predict(cells, top=3)
    assert guesses["cell"].to_list() == [0, 0, 0, 1, 1, 1]
    assert guesses.equals(guesses.sort("cell", -pl.col("log_prob")))
    rows = cells[guesses["cell"]].with_columns(guesses["form"])
    np.testing.assert_allclose(guesses["log_prob"], model.log_prob(rows))


def test_nothing_to_learn_from_or_to_score():
    assert guess([], "wug", "PL") == "wug"
    model = LEARNER.fit(table(AMBIGUOUS))
    assert len(model.log_prob(table([]))) == model.predict(table([])).height == 0
    alone = table(pairs("X", "a:ab"))
    assert LEARNER.leave_one_out(alone, alone.with_columns(held_out="lemma"))["prediction"].item() == "a"


def test_a_restored_model_scores_alike():
    rows = table(AMBIGUOUS + pairs("X", "é𐌰:é𐌰b"))
    model = LEARNER.fit(rows)
    state = model.state()
    restored = LEARNER.restore(State(json.loads(json.dumps(state.config)), state.arrays))
    np.testing.assert_allclose(restored.log_prob(rows), model.log_prob(rows), rtol=1e-12)
    assert isinstance(LEARNER, ExactLearner)
    with pytest.raises(WuglabError, match="another version"):
        LEARNER.restore(State(state.config | {"format": 0}, state.arrays))


def test_explaining_loads_neither_pytorch_nor_the_charts():
    code = (
        "import sys, wuglab; wuglab.explain('example', 'go'); print({'torch', 'altair'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
